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

/// A vector of `Stamp::seeThrough`, each in both halves of its lane.
HWY_INLINE V loadSeeThrough(const std::uint16_t* fractions) {
#if HWY_TARGET == HWY_AVX2
    // Widening would be a second shuffle.
    const V twice = hn::BitCast(du, hn::LoadDup128(WidePixels::d16, fractions));
    return hn::TableLookupBytes(twice, hn::MulAdd(hn::Iota(du, 0), hn::Set(du, 0x02020202), hn::Set(du, 0x01000100)));
#else
    const V wide = hn::PromoteTo(du, hn::LoadU(hn::Rebind<std::uint16_t, Pixels>{}, fractions));
    return hn::BitCast(du, hn::DupEven(hn::BitCast(WidePixels::d16, wide)));
#endif
}

/// An entry whose stamp has `seeThrough`, with all that its loop needs at hand.
struct SoftRows {
    const std::uint32_t* texels;
    const std::uint16_t* fractions;
    std::uint32_t* pixels;
    int stampStride, width, height;

    /// Blends strips `vectors` wide from column `x`, for as long as they fit. Returns the column after them.
    template <int vectors>
    HWY_INLINE int blendStrips(int x, std::ptrdiff_t stride) const {
        constexpr int across = vectors * lanes;
        const std::ptrdiff_t step = stampStride;
        for (; x + across <= width; x += across) {
            const std::uint32_t* from = texels + x;
            const std::uint16_t* through = fractions + x;
            std::uint32_t* to = pixels + x;
            for (int rows = height; rows > 0; --rows, from += step, through += step, to += stride) {
                if constexpr (across >= 32) {
                    // The processor does not see a column of rows coming.
                    HWY_UNROLL(5)
                    for (int i = 0; i <= across; i += 16) hwy::Prefetch(to + 3 * stride + std::min(i, across - 1));
                }
                V blended[vectors];
                HWY_UNROLL(4)
                for (int i = 0; i < across; i += lanes)
                    blended[i / lanes] =
                        overBy(hn::LoadU(du, from + i), loadSeeThrough(through + i), hn::LoadU(du, to + i));
                HWY_UNROLL(4)
                for (int i = 0; i < across; i += lanes) hn::StoreU(blended[i / lanes], du, to + i);
            }
        }
        return x;
    }
};

/// Fetches a share of `band.upcoming` for each entry that is drawn.
HWY_INLINE void fetchUpcoming(const Band& band, const BandEntry& entry) {
    constexpr std::size_t line = 16, linesEach = 4;
    const std::size_t fetched = (&entry - band.order.data()) * line * linesEach;
    if (fetched + line * linesEach > band.upcoming.size()) return;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < linesEach; ++i) hwy::Prefetch(&band.upcoming[fetched + i * line]);
}

/// Draws soft stamps from the start of `order`, up to any other item. Returns how many. The end of a sprite's rows
/// cannot be predicted, so a few are looked up at a time, and a wrong guess does not wait for the next one's loads.
HWY_NOINLINE std::size_t drawSoftStamps(const Band& shared, std::span<const BandEntry> order) {
    // A copy, so that the compiler can see that no store changes it.
    const Band band = shared;
    std::array<SoftRows, 32> listed;
    std::size_t count = 0;
    for (; count < std::min(order.size(), listed.size()) && order[count].has(BandEntry::Soft); ++count) {
        const BandEntry& entry = order[count];
        const Item& item = band.itemOf(entry);
        const Stamp& stamp = *item.stamp;
        const int top = band.top + std::countr_zero(entry.rows), x = entry.left - item.x, y = top - item.y;
        listed[count] = {stamp.source.row(y) + x,
                         stamp.seeThrough + y * stamp.source.stepY + x,
                         band.target.row<std::uint32_t>(top) + entry.left,
                         stamp.source.stepY,
                         entry.right - entry.left,
                         std::popcount(entry.rows)};
    }
    for (std::size_t i = 0; i < count; ++i) {
        fetchUpcoming(band, order[i]);
        if (i + count < order.size()) hwy::Prefetch(&band.itemOf(order[i + count]));
        const SoftRows& rows = listed[i];
        int x = 0;
        // SSE2 has no rounding multiply.
        if constexpr (HWY_TARGET != HWY_SSE2) {
            const std::ptrdiff_t stride = band.target.stride;
            x = rows.blendStrips<4>(x, stride);
            if (x == rows.width) continue;
            x = rows.blendStrips<1>(rows.blendStrips<2>(x, stride), stride);
            if (x == rows.width) continue;
        }
        BandEntry rest = order[i];
        rest.left = static_cast<std::int16_t>(rest.left + x);
        combineStamp(band, rest, [](V s, V d) HWY_ATTR { return over(s, d); });
    }
    return count;
}

/// Draws simple stamps from the start of `order`, up to any other item. Returns how many.
HWY_NOINLINE std::size_t drawSimpleStamps(const Band& shared, std::span<const BandEntry> order) {
    // A copy, so that the compiler can see that no store changes it.
    const Band band = shared;
    std::size_t count = 0;
    for (; count < order.size() && order[count].has(BandEntry::SimpleStamp); ++count) {
        fetchUpcoming(band, order[count]);
        if (count + 4 < order.size()) hwy::Prefetch(&band.itemOf(order[count + 4]));
        const BandEntry& entry = order[count];
        const Item& item = band.itemOf(entry);
        const Paint paint{band.draws[item.draw], item.tint};
        if (HWY_UNLIKELY(paint.draw.kind == BlendKind::Additive)) {
            const WidePixels tint = paint.wideTint();
            const bool tinted = paint.tinted();
            combineStamp(band, entry, [&](V s, V d) HWY_ATTR {
                return additive(tinted ? WidePixels::of(s).times(tint).packed() : s, d);
            });
        } else if (paint.tinted() && entry.has(BandEntry::Occludes)) {
            const Coloring colored = Coloring::ofOccluder(item.tint);
            combineStamp(band, entry, [&](V s, V d) HWY_ATTR { return chosen(s, colored(s), d); });
        } else if (paint.tinted() || !entry.has(BandEntry::Occludes)) {
            const WidePixels tint = paint.wideTint();
            combineStamp(band, entry,
                         [&](V s, V d) HWY_ATTR { return over(WidePixels::of(s).times(tint).packed(), d); });
        } else {
            combineStamp(band, entry, [](V s, V d) HWY_ATTR { return chosen(s, s, d); });
        }
    }
    return count;
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
