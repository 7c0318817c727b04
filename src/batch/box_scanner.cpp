#include "batch/box_scanner.h"

#include "seam/warp.h"

namespace weft::detail {

BoxScanner::BoxScanner(const SpriteQueue& queue)
    : m_{queue.toTarget().m},
      least_{queue.surface().clip.position()},
      end_{queue.surface().clip.right(), queue.surface().clip.bottom()},
      scale_{queue.wholeScale()} {
    if (!queue.core().capabilities().fillsBoxes || !queue.toTarget().isAffine() || m_[8] != 1) return;
    stretch_ = std::max({std::abs(m_[0]), std::abs(m_[1]), std::abs(m_[3]), std::abs(m_[4])});
    if (!(std::abs(m_[2]) + std::abs(m_[5]) < pixelReach / 2 && stretch_ < pixelReach)) return;
    if (m_[1] == 0 && m_[3] == 0) {
        origin_ = {firstPixelFrom(m_[2]), firstPixelFrom(m_[5])};
        way_ = scale_ != 0 ? Way::Whole : Way::Upright;
        return;
    }
    const std::optional<Transform> toUnits = queue.toTarget().inverse();
    if (!toUnits) return;
    const auto m = Transform::translation(Point{0.5, 0.5} + seam::sampleNudge).then(*toUnits).m;
    if (m[0] == 0 || m[3] == 0) return;
    across_ = {-m[2] / m[0], 1 / m[0], -m[1] / m[0]};
    down_ = {-m[5] / m[3], 1 / m[3], -m[4] / m[3]};
    // Five roundings of a float, which count for more along a row the flatter an edge lies.
    doubt_ = 4e-7 * (1 + std::max(std::abs(across_.perRow), std::abs(down_.perRow)));
    if (doubt_ < 1e-3 && std::abs(across_.perUnit) + std::abs(down_.perUnit) < 1e4) way_ = Way::Turned;
}

seam::Box* BoxScanner::line(LineWalk walk, seam::Box* out) const {
    // A copy, so that the compiler can see that no store changes it.
    const BoxScanner self = *this;
    if (way_ == Way::Upright) {
        while (walk.runsLeft() > 0) out = self.upright(walk.next(), out);
        return out;
    }
    // A line that crosses the clip's edge is mostly inside it from some run on, or else up to some run.
    while (walk.runsLeft() > 0 && !self.holds(walk.boundsOf(1))) out = self.whole(walk.next(), out);
    int inside = walk.runsLeft();
    while (inside > 0 && !self.holds(walk.boundsOf(inside))) inside = inside * 7 / 8;
    if (inside > 0) {
        const auto change = [&](IntRect units) { return wordOf(walk.shown(units)) - wordOf({}); };
        const std::uint64_t longer = change({0, 0, 1, 0}), onward = change({1, 0, 0, 0});
        const std::uint64_t nextRow = change({0, walk.rises() ? -1 : 1, 0, 0});
        for (std::uint64_t start = wordOf(walk.startOfNext()); inside > 0; --inside) {
            const auto steps = static_cast<std::uint64_t>(walk.nextSteps());
            *out++ = std::bit_cast<seam::Box>(start + steps * longer);
            start += steps * onward + nextRow;
        }
    }
    while (walk.runsLeft() > 0) out = self.whole(walk.next(), out);
    return out;
}

int BoxScanner::mostRows(PixelSize size) const {
    return static_cast<int>(std::min(stretch_ * (size.width + size.height), 1.0 * (end_.y - least_.y))) + 3;
}

std::uint32_t BoxScanner::doubtFor(PixelSize size) const {
    // The last term covers this class's own fixed point.
    const double length = size.width + size.height, doubt = doubt_ * (stretch_ * length + 2) + 1e-9 * length;
    return doubt < 0.01 ? static_cast<std::uint32_t>(fixed(doubt)) : 0;
}

}  // namespace weft::detail
