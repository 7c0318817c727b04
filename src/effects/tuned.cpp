// Each kernel gives the same bits as the shader that it stands for, so none fuses a product with a sum. None meets a
// denormal that could change a byte, so none needs to flush.
#include "effects/tuned.h"

#include <weft/cpu_shader.h>

#include "core/simd.h"
#include "effects/fields.h"
#include "effects/shaders.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/tuned.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> df;
constexpr hn::ScalableTag<std::int32_t> di;
constexpr hn::ScalableTag<std::int16_t> d16;
constexpr hn::ScalableTag<std::uint8_t> d8;
using Floats = hn::Vec<decltype(df)>;
using Ints = hn::Vec<decltype(di)>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(df));
/// Rows are worked on in pieces of this many pixels, on the stack.
constexpr int piece = 512;

struct HaloRecord {
    StageRecord stage;
    HaloParameters halo;
};

template <class Record>
Record recordOf(const CpuShaderJob& job) {
    Record record;
    std::memcpy(static_cast<void*>(&record), job.data + job.record, sizeof record);
    return record;
}

template <class T>
T* rowOf(const CpuSurface& surface, int y, int plane = 0) {
    return static_cast<T*>(surface.words) + std::ptrdiff_t{y} * surface.pitch + plane * surface.plane;
}

// ---- Extraction

/// Sums the pixels that emit. Red and blue share one vector, and green and alpha another, in sixteen bits each.
class Brightpass {
public:
    explicit Brightpass(const HaloRecord& record)
        : threshold_{static_cast<int>(std::lround(record.halo.threshold * 255))},
          silhouette_{record.halo.silhouette != 0} {}

    HWY_INLINE void add(Ints pixels, Ints& redBlue, Ints& greenAlpha) const {
        const Ints low = hn::Set(di, 0x00ff00ff);
        Ints rb = hn::And(pixels, low);
        Ints ga = hn::And(hn::ShiftRight<8>(pixels), low);
        const Ints luminance = hn::Add(weigh(rb, 299, 114), weigh(ga, 587, 0));
        const Ints floor =
            hn::Add(hn::ShiftLeft<3>(weigh(ga, 0, 125 * threshold_)), hn::Set(di, threshold_ > 0 ? 0 : -1));
        const auto emits = hn::Gt(hn::Sub(hn::ShiftLeft<8>(luminance), luminance), floor);
        if (silhouette_) rb = ga = hn::OrAnd(hn::ShiftRight<16>(ga), ga, hn::Set(di, 0x00ff0000));
        redBlue = hn::Add(redBlue, hn::IfThenElseZero(emits, rb));
        greenAlpha = hn::Add(greenAlpha, hn::IfThenElseZero(emits, ga));
    }

private:
    HWY_INLINE static Ints weigh(Ints pairs, int low, int high) {
        return hn::WidenMulPairwiseAdd(di, hn::BitCast(d16, pairs), hn::BitCast(d16, hn::Set(di, high << 16 | low)));
    }

    int threshold_;
    bool silhouette_;
};

/// What each column of some site pixels sums to.
struct Columns {
    std::int32_t redBlue[piece + lanes], greenAlpha[piece + lanes];
};

void sumColumns(const CpuSurface& source, const StageRecord& stage, const Brightpass brightpass, IntRect area,
                Columns& sums) {
    const auto [low, high] = stage.readable;
    const IntRect inside = area.intersected(IntRect::fromEdges(low.x, low.y, high.x, high.y));
    if (inside.width < area.width) {
        std::fill_n(sums.redBlue, area.width, 0);
        std::fill_n(sums.greenAlpha, area.width, 0);
    }
    const int scale = stage.scale;
    const IntPoint first = stage.sourceOrigin + IntPoint{scale / 2, scale / 2};
    const Ints apart = hn::Mul(hn::Iota(di, 0), hn::Set(di, scale));
    for (int x = inside.x; x < inside.right(); x += lanes) {
        const int count = std::min(inside.right() - x, lanes);
        Ints redBlue = hn::Zero(di), greenAlpha = hn::Zero(di);
        for (int y = inside.y; y < inside.bottom(); ++y) {
            const std::int32_t* from = rowOf<std::int32_t>(source, first.y + y * scale) + first.x + x * scale;
            brightpass.add(scale == 1 ? hn::LoadN(di, from, count) : hn::GatherIndexN(di, from, apart, count), redBlue,
                           greenAlpha);
        }
        hn::StoreU(redBlue, di, sums.redBlue + (x - area.x));
        hn::StoreU(greenAlpha, di, sums.greenAlpha + (x - area.x));
    }
}

/// Averages each cell's emitting pixels into a texel. A cell's rows are summed first, in whole vectors and in integers;
/// only those sums, a cell's height fewer, are then gathered across and turned to floats.
void extractLight(const CpuShaderJob& job) {
    const auto record = recordOf<HaloRecord>(job);
    const StageRecord& stage = record.stage;
    if ((stage.flags & StageRecord::stretches) != 0) return shaders::halo.emission->cpu(job);
    const Brightpass brightpass{record};
    const int cell = stage.fieldTaps;
    const Ints apart = hn::Mul(hn::Iota(di, 0), hn::Set(di, cell));
    const Floats toMean = hn::Set(df, 1 / static_cast<float>(255 * cell * cell));
    Columns sums;
    for (int y = job.top; y < job.bottom; ++y) {
        for (int left = job.left; left < job.right; left += piece / cell) {
            const int width = std::min(job.right - left, piece / cell);
            const IntPoint corner = (IntPoint{left, y} - stage.fieldOrigin) * cell;
            sumColumns(job.inputs[0], stage, brightpass, {corner.x, corner.y, width * cell, cell}, sums);
            for (int x = 0; x < width; x += lanes) {
                const int count = std::min(width - x, lanes);
                for (const int plane : {0, 1}) {
                    const std::int32_t* from = (plane == 0 ? sums.redBlue : sums.greenAlpha) + x * cell;
                    Ints low = hn::Zero(di), high = hn::Zero(di);
                    for (int i = 0; i < cell; ++i) {
                        const Ints pairs =
                            cell == 1 ? hn::LoadN(di, from, count) : hn::GatherIndexN(di, from + i, apart, count);
                        low = hn::Add(low, hn::And(pairs, hn::Set(di, 0xffff)));
                        high = hn::Add(high, hn::And(hn::ShiftRight<16>(pairs), hn::Set(di, 0xffff)));
                    }
                    hn::StoreN(hn::Mul(hn::ConvertTo(df, low), toMean), df,
                               rowOf<float>(job.target, y, plane) + left + x, count);
                    hn::StoreN(hn::Mul(hn::ConvertTo(df, high), toMean), df,
                               rowOf<float>(job.target, y, plane + 2) + left + x, count);
                }
            }
        }
    }
}

// ---- Blurring

/// Writes `count` texels of four planes. Tap i, from `first` to `last`, is at `from + i * step`.
HWY_INLINE void convolve(const float* from, std::ptrdiff_t fromPlane, std::ptrdiff_t step, int first, int last,
                         const float* weights, float* to, std::ptrdiff_t toPlane, int count) {
    Floats r = hn::Zero(df), g = r, b = r, a = r;
    for (int i = first; i <= last; ++i) {
        const Floats weight = hn::Set(df, weights[std::abs(i)]);
        const float* tap = from + i * step;
        r = hn::Add(r, hn::Mul(hn::LoadN(df, tap, count), weight));
        g = hn::Add(g, hn::Mul(hn::LoadN(df, tap + fromPlane, count), weight));
        b = hn::Add(b, hn::Mul(hn::LoadN(df, tap + 2 * fromPlane, count), weight));
        a = hn::Add(a, hn::Mul(hn::LoadN(df, tap + 3 * fromPlane, count), weight));
    }
    hn::StoreN(r, df, to, count);
    hn::StoreN(g, df, to + toPlane, count);
    hn::StoreN(b, df, to + 2 * toPlane, count);
    hn::StoreN(a, df, to + 3 * toPlane, count);
}

void convolveRow(const float* from, std::ptrdiff_t fromPlane, std::ptrdiff_t step, int first, int last,
                 const float* weights, float* to, std::ptrdiff_t toPlane, int width) {
    int x = 0;
    for (; x + lanes <= width; x += lanes)
        convolve(from + x, fromPlane, step, first, last, weights, to + x, toPlane, lanes);
    if (x < width) convolve(from + x, fromPlane, step, first, last, weights, to + x, toPlane, width - x);
}

/// Copies `count` floats of a row from column `left`, with zero for those outside columns `low` to `high`.
HWY_INLINE void copyPadded(const float* row, int low, int high, int left, int count, float* to) {
    for (int x = 0; x < count; x += lanes) hn::StoreU(hn::Zero(df), df, to + x);
    const int end = std::min(high, left + count);
    for (int x = std::max(low, left); x < end; x += lanes)
        hn::StoreU(hn::LoadN(df, row + x, end - x), df, to + (x - left));
}

/// The same for `count` Rgba8 texels. Each channel is summed in 8.8 fixed point, with weights in 65536ths.
HWY_INLINE void convolveBytes(const std::int32_t* from, std::ptrdiff_t step, int first, int last,
                              const std::uint16_t* weights, std::int32_t* to, int count) {
    constexpr hn::ScalableTag<std::uint16_t> d;
    const auto highBytes = hn::Set(d, 0xff00);
    auto redBlue = hn::Set(d, 128), greenAlpha = redBlue;
    for (int i = first; i <= last; ++i) {
        const auto weight = hn::Set(d, weights[std::abs(i)]);
        const auto tap = hn::BitCast(d, hn::LoadN(di, from + i * step, count));
        redBlue = hn::SaturatedAdd(redBlue, hn::MulHigh(hn::ShiftLeft<8>(tap), weight));
        greenAlpha = hn::SaturatedAdd(greenAlpha, hn::MulHigh(hn::And(tap, highBytes), weight));
    }
    hn::StoreN(hn::BitCast(di, hn::OrAnd(hn::ShiftRight<8>(redBlue), greenAlpha, highBytes)), di, to, count);
}

/// Blurs a finished picture. Texels whose taps are all inside it go a vector at a time, and the rest singly.
void blurBytes(const CpuShaderJob& job) {
    const auto [stride, filled, taps, ofBytes] = recordOf<BlurRecord>(job);
    if (ofBytes == 0 || taps > Blur::mostTaps) return shaders::blur.cpu(job);
    std::uint16_t weights[Blur::mostTaps + 1];
    for (int i = 0; i <= taps; ++i) {
        const auto weight = std::bit_cast<float>(job.data[job.record + sizeof(BlurRecord) / 4 + i]);
        weights[i] = static_cast<std::uint16_t>(std::min(weight * 65536 + 0.5F, 65535.0F));
    }
    const bool down = stride.y != 0;
    const std::ptrdiff_t step = down ? job.inputs[0].pitch : 1;
    const int wholeFrom = down ? job.left : filled.low.x + taps;
    const int wholeTo = down ? job.right : std::min(job.right, filled.high.x - taps);
    for (int y = job.top; y < job.bottom; ++y) {
        const auto* from = rowOf<std::int32_t>(job.inputs[0], y);
        auto* to = rowOf<std::int32_t>(job.target, y);
        for (int x = job.left; x < job.right;) {
            const int first = std::max(-taps, down ? filled.low.y - y : filled.low.x - x);
            const int last = std::min(taps, (down ? filled.high.y - y : filled.high.x - x) - 1);
            if (x < wholeFrom || x + lanes > wholeTo) {
                convolveBytes(from + x, step, first, last, weights, to + x, 1);
                ++x;
                continue;
            }
            for (; x + lanes <= wholeTo; x += lanes) convolveBytes(from + x, step, first, last, weights, to + x, lanes);
        }
    }
}

/// Both axes are the same loop over whole vectors, with taps a row or a texel apart. Down the columns, taps outside the
/// filled rows are left out; along a row, it is first copied between zeros, so that no tap needs a test.
void blurAxis(const CpuShaderJob& job) {
    if (job.target.plane == 0) return blurBytes(job);
    struct Record {
        BlurRecord blur;
        float weights[Blur::mostTaps + 1];
    };
    const auto record = recordOf<Record>(job);
    const auto [low, high] = record.blur.filled;
    const int taps = record.blur.taps;
    const CpuSurface& source = job.inputs[0];
    constexpr int paddedLength = piece + 2 * Blur::mostTaps + lanes;
    float padded[4 * paddedLength];
    for (int y = job.top; y < job.bottom; ++y) {
        float* const to = rowOf<float>(job.target, y);
        if (record.blur.stride.y != 0) {
            convolveRow(rowOf<float>(source, y) + job.left, source.plane, source.pitch, std::max(-taps, low.y - y),
                        std::min(taps, high.y - 1 - y), record.weights, to + job.left, job.target.plane,
                        job.right - job.left);
            continue;
        }
        for (int left = job.left; left < job.right; left += piece) {
            const int width = std::min(job.right - left, piece);
            for (int plane = 0; plane < 4; ++plane) {
                copyPadded(rowOf<float>(source, y, plane), low.x, high.x, left - taps, width + 2 * taps,
                           padded + plane * paddedLength);
            }
            convolveRow(padded + taps, paddedLength, 1, -taps, taps, record.weights, to + left, job.target.plane,
                        width);
        }
    }
}

// ---- Adding the light back

HWY_INLINE Floats between(Floats from, Floats to, Floats part) {
    return hn::Add(from, hn::Mul(hn::Sub(to, from), part));
}

/// Enlarges a piece of a field's row to target pixels.
class Enlarger {
public:
    Enlarger(const HaloRecord& record, int left, int width) : record_{record}, width_{width} {
        const StageRecord& stage = record.stage;
        perCell_ = static_cast<float>(stage.block) / static_cast<float>(stage.fieldCell.width * stage.scale);
        for (int x = 0; x < width; x += lanes) {
            const Floats at = placeOf(hn::Iota(df, static_cast<float>(left + x - stage.origin.x)));
            hn::StoreU(hn::ConvertTo(di, hn::Floor(at)), di, texels_ + x);
            hn::StoreU(hn::Sub(at, hn::Floor(at)), df, parts_ + x);
        }
    }

    /// Where in the field the target pixels at these offsets from the site's origin read.
    HWY_INLINE Floats placeOf(Floats offsets) const {
        const Floats half = hn::Set(df, 0.5F);
        const Floats cells =
            hn::Floor(hn::Div(hn::Add(offsets, half), hn::Set(df, static_cast<float>(record_.stage.block))));
        return hn::Sub(hn::Mul(hn::Add(cells, half), hn::Set(df, perCell_)), half);
    }

    /// Writes the light at height `at` of the field, as bytes.
    void enlarge(const CpuSurface& field, float at, std::int32_t* light) {
        const StageRecord& stage = record_.stage;
        const int above = static_cast<int>(std::floor(at));
        const Floats part = hn::Set(df, at - static_cast<float>(above));
        const int first = texels_[0];
        const int count = std::min(texels_[width_ - 1] + 2, stage.field.high.x) - first;
        const float tint[]{record_.halo.tint.x, record_.halo.tint.y, record_.halo.tint.z};
        for (int plane = 0; plane < 3; ++plane) {
            const auto row = [&](int y) {
                return rowOf<float>(field, std::min(y, stage.field.high.y - 1) + stage.fieldOrigin.y, plane) +
                       stage.fieldOrigin.x + first;
            };
            const float *upper = row(above), *lower = row(above + 1);
            const Floats gain = hn::Set(df, tint[plane] * (255 * stage.alpha));
            for (int x = 0; x < count; x += lanes) {
                const Floats a = hn::LoadN(df, upper + x, count - x), b = hn::LoadN(df, lower + x, count - x);
                hn::StoreU(hn::Mul(between(a, b, part), gain), df, rows_[plane] + x);
            }
            rows_[plane][count] = 0;
        }
        for (int x = 0; x < width_; x += lanes) {
            const Ints r = channel(0, x), g = channel(1, x), b = channel(2, x);
            const Ints a = hn::Max(r, hn::Max(g, b));
            hn::StoreU(hn::Or(hn::Or3(r, hn::ShiftLeft<8>(g), hn::ShiftLeft<16>(b)), hn::ShiftLeft<24>(a)), di,
                       light + x);
        }
    }

private:
    /// A vector of pixels spans less than a vector of texels, so two loads and two shuffles stand in for gathers.
    HWY_INLINE Ints channel(int plane, int x) const {
        const float* from = rows_[plane] + (texels_[x] - texels_[0]);
        const auto which = hn::IndicesFromVec(df, hn::Sub(hn::LoadU(di, texels_ + x), hn::Set(di, texels_[x])));
        const Floats a = hn::TableLookupLanes(hn::LoadU(df, from), which);
        const Floats b = hn::TableLookupLanes(hn::LoadU(df, from + 1), which);
        return hn::NearestInt(hn::Min(between(a, b, hn::LoadU(df, parts_ + x)), hn::Set(df, 255)));
    }

    const HaloRecord& record_;
    int width_;
    float perCell_;
    std::int32_t texels_[piece];
    float parts_[piece];
    float rows_[3][piece + 2 * lanes];
};

/// Enlarges the blurred light bilinearly into a row of bytes, and adds that to the target with saturation. The target
/// is never unpacked to floats, and the weights along x are found once for all rows.
void addLight(const CpuShaderJob& job) {
    const auto record = recordOf<HaloRecord>(job);
    const StageRecord& stage = record.stage;
    if (!job.add || stage.mask != 0) return shaders::halo.cpu(job);
    std::int32_t light[piece];
    for (int left = job.left; left < job.right; left += piece) {
        const int width = std::min(job.right - left, piece);
        Enlarger enlarger{record, left, width};
        // The rows of one cell get the same light.
        float lit = NAN;
        for (int y = job.top; y < job.bottom; ++y) {
            const float at = hn::GetLane(enlarger.placeOf(hn::Set(df, static_cast<float>(y - stage.origin.y))));
            if (at != lit) enlarger.enlarge(job.inputs[1], lit = at, light);
            std::int32_t* const to = rowOf<std::int32_t>(job.target, y) + left;
            for (int x = 0; x < width; x += lanes) {
                const auto sum = hn::SaturatedAdd(hn::BitCast(d8, hn::LoadN(di, to + x, width - x)),
                                                  hn::BitCast(d8, hn::LoadU(di, light + x)));
                hn::StoreN(hn::BitCast(di, sum), di, to + x, width - x);
            }
        }
    }
}

}  // namespace
}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail {
namespace {

HWY_EXPORT(extractLight);
HWY_EXPORT(blurAxis);
HWY_EXPORT(addLight);

}  // namespace

const ShaderVariants& tuned(const ShaderVariants& shader) {
    static const ShaderVariants extract =
        withKernel(*shaders::halo.emission, [](const CpuShaderJob& job) { HWY_DYNAMIC_DISPATCH(extractLight)(job); });
    static const ShaderVariants blur =
        withKernel(shaders::blur, [](const CpuShaderJob& job) { HWY_DYNAMIC_DISPATCH(blurAxis)(job); });
    static const ShaderVariants add =
        withKernel(shaders::halo, [](const CpuShaderJob& job) { HWY_DYNAMIC_DISPATCH(addLight)(job); });
    if (&shader == shaders::halo.emission) return extract;
    if (&shader == &shaders::blur) return blur;
    return &shader == &shaders::halo ? add : shader;
}

}  // namespace weft::detail
#endif
