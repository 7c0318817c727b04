// Reading texels from a Source.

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

    /// Quicker, for values within 2^21: half a step from every multiple, a float's rounding cannot cross one.
    HWY_INLINE Result divideSmall(VI value) const {
        const VI quotient =
            floorToInt(hn::Mul(hn::Add(hn::ConvertTo(df, value), hn::Set(df, 0.5F)), hn::Set(df, inverse_)));
        return {quotient, hn::Sub(value, hn::Mul(quotient, hn::Set(di, by_)))};
    }

    /// Negative unless it is a power of two.
    int shift() const { return shift_; }

private:
    int by_;
    int shift_;
    float inverse_ = 1.0F / static_cast<float>(by_);
};

/// Which indices are not holes.
HWY_INLINE Mask isDrawn(const Source& source, V indices) {
    return hn::And(hn::Lt(indices, hn::Set(du, source.paletteSize)), hn::Ne(indices, hn::Set(du, source.hole)));
}

HWY_INLINE V throughPalette(const Source& source, V indices) {
    const Mask drawn = isDrawn(source, indices);
    const VI safe = hn::BitCast(di, hn::IfThenElseZero(drawn, indices));
    if (source.paletteSize <= lanes) {
        return hn::IfThenElseZero(drawn,
                                  hn::TableLookupLanes(hn::LoadU(du, source.palette), hn::IndicesFromVec(du, safe)));
    }
    return hn::IfThenElseZero(drawn, gather(source.palette, safe));
}

/// What is stored at each element: a colour or an index.
HWY_INLINE V storedAt(const Source& source, VI element) {
    const bool bytes = source.format == seam::PixelFormat::Index8;
    const V words = gather(source.words(), bytes ? hn::ShiftRight<2>(element) : element);
    if (!bytes) return words;
    const V shift = hn::ShiftLeft<3>(hn::And(hn::BitCast(du, element), hn::Set(du, 3)));
    return hn::And(hn::Shr(words, shift), hn::Set(du, 255));
}

/// The same, for the elements from `first` on. The source must be padded.
HWY_INLINE V storedFrom(const Source& source, std::ptrdiff_t first) {
    if (source.format != seam::PixelFormat::Index8)
        return hn::LoadU(du, reinterpret_cast<const std::uint32_t*>(source.texels) + first);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(source.texels);
    return hn::PromoteTo(du, hn::LoadU(hn::Rebind<std::uint8_t, Pixels>{}, bytes + first));
}

/// Every lane must be inside the source.
HWY_NOINLINE V texelsAt(const Source& source, VI x, VI y) {
    const VI element =
        hn::MulAdd(x, hn::Set(di, source.stepX), hn::MulAdd(y, hn::Set(di, source.stepY), hn::Set(di, source.start)));
    const V stored = storedAt(source, element);
    return source.format == seam::PixelFormat::Rgba8 ? stored : throughPalette(source, stored);
}

/// `count` texels of a row, from `x`; at most a vector of them.
HWY_INLINE V texelRun(const Source& source, int x, int y, int count) {
    if (source.isRows()) return hn::LoadN(du, source.row(y) + x, count);
    const int first = source.start + y * source.stepY + x * source.stepX;
    const bool mirrored = source.stepX == -1 && count == lanes;
    if (source.stepX != 1 && !mirrored)
        return texelsAt(source, hn::Min(hn::Iota(di, x), hn::Set(di, x + count - 1)), hn::Set(di, y));
    V stored = storedFrom(source, mirrored ? first - (lanes - 1) : first);
    if (mirrored) stored = hn::Reverse(du, stored);
    return source.format == seam::PixelFormat::Rgba8 ? stored : throughPalette(source, stored);
}

/// The texel under each of a vector of enlarged pixels, from pixel `first` of the first texel.
HWY_INLINE VI texelsUnder(int first, float perPixel) {
    return hn::ConvertInRangeTo(di, hn::Mul(hn::Iota(df, static_cast<float>(first) + 0.5F), hn::Set(df, perPixel)));
}

/// Finds the opacity of the pixels that it is shown.
class OpacityTally {
public:
    HWY_INLINE OpacityTally() : least_{hn::Set(du, UINT32_MAX)}, leastButZero_{least_}, any_{hn::Zero(du)} {}

    HWY_INLINE void add(V pixels) {
        least_ = hn::Min(least_, pixels);
        leastButZero_ = hn::Min(leastButZero_, hn::Add(pixels, hn::Set(du, UINT32_MAX)));
        any_ = hn::Or(any_, pixels);
    }

    HWY_INLINE Opacity opacity() const {
        if (!hn::AllTrue(du, hn::Ge(leastButZero_, hn::Set(du, alphaBits - 1)))) return Opacity::Translucent;
        if (hn::AllTrue(du, isSolid(least_))) return Opacity::Opaque;
        return hn::AllFalse(du, isSolid(any_)) ? Opacity::Empty : Opacity::CutOut;
    }

private:
    V least_;
    /// One less than the least pixel that is not zero, since zero wraps to the top.
    V leastButZero_;
    V any_;
};

/// Writes `count` pixels of texel row `y` enlarged by `scale`, from enlarged pixel `left`, and up to a vector more.
/// They are no less opaque than it says.
HWY_NOINLINE Opacity fetchRow(const Source& shared, int scale, int left, int y, int count, std::uint32_t* out) {
    // A copy, so that the compiler can see that no store changes it.
    const Source source = shared;
    const float perPixel = 1.0F / static_cast<float>(scale);
    OpacityTally tally;
    for (int x = left / scale; x * scale < left + count; x += lanes) {
        const V texels = texelRun(source, x, y, std::min(lanes, source.size.width - x));
        tally.add(texels);
        if (scale == 1) {
            hn::StoreU(texels, du, out + (x - left));
            continue;
        }
        const int start = x * scale - left, end = std::min(count, start + lanes * scale);
        for (int at = std::max(start, 0); at < end; at += lanes) {
            const VI picks = hn::Min(texelsUnder(at - start, perPixel), hn::Set(di, lanes - 1));
            hn::StoreU(hn::TableLookupLanes(texels, hn::IndicesFromVec(du, picks)), du, out + at);
        }
    }
    return tally.opacity();
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
