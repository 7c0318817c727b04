#include "effects/shelves.h"

#include <bit>
#include <numeric>

namespace weft::detail {
namespace {

constexpr std::int64_t pagePixels = 1 << 23;
/// With no cell longer than this, the shelves of a full page fit a texture of twice this side.
constexpr int longestShared = 4096;

int roundedUp(int length) {
    return length > 512 ? (length + 255) / 256 * 256 : static_cast<int>(std::bit_ceil(std::max(32U, unsigned(length))));
}

}  // namespace

Page packPage(std::span<const PixelSize> cells, int scale, PassList& passes) {
    const int limit = passes.core().capabilities().maxTextureSize;
    Page page;
    std::int64_t area = 0, longest = 0;
    int width = 0;
    for (const PixelSize cell : cells) {
        longest = std::max(longest, std::int64_t{std::max(cell.width, cell.height)} * scale);
        const bool full = longest > longestShared || (area + cell.area()) * scale * scale > pagePixels;
        if (page.count > 0 && full) break;
        if (longest > limit)
            fail<std::invalid_argument>("an effect spreads over ", cell, " pixels, which no texture can hold");
        area += cell.area();
        width = std::max(width, cell.width);
        ++page.count;
    }
    width = roundedUp(std::max(width, static_cast<int>(std::sqrt(area))) * scale) / scale;

    // Tallest first, in rows from the left, so that each row wastes little under its first cell.
    const auto order = passes.arena().allocate<std::uint32_t>(page.count);
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair{-cells[i].height, i}; });
    const auto places = passes.arena().allocate<IntPoint>(page.count);
    IntPoint next;
    for (const std::uint32_t i : order) {
        if (next.x + cells[i].width > width) next = {0, page.used.bottom() / scale};
        places[i] = next * scale;
        page.used = page.used.united(scaled(IntRect::of(cells[i]).moved(next), scale));
        next.x += cells[i].width;
    }
    page.places = places;
    const auto side = [limit](int length) { return std::max(length, std::min(roundedUp(length), limit)); };
    page.size = {side(page.used.width), side(page.used.height)};
    return page;
}

}  // namespace weft::detail
