// What the lighting's kernels share. They keep their shaders' order of operations, and fuse no product with a sum. They
// meet no NaN, and no denormal that could change a byte, so they skip the checks that cost WebAssembly half its time.
#if defined(WEFT_LIGHT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_LIGHT_LANES_INL_H
#undef WEFT_LIGHT_LANES_INL_H
#else
#define WEFT_LIGHT_LANES_INL_H
#endif

#include <hwy/highway.h>
#include <weft/cpu_shader.h>

#include "effects/records.h"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::lighting::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> df;
constexpr hn::RebindToSigned<decltype(df)> di;
using Floats = hn::Vec<decltype(df)>;
using Ints = hn::Vec<decltype(di)>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(df));

template <class Record>
HWY_INLINE Record recordAt(const CpuShaderJob& job, std::uint32_t word) {
    Record record;
    std::memcpy(static_cast<void*>(&record), job.data + word, sizeof record);
    return record;
}

template <class Record>
constexpr std::uint32_t wordsIn = sizeof(Record) / 4;

HWY_INLINE std::int32_t* rowOf(const CpuSurface& surface, int y) {
    return static_cast<std::int32_t*>(surface.words) + std::ptrdiff_t{y} * surface.pitch;
}

/// The texel that a projection takes a point to.
HWY_INLINE IntPoint projected(const LightProjection& projection, float x, float y) {
    const auto through = [&](Vec3 row) { return row.x * x + (row.y * y + row.z); };
    const float weight = projection.divides != 0 ? std::max(through(projection.toW), 1e-9F) : 1;
    const auto held = [](float at, float last) { return static_cast<int>(at > 0 ? std::min(at, last) : 0); };
    return {held(through(projection.toX) / weight, projection.last.x),
            held(through(projection.toY) / weight, projection.last.y)};
}

HWY_INLINE Floats all(float value) { return hn::Set(df, value); }
HWY_INLINE Ints all(std::int32_t value) { return hn::Set(di, value); }
HWY_INLINE Floats clamped(Floats value, float least, float most) {
    return hn::Min(hn::Max(value, all(least)), all(most));
}

struct Ways {
    Floats x, y;
};
HWY_INLINE Ways all(Vec2 way) { return {all(way.x), all(way.y)}; }
HWY_INLINE Ways between(Ways from, Ways to) { return {hn::Sub(to.x, from.x), hn::Sub(to.y, from.y)}; }
HWY_INLINE Floats dot(Ways a, Ways b) { return hn::Add(hn::Mul(a.x, b.x), hn::Mul(a.y, b.y)); }
HWY_INLINE Floats crossed(Ways a, Ways b) { return hn::Sub(hn::Mul(a.x, b.y), hn::Mul(a.y, b.x)); }

/// The float nearest to a byte over 255, which no single factor gives for every byte.
template <int Channel>
HWY_INLINE Floats unitOf(Ints texels) {
    const Floats byte = hn::ConvertTo(df, hn::And(hn::ShiftRight<8 * Channel>(texels), all(255)));
    return hn::Mul(hn::Mul(byte, all(3.0F)), all(1 / 765.F));
}

/// A number from 0 to 2^22, to the nearest whole one, under bits that are not its own.
HWY_INLINE Ints inLowBits(Floats value) { return hn::BitCast(di, hn::Add(value, all(0x1p23F))); }

HWY_INLINE Ints byteOf(Floats unit) { return inLowBits(hn::Mul(clamped(unit, 0, 1), all(255.0F))); }

/// Alpha is left 0.
HWY_INLINE Ints packed(Floats r, Floats g, Floats b) {
    return hn::Or(hn::OrAnd(hn::ShiftLeft<8>(byteOf(g)), byteOf(r), all(255)), hn::ShiftLeft<16>(byteOf(b)));
}

}  // namespace weft::detail::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
