#include "backends/cpu/draw_pass.h"

#include <numeric>

#include "seam/tile_math.h"

namespace weft::cpu {
namespace {

using namespace seam;

constexpr int bandRows = maskRows;
/// Below this many pixels a pass is over before a second thread would have joined in.
constexpr std::int64_t pixelsWorthThreads = 300'000;
/// An enlarged sheet past this size gives way to a plain one, read pixel by pixel.
constexpr std::int64_t largestEnlargedSheet = std::int64_t{64} << 20;

BlendKind kindOf(Blending blending) {
    blending.straightAlpha = false;
    if (blending == Blending{}) return BlendKind::Over;
    if (blending == Blending::copy()) return BlendKind::Copy;
    return blending.mode == BlendMode::Add ? BlendKind::Add : BlendKind::General;
}

bool isSimple(const Warp& warp, const Stamp& stamp) {
    const Projection& m = warp.projection;
    return warp.filter == Filter::Nearest && warp.level == 0 && warp.nextLevelWeight == 0 && m[6] == 0 && m[7] == 0 &&
           m[8] == 1 && warp.origin == IntPoint{} && warp.extent == stamp.source.size && stamp.source.isRows();
}

}  // namespace

void DrawPassRunner::run(const DrawPass& pass) {
    arena_.reset();
    stamps_.beginPass();
    looseSheets_ = 0;
    itemCount_ = 0;
    const Level& target = textures_[pass.target].level();
    pixelsToDraw_ = pass.clear ? target.size.area() : 0;

    std::size_t mostItems = 0;
    for (const Draw& draw : pass.draws) {
        const auto* batch = std::get_if<QuadBatch>(&draw);
        mostItems += batch != nullptr ? batch->count : 1;
    }
    items_ = arena_.allocate<Item>(mostItems);
    draws_ = arena_.allocate<PreparedDraw>(pass.draws.size());
    for (std::uint32_t i = 0; i < pass.draws.size(); ++i) {
        std::visit([&](const auto& draw) { prepare(draw, i); }, pass.draws[i]);
    }

    const int bands = (target.size.height + bandRows - 1) / bandRows;
    bin(bands);
    const std::size_t rowWords = (target.size.width / widestVector + 2) * widestVector;
    const auto rows = arena_.allocate<std::uint32_t>(2 * rowWords * pool_.threads());
    const auto drawOne = [&](int band, int worker) {
        const std::uint32_t begin = band == 0 ? 0 : binEnds_[band - 1];
        std::uint32_t* own = rows.data() + 2 * rowWords * worker;
        drawBand({&textures_, target, band * bandRows, std::min(target.size.height, (band + 1) * bandRows), pass.clear,
                  draws_.data(), items_.data(), binned_.subspan(begin, binEnds_[band] - begin), own, own + rowWords});
    };
    if (pixelsToDraw_ >= pixelsWorthThreads) {
        pool_.forEach(bands, drawOne);
    } else {
        for (int band = 0; band < bands; ++band) drawOne(band, 0);
    }
}

inline void DrawPassRunner::add(Item item, IntRect area) {
    if (area.empty()) return;
    item.left = static_cast<std::int16_t>(area.x);
    item.top = static_cast<std::int16_t>(area.y);
    item.right = static_cast<std::int16_t>(area.right());
    item.bottom = static_cast<std::int16_t>(area.bottom());
    items_[itemCount_++] = item;
    pixelsToDraw_ += area.size().area();
}

void DrawPassRunner::prepare(const QuadBatch& batch, std::uint32_t draw) {
    const BlendKind kind = kindOf(batch.blending);
    draws_[draw] = {.blending = batch.blending, .kind = kind, .batch = &batch};
    const bool over = kind == BlendKind::Over;
    // Under a blend equation, even a pixel that is all zero may change the target.
    const bool blankIsIdle = over || batch.blending.mode != BlendMode::Normal;
    const IntRect clip = batch.clip;
    const int scale = batch.scale;
    for (const Quad& quad : batch.quads.items.subspan(batch.first, batch.count)) {
        const Stamp& stamp = stamps_.find(quad.patch, quad.warp != 0 ? 1 : scale);
        const bool solid = over && quad.tint.a == 255 && stamp.opacity != Opacity::Translucent;
        Item item{&stamp, nullptr, quad.x, quad.y, 0, 0, 0, 0, quad.tint, draw, false, solid};
        IntRect area = stamp.ink;
        if (quad.warp != 0) {
            const Warp& warp = batch.warps.items[quad.warp - 1];
            item.warped = &quad;
            item.simpleWarp = over && !batch.blending.straightAlpha && isSimple(warp, stamp);
            item.occludes = solid && item.simpleWarp;
            area = IntRect::of(warp.bounds);
        } else if (!blankIsIdle) {
            area = {0, 0, stamp.source.size.width * stamp.magnify, stamp.source.size.height * stamp.magnify};
        }
        add(item, area.moved({quad.x, quad.y}).intersected(clip));
    }
}

void DrawPassRunner::prepare(const TileMap& map, std::uint32_t draw) {
    PreparedDraw& prepared = draws_[draw] = {.blending = {.mode = map.blend}, .map = &map};
    prepared.kind = kindOf(prepared.blending);
    const std::span<const Patch> patches = map.patches.items;
    if (patches.empty() || map.clip.empty()) return;

    Item item{nullptr, nullptr, 0, 0, 0, 0, 0, 0, map.tint, draw, false, false};
    prepared.byCells = !map.warp && map.columnScroll.empty() && !smears(map);
    const std::int64_t enlargedTile = map.tileSize.area() * map.scale * map.scale;
    if (patches.size() == 1 &&
        (enlargedTile > largestStamp || textures_[patches[0].texture].desc().use != TextureUse::Art)) {
        if (patches[0].texture == TextureId::None) return;
        item.stamp = &stamps_.inPlace(patches[0], map.scale);
    } else {
        prepared.byCells =
            prepared.byCells && (map.scale == 1 || enlargedTile * std::ssize(patches) <= largestEnlargedSheet);
        prepared.sheet = &sheetFor(map, prepared.byCells);
    }
    add(item, map.clip);
    if (!prepared.byCells) pixelsToDraw_ += 8 * map.clip.size().area();
}

const TileSheet& DrawPassRunner::sheetFor(const TileMap& map, bool byCells) {
    const int scale = byCells ? map.scale : 1;
    TileSheet& sheet = sheets_[{map.patches.buffer, map.patches.buffer == BufferId::None ? looseSheets_++ : scale}];
    sheet.synchronise(textures_, map, scale);
    if (sheet.pending() == 0) return sheet;

    // Looking through the cells in view on every frame soon costs more than making the last few tiles.
    const IntRect seen = cellsInView(map);
    if (map.warp || std::int64_t(sheet.pending()) * 8 <= seen.size().area()) {
        sheet.requireAll(textures_);
        return sheet;
    }
    const auto [columns, rows] = map.size;
    for (int y = seen.y; y < seen.bottom(); ++y) {
        const auto row = map.cells.items.subspan(std::size_t(y % rows) * columns, columns);
        const int beforeWrap = std::min(seen.width, columns - seen.x);
        sheet.require(textures_, row.subspan(seen.x, beforeWrap));
        sheet.require(textures_, row.first(seen.width - beforeWrap));
    }
    return sheet;
}

void DrawPassRunner::bin(int bands) {
    const auto items = items_.first(itemCount_);
    // A counting sort. An item adds one where it starts and takes one away after it ends, so counting needs no loop.
    const auto counts = arena_.allocate<std::uint32_t>(bands + 1);
    std::ranges::fill(counts, 0);
    for (const Item& item : items) {
        ++counts[unsigned(item.top) / bandRows];
        --counts[unsigned(item.bottom - 1) / bandRows + 1];
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    // Each bin's cursor starts where the bin does, and is its end once the bin is full.
    binEnds_ = arena_.allocate<std::uint32_t>(bands + 1);
    std::exclusive_scan(counts.begin(), counts.end(), binEnds_.begin(), 0U);
    const std::uint32_t total = binEnds_[bands];
    binned_ = arena_.allocate<std::uint32_t>(total + 1);

    std::uint32_t* cursors = binEnds_.data();
    std::uint32_t* binned = binned_.data();
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        const unsigned first = unsigned(items[i].top) / bandRows;
        const unsigned last = unsigned(items[i].bottom - 1) / bandRows;
        // Whether a sprite touches one band or two is a coin toss, so that case must not be a branch.
        binned[cursors[first]] = i;
        binned[cursors[last]] = i;
        cursors[last] += first != last ? 1 : 0;
        ++cursors[first];
        for (unsigned band = first + 1; band < last; ++band) binned[cursors[band]++] = i;
    }
}

void DrawPassRunner::releaseBuffer(BufferId id) {
    sheets_.erase(sheets_.lower_bound({id, 0}), sheets_.upper_bound({id, INT32_MAX}));
}

}  // namespace weft::cpu
