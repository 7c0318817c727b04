// Drawing quads, back to front or, where they pile up, front to back.
//
// Front to back, a band's coverage is one word for each column, with a bit for each row. A stamp keeps its opaque
// pixels in the same form, so a few operations on one vector tell which pixels of a whole sprite still show.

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
        fetchRow(source, stamp.magnify, area.x - at.x, row, area.width, band.staging);
        blendRows(band.target, {area.x, y, area.width, end - y}, {band.staging, 0}, paint);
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
        if (count + 4 < order.size()) hwy::Prefetch(&band.itemOf(order[count + 4]));
        const BandEntry& entry = order[count];
        const Item& item = band.itemOf(entry);
        const Paint paint{band.draws[item.draw], item.tint};
        if (paint.tinted()) {
            const WidePixels tint = paint.wideTint();
            combineStamp(band, entry,
                         [&](V s, V d) HWY_ATTR { return over(WidePixels::of(s).times(tint).packed(), d); });
        } else if (entry.has(BandEntry::Occludes)) {
            combineStamp(band, entry, [](V s, V d) HWY_ATTR { return hn::IfThenElse(isSolid(s), s, d); });
        } else {
            combineStamp(band, entry, [](V s, V d) HWY_ATTR { return over(s, d); });
        }
    }
    return count;
}

/// Whether any pixel of an entry's rectangle is still uncovered.
HWY_INLINE bool mayShow(const std::uint32_t* coverage, const BandEntry& entry) {
    const int left = entry.left, right = entry.right;
    V open = hn::IfThenElseZero(firstLanes(right - left), hn::Not(hn::LoadU(du, coverage + left)));
    for (int x = left + lanes; HWY_UNLIKELY(x < right); x += lanes)
        open = hn::Or(open, hn::IfThenElseZero(firstLanes(right - x), hn::Not(hn::LoadU(du, coverage + x))));
    return !hn::AllTrue(du, hn::Eq(hn::And(open, hn::Set(du, entry.rows)), hn::Zero(du)));
}

/// Draws the pixels of a stamp that nothing covers yet, through `shade`, and covers them. The band's rows fall across
/// two strips of the stamp's column masks, so two shifts line its opaque bits up with the coverage. Taking away what is
/// covered leaves the pixels to write, and only rows with such a bit are visited.
HWY_INLINE void drawStampBehind(const Band& band, const BandEntry& entry, const auto& shade) {
    const Item& item = band.itemOf(entry);
    const Stamp& stamp = *item.stamp;
    const std::ptrdiff_t stampStride = stamp.source.stepY, stride = band.target.stride;
    const int firstRow = band.top - item.y;
    // Counted from the stamp's zero strip.
    const auto offset = static_cast<unsigned>(firstRow + maskRows);
    const std::uint32_t* upper = stamp.columnMasks + offset / maskRows * stampStride - item.x;
    const auto shift = static_cast<int>(offset % maskRows);
    const V rows = hn::Set(du, entry.rows);
    for (int x = entry.left, right = entry.right; x < right; x += lanes) {
        const V lower = hn::ShiftLeft<1>(hn::LoadU(du, upper + stampStride + x));
        const V solid =
            hn::Or(hn::ShiftRightSame(hn::LoadU(du, upper + x), shift), hn::ShiftLeftSame(lower, maskRows - 1 - shift));
        const V covered = hn::LoadU(du, band.coverage + x);
        const V showing = hn::IfThenElseZero(firstLanes(right - x), hn::AndNot(covered, hn::And(solid, rows)));
        hn::StoreU(hn::Or(covered, showing), du, band.coverage + x);

        const std::uint32_t* from = stamp.source.row(0) + (x - item.x);
        std::uint32_t* to = band.target.row<std::uint32_t>(band.top) + x;
        const int room = band.target.size.width - x;
        for (std::uint32_t left = unionOf(showing); left != 0; left &= left - 1) {
            const int row = std::countr_zero(left);
            const V pixels = shade(hn::LoadU(du, from + (firstRow + row) * stampStride));
            const Mask mask = hn::Ne(hn::And(showing, hn::Set(du, 1U << row)), hn::Zero(du));
            updateWhere(mask, to + row * stride, room, [&](V) HWY_ATTR { return pixels; });
        }
    }
}

/// Where a projection is evaluated for a vector of pixels from `x`, or for row `y`, as an offset from `origin`.
HWY_INLINE VF blockCentres(int x, int origin, int block) {
    const VF centres = hn::Iota(df, static_cast<float>(x - origin) + 0.5F);
    if (block == 1) return centres;
    const auto size = static_cast<float>(block);
    return hn::MulAdd(hn::Floor(hn::Mul(centres, hn::Set(df, 1 / size))), hn::Set(df, size), hn::Set(df, size / 2));
}
HWY_INLINE float blockCentre(int y, int origin, int block) {
    const int start = block == 1 ? y - origin : (y - origin) / block * block;
    return static_cast<float>(start) + static_cast<float>(block) / 2;
}

struct Projected {
    VF u, v;
    hn::Mask<Floats> inFront;
};

HWY_INLINE Projected project(const seam::Projection& m, VF x, float y) {
    const auto row = [&](int i)
                         HWY_ATTR { return hn::MulAdd(x, hn::Set(df, m[i]), hn::Set(df, m[i + 1] * y + m[i + 2])); };
    const VF w = row(6);
    const auto inFront = hn::Gt(w, hn::Zero(df));
    if (m[6] == 0 && m[7] == 0 && m[8] == 1) return {row(0), row(3), inFront};
    const VF inverse = hn::Div(hn::Set(df, 1), w);
    return {hn::Mul(row(0), inverse), hn::Mul(row(3), inverse), inFront};
}

HWY_INLINE hn::Mask<Floats> isInside(VF u, VF v, PixelSize size) {
    const auto within = hn::And(hn::Lt(u, hn::Set(df, static_cast<float>(size.width))),
                                hn::Lt(v, hn::Set(df, static_cast<float>(size.height))));
    return hn::And(within, hn::Ge(hn::Min(u, v), hn::Zero(df)));
}

/// A turned sprite. Each pixel of its bounds is projected back into the stamp, and gathers the texel that it lands on.
/// The warp is affine, so the part that depends on x is found once for a strip of columns, and a row adds one product.
/// With `behind`, pixels that are covered are skipped, and the strip's coverage stays in a register.
template <bool behind>
void drawSimpleWarp(const Band& band, const BandEntry& entry, const Paint& paint) {
    const Item& item = band.itemOf(entry);
    const IntRect area = band.areaOf(entry);
    const seam::Projection m = paint.draw.batch->warps.items[item.warped->warp - 1].projection;
    const int block = paint.draw.batch->block;
    const auto* texels = reinterpret_cast<const std::uint32_t*>(item.stamp->source.texels);
    const VI firstTexel = hn::Set(di, item.stamp->source.start), texelStride = hn::Set(di, item.stamp->source.stepY);
    const PixelSize size = item.stamp->source.size;
    const std::ptrdiff_t stride = band.target.stride;
    const bool tinted = paint.tinted();
    const WidePixels tint = paint.wideTint();
    const int top = band.top, originY = item.y;

    for (int x = area.x; x < area.right(); x += lanes) {
        V open = hn::IfThenElseZero(hn::FirstN(du, area.right() - x), hn::Set(du, entry.rows));
        if (behind) open = hn::AndNot(hn::LoadU(du, band.coverage + x), open);
        const VF across = blockCentres(x, item.x, block);
        const VF topU = hn::MulAdd(across, hn::Set(df, m[0]), hn::Set(df, m[2]));
        const VF topV = hn::MulAdd(across, hn::Set(df, m[3]), hn::Set(df, m[5]));
        std::uint32_t* to = band.target.row<std::uint32_t>(top) + x;
        const int room = band.target.size.width - x;
        V drawn = hn::Zero(du);
        for (std::uint32_t left = unionOf(open); left != 0; left &= left - 1) {
            const int row = std::countr_zero(left);
            const V bit = hn::Set(du, 1U << row);
            const VF down = hn::Set(df, blockCentre(top + row, originY, block));
            const VF u = hn::MulAdd(down, hn::Set(df, m[1]), topU), v = hn::MulAdd(down, hn::Set(df, m[4]), topV);
            Mask wanted = hn::And(hn::RebindMask(du, isInside(u, v, size)), hn::TestBit(open, bit));
            if (hn::AllFalse(du, wanted)) continue;
            const VI index =
                hn::MulAdd(hn::ConvertInRangeTo(di, v), texelStride, hn::Add(hn::ConvertInRangeTo(di, u), firstTexel));
            V pixels = hn::GatherIndex(du, texels, hn::IfThenElseZero(hn::RebindMask(di, wanted), index));
            if (tinted) pixels = WidePixels::of(pixels).times(tint).packed();
            if (behind) {
                wanted = hn::And(wanted, isSolid(pixels));
                drawn = hn::Or(drawn, hn::IfThenElseZero(wanted, bit));
            }
            updateWhere(wanted, to + row * stride, room,
                        [&](V old) HWY_ATTR { return behind ? pixels : over(pixels, old); });
        }
        if (behind) hn::StoreU(hn::Or(drawn, hn::LoadU(du, band.coverage + x)), du, band.coverage + x);
    }
}

/// One axis of one mip level: from a warp's coordinates to texels.
class TexelAxis {
public:
    TexelAxis(int origin, int fullSize, int size, seam::Address address)
        : size_{size}, address_{address}, period_{address == seam::Address::Mirror ? 2 * size : size} {
        // The whole part of the origin stays out of the floats, however far the source rectangle starts.
        const double start = 1.0 * origin * size / fullSize;
        whole_ = static_cast<int>(std::floor(start));
        fraction_ = static_cast<float>(start - whole_);
        ratio_ = static_cast<float>(size) / static_cast<float>(fullSize);
    }

    HWY_INLINE VF position(VF coordinate) const {
        return hn::MulAdd(coordinate, hn::Set(df, ratio_), hn::Set(df, fraction_));
    }

    HWY_INLINE VI texel(VI floored) const {
        const VI at = hn::Add(floored, hn::Set(di, whole_));
        if (address_ == seam::Address::Clamp) return hn::Clamp(at, hn::Zero(di), hn::Set(di, size_ - 1));
        const VI wrapped = period_.divide(at).remainder;
        return hn::Min(wrapped, hn::Sub(hn::Set(di, 2 * size_ - 1), wrapped));
    }

private:
    int size_;
    seam::Address address_;
    Divisor period_;
    int whole_;
    float fraction_, ratio_;
};

/// Reads one mip level, at the nearest texel or bilinearly with weights in 256ths, as the seam says.
struct LevelSampler {
    Source source;
    TexelAxis across, down;

    LevelSampler(const Source& level, PixelSize fullSize, const seam::Warp& warp)
        : source{level},
          across{warp.origin.x, fullSize.width, level.size.width, warp.addressU},
          down{warp.origin.y, fullSize.height, level.size.height, warp.addressV} {}

    HWY_NOINLINE V sample(VF u, VF v, seam::Filter filter) const {
        const VF x = across.position(u), y = down.position(v);
        if (filter == seam::Filter::Nearest)
            return texelsAt(source, across.texel(floorToInt(x)), down.texel(floorToInt(y)));

        const VF half = hn::Set(df, 0.5F);
        const auto weight = [&](VF at, VF first) HWY_ATTR {
            return spread(
                hn::ConvertInRangeTo(di, hn::MulAdd(hn::Sub(hn::Sub(at, half), first), hn::Set(df, 256), half)));
        };
        const VF left = hn::Floor(hn::Sub(x, half)), top = hn::Floor(hn::Sub(y, half));
        const VI column = hn::ConvertInRangeTo(di, left), row = hn::ConvertInRangeTo(di, top), one = hn::Set(di, 1);
        const VI x0 = across.texel(column), x1 = across.texel(hn::Add(column, one));
        const auto along = [&](VI texelRow) HWY_ATTR {
            return WidePixels::of(texelsAt(source, x0, texelRow))
                .mixed(WidePixels::of(texelsAt(source, x1, texelRow)), weight(x, left));
        };
        return along(down.texel(row)).mixed(along(down.texel(hn::Add(row, one))), weight(y, top)).packed();
    }
};

/// Any warp. Each row is projected back and sampled into the staging row, which is then blended like any other pixels.
/// A quad is convex, so what it covers there is one run.
HWY_NOINLINE void drawWarp(const Band& band, const BandEntry& entry, const Paint& paint) {
    const Item& item = band.itemOf(entry);
    const IntRect area = band.areaOf(entry);
    const seam::Patch& patch = item.warped->patch;
    const seam::Warp& warp = paint.draw.batch->warps.items[item.warped->warp - 1];
    const int block = paint.draw.batch->block;
    const auto samplerAt = [&](int level) HWY_ATTR {
        return LevelSampler{level == 0 ? item.stamp->source : sourceOf(*band.textures, patch, level), patch.size(),
                            warp};
    };
    const LevelSampler fine = samplerAt(warp.level);
    const LevelSampler coarse = warp.nextLevelWeight != 0 ? samplerAt(warp.level + 1) : fine;

    for (int y = area.y, end = 0; y < area.bottom(); y = end) {
        end = std::min(area.bottom(), (y / block + 1) * block);
        int first = area.width, last = -1;
        for (int x = 0; x < area.width; x += lanes) {
            const Projected at =
                project(warp.projection, blockCentres(area.x + x, item.x, block), blockCentre(y, item.y, block));
            const auto inside =
                hn::And(hn::And(at.inFront, isInside(at.u, at.v, warp.extent)), hn::FirstN(df, area.width - x));
            V pixels = hn::Zero(du);
            if (!hn::AllFalse(df, inside)) {
                first = std::min(first, x + int(hn::FindKnownFirstTrue(df, inside)));
                last = x + int(hn::FindKnownLastTrue(df, inside));
                const VF u = hn::IfThenElseZero(inside, at.u), v = hn::IfThenElseZero(inside, at.v);
                pixels = fine.sample(u, v, warp.filter);
                if (warp.nextLevelWeight != 0) {
                    const auto weight = spread(hn::Set(di, static_cast<int>(warp.nextLevelWeight)));
                    pixels =
                        WidePixels::of(pixels).mixed(WidePixels::of(coarse.sample(u, v, warp.filter)), weight).packed();
                }
            }
            hn::Store(pixels, du, band.staging + x);
        }
        if (first <= last)
            blendRows(band.target, {area.x + first, y, last - first + 1, end - y}, {band.staging + first, 0}, paint);
    }
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
