// What generated shaders call. Most functions come twice: for a value that all pixels share, and for one pixel a lane.
// Lanes that a branch has turned off still compute, as do hoisted values, so nothing here may trap on any input.
#include <hwy/highway.h>
#include <weft/cpu_shader.h>

#include <bit>
#include <cmath>

#if defined(WEFT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_LANES_INL_H
#undef WEFT_LANES_INL_H
#else
#define WEFT_LANES_INL_H
#endif

// SSE2 spells these out at length, and only processors from before 2013 run it: a call there halves the compile time.
#undef WEFT_BULKY
#if HWY_TARGET == HWY_SSE2
#define WEFT_BULKY HWY_NOINLINE
#else
#define WEFT_BULKY HWY_INLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace weft::detail::shaders::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Word = std::uint32_t;
using Signed = std::int32_t;
constexpr hn::ScalableTag<float> df;
constexpr hn::ScalableTag<Word> dw;
constexpr hn::ScalableTag<Signed> ds;
using Floats = hn::Vec<decltype(df)>;
using Words = hn::Vec<decltype(dw)>;
using Mask = hn::Mask<decltype(dw)>;
constexpr int laneCount = static_cast<int>(hn::MaxLanes(dw));

HWY_INLINE Floats spread(float a) { return hn::Set(df, a); }
HWY_INLINE Words spread(Word a) { return hn::Set(dw, a); }
HWY_INLINE Mask spread(bool a) { return hn::FirstN(dw, a ? hn::MaxLanes(dw) : 0); }
HWY_INLINE bool any(Mask a) { return !hn::AllFalse(dw, a); }
HWY_INLINE Signed asSigned(Word a) { return static_cast<Signed>(a); }
HWY_INLINE auto asSigned(Words a) { return hn::BitCast(ds, a); }
HWY_INLINE Words asWords(auto a) { return hn::BitCast(dw, a); }
HWY_INLINE Mask asMask(auto a) { return hn::RebindMask(dw, a); }

// ---- Arithmetic

#define WEFT_UNARY(name, One, Many, one, many)  \
    HWY_INLINE auto name(One a) { return one; } \
    HWY_INLINE auto name(Many a) { return many; }
#define WEFT_BINARY(name, One, Many, one, many)        \
    HWY_INLINE auto name(One a, One b) { return one; } \
    HWY_INLINE auto name(Many a, Many b) { return many; }
#define WEFT_NUMERIC(name, one, many) \
    WEFT_BINARY(name, float, Floats, one, many) WEFT_BINARY(name, Word, Words, one, many)

// clang-format off
WEFT_NUMERIC(add, a + b, hn::Add(a, b))
WEFT_NUMERIC(sub, a - b, hn::Sub(a, b))
WEFT_NUMERIC(mul, a * b, hn::Mul(a, b))
WEFT_NUMERIC(min, a < b ? a : b, hn::Min(a, b))
WEFT_NUMERIC(max, a > b ? a : b, hn::Max(a, b))
WEFT_NUMERIC(equal, a == b, asMask(hn::Eq(a, b)))
WEFT_NUMERIC(less, a < b, asMask(hn::Lt(a, b)))
WEFT_NUMERIC(atMost, a <= b, asMask(hn::Le(a, b)))

WEFT_BINARY(div, float, Floats, a / b, hn::Div(a, b))
WEFT_UNARY(abs, float, Floats, std::fabs(a), hn::Abs(a))
WEFT_UNARY(sqrt, float, Floats, std::sqrt(a), hn::Sqrt(a))
WEFT_UNARY(floor, float, Floats, std::floor(a), hn::Floor(a))
WEFT_UNARY(ceil, float, Floats, std::ceil(a), hn::Ceil(a))
WEFT_UNARY(trunc, float, Floats, std::trunc(a), hn::Trunc(a))
WEFT_UNARY(round, float, Floats, std::nearbyint(a), hn::Round(a))

WEFT_BINARY(divUnsigned, Word, Words, b == 0 ? Word{0} : a / b, hn::Div(a, b))
WEFT_BINARY(divSigned, Word, Words, b == 0 ? Word{0} : static_cast<Word>(std::int64_t{asSigned(a)} / asSigned(b)),
            asWords(hn::Div(asSigned(a), asSigned(b))))
WEFT_BINARY(lessSigned, Word, Words, asSigned(a) < asSigned(b), asMask(hn::Lt(asSigned(a), asSigned(b))))
WEFT_BINARY(minSigned, Word, Words, lessSigned(a, b) ? a : b, asWords(hn::Min(asSigned(a), asSigned(b))))
WEFT_BINARY(maxSigned, Word, Words, lessSigned(a, b) ? b : a, asWords(hn::Max(asSigned(a), asSigned(b))))
WEFT_BINARY(bitAnd, Word, Words, a & b, hn::And(a, b))
WEFT_BINARY(bitOr, Word, Words, a | b, hn::Or(a, b))
WEFT_BINARY(bitXor, Word, Words, a ^ b, hn::Xor(a, b))
WEFT_BINARY(shiftLeft, Word, Words, a << (b & 31), hn::Shl(a, hn::And(b, spread(31U))))
WEFT_BINARY(shiftRightUnsigned, Word, Words, a >> (b & 31), hn::Shr(a, hn::And(b, spread(31U))))
WEFT_BINARY(shiftRightSigned, Word, Words, static_cast<Word>(asSigned(a) >> (b & 31)),
            asWords(hn::Shr(asSigned(a), asSigned(hn::And(b, spread(31U))))))
WEFT_UNARY(countBits, Word, Words, static_cast<Word>(std::popcount(a)), hn::PopulationCount(a))
WEFT_UNARY(leadingZeros, Word, Words, static_cast<Word>(std::countl_zero(a)), hn::LeadingZeroCount(a))

WEFT_UNARY(reinterpret, float, Floats, std::bit_cast<Word>(a), asWords(a))
WEFT_UNARY(reinterpret, Word, Words, std::bit_cast<float>(a), hn::BitCast(df, a))
WEFT_UNARY(fromSigned, Word, Words, static_cast<float>(asSigned(a)), hn::ConvertTo(df, asSigned(a)))
WEFT_UNARY(fromUnsigned, Word, Words, static_cast<float>(a), hn::ConvertTo(df, a))
WEFT_UNARY(toSigned, float, Floats, static_cast<Word>(static_cast<Signed>(min(max(a, -0x1p31F), 0x1.fffffep30F))),
           asWords(hn::ConvertInRangeTo(ds, min(a, spread(0x1.fffffep30F)))))
WEFT_UNARY(toUnsigned, float, Floats, static_cast<Word>(min(max(a, 0.0F), 0x1.fffffep31F)), hn::ConvertTo(dw, a))
WEFT_UNARY(centre, Word, Words, fromSigned(a) + 0.5F, hn::Add(fromSigned(a), spread(0.5F)))

WEFT_BINARY(both, bool, Mask, a && b, hn::And(a, b))
WEFT_BINARY(either, bool, Mask, a || b, hn::Or(a, b))
WEFT_UNARY(negation, bool, Mask, !a, hn::Not(a))
// clang-format on

#undef WEFT_UNARY
#undef WEFT_BINARY
#undef WEFT_NUMERIC

template <class T>
HWY_INLINE T select(bool condition, T a, T b) {
    return condition ? a : b;
}
HWY_INLINE Floats select(Mask condition, Floats a, Floats b) {
    return hn::IfThenElse(hn::RebindMask(df, condition), a, b);
}
HWY_INLINE Words select(Mask condition, Words a, Words b) { return hn::IfThenElse(condition, a, b); }
HWY_INLINE Mask select(Mask condition, Mask a, Mask b) {
    return hn::Or(hn::And(condition, a), hn::AndNot(condition, b));
}

// ---- Transcendentals: a reduced range, then a Taylor series. Each is good to about one part in a million.

/// first + x * (second + x * (...))
HWY_INLINE Floats series(Floats x, float first, auto... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return spread(first);
    } else {
        return hn::MulAdd(series(x, rest...), x, spread(first));
    }
}

constexpr float pi = 3.14159265F;

HWY_INLINE Words wholeWords(Floats whole) { return asWords(hn::ConvertInRangeTo(ds, whole)); }

/// sin(x - halfTurns * pi), negated where `flips` is odd. Pi is in three parts, so that the products are exact.
HWY_INLINE Floats reducedSine(Floats x, Floats halfTurns, Words flips) {
    x = hn::NegMulAdd(halfTurns, spread(3.140625F), x);
    x = hn::NegMulAdd(halfTurns, spread(9.675026e-4F), x);
    x = hn::NegMulAdd(halfTurns, spread(1.509958e-7F), x);
    const Floats ratio = series(mul(x, x), 1, -1 / 6.F, 1 / 120.F, -1 / 5040.F, 1 / 362880.F, -1 / 39916800.F);
    return mul(hn::Xor(x, reinterpret(hn::ShiftLeft<31>(flips))), ratio);
}

HWY_INLINE float sin(float x) { return std::sin(x); }
WEFT_BULKY Floats sin(Floats x) {
    const Floats n = round(mul(x, spread(1 / pi)));
    return reducedSine(x, n, wholeWords(n));
}

HWY_INLINE float cos(float x) { return std::cos(x); }
WEFT_BULKY Floats cos(Floats x) {
    const Floats n = round(hn::MulAdd(x, spread(1 / pi), spread(0.5F)));
    return reducedSine(x, sub(n, spread(0.5F)), wholeWords(n));
}

HWY_INLINE float exp2(float x) { return std::exp2(max(x, -200.0F)); }
WEFT_BULKY Floats exp2(Floats x) {
    // The two ends are the exponents of zero and infinity.
    x = min(max(x, spread(-127.0F)), spread(128.0F));
    const Floats n = round(x);
    const Floats rest = mul(sub(x, n), spread(0.69314718F));
    const Floats power = reinterpret(hn::ShiftLeft<23>(add(wholeWords(n), spread(127U))));
    return mul(series(rest, 1, 1.F, 1 / 2.F, 1 / 6.F, 1 / 24.F, 1 / 120.F, 1 / 720.F), power);
}

HWY_INLINE float log2(float x) { return std::log2(x); }
WEFT_BULKY Floats log2(Floats x) {
    constexpr Word rootHalf = 0x3f3504f3;
    const Words n = asWords(hn::ShiftRight<23>(asSigned(sub(reinterpret(x), spread(rootHalf)))));
    const Floats nearOne = reinterpret(sub(reinterpret(x), hn::ShiftLeft<23>(n)));
    const Floats t = div(sub(nearOne, spread(1.0F)), add(nearOne, spread(1.0F)));
    const Floats ratio = series(mul(t, t), 1, 1 / 3.F, 1 / 5.F, 1 / 7.F);
    const Floats result = hn::MulAdd(mul(t, spread(2.88539008F)), ratio, fromSigned(n));
    return select(less(spread(0.0F), x), result, select(equal(x, spread(0.0F)), spread(-INFINITY), spread(NAN)));
}

HWY_INLINE float atan2(float y, float x) { return std::atan2(y, x); }
WEFT_BULKY Floats atan2(Floats y, Floats x) {
    const Floats low = min(abs(x), abs(y));
    const Floats high = max(max(abs(x), abs(y)), spread(1e-37F));
    // Past a sixteenth of a turn, measure from the diagonal.
    const Mask steep = less(mul(high, spread(0.41421356F)), low);
    const Floats t = div(select(steep, sub(low, high), low), select(steep, add(low, high), high));
    const Floats ratio = series(mul(t, t), 1, -1 / 3.F, 1 / 5.F, -1 / 7.F, 1 / 9.F, -1 / 11.F);
    Floats angle = hn::MulAdd(t, ratio, select(steep, spread(pi / 4), spread(0.0F)));
    angle = select(less(abs(x), abs(y)), sub(spread(pi / 2), angle), angle);
    return hn::CopySign(select(less(x, spread(0.0F)), sub(spread(pi), angle), angle), y);
}

// ---- Memory. An index past the end reads the last word.

/// Separate loads. A gather instruction takes twice as long on AMD, and on Intel with the Downfall microcode.
template <class Tag>
HWY_INLINE hn::Vec<Tag> collect(Tag tag, const Word* words, const Word* at) {
    if constexpr (HWY_MAX_LANES_D(Tag) <= 4) {
        return hn::Dup128VecFromValues(tag, words[at[0]], words[at[1]], words[at[2]], words[at[3]]);
    } else {
        const hn::Half<Tag> half;
        return Combine(tag, collect(half, words, at + hn::MaxLanes(half)), collect(half, words, at));
    }
}

WEFT_BULKY Words gather(const Word* words, Word last, Words index) {
    HWY_ALIGN Word at[HWY_MAX(laneCount, 4)]{};
    hn::Store(min(index, spread(last)), dw, at);
    return collect(dw, words, at);
}

HWY_INLINE Word data(const CpuShaderJob& job, Word index) { return job.data[min(index, Word(job.dataWords - 1))]; }
HWY_INLINE Words data(const CpuShaderJob& job, Words index) { return gather(job.data, Word(job.dataWords - 1), index); }

template <std::size_t Size>
HWY_INLINE Word lookup(const Word (&table)[Size], Word index) {
    return table[min(index, Word{Size - 1})];
}
template <std::size_t Size>
HWY_INLINE Words lookup(const Word (&table)[Size], Words index) {
    return gather(table, Size - 1, index);
}

/// An array that differs from pixel to pixel, element after element.
template <Word Size>
struct Array {
    HWY_ALIGN Word words[Size * laneCount];

    HWY_INLINE Word* element(Word index) { return words + min(index, Size - 1) * laneCount; }
    HWY_INLINE static auto places(Words index) {
        return asSigned(add(mul(min(index, spread(Size - 1)), spread(Word{laneCount})), hn::Iota(dw, 0)));
    }
};

template <Word Size>
HWY_INLINE Words load(Array<Size>& array, Word index) {
    return hn::Load(dw, array.element(index));
}
template <Word Size>
HWY_INLINE Words load(Array<Size>& array, Words index) {
    return hn::GatherIndex(dw, array.words, array.places(index));
}
template <Word Size>
HWY_INLINE void save(Array<Size>& array, Word index, Mask active, Words value) {
    hn::Store(select(active, value, load(array, index)), dw, array.element(index));
}
template <Word Size>
HWY_INLINE void save(Array<Size>& array, Words index, Mask active, Words value) {
    hn::MaskedScatterIndex(value, active, dw, array.words, array.places(index));
}

// ---- Textures

template <class T>
struct Texel {
    T r, g, b, a;
};

HWY_INLINE Texel<Floats> blankTexels() { return {spread(0.0F), spread(0.0F), spread(0.0F), spread(0.0F)}; }
HWY_INLINE auto red(const auto& texel) { return texel.r; }
HWY_INLINE auto green(const auto& texel) { return texel.g; }
HWY_INLINE auto blue(const auto& texel) { return texel.b; }
HWY_INLINE auto alpha(const auto& texel) { return texel.a; }
HWY_INLINE Word width(const CpuSurface& texture) { return texture.width; }
HWY_INLINE Word height(const CpuSurface& texture) { return texture.height; }
HWY_INLINE Word pitch(const CpuSurface& texture) { return texture.pitch; }
HWY_INLINE Word lastTexel(const CpuSurface& texture) {
    return (texture.height - 1) * texture.pitch + texture.width - 1;
}

/// With this factor, 255 is exactly 1.
constexpr float perByte = 1 / 255.F;

HWY_INLINE Texel<float> fetch(const CpuSurface& texture, Word index) {
    index = min(index, lastTexel(texture));
    if (const std::ptrdiff_t plane = texture.plane; plane != 0) {
        const float* at = static_cast<const float*>(texture.words) + index;
        return {at[0], at[plane], at[2 * plane], at[3 * plane]};
    }
    const std::uint8_t* at = static_cast<const std::uint8_t*>(texture.words) + 4 * std::size_t{index};
    return {at[0] * perByte, at[1] * perByte, at[2] * perByte, at[3] * perByte};
}

/// The byte that `mask` picks. Scaling in place saves a shift, and is exact.
HWY_INLINE Floats unit(Words bytes, Word mask) {
    return mul(fromSigned(hn::And(bytes, spread(mask))), spread(perByte / static_cast<float>(mask / 255)));
}

HWY_INLINE Words shuffled(const Word* run, Words offsets) {
    return hn::TableLookupLanes(hn::LoadU(dw, run), hn::IndicesFromVec(dw, offsets));
}

/// Four gathers take so long that a call adds nothing.
HWY_NOINLINE Texel<Floats> gatherPlanes(const Word* words, std::ptrdiff_t plane, Word last, Words index) {
    const auto read = [&](int channel) HWY_ATTR { return reinterpret(gather(words + channel * plane, last, index)); };
    return {read(0), read(1), read(2), read(3)};
}

WEFT_BULKY Texel<Floats> fetch(const CpuSurface& texture, Words index) {
    const Word last = lastTexel(texture);
    const auto* words = static_cast<const Word*>(texture.words);
    // Lanes mostly read a run of neighbours, perhaps with repeats. One load and a shuffle then beat a gather.
    const Word first = hn::GetLane(index);
    const Words offsets = sub(index, hn::BroadcastLane<0>(index));
    const bool isRun =
        hn::AllTrue(dw, less(offsets, spread(Word{laneCount}))) && first + std::uint64_t{laneCount - 1} <= last;
    if (const std::ptrdiff_t plane = texture.plane; plane != 0) {
        if (!isRun) return gatherPlanes(words, plane, last, index);
        const Word* run = words + first;
        return {reinterpret(shuffled(run, offsets)), reinterpret(shuffled(run + plane, offsets)),
                reinterpret(shuffled(run + 2 * plane, offsets)), reinterpret(shuffled(run + 3 * plane, offsets))};
    }
    const Words bytes = isRun ? shuffled(words + first, offsets) : gather(words, last, index);
    return {unit(bytes, 0xff), unit(bytes, 0xff00), unit(bytes, 0xff0000), unit(hn::ShiftRight<24>(bytes), 0xff)};
}

// ---- The target

/// Pixels are shaded in strips this wide, so that what depends only on the column is computed once and stays in cache.
constexpr int stripWidth = 512;

/// The column of each lane. Spare lanes repeat the last pixel, so they take no path that a real one does not.
HWY_INLINE Words columns(const CpuShaderJob& job, int x) {
    return min(add(hn::Iota(dw, 0), spread(Word(x))), spread(Word(job.right - 1)));
}

struct Pixels {
    const CpuShaderJob& job;
    int x, y;
};

HWY_INLINE Words toByte(Floats value) {
    // Adding 2^23 rounds to a whole number and leaves it in the low bits.
    return reinterpret(hn::MulAdd(min(max(value, spread(0.0F)), spread(1.0F)), spread(255.0F), spread(0x1p23F)));
}

HWY_INLINE Words packed(Floats r, Floats g, Floats b, Floats a) {
    const Words low = hn::OrAnd(hn::ShiftLeft<8>(toByte(g)), toByte(r), spread(255U));
    return hn::Or3(low, hn::ShiftLeft<16>(toByte(b)), hn::ShiftLeft<24>(toByte(a)));
}

/// Writes some of the lanes, or adds to what is there. It is the same for every shader, so it is compiled once.
HWY_NOINLINE void merge(Word* to, std::ptrdiff_t plane, int count, bool adds, Mask active, Floats r, Floats g, Floats b,
                        Floats a) {
    active = both(active, hn::FirstN(dw, count));
    if (plane == 0) {
        const hn::Repartition<std::uint8_t, decltype(dw)> bytes;
        const Words old = adds ? hn::LoadN(dw, to, count) : hn::Zero(dw);
        const auto sum = hn::SaturatedAdd(hn::BitCast(bytes, old), hn::BitCast(bytes, packed(r, g, b, a)));
        return hn::BlendedStore(asWords(sum), active, dw, to);
    }
    const auto write = [&](Word* words, Floats value) HWY_ATTR {
        if (adds) value = add(value, reinterpret(hn::LoadN(dw, words, count)));
        hn::BlendedStore(reinterpret(value), active, dw, words);
    };
    write(to, r);
    write(to + plane, g);
    write(to + 2 * plane, b);
    write(to + 3 * plane, a);
}

WEFT_BULKY void put(Pixels at, Mask active, Floats r, Floats g, Floats b, Floats a) {
    const CpuSurface& target = at.job.target;
    const int count = HWY_MIN(at.job.right - at.x, laneCount);
    Word* const to = static_cast<Word*>(target.words) + std::ptrdiff_t{at.y} * target.pitch + at.x;
    if (HWY_UNLIKELY(count < laneCount || at.job.add || !hn::AllTrue(dw, active))) {
        return merge(to, target.plane, count, at.job.add, active, r, g, b, a);
    }
    if (target.plane == 0) return hn::StoreU(packed(r, g, b, a), dw, to);
    hn::StoreU(reinterpret(r), dw, to);
    hn::StoreU(reinterpret(g), dw, to + target.plane);
    hn::StoreU(reinterpret(b), dw, to + 2 * target.plane);
    hn::StoreU(reinterpret(a), dw, to + 3 * target.plane);
}

HWY_INLINE void put(Pixels at, bool active, Floats r, Floats g, Floats b, Floats a) {
    if (active) put(at, spread(true), r, g, b, a);
}

}  // namespace
}  // namespace weft::detail::shaders::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
