// Drawing quads that are scaled, turned or filtered. Each pixel is projected back to the texels that it shows.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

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

/// The row of an affine projection that starts at `m[i]`, at x = 0, for a vector of rows.
HWY_INLINE VF downRows(const seam::Projection& m, int i, VF y) {
    return hn::Add(hn::Mul(y, hn::Set(df, m[i + 1])), hn::Set(df, m[i + 2]));
}

HWY_INLINE hn::Mask<Floats> isInside(VF u, VF v, PixelSize size) {
    const auto within = hn::And(hn::Lt(u, hn::Set(df, static_cast<float>(size.width))),
                                hn::Lt(v, hn::Set(df, static_cast<float>(size.height))));
    return hn::And(within, hn::Ge(hn::Min(u, v), hn::Zero(df)));
}

/// A turned sprite. The warp is affine, so the part that depends on x is found once for a strip of columns, and a row
/// adds one product. With `behind`, pixels that are covered are skipped, and the strip's coverage stays in a register.
template <bool behind>
void drawNearestWarp(const Band& band, const BandEntry& entry, const Paint& paint) {
    const Item& item = band.itemOf(entry);
    const seam::Warp& warp = *item.warp;
    const Source& source = item.stamp->source;
    const std::uint32_t* texels = source.words();
    const VI firstTexel = hn::Set(di, source.start + warp.origin.y * source.stepY + warp.origin.x);
    const VI texelStride = hn::Set(di, source.stepY);
    const std::ptrdiff_t stride = band.target.stride;
    const bool tinted = paint.tinted();
    const WidePixels tint = paint.wideTint();
    Strip strip;
    const seam::Projection m = warp.projection;
    const PixelSize extent = warp.extent;
    const int top = band.top, right = entry.right, originY = item.y, block = paint.draw.batch->block;

    for (int x = entry.left; x < right; x += lanes) {
        V open = hn::IfThenElseZero(firstLanes(right - x), hn::Set(du, entry.rows));
        if (behind) open = hn::AndNot(hn::LoadU(du, band.coverage + x), open);
        const VF across = blockCentres(x, item.x, block);
        const VF topU = hn::MulAdd(across, hn::Set(df, m[0]), hn::Set(df, m[2]));
        const VF topV = hn::MulAdd(across, hn::Set(df, m[3]), hn::Set(df, m[5]));
        std::uint32_t* to = band.target.row<std::uint32_t>(top) + x;
        const int room = band.target.size.width - x;
        V drawn = hn::Zero(du);
        std::uint32_t touched = 0;
        for (std::uint32_t left = unionOf(open); left != 0; left &= left - 1) {
            const int row = std::countr_zero(left);
            const V bit = hn::Set(du, 1U << row);
            const VF down = hn::Set(df, blockCentre(top + row, originY, block));
            const VF u = hn::MulAdd(down, hn::Set(df, m[1]), topU), v = hn::MulAdd(down, hn::Set(df, m[4]), topV);
            Mask wanted = hn::And(hn::RebindMask(du, isInside(u, v, extent)), hn::TestBit(open, bit));
            if (hn::AllFalse(du, wanted)) {
                if (!behind) strip.put(row, wanted, hn::Zero(du));
                continue;
            }
            const VI inFirstRow = hn::Add(hn::ConvertInRangeTo(di, u), firstTexel);
            const VI index = hn::MulAdd(hn::ConvertInRangeTo(di, v), texelStride, inFirstRow);
            V pixels = gather(texels, hn::IfThenElseZero(hn::RebindMask(di, wanted), index));
            if (behind) {
                if (tinted) pixels = WidePixels::of(pixels).times(tint).packed();
                wanted = hn::And(wanted, isSolid(pixels));
                drawn = hn::Or(drawn, hn::IfThenElseZero(wanted, bit));
                updateWhere(wanted, to + row * stride, room, [&](V) HWY_ATTR { return pixels; });
            } else {
                strip.put(row, wanted, pixels);
                touched |= 1U << row;
            }
        }
        if (behind) {
            hn::StoreU(hn::Or(drawn, hn::LoadU(du, band.coverage + x)), du, band.coverage + x);
        } else {
            strip.blend(band.target, {x, top}, touched, paint);
        }
    }
}

/// One axis of a filtered read. Clamping the place to the outermost texel centres gives what clamping each of the two
/// texels would, and keeps them neighbours.
class LinearAxis {
public:
    struct Place {
        VI first;
        /// Of the texel after `first`.
        WidePixels::V16 weight;
    };

    LinearAxis(int origin, int size)
        : start_{origin * 512 - 255}, end_{(size - 1) * 256}, last_{std::max(size - 2, 0)} {}

    HWY_INLINE Place at(VF coordinate) const {
        // In 256ths past the first texel's centre, rounded by way of 512ths.
        const VI halves = hn::Add(hn::ConvertInRangeTo(di, hn::Mul(coordinate, hn::Set(df, 512))), hn::Set(di, start_));
        const VI place = hn::Clamp(hn::ShiftRight<1>(halves), hn::Zero(di), hn::Set(di, end_));
        const VI first = hn::Min(hn::ShiftRight<8>(place), hn::Set(di, last_));
        return {first, spread(hn::Sub(place, hn::ShiftLeft<8>(first)))};
    }

private:
    int start_, end_, last_;
};

/// The texels at `at` mixed with their right-hand neighbours, which are loaded with them.
HWY_INLINE WidePixels mixedPairs(const std::uint32_t* texels, const Spilled& at, WidePixels::V16 weight) {
    const V low = loadEach<2>(du, texels, at.lane), high = loadEach<2>(du, texels, at.lane + lanes / 2);
    return WidePixels::of(hn::ConcatEven(du, high, low)).mixed(WidePixels::of(hn::ConcatOdd(du, high, low)), weight);
}

/// Shades strips of a filtered sprite. Each way gives the rows that it touched.
class LinearSampler {
public:
    HWY_INLINE LinearSampler(const Item& item, IntRect area, int block)
        : m_{item.warp->projection},
          extent_{item.warp->extent},
          texels_{item.stamp->source.row(0)},
          below_{item.stamp->source.size.height > 1 ? item.stamp->source.stepY : 0},
          across_{item.warp->origin.x, item.stamp->source.size.width},
          down_{item.warp->origin.y, item.stamp->source.size.height},
          rows_{area.height},
          upright_{m_[1] == 0 && m_[3] == 0} {
        V inside = hn::Zero(du);
        for (int i = 0; i < rows_; i += lanes) {
            const VF y = blockCentres(area.y + i, item.y, block), v = downRows(m_, 3, y);
            hn::Store(downRows(m_, 0, y), df, startU_ + i);
            hn::Store(v, df, startV_ + i);
            if (!upright_) continue;
            const LinearAxis::Place place = down_.at(v);
            hn::Store(hn::Mul(place.first, hn::Set(di, below_)), di, firstRows_ + i);
            hn::Store(hn::BitCast(du, place.weight), du, weights_ + i);
            const Mask shown = hn::And(hn::RebindMask(du, isInside(hn::Zero(df), v, extent_)), firstLanes(rows_ - i));
            const V bits = hn::ShiftLeftSame(hn::Shl(hn::Set(du, 1), hn::Iota(du, 0)), i);
            inside = hn::Or(inside, hn::IfThenElseZero(shown, bits));
        }
        rowsInside_ = unionOf(inside);
    }

    HWY_INLINE std::uint32_t shade(VF x, Mask wanted, Strip& strip) const {
        if (!upright_) return shadeTurned(x, wanted, strip);
        const VF u = hn::MulAdd(x, hn::Set(df, m_[0]), hn::Set(df, m_[2]));
        const Mask inside = hn::And(wanted, hn::RebindMask(du, isInside(u, hn::Zero(df), extent_)));
        if (rowsInside_ == 0 || hn::AllFalse(du, inside)) return 0;
        const LinearAxis::Place place = across_.at(u);
        const int lowest = hn::GetLane(m_[0] > 0 ? place.first : hn::BroadcastLane<lanes - 1>(place.first));
        const V offsets = hn::IfThenElseZero(inside, hn::BitCast(du, hn::Sub(place.first, hn::Set(di, lowest))));
        if (!hn::AllTrue(du, hn::Lt(offsets, hn::Set(du, lanes)))) return shadeTurned(x, wanted, strip);
        return shadeUpright(texels_ + lowest, offsets, place.weight, inside, strip);
    }

private:
    /// Where the sprite is not shrunk, its texels are one shuffle of each row, and a row that has been mixed across
    /// serves the pixels both above and below it.
    HWY_INLINE std::uint32_t shadeUpright(const std::uint32_t* texels, V offsets, WidePixels::V16 weight, Mask inside,
                                          Strip& strip) const {
        const auto picks = hn::IndicesFromVec(du, offsets);
        const auto mixedRow = [=](const std::uint32_t* from) HWY_ATTR {
            return WidePixels::of(hn::TableLookupLanes(hn::LoadU(du, from), picks))
                .mixed(WidePixels::of(hn::TableLookupLanes(hn::LoadU(du, from + 1), picks)), weight);
        };
        const int below = below_, first = std::countr_zero(rowsInside_);
        int start = firstRows_[first];
        WidePixels upper = mixedRow(texels + start), lower = mixedRow(texels + start + below);
        for (int row = first, end = static_cast<int>(std::bit_width(rowsInside_)); row < end; ++row) {
            if (const int before = std::exchange(start, firstRows_[row]); start != before) {
                upper = HWY_LIKELY(start - below == before) ? lower : mixedRow(texels + start);
                lower = mixedRow(texels + start + below);
            }
            strip.put(row, inside,
                      upper.mixed(lower, hn::BitCast(WidePixels::d16, hn::Set(du, weights_[row]))).packed());
        }
        return rowsInside_;
    }

    HWY_NOINLINE std::uint32_t shadeTurned(VF x, Mask wanted, Strip& strip) const {
        // Copies, so that the compiler can see that no store changes them.
        const LinearAxis across = across_, down = down_;
        const VF stepU = hn::Set(df, m_[0]), stepV = hn::Set(df, m_[3]);
        const PixelSize extent = extent_;
        const std::uint32_t* texels = texels_;
        const int below = below_;
        std::uint32_t touched = 0;
        for (int row = 0, rows = rows_; row < rows; ++row) {
            const VF u = hn::MulAdd(x, stepU, hn::Set(df, startU_[row])),
                     v = hn::MulAdd(x, stepV, hn::Set(df, startV_[row]));
            const Mask inside = hn::And(wanted, hn::RebindMask(du, isInside(u, v, extent)));
            V pixels = hn::Zero(du);
            if (!hn::AllFalse(du, inside)) {
                const LinearAxis::Place column = across.at(u), line = down.at(v);
                const Spilled first{hn::MulAdd(line.first, hn::Set(di, below), column.first)};
                pixels = mixedPairs(texels, first, column.weight)
                             .mixed(mixedPairs(texels + below, first, column.weight), line.weight)
                             .packed();
                touched |= 1U << row;
            }
            strip.put(row, inside, pixels);
        }
        return touched;
    }

    seam::Projection m_;
    PixelSize extent_;
    const std::uint32_t* texels_;
    /// From a texel to the one under it.
    int below_;
    LinearAxis across_, down_;
    int rows_;
    bool upright_;
    /// For each row, the projection at x = 0.
    HWY_ALIGN float startU_[maskRows], startV_[maskRows];
    /// If it is upright: the rows inside it, a bit for each, and for each where its upper texels start and the weight
    /// of the lower.
    std::uint32_t rowsInside_ = 0;
    HWY_ALIGN std::int32_t firstRows_[maskRows];
    HWY_ALIGN std::uint32_t weights_[maskRows];
};

HWY_NOINLINE HWY_FLATTEN void drawLinearWarp(const Band& band, const BandEntry& entry, const Paint& paint) {
    const Item& item = band.itemOf(entry);
    const IntRect area = band.areaOf(entry);
    const int block = paint.draw.batch->block;
    const LinearSampler sampler{item, area, block};
    Strip strip;
    for (int x = area.x; x < area.right(); x += lanes) {
        const std::uint32_t rows = sampler.shade(blockCentres(x, item.x, block), firstLanes(area.right() - x), strip);
        strip.blend(band.target, {x, area.y}, rows, paint);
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
    const Source& source = item.stamp->source;
    const seam::Warp& warp = *item.warp;
    const int block = paint.draw.batch->block;
    const auto samplerAt = [&](int level) HWY_ATTR {
        return LevelSampler{
            level == 0 ? source : sourceOf(*band.textures, seam::Patch::of(item.stamp->texture, {}), level),
            source.size, warp};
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
