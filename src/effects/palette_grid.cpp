#include "effects/palette_grid.h"

#include "core/hash.h"

namespace weft::detail {
namespace {

constexpr int colorCellSide = 16, colorCellsAcross = 256 / colorCellSide;
constexpr std::size_t gridHeaderWords = 2;
/// A short palette is quicker to search whole, and so is a long one for few pixels.
constexpr std::size_t longestPlainPalette = 24;
constexpr std::int64_t comparisonsWorthGrid = 1 << 20;

using Channels = std::array<int, 3>;

Channels channelsOf(std::uint32_t word) {
    return {static_cast<int>(word & 255), static_cast<int>(word >> 8 & 255), static_cast<int>(word >> 16)};
}

/// The colours from `low` to `high`.
struct ColorBox {
    Channels low{}, high{};

    /// Whether `color` is nearer than `rival` anywhere in the box, which the box's best corner shows.
    bool mayWin(std::uint32_t color, std::uint32_t rival, bool winsTies) const {
        const Channels own = channelsOf(color), other = channelsOf(rival);
        const auto lagAlong = [&](std::size_t axis) {
            const int apart = own[axis] - other[axis];
            return apart * (own[axis] + other[axis]) - 2 * std::max(apart * low[axis], apart * high[axis]);
        };
        return lagAlong(0) + lagAlong(1) + lagAlong(2) < (winsTies ? 1 : 0);
    }
};

/// Writes those of `colors` that may be nearest somewhere in the box, in order, and returns how many. One is left out
/// if the colour nearest to the middle beats it all over the box.
std::size_t keepContenders(Words colors, const ColorBox& box, std::uint32_t* out) {
    const auto& [low, high] = box;
    std::size_t champion = 0;
    int least = INT32_MAX;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const auto [r, g, b] = channelsOf(colors[i]);
        const int x = 2 * r - low[0] - high[0], y = 2 * g - low[1] - high[1], z = 2 * b - low[2] - high[2];
        const int gap = x * x + y * y + z * z;
        champion = gap < least ? i : champion;
        least = std::min(least, gap);
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        // The earlier colour wins a tie.
        out[count] = colors[i];
        count += box.mayWin(colors[i], colors[champion], i <= champion) ? 1 : 0;
    }
    return count;
}

/// Leaves out of a short list each colour that any other beats all over the box, and returns how many remain.
std::size_t dropBeaten(std::span<std::uint32_t> colors, const ColorBox& box) {
    std::size_t count = colors.size();
    for (std::size_t i = count; i-- > 0;) {
        bool beaten = false;
        for (std::size_t k = 0; k < count; ++k) beaten |= k != i && !box.mayWin(colors[i], colors[k], i < k);
        if (beaten) std::shift_left(&colors[i], colors.data() + count--, 1);
    }
    return count;
}

std::uint32_t appendList(Words colors, std::vector<std::uint32_t>& words) {
    const auto list = static_cast<std::uint32_t>(words.size() << 9 | colors.size());
    for (const std::uint32_t color : colors) words.push_back(color);
    return list;
}

/// Fills in the cube of `cells` cells a side from `first`, halving it so that each part starts from a short list.
void listCells(Words colors, const Channels& first, int cells, int margin, std::vector<std::uint32_t>& words) {
    ColorBox box;
    auto& [low, high] = box;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = first[axis] == 0 ? -margin : first[axis] * colorCellSide;
        high[axis] = (first[axis] + cells) * colorCellSide - 1 + (first[axis] + cells == colorCellsAcross ? margin : 0);
    }
    std::array<std::uint32_t, 257> room;
    auto kept = std::span{room}.first(keepContenders(colors, box, room.data()));
    if (cells > 1 && kept.size() > 2) {
        const int half = cells / 2;
        for (int part = 0; part < 8; ++part) {
            listCells(kept, {first[0] + part % 2 * half, first[1] + part / 2 % 2 * half, first[2] + part / 4 * half},
                      half, margin, words);
        }
        return;
    }
    // A vector of pixels waits for its longest list.
    if (kept.size() > 3 && kept.size() <= longestPlainPalette) kept = kept.first(dropBeaten(kept, box));
    const std::uint32_t list = appendList(kept, words);
    for (int b = first[2]; b < first[2] + cells; ++b) {
        for (int g = first[1]; g < first[1] + cells; ++g)
            std::fill_n(&words[gridHeaderWords + (b * colorCellsAcross + g) * colorCellsAcross + first[0]], cells,
                        list);
    }
}

}  // namespace

Words PaletteGrids::gridOf(std::span<const Vec4> palette, int margin) {
    const std::uint64_t key = hashBytes(std::as_bytes(palette), margin);
    const auto found = std::ranges::find(kept_.begin(), kept_.end() - 1, key, &Kept::key);
    std::rotate(kept_.begin(), found, found + 1);
    auto& [keptKey, words] = kept_.front();
    if (keptKey == key) return words;

    std::array<std::uint32_t, 256> room;
    const auto colors = std::span{room}.first(palette.size());
    std::ranges::transform(palette, colors.begin(),
                           [](Vec4 c) { return static_cast<std::uint32_t>(c.x + 256 * c.y + 65536 * c.z); });
    keptKey = 0;
    words.assign(gridHeaderWords + std::size_t{colorCellsAcross} * colorCellsAcross * colorCellsAcross, 0);
    const std::uint32_t whole = appendList(colors, words);
    words[0] = margin;
    words[1] = whole;
    listCells(colors, {}, colorCellsAcross, margin, words);
    words.resize((words.size() + 3) / 4 * 4);
    keptKey = key;
    return words;
}

std::span<const Step> PaletteGrids::withGrids(std::span<const Step> given, int scale, Arena& arena) {
    const std::span<Step> steps = arena.copy(given);
    for (auto first = steps.begin(), end = first; first != steps.end(); first = end) {
        const std::span<const Vec4> palette = first->table;
        std::int64_t pixels = 0;
        float dither = 0;
        for (; end != steps.end() && std::ranges::equal(end->table, palette); ++end) {
            pixels += end->mask.area.size().area() * scale * scale;
            const float step = std::bit_cast<float>(end->parameters[0]) * std::bit_cast<float>(end->parameters[1]);
            dither = std::max(dither, std::abs(step) / 2);
        }
        std::span<const Vec4> table = palette;
        if (palette.size() > longestPlainPalette && pixels * std::ssize(palette) >= comparisonsWorthGrid) {
            const Words words = gridOf(palette, 8 * static_cast<int>(std::ceil(std::min(dither, 256.0F) / 8)));
            const auto rows = arena.allocate<Vec4>(words.size() / 4);
            std::memcpy(static_cast<void*>(rows.data()), words.data(), words.size_bytes());
            table = rows;
        }
        for (Step& step : std::span{first, end}) step.table = table;
    }
    return steps;
}

}  // namespace weft::detail
