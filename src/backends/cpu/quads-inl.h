// Drawing upright quads from back to front.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// Draws `area` of the target from a stamp whose top left is at `at`.
HWY_INLINE void drawStamp(const Band& band, IntRect area, const Stamp& stamp, IntPoint at, const Paint& paint) {
    const Source& source = stamp.source;
    if (HWY_LIKELY(stamp.magnify == 1 && source.isRows())) {
        blendRows(band.target, area, {source.row(area.y - at.y) + (area.x - at.x), source.stepY, stamp.opacity}, paint);
        return;
    }
    for (int y = area.y; y < area.bottom();) {
        const int row = (y - at.y) / stamp.magnify;
        const int end = std::min(area.bottom(), at.y + (row + 1) * stamp.magnify);
        const Opacity opacity = fetchRow(source, stamp.magnify, area.x - at.x, row, area.width, band.staging);
        blendRows(band.target, {area.x, y, area.width, end - y}, {band.staging, 0, opacity | Opacity::CutOut}, paint);
        y = end;
    }
}

/// The first `count` lanes; `count` is positive.
HWY_INLINE Mask firstLanes(int count) { return hn::Lt(hn::Iota(du, 0), hn::Set(du, count)); }

/// Replaces each pixel of a simple stamp's rectangle by `combine(texel, it)`. A sprite is only a vector or two wide, so
/// it is drawn in strips of columns, with one loop to a strip and not one to a row.
HWY_INLINE void combineStamp(const Band& band, const BandEntry& entry, const auto& combine) {
    const Item& item = band.itemOf(entry);
    const int top = band.top + std::countr_zero(entry.rows), height = std::popcount(entry.rows);
    const std::ptrdiff_t stampStride = item.stamp->source.stepY, stride = band.target.stride;
    const std::uint32_t* texels = item.stamp->source.row(top - item.y) - item.x;
    std::uint32_t* pixels = band.target.row<std::uint32_t>(top);
    const int right = entry.right;
    int x = entry.left;
    for (; x + 2 * lanes <= right; x += 2 * lanes) {
        const std::uint32_t* from = texels + x;
        for (std::uint32_t *to = pixels + x, *end = to + height * stride; to != end;
             to += stride, from += stampStride) {
            const V first = combine(hn::LoadU(du, from), hn::LoadU(du, to));
            const V second = combine(hn::LoadU(du, from + lanes), hn::LoadU(du, to + lanes));
            hn::StoreU(first, du, to);
            hn::StoreU(second, du, to + lanes);
        }
    }
    for (; x < right; x += lanes) {
        const Mask inside = firstLanes(right - x);
        const int room = band.target.size.width - x;
        for (int y = 0; y < height; ++y) {
            const V source = hn::LoadU(du, texels + y * stampStride + x);
            updateWhere(inside, pixels + y * stride + x, room, [&](V old) HWY_ATTR { return combine(source, old); });
        }
    }
}

/// Blends a translucent stamp over an entry's rows, in strips `vectors` wide from column `x`, for as long as they fit.
/// Returns the column after them.
template <int vectors>
HWY_INLINE int blendSoftStrips(const Band& band, const BandEntry& entry, int x) {
    const Item& item = band.itemOf(entry);
    const int top = band.top + std::countr_zero(entry.rows), height = std::popcount(entry.rows), y = top - item.y;
    const std::ptrdiff_t stampStride = item.stamp->source.stepY, stride = band.target.stride;
    const V lowHalves = hn::Dup128VecFromValues(du, 0x01000100, 0x05040504, 0x09080908, 0x0d0c0d0c);
    constexpr std::uint32_t otherHalves = 0x02020202;
    for (; x + vectors * lanes <= entry.right; x += vectors * lanes) {
        const std::uint32_t* from = item.stamp->source.row(y) + (x - item.x);
        // Two rows share each row of fractions.
        const std::uint32_t* fractions = item.stamp->seeThrough + (y >> 1) * stampStride + (x - item.x);
        std::ptrdiff_t toNext = (y & 1) * stampStride;
        V halves = hn::Xor(lowHalves, hn::Set(du, static_cast<std::uint32_t>(y & 1) * otherHalves));
        std::uint32_t* to = band.target.row<std::uint32_t>(top) + x;
        for (const std::uint32_t* end = from + height * stampStride; from != end; from += stampStride, to += stride) {
            V blended[vectors];
            HWY_UNROLL(4)
            for (int i = 0; i < vectors; ++i) {
                const V seeThrough = hn::TableLookupBytes(hn::LoadU(du, fractions + i * lanes), halves);
                blended[i] = overBy(hn::LoadU(du, from + i * lanes), seeThrough, hn::LoadU(du, to + i * lanes));
            }
            HWY_UNROLL(4)
            for (int i = 0; i < vectors; ++i) hn::StoreU(blended[i], du, to + i * lanes);
            fractions += toNext;
            toNext ^= stampStride;
            halves = hn::Xor(halves, hoisted(hn::Set(du, otherHalves)));
        }
    }
    return x;
}

HWY_INLINE void blendSoftStamp(const Band& band, BandEntry entry) {
    // SSE2 has neither the shuffle nor the multiply.
    if (HWY_TARGET != HWY_SSE2 && band.itemOf(entry).stamp->seeThrough != nullptr) {
        int x = blendSoftStrips<4>(band, entry, entry.left);
        if (x == entry.right) return;
        x = blendSoftStrips<1>(band, entry, blendSoftStrips<2>(band, entry, x));
        entry.left = static_cast<std::int16_t>(x);
    }
    combineStamp(band, entry, [](V s, V d) HWY_ATTR { return over(s, d); });
}

/// Replaces each pixel of a thin stamp's runs by `combine(it)`, in strips that slant with them. No texel is read. The
/// entry must not cut the runs.
HWY_INLINE void combineRuns(const Band& band, const BandEntry& entry, const auto& combine) {
    const Item& item = band.itemOf(entry);
    const int top = band.top + std::countr_zero(entry.rows), longest = item.stamp->longestRun;
    const std::span runs{&item.stamp->runs[top - item.y], static_cast<std::size_t>(std::popcount(entry.rows))};
    for (int x = 0; x < longest; x += lanes) {
        std::uint32_t* row = band.target.row<std::uint32_t>(top) + item.x + x;
        const int room = band.target.size.width - item.x - x;
        const VI columns = hn::Iota(di, x);
        for (const Stamp::Run run : runs) {
            const Mask inside = hn::RebindMask(du, hn::Lt(columns, hn::Set(di, run.length)));
            updateWhere(inside, row + run.start, std::max(room - run.start, 0), combine);
            row += band.target.stride;
        }
    }
}

/// Draws simple stamps from the start of `order`, up to any other item. Returns how many.
HWY_NOINLINE std::size_t drawSimpleStamps(const Band& shared, std::span<const BandEntry> order) {
    // A copy, so that the compiler can see that no store changes it.
    const Band band = shared;
    constexpr std::size_t line = 16, linesEach = 4;
    std::size_t count = 0;
    for (; count < order.size() && order[count].has(BandEntry::SimpleStamp); ++count) {
        const std::size_t fetched = (&order[count] - band.order.data()) * line * linesEach;
        if (fetched + line * linesEach <= band.upcoming.size()) {
            for (std::size_t i = 0; i < linesEach; ++i) hwy::Prefetch(&band.upcoming[fetched + i * line]);
        }
        if (count + 4 < order.size()) {
            hwy::Prefetch(&band.itemOf(order[count + 4]));
            if (order[count + 2].has(BandEntry::Thin)) hwy::Prefetch(&band.itemOf(order[count + 2]).stamp->color);
        }
        const BandEntry& entry = order[count];
        const Item& item = band.itemOf(entry);
        const Paint paint{band.draws[item.draw], item.tint};
        if (entry.has(BandEntry::Thin)) {
            const V color = WidePixels::of(hn::Set(du, item.stamp->color)).times(paint.wideTint()).packed();
            if (entry.has(BandEntry::Occludes)) {
                combineRuns(band, entry, [&](V) HWY_ATTR { return color; });
            } else {
                const bool adds = paint.draw.kind == BlendKind::Additive;
                combineRuns(band, entry, [&](V d) HWY_ATTR { return adds ? additive(color, d) : over(color, d); });
            }
        } else if (HWY_UNLIKELY(paint.draw.kind == BlendKind::Additive)) {
            const WidePixels tint = paint.wideTint();
            const bool tinted = paint.tinted();
            combineStamp(band, entry, [&](V s, V d) HWY_ATTR {
                return additive(tinted ? WidePixels::of(s).times(tint).packed() : s, d);
            });
        } else if (paint.tinted()) {
            const WidePixels tint = paint.wideTint();
            combineStamp(band, entry,
                         [&](V s, V d) HWY_ATTR { return over(WidePixels::of(s).times(tint).packed(), d); });
        } else if (entry.has(BandEntry::Occludes)) {
            combineStamp(band, entry, [](V s, V d) HWY_ATTR { return chosen(s, s, d); });
        } else {
            blendSoftStamp(band, entry);
        }
    }
    return count;
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
