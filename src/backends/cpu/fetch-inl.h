// Reading texels from a Source, and making stamps of them.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// Floor division of whole vectors by one positive number.
class Divisor {
public:
    struct Result {
        VI quotient, remainder;
    };

    explicit Divisor(int by)
        : by_{by}, shift_{std::has_single_bit(unsigned(by)) ? std::countr_zero(unsigned(by)) : -1} {}

    HWY_INLINE Result divide(VI value) const {
        if (shift_ >= 0) return {hn::ShiftRightSame(value, shift_), hn::And(value, hn::Set(di, by_ - 1))};
        // A float estimate can be well off for a large value, but an estimate of what is left is within one.
        const VI by = hn::Set(di, by_);
        Result result{hn::Zero(di), value};
        for (int round = 0; round < 2; ++round) {
            const VI estimate = floorToInt(hn::Mul(hn::ConvertTo(df, result.remainder), hn::Set(df, inverse_)));
            result = {hn::Add(result.quotient, estimate), hn::Sub(result.remainder, hn::Mul(estimate, by))};
        }
        const VI under = hn::BroadcastSignBit(result.remainder);
        const VI past = hn::VecFromMask(di, hn::Ge(result.remainder, by));
        return {hn::Sub(hn::Add(result.quotient, under), past),
                hn::Sub(hn::Add(result.remainder, hn::And(under, by)), hn::And(past, by))};
    }

private:
    int by_;
    int shift_;
    float inverse_ = 1.0F / static_cast<float>(by_);
};

HWY_INLINE V throughPalette(const Source& source, V indices) {
    const Mask drawn =
        hn::And(hn::Lt(indices, hn::Set(du, source.paletteSize)), hn::Ne(indices, hn::Set(du, source.hole)));
    const VI safe = hn::BitCast(di, hn::IfThenElseZero(drawn, indices));
    if (source.paletteSize <= lanes) {
        return hn::IfThenElseZero(drawn,
                                  hn::TableLookupLanes(hn::LoadU(du, source.palette), hn::IndicesFromVec(du, safe)));
    }
    return hn::IfThenElseZero(drawn, hn::GatherIndex(du, source.palette, safe));
}

/// Every lane must be inside the source.
HWY_INLINE V texelsAt(const Source& source, VI x, VI y) {
    const VI element =
        hn::MulAdd(x, hn::Set(di, source.stepX), hn::MulAdd(y, hn::Set(di, source.stepY), hn::Set(di, source.start)));
    const auto* words = reinterpret_cast<const std::uint32_t*>(source.texels);
    if (source.format == seam::PixelFormat::Index8) {
        const V four = hn::GatherIndex(du, words, hn::ShiftRight<2>(element));
        const V shift = hn::ShiftLeft<3>(hn::And(hn::BitCast(du, element), hn::Set(du, 3)));
        return throughPalette(source, hn::And(hn::Shr(four, shift), hn::Set(du, 255)));
    }
    const V fetched = hn::GatherIndex(du, words, element);
    return source.format == seam::PixelFormat::Rgba8 ? fetched : throughPalette(source, fetched);
}

/// `count` texels of a row, from `x`; at most a vector of them.
HWY_INLINE V texelRun(const Source& source, int x, int y, int count) {
    if (source.isRows()) return hn::LoadN(du, source.row(y) + x, count);
    if (source.format == seam::PixelFormat::Index8 && source.stepX == 1) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(source.texels) + source.start + y * source.stepY + x;
        return throughPalette(source, hn::PromoteTo(du, hn::LoadU(hn::Rebind<std::uint8_t, Pixels>{}, bytes)));
    }
    return texelsAt(source, hn::Min(hn::Iota(di, x), hn::Set(di, x + count - 1)), hn::Set(di, y));
}

/// Writes exactly `count` pixels of texel row `y` enlarged by `scale`, from enlarged pixel `left`.
HWY_NOINLINE void fetchRow(const Source& source, int scale, int left, int y, int count, std::uint32_t* out) {
    const VF inverse = hn::Set(df, 1.0F / static_cast<float>(scale));
    for (int done = 0; done < count; done += lanes) {
        const int x = scale == 1 ? left + done : (left + done) / scale;
        V pixels = texelRun(source, x, y, std::min(lanes, source.size.width - x));
        if (scale > 1) {
            const VF centres = hn::Iota(df, static_cast<float>(left + done - x * scale) + 0.5F);
            pixels = hn::TableLookupLanes(pixels,
                                          hn::IndicesFromVec(du, hn::ConvertInRangeTo(di, hn::Mul(centres, inverse))));
        }
        hn::StoreN(pixels, du, out + done, count - done);
    }
}

/// Writes the source as enlarged colours, and finds its opacity while each row is still in the cache.
Opacity expandSource(const Source& source, int scale, std::uint32_t* out, int stride) {
    const int width = source.size.width * scale;
    bool solid = false, blank = false, partial = false;
    for (int y = 0; y < source.size.height; ++y, out += std::ptrdiff_t{stride} * scale) {
        fetchRow(source, scale, 0, y, width, out);
        for (int copy = 1; copy < scale; ++copy) std::copy_n(out, width, out + copy * stride);
        for (int x = 0; x < width; x += lanes) {
            const V pixels = hn::LoadN(du, out + x, width - x);
            const Mask isOpaque = hn::Ge(pixels, hn::Set(du, alphaBits));
            const Mask isZero = hn::Eq(pixels, hn::Zero(du));
            solid |= !hn::AllFalse(du, isOpaque);
            blank |= !hn::AllFalse(du, hn::And(isZero, hn::FirstN(du, width - x)));
            partial |= !hn::AllTrue(du, hn::Or(isOpaque, isZero));
        }
    }
    if (partial) return Opacity::Translucent;
    return !solid ? Opacity::Empty : blank ? Opacity::CutOut : Opacity::Opaque;
}

/// After the pixels, one walk down each strip of 32 rows sets a bit in each column's word for an opaque pixel, and
/// finds the bounds of what is not zero.
void fillStampFrom(const Source& source, int scale, Stamp& stamp) {
    // The cache owns this memory; a Stamp shows it read-only to the code that draws.
    auto* pixels = const_cast<std::uint32_t*>(stamp.source.row(0));
    auto* masks = const_cast<std::uint32_t*>(stamp.columnMasks);
    const int stride = stamp.source.stepY;
    const auto [width, height] = stamp.source.size;
    stamp.opacity = expandSource(source, scale, pixels, stride);
    stamp.bounds = {};
    for (int top = 0; top < height; top += maskRows) {
        for (int x = 0; x < width; x += lanes) {
            V solid = hn::Zero(du), nonZero = hn::Zero(du);
            for (int y = top; y < std::min(height, top + maskRows); ++y) {
                const V row = hn::LoadN(du, pixels + y * stride + x, width - x);
                const V bit = hn::Set(du, 1U << (y - top));
                solid = hn::Or(solid, hn::IfThenElseZero(isSolid(row), bit));
                nonZero = hn::Or(nonZero, hn::IfThenZeroElse(hn::Eq(row, hn::Zero(du)), bit));
            }
            hn::StoreN(solid, du, masks + (top / maskRows + 1) * stride + x, width - x);
            const std::uint32_t rows = unionOf(nonZero);
            if (rows == 0) continue;
            const Mask columns = hn::Ne(nonZero, hn::Zero(du));
            stamp.bounds = stamp.bounds.united(
                IntRect::fromEdges(x + int(hn::FindKnownFirstTrue(du, columns)), top + std::countr_zero(rows),
                                   x + int(hn::FindKnownLastTrue(du, columns)) + 1, top + int(std::bit_width(rows))));
        }
    }
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
