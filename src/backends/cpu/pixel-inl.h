// Arithmetic on vectors of packed pixels. Like every -inl.h here, it is included once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Pixels = hn::CappedTag<std::uint32_t, 16>;
using Ints = hn::RebindToSigned<Pixels>;
using Floats = hn::RebindToFloat<Pixels>;
using V = hn::Vec<Pixels>;
using VI = hn::Vec<Ints>;
using VF = hn::Vec<Floats>;
using Mask = hn::Mask<Pixels>;

inline constexpr Pixels du;
inline constexpr Ints di;
inline constexpr Floats df;
inline constexpr int lanes = hn::MaxLanes(du);
inline constexpr std::uint32_t alphaBits = 0xff000000;

/// A constant that stays in a register. For WebAssembly, LLVM would repeat it inside each loop, where the browser then
/// builds it from integers every time.
template <class Vec>
HWY_INLINE Vec hoisted(Vec constant) {
#if HWY_TARGET == HWY_WASM
    asm("" : "+r"(constant.raw));
#endif
    return constant;
}

/// Pixels opened into 16-bit lanes: red and blue in one vector, green and alpha in the other.
template <class D>
struct Wide {
    static constexpr hn::Repartition<std::uint16_t, D> d16{};
    using V16 = hn::Vec<decltype(d16)>;
    V16 even, odd;

    static HWY_INLINE Wide of(hn::Vec<D> pixels) {
        const V16 pairs = hn::BitCast(d16, pixels);
        return {hn::And(pairs, hoisted(hn::Set(d16, 0xff))), hn::ShiftRight<8>(pairs)};
    }

    /// Each pixel's alpha, in all four channels.
    static HWY_INLINE Wide alphaOf(hn::Vec<D> pixels) {
#if HWY_TARGET == HWY_SSE2
        const auto alpha = hn::ShiftRight<24>(pixels);
        const V16 both = hn::BitCast(d16, hn::Or(alpha, hn::ShiftLeft<16>(alpha)));
#else
        const auto pick = hn::Dup128VecFromValues(D{}, 0x80038003, 0x80078007, 0x800b800b, 0x800f800f);
#if HWY_TARGET == HWY_WASM
        // A swizzle already gives 0 for an index that is out of range.
        const V16 both = hn::BitCast(d16, hn::TableLookupBytes(pixels, hoisted(pick)));
#else
        const V16 both = hn::BitCast(d16, hn::TableLookupBytesOr0(pixels, pick));
#endif
#endif
        return {both, both};
    }

    /// Channel by channel, times `by` / 255, rounded to nearest.
    HWY_INLINE Wide times(Wide by) const { return {product(even, by.even), product(odd, by.odd)}; }

    /// The same, with `product` added before the division.
    HWY_INLINE Wide timesPlus(Wide by, Wide product) const {
        return {over255(hn::Add(hn::Mul(even, by.even), product.even)),
                over255(hn::Add(hn::Mul(odd, by.odd), product.odd))};
    }

    /// The same for the sum of two products, which is rounded once and stops at 255.
    HWY_INLINE Wide timesPlus(Wide by, Wide other, Wide otherBy) const {
        const auto sum = [](V16 a, V16 b)
                             HWY_ATTR { return over255(hn::Min(hn::SaturatedAdd(a, b), hn::Set(d16, 255 * 255))); };
        return {sum(hn::Mul(even, by.even), hn::Mul(other.even, otherBy.even)),
                sum(hn::Mul(odd, by.odd), hn::Mul(other.odd, otherBy.odd))};
    }

    /// As `timesPlus`, but a product is subtracted in the bytes of its mask, and the result stops at 0 too.
    HWY_INLINE Wide timesPlus(Wide by, std::uint32_t minus, Wide other, Wide otherBy, std::uint32_t otherMinus) const {
        const auto sum = [&](V16 a, V16 b, int shift) HWY_ATTR {
            const auto wide = [&](std::uint32_t bytes) HWY_ATTR {
                return hn::BitCast(d16, hn::Set(D{}, (bytes >> shift & 0x00ff00ff) * 257));
            };
            const V16 lessA = hn::And(a, wide(minus)), lessB = hn::And(b, wide(otherMinus));
            const V16 more = hn::SaturatedAdd(hn::Xor(a, lessA), hn::Xor(b, lessB));
            return over255(hn::Min(hn::SaturatedSub(more, hn::Or(lessA, lessB)), hn::Set(d16, 255 * 255)));
        };
        return {sum(hn::Mul(even, by.even), hn::Mul(other.even, otherBy.even), 0),
                sum(hn::Mul(odd, by.odd), hn::Mul(other.odd, otherBy.odd), 8)};
    }

    /// Part of the way to `to`, by a `weight` from `spread`.
    HWY_INLINE Wide mixed(Wide to, V16 weight) const { return {mix(even, to.even, weight), mix(odd, to.odd, weight)}; }

    HWY_INLINE hn::Vec<D> packed() const {
#if HWY_TARGET <= HWY_AVX3
        // One masked shuffle.
        const hn::Repartition<std::uint8_t, D> d8;
        const auto oddBytes = hn::Dup128MaskFromMaskBits(d8, 0xaaaa);
        const auto pick = hn::BitCast(d8, hn::Dup128VecFromValues(D{}, 0x02000000, 0x06000400, 0x0a000800, 0x0e000c00));
        return hn::BitCast(
            D{}, hn::IfThenElse(oddBytes, hn::TableLookupBytes(hn::BitCast(d8, odd), pick), hn::BitCast(d8, even)));
#else
        return hn::BitCast(D{}, hn::Or(even, hn::ShiftLeft<8>(odd)));
#endif
    }

private:
    static HWY_INLINE V16 product(V16 a, V16 b) { return over255(hn::Mul(a, b)); }
    static HWY_INLINE V16 over255(V16 value) {
        const V16 biased = hn::Add(value, hoisted(hn::Set(d16, 128)));
#if HWY_ARCH_X86
        return hn::MulHigh(biased, hn::Set(d16, 257));
#else
        // The same, where the high half of a product takes two widening multiplies and a shuffle.
        return hn::ShiftRight<8>(hn::Add(biased, hn::ShiftRight<8>(biased)));
#endif
    }
    static HWY_INLINE V16 mix(V16 from, V16 to, V16 weight) {
        constexpr hn::RebindToSigned<decltype(d16)> s16;
        const auto step = hn::MulFixedPoint15(hn::BitCast(s16, hn::Sub(from, to)), hn::BitCast(s16, weight));
        return hn::Add(from, hn::BitCast(d16, step));
    }
};

using WidePixels = Wide<Pixels>;

/// One weight for each pixel, in 256ths, as `Wide::mixed` takes it: in fixed point, which holds -1 but not 1.
HWY_INLINE WidePixels::V16 spread(VI weight) {
    const V high = hn::BitCast(du, hn::ShiftLeft<16 + 7>(hn::Neg(weight)));
    return hn::BitCast(WidePixels::d16, hn::Or(high, hn::ShiftRight<16>(high)));
}

template <class Vec>
HWY_INLINE Vec addSaturated(Vec a, Vec b) {
    const hn::Repartition<std::uint8_t, hn::DFromV<Vec>> d8;
    return hn::BitCast(hn::DFromV<Vec>{}, hn::SaturatedAdd(hn::BitCast(d8, a), hn::BitCast(d8, b)));
}

template <class Vec>
HWY_INLINE Vec over(Vec source, Vec destination) {
    using W = Wide<hn::DFromV<Vec>>;
    return addSaturated(source, W::of(destination).times(W::alphaOf(hn::Not(source))).packed());
}

/// The same bytes in half the operations, given the source's `Stamp::seeThrough` in both halves of each lane.
HWY_INLINE V overBy(V source, V seeThrough, V destination) {
    constexpr hn::RebindToSigned<decltype(WidePixels::d16)> s16;
    const auto shown = [&](WidePixels::V16 channels) HWY_ATTR {
        return hn::BitCast(WidePixels::d16,
                           hn::MulFixedPoint15(hn::BitCast(s16, channels), hn::BitCast(s16, seeThrough)));
    };
    const WidePixels under = WidePixels::of(destination);
    return addSaturated(source, WidePixels{shown(under.even), shown(under.odd)}.packed());
}

/// BlendState::Additive.
HWY_INLINE V additive(V source, V destination) {
    return addSaturated(destination, WidePixels::of(source).times(WidePixels::alphaOf(source)).packed());
}

HWY_INLINE V premultiplied(V straight) {
    const V scaled = WidePixels::of(straight).times(WidePixels::alphaOf(straight)).packed();
    return hn::BitwiseIfThenElse(hn::Set(du, alphaBits), straight, scaled);
}

/// Of a cut-out's pixels, those that are there.
template <class Vec>
HWY_INLINE auto isSolid(Vec pixels) {
    const hn::DFromV<Vec> d;
    return hn::RebindMask(d, hn::IsNegative(hn::BitCast(hn::RebindToSigned<decltype(d)>{}, pixels)));
}

/// Stores the lanes in `mask`. All of the vector at `to` must be this thread's to write.
template <class D>
HWY_INLINE void storeWhere(hn::Vec<D> pixels, hn::Mask<D> mask, D d, std::uint32_t* to) {
#if HWY_TARGET <= HWY_AVX3
    hn::BlendedStore(pixels, mask, d, to);
#else
    // Masked stores are slow before AVX-512.
    hn::StoreU(hn::IfThenElse(mask, pixels, hn::LoadU(d, to)), d, to);
#endif
}

/// `pixels` where the top bit of `chooser` is set, as it is in a cut-out's solid pixels, and `old` elsewhere.
template <class Vec>
HWY_INLINE Vec chosen(Vec chooser, Vec pixels, Vec old) {
    const hn::RebindToSigned<hn::DFromV<Vec>> d;
    return hn::BitCast(hn::DFromV<Vec>{},
                       hn::IfNegativeThenElse(hn::BitCast(d, chooser), hn::BitCast(d, pixels), hn::BitCast(d, old)));
}

/// `storeWhere`, by the top bits of `chooser`.
template <class D>
HWY_INLINE void storeChosen(hn::Vec<D> chooser, hn::Vec<D> pixels, D d, std::uint32_t* to) {
#if HWY_TARGET <= HWY_AVX3
    hn::BlendedStore(pixels, isSolid(chooser), d, to);
#else
    hn::StoreU(chosen(chooser, pixels, hn::LoadU(d, to)), d, to);
#endif
}

/// Replaces the pixels in `mask` by `combine(old pixels)`. `room` is how many pixels of the row are left at `to`, and
/// `mask` must hold none past them.
HWY_INLINE void updateWhere(Mask mask, std::uint32_t* to, [[maybe_unused]] int room, const auto& combine) {
#if HWY_TARGET <= HWY_AVX3
    hn::BlendedStore(combine(hn::MaskedLoad(mask, du, to)), mask, du, to);
#else
    if (HWY_LIKELY(room >= lanes)) {
        const V old = hn::LoadU(du, to);
        hn::StoreU(hn::IfThenElse(mask, combine(old), old), du, to);
    } else {
        const V old = hn::LoadN(du, to, room);
        hn::StoreN(hn::IfThenElse(mask, combine(old), old), du, to, room);
    }
#endif
}

/// The OR of all lanes.
template <class Vec>
HWY_INLINE std::uint32_t unionOf(Vec bits) {
    const hn::DFromV<Vec> d;
    if constexpr (hn::MaxLanes(d) == 1) {
        return hn::GetLane(bits);
    } else {
        const hn::Half<decltype(d)> half;
        return unionOf(hn::Or(hn::LowerHalf(half, bits), hn::UpperHalf(half, bits)));
    }
}

HWY_INLINE VI floorToInt(VF v) { return hn::ConvertInRangeTo(di, hn::Floor(v)); }

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
