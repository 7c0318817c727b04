// A pass takes three steps. `prepare` turns each quad, map and triangle into an item, `bin` lists the
// items under the bands that they touch, and threads then draw whole bands with `drawBand`.
#include "backends/cpu/draw_pass.h"

#include <numeric>

#include "core/prefetch.h"
#include "seam/tile_math.h"

namespace weft::detail::cpu {
namespace {

using namespace seam;

constexpr int bandRows = maskRows;
/// Below this many pixels a pass is over before a second thread would have joined in.
constexpr std::int64_t pixelsWorthThreads = 300'000;
/// This many take about as long to prepare as a thread takes to wake.
constexpr std::size_t itemsWorthWaking = 2000;
/// An enlarged sheet past this size gives way to a plain one, read pixel by pixel.
constexpr std::int64_t largestEnlargedSheet = std::int64_t{64} << 20;
/// How far ahead of its writes each list is claimed. The lists are that much longer.
constexpr std::size_t itemsAhead = 96, entriesAhead = 16;

BlendKind kindOf(Blending blending) {
    blending.straightAlpha = false;
    if (blending == Blending{}) return BlendKind::Over;
    if (blending == Blending::copy()) return BlendKind::Copy;
    if (blending.mode != BlendMode::Normal)
        return blending.mode == BlendMode::Add ? BlendKind::Add : BlendKind::General;
    constexpr BlendEquation additive{Blend::SourceAlpha, Blend::One};
    if (blending.color == additive && blending.alpha == additive) return BlendKind::Additive;
    const auto isWeighted = [](BlendEquation equation) {
        return equation.source != Blend::SourceAlphaSaturation && equation.destination != Blend::SourceAlphaSaturation;
    };
    return isWeighted(blending.color) && isWeighted(blending.alpha) ? BlendKind::Weighted : BlendKind::General;
}

constexpr std::uint32_t bytesWhere(bool color, bool alpha) {
    return (color ? 0x00ffffffU : 0U) | (alpha ? 0xff000000U : 0U);
}

Weight weightOf(Blend color, Blend alpha) {
    using enum Blend;
    Weight weight;
    for (std::uint32_t byte = 0; byte < 4; ++byte) {
        const Blend factor = byte == 3 ? alpha : color;
        const auto either = [&](Blend plain, Blend inverse) {
            if (factor == inverse) weight.inverted |= 0xffU << 8 * byte;
            return factor == plain || factor == inverse;
        };
        const auto pick = [&](bool own, bool ofAlpha) { return (own ? byte : ofAlpha ? 3 : Weight::none) << 8 * byte; };
        either(Zero, One);
        weight.ofSource |= pick(either(SourceColor, InverseSourceColor), either(SourceAlpha, InverseSourceAlpha));
        weight.ofDestination |=
            pick(either(DestinationColor, InverseDestinationColor), either(DestinationAlpha, InverseDestinationAlpha));
    }
    return weight;
}

PreparedDraw drawUnder(const Blending& blending) {
    PreparedDraw draw{.blending = blending, .kind = kindOf(blending)};
    if (draw.kind == BlendKind::Weighted) {
        const BlendEquation color = blending.color, alpha = blending.alpha;
        const auto bytesOf = [&](BlendFunction function) {
            return bytesWhere(color.function == function, alpha.function == function);
        };
        draw.weighting = {weightOf(color.source, alpha.source),
                          weightOf(color.destination, alpha.destination),
                          bytesOf(BlendFunction::Subtract),
                          bytesOf(BlendFunction::ReverseSubtract),
                          bytesOf(BlendFunction::Min),
                          bytesOf(BlendFunction::Max),
                          color.destination == Blend::One && alpha.destination == Blend::One};
    }
    return draw;
}

/// Whether the target stays as it is under a pixel that is all zero.
bool leavesBlanks(const Blending& blending) {
    const auto keeps = [](BlendEquation equation) {
        if (equation.function == BlendFunction::Max) return true;
        return (equation.function == BlendFunction::Add || equation.function == BlendFunction::ReverseSubtract) &&
               (equation.destination == Blend::One || equation.destination == Blend::InverseSourceAlpha ||
                equation.destination == Blend::InverseSourceColor);
    };
    return blending.mode != BlendMode::Normal || (keeps(blending.color) && keeps(blending.alpha));
}

std::size_t itemsIn(const Draw& draw) {
    if (const auto* batch = std::get_if<QuadBatch>(&draw)) {
        if (batch->boxes.empty()) return batch->count;
        std::size_t boxes = 0;
        for (const Quad& shape : batch->quads.items.subspan(batch->first, batch->count)) boxes += shape.y;
        return boxes;
    }
    if (const auto* batch = std::get_if<TriangleBatch>(&draw)) return batch->triangles.size();
    return 1;
}

/// Which loop draws a warp.
std::uint32_t traitOf(const Warp& warp, const Source& source) {
    const Projection& m = warp.projection;
    const IntRect whole = IntRect::of(source.size), shown = IntRect::of(warp.extent).moved(warp.origin);
    if (warp.level != 0 || warp.nextLevelWeight != 0 || m[6] != 0 || m[7] != 0 || m[8] != 1 || !source.isRows() ||
        !whole.contains(shown)) {
        return 0;
    }
    if (warp.filter == Filter::Nearest) return BandEntry::NearestWarp;
    const bool clamps = warp.addressU == Address::Clamp && warp.addressV == Address::Clamp;
    return source.padded && (clamps || whole.contains(shown.grown(1))) ? BandEntry::LinearWarp : 0U;
}

}  // namespace

void DrawPassRunner::run(const DrawPass& pass) {
    arena_.reset();
    stamps_.beginPass();
    looseSheets_ = 0;
    const Level& target = textures_[pass.target].level();

    std::size_t mostItems = 0;
    for (const Draw& draw : pass.draws) mostItems += itemsIn(draw);
    if (mostItems >= itemsWorthWaking) pool_.wake();
    list_ = {arena_.allocate<Item>(mostItems + itemsAhead).data(), arena_.allocate<ItemList::Extent>(mostItems).data(),
             0};
    extraPixels_ = pass.clear ? target.size.area() : 0;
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
        const int top = band * bandRows, bottom = std::min(target.size.height, top + bandRows);
        std::span<const std::uint32_t> upcoming;
        if (bottom + bandRows < target.size.height)
            upcoming = {target.row<std::uint32_t>(bottom), target.row<std::uint32_t>(bottom + bandRows)};
        drawBand({&textures_, target, top, bottom, pass.clear, draws_.data(), list_.items,
                  binned_.subspan(begin, binEnds_[band] - begin), own, own + rowWords, upcoming});
    };
    if (isWorthThreads()) {
        pool_.forEach(bands, drawOne);
    } else {
        for (int band = 0; band < bands; ++band) drawOne(band, 0);
    }
}

inline void DrawPassRunner::ItemList::keep(int left, int top, int right, int bottom, std::uint32_t traits) {
    if (left >= right || top >= bottom) return;
    extents[count] = {static_cast<std::uint32_t>(count) << BandEntry::traitBits | traits,
                      static_cast<std::int16_t>(left), static_cast<std::int16_t>(right),
                      static_cast<std::uint16_t>(top), static_cast<std::uint16_t>(bottom - 1)};
    ++count;
}

bool DrawPassRunner::isWorthThreads() const {
    std::int64_t pixels = extraPixels_;
    for (std::size_t i = 0; i < list_.count && pixels < pixelsWorthThreads; ++i) {
        const ItemList::Extent& extent = list_.extents[i];
        pixels += (extent.right - extent.left) * (extent.lastRow + 1 - extent.firstRow);
    }
    return pixels >= pixelsWorthThreads;
}

void DrawPassRunner::prepare(const QuadBatch& batch, std::uint32_t draw) {
    draws_[draw] = drawUnder(batch.blending);
    draws_[draw].batch = &batch;
    if (!batch.boxes.empty()) return prepareBoxes(batch, draw);
    const bool over = draws_[draw].kind == BlendKind::Over;
    const bool simple = over || draws_[draw].kind == BlendKind::Additive, straight = batch.blending.straightAlpha;
    const bool blankIsIdle = leavesBlanks(batch.blending), plainBlend = over && !straight;
    const IntRect clip = batch.clip;
    const int scale = batch.scale;
    ItemList list = list_;
    const std::span quads = batch.quads.items.subspan(batch.first, batch.count);
    for (const Quad& quad : quads) {
        prefetch(quads, &quad - quads.data() + itemsAhead);
        prefetchToWrite(list.items[list.count + itemsAhead]);
        const Stamp& stamp = stamps_.find(quad.patch, quad.warp != 0 ? 1 : scale);
        Item& item = list.next();
        item.stamp = &stamp;
        item.warp = nullptr;
        item.x = quad.x;
        item.y = quad.y;
        item.tint = quad.tint;
        item.draw = draw;
        IntRect area = stamp.bounds;
        std::uint32_t traits = stamp.plainTraits;
        const bool plain = plainBlend && quad.warp == 0 && std::bit_cast<std::uint32_t>(quad.tint) == UINT32_MAX;
        if (!plain) [[unlikely]] {
            const bool solid = over && (quad.tint.a == 255 || stamp.filled) && stamp.opacity != Opacity::Translucent;
            traits = solid ? BandEntry::Occludes : 0U;
            if (quad.warp != 0) {
                const Warp& warp = batch.warps.items[quad.warp - 1];
                item.warp = &warp;
                const std::uint32_t loop = blankIsIdle ? traitOf(warp, stamp.source) : 0;
                traits = loop == BandEntry::NearestWarp ? traits | loop : loop;
                area = IntRect::of(warp.bounds);
            } else if (simple && stamp.columnMasks != nullptr && stamp.magnify == 1 &&
                       !(straight && stamp.opacity == Opacity::Translucent)) {
                traits |= BandEntry::SimpleStamp;
            } else if (!blankIsIdle) {
                area = {0, 0, stamp.source.size.width * stamp.magnify, stamp.source.size.height * stamp.magnify};
            }
        }
        const int left = quad.x + area.x, top = quad.y + area.y;
        list.keep(std::max(left, clip.x), std::max(top, clip.y), std::min(left + area.width, clip.right()),
                  std::min(top + area.height, clip.bottom()), traits);
    }
    list_ = list;
}

/// An item is as many of a shape's boxes in a row as start in one band.
void DrawPassRunner::prepareBoxes(const QuadBatch& batch, std::uint32_t draw) {
    const Box* boxes = batch.boxes.data();
    for (const Quad& shape : batch.quads.items.subspan(batch.first, batch.count)) {
        for (int first = shape.x, next = first, end = first + shape.y; first < end; first = next) {
            const int band = boxes[first].top / bandRows;
            int bottom = 0;
            for (; next < end && boxes[next].top / bandRows == band; ++next)
                bottom = std::max<int>(bottom, boxes[next].bottom);
            list_.next() = {nullptr, nullptr, first, next - first, shape.tint, draw};
            // Its columns only say roughly how much work it is.
            list_.keep(boxes[first].left, band * bandRows, boxes[first].right, bottom, 0);
        }
    }
}

void DrawPassRunner::prepare(const TileMap& map, std::uint32_t draw) {
    PreparedDraw& prepared = draws_[draw] = drawUnder({.mode = map.blend});
    prepared.map = &map;
    const std::span<const Patch> patches = map.patches.items;
    if (patches.empty() || map.clip.empty()) return;

    Item& item = list_.next() = {nullptr, nullptr, 0, 0, map.tint, draw};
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
    list_.keep(map.clip.x, map.clip.y, map.clip.right(), map.clip.bottom(), 0);
    if (!prepared.byCells) extraPixels_ += 8 * map.clip.size().area();
}

void DrawPassRunner::prepare(const TriangleBatch& batch, std::uint32_t draw) {
    draws_[draw] = drawUnder(batch.blending);
    draws_[draw].mesh = &batch;
    // Texels are premultiplied as they are read, since the tint that follows differs from pixel to pixel.
    draws_[draw].blending.straightAlpha = false;
    for (int index = 0; const Triangle& triangle : batch.triangles) {
        list_.next() = {nullptr, nullptr, index++, 0, colors::white, draw};
        list_.keep(triangle.left, triangle.top, triangle.right, triangle.bottom, 0);
    }
}

const TileSheet& DrawPassRunner::sheetFor(const TileMap& map, bool byCells) {
    const int scale = byCells ? map.scale : 1;
    TileSheet& sheet = sheets_[{map.patches.buffer, map.patches.buffer == BufferId::None ? looseSheets_++ : scale}];
    sheet.synchronise(textures_, map, scale);
    if (sheet.pending() == 0) return sheet;

    // Looking through the cells in view on every frame soon costs more than making the last few tiles.
    const IntRect seen = cellsInView(map);
    if (std::int64_t(sheet.pending()) * 8 <= seen.size().area()) {
        sheet.requireAll(copier_);
        return sheet;
    }
    const auto [columns, rows] = map.size;
    for (int y = seen.y; y < seen.bottom(); ++y) {
        const auto row = map.cells.items.subspan(std::size_t(y % rows) * columns, columns);
        const int beforeWrap = std::min(seen.width, columns - seen.x);
        sheet.require(copier_, row.subspan(seen.x, beforeWrap));
        sheet.require(copier_, row.first(seen.width - beforeWrap));
    }
    return sheet;
}

void DrawPassRunner::bin(int bands) {
    const std::span extents{list_.extents, list_.count};
    // A counting sort. An item adds one where it starts and takes one away after it ends, so counting needs no loop.
    const auto counts = arena_.allocate<std::uint32_t>(bands + 1);
    std::ranges::fill(counts, 0);
    for (const ItemList::Extent& extent : extents) {
        ++counts[extent.firstRow / bandRows];
        --counts[extent.lastRow / bandRows + 1];
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    // Each bin's cursor starts where the bin does, and is its end once the bin is full.
    binEnds_ = arena_.allocate<std::uint32_t>(bands + 1);
    std::exclusive_scan(counts.begin(), counts.end(), binEnds_.begin(), 0U);
    const std::uint32_t total = binEnds_[bands];
    binned_ = arena_.allocate<BandEntry>(total + entriesAhead);

    std::uint32_t* cursors = binEnds_.data();
    BandEntry* binned = binned_.data();
    for (const ItemList::Extent& extent : extents) {
        const unsigned first = extent.firstRow / bandRows, last = extent.lastRow / bandRows;
        const std::uint32_t fromFirst = UINT32_MAX << extent.firstRow % bandRows;
        const std::uint32_t toLast = (2U << extent.lastRow % bandRows) - 1;
        // An extent starts as an entry does, and one move copies that much.
        static_assert(offsetof(ItemList::Extent, firstRow) == offsetof(BandEntry, rows));
        std::array<std::byte, offsetof(BandEntry, rows)> start;
        std::memcpy(start.data(), &extent, sizeof start);
        const auto put = [&](std::uint32_t at, std::uint32_t rows) {
            std::memcpy(&binned[at], start.data(), sizeof start);
            binned[at].rows = rows;
        };
        // Whether a sprite touches one band or two is a coin toss, so that case must not be a branch.
        const std::uint32_t inFirst = cursors[first], inLast = cursors[last], apart = first != last ? UINT32_MAX : 0;
        prefetchToWrite(binned[inFirst + entriesAhead]);
        put(inLast, toLast);
        put(inFirst, fromFirst & (toLast | apart));
        cursors[first] = inFirst + 1;
        cursors[last] = inLast + 1;
        for (unsigned band = first + 1; band < last; ++band) put(cursors[band]++, UINT32_MAX);
    }
}

void DrawPassRunner::releaseBuffer(BufferId id) {
    sheets_.erase(sheets_.lower_bound({id, 0}), sheets_.upper_bound({id, INT32_MAX}));
}

}  // namespace weft::detail::cpu
