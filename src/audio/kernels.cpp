// The mixer's inner loops. A vector holds neighbouring taps of one output frame, so nothing is gathered.
#include "audio/kernels.h"

#include "core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "audio/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, mixGroupFrames>;
using Floats = hn::Vec<Tag>;
constexpr Tag d;
constexpr int lanes = static_cast<int>(hn::MaxLanes(d));

/// Writes the sum of each vector's lanes. Four at once take fewer shuffles than two would apart.
HWY_INLINE void storeSums(const Floats (&sums)[4], float* out) {
#if HWY_TARGET == HWY_SCALAR
    for (int i = 0; i < 4; ++i) out[i] = hn::GetLane(sums[i]);
#else
    const hn::Repartition<std::uint64_t, Tag> pairs;
    const auto ab =
        hn::BitCast(pairs, hn::Add(hn::InterleaveLower(d, sums[0], sums[1]), hn::InterleaveUpper(d, sums[0], sums[1])));
    const auto cd =
        hn::BitCast(pairs, hn::Add(hn::InterleaveLower(d, sums[2], sums[3]), hn::InterleaveUpper(d, sums[2], sums[3])));
    const Floats blocks =
        hn::Add(hn::BitCast(d, hn::InterleaveLower(pairs, ab, cd)), hn::BitCast(d, hn::InterleaveUpper(pairs, ab, cd)));
#if HWY_MAX_BYTES > 16
    const hn::Half<Tag> half;
    hn::StoreU(hn::Add(hn::LowerHalf(half, blocks), hn::UpperHalf(half, blocks)), half, out);
#else
    hn::StoreU(blocks, d, out);
#endif
#endif
}

template <int Channels>
void resample(const MixJob& job, int frames, float (&out)[2][mixBlockFrames]) {
    const int taps = job.filter->taps, phaseBits = job.filter->phaseBits;
    const float* rows = job.filter->rows.data();
    const std::array<const float*, 2> input = job.input;
    std::uint64_t position = job.position;
    for (int frame = 0; frame < frames; frame += 4) {
        Floats sums[Channels][4];
        HWY_UNROLL(4)
        for (int i = 0; i < 4; ++i, position += job.step) {
            const std::uint64_t phase = (position & 0xFFFFFFFF) << phaseBits;
            const float* row = rows + (phase >> 32) * 2 * taps;
            const Floats between =
                hn::Set(d, static_cast<float>(static_cast<int>((phase & 0xFFFFFFFF) >> 1)) * 0x1p-31F);
            const auto first = static_cast<std::size_t>(position >> 32);
            Floats left = hn::Zero(d), right = hn::Zero(d);
            for (int tap = 0; tap < taps; tap += lanes) {
                const Floats weights = hn::MulAdd(hn::Load(d, row + taps + tap), between, hn::Load(d, row + tap));
                left = hn::MulAdd(weights, hn::LoadU(d, input[0] + first + tap), left);
                if (Channels == 2) right = hn::MulAdd(weights, hn::LoadU(d, input[1] + first + tap), right);
            }
            sums[0][i] = left;
            if (Channels == 2) sums[Channels - 1][i] = right;
        }
        storeSums(sums[0], out[0] + frame);
        if (Channels == 2) storeSums(sums[Channels - 1], out[1] + frame);
    }
}

void addScaled(const float* from, int frames, float gain, float slope, float* bus) {
    for (int frame = 0; frame < frames; frame += lanes) {
        const Floats gains = hn::MulAdd(hn::Iota(d, frame), hn::Set(d, slope), hn::Set(d, gain));
        const Floats wanted = hn::IfThenElseZero(hn::FirstN(d, frames - frame), gains);
        hn::StoreU(hn::MulAdd(hn::LoadU(d, from + frame), wanted, hn::LoadU(d, bus + frame)), d, bus + frame);
    }
}

void mixJob(const MixJob& job) {
    HWY_ALIGN float resampled[2][mixBlockFrames];
    const int last = job.input[1] != nullptr ? 1 : 0;
    std::array<const float*, 2> from{job.input[0], job.input[last]};
    if (job.filter != nullptr) {
        const int frames = (job.frames + mixGroupFrames - 1) / mixGroupFrames * mixGroupFrames;
        (last == 1 ? resample<2> : resample<1>)(job, frames, resampled);
        from = {resampled[0], resampled[last]};
    }
    for (int side = 0; side < 2; ++side)
        addScaled(from[side], job.frames, job.gain[side], job.slope[side], job.bus[side]);
}

}  // namespace
}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail {

HWY_EXPORT(mixJob);

void addToBus(const MixJob& job) { HWY_DYNAMIC_DISPATCH(mixJob)(job); }

}  // namespace weft::detail
#endif
