// Both axes are treated alike, so a page of points is just a run of numbers.
#include "retained/motions.h"

#include <algorithm>

#include "core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "retained/motions.cpp"
#include <hwy/foreach_target.h>
// After the line above, which includes this file again for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::detail::retained::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// `earlier` and `now` hold a whole page, of which `count` points matter.
void snapPage(const double* earlier, const double* now, std::size_t count, double scale, IntPoint* wholes,
              seam::SpriteMotion* motions) {
    const hn::CappedTag<double, 8> d;
    const hn::Rebind<float, decltype(d)> f;
    const hn::Rebind<std::uint32_t, decltype(d)> u;
    const auto scales = hn::Set(d, scale), half = hn::Set(d, 0.5);
    const auto one = hn::Set(f, 1);
    HWY_ALIGN std::uint32_t pixels[2 * seam::itemsInPage];
    HWY_ALIGN float fractions[2 * seam::itemsInPage], steps[2 * seam::itemsInPage];

    for (std::size_t i = 0; i < 2 * count; i += hn::Lanes(d)) {
        const auto place = hn::LoadU(d, now + i), before = hn::LoadU(d, earlier + i);
        const auto shifted = hn::Add(hn::Mul(place, scales), half), pixel = hn::Floor(shifted);
        const auto way = hn::IfThenZeroElse(hn::IsNaN(before), hn::Sub(before, place));
        const auto fraction = hn::Min(hn::DemoteTo(f, hn::Sub(shifted, pixel)), hn::Set(f, 1 - 0x1p-24F));
        auto step = hn::DemoteTo(f, hn::Mul(way, scales));
        // A sprite that goes from 0.4 to 0.6 is on the very edge of a pixel halfway, where the last bit of a double
        // decides. At the shares that a display meets at one or two times the tick rate, the step is made to agree.
        for (const float back : {1.0F, 0.5F}) {
            if (hn::AllTrue(d, hn::Eq(way, hn::Zero(d)))) break;
            const auto between = hn::Add(place, hn::Mul(way, hn::Set(d, back)));
            const auto wanted = hn::DemoteTo(f, hn::Sub(hn::Floor(hn::Add(hn::Mul(between, scales), half)), pixel));
            const auto reached = hn::Add(fraction, hn::Mul(step, hn::Set(f, back)));
            const auto nudge = hn::Mul(hn::Add(one, hn::Abs(step)), hn::Set(f, 0x1p-21F));
            step = hn::Add(step, hn::IfThenElseZero(hn::Lt(reached, wanted), nudge));
            step = hn::Sub(step, hn::IfThenElseZero(hn::Ge(reached, hn::Add(wanted, one)), nudge));
        }
        // Adding 1.5 * 2^52 leaves a whole number in the low bits.
        const auto biased = hn::BitCast(hn::RebindToUnsigned<decltype(d)>{}, hn::Add(pixel, hn::Set(d, 0x1.8p52)));
        hn::Store(hn::TruncateTo(u, biased), u, pixels + i);
        hn::Store(fraction, f, fractions + i);
        hn::Store(step, f, steps + i);
    }
    hwy::CopyBytes(pixels, wholes, count * sizeof(IntPoint));
    for (std::size_t i = 0; i < count; ++i) {
        hwy::CopyBytes<8>(fractions + 2 * i, &motions[i].fraction);
        hwy::CopyBytes<8>(steps + 2 * i, &motions[i].step);
    }
}

}  // namespace weft::detail::retained::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail::retained {

HWY_EXPORT(snapPage);

void findMotions(std::span<const Point> earlier, std::span<const Point> now, double scale, IntPoint* pixels,
                 seam::SpriteMotion* motions) {
    const auto snapFrom = [&](const Point* before, const Point* places) {
        HWY_DYNAMIC_DISPATCH(snapPage)(&before->x, &places->x, now.size(), scale, pixels, motions);
    };
    if (now.size() == seam::itemsInPage) return snapFrom(earlier.data(), now.data());
    std::array<Point, seam::itemsInPage> before{}, places{};
    std::ranges::copy(earlier, before.begin());
    std::ranges::copy(now, places.begin());
    snapFrom(before.data(), places.data());
}

}  // namespace weft::detail::retained
#endif
