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

int BoxScanner::mostRows(PixelSize size) const {
    return static_cast<int>(std::min(stretch_ * (size.width + size.height), 1.0 * (end_.y - least_.y))) + 3;
}

seam::Box* BoxScanner::turned(IntRect units, PixelSize size, seam::Box* out) const {
    const double doubt = doubt_ * (stretch_ * (size.width + size.height) + 2);
    if (doubt > 0.01) return nullptr;
    // Of a number that changes by `step` for each unit, its least over `length` of them, and its range.
    const auto spread = [](double step, int from, int length) {
        return std::pair{step * (step < 0 ? from + length : from), std::abs(step) * length};
    };
    const auto [fromX, overX] = spread(m_[3], units.x, units.width);
    const auto [fromY, overY] = spread(m_[4], units.y, units.height);
    const double highest = fromX + fromY + m_[5];
    const auto rowFrom = [&](double y) { return firstPixelFrom(std::min(std::max(y, 1.0 * least_.y), 1.0 * end_.y)); };
    const auto [firstAcross, rangeAcross] = spread(across_.perUnit, units.x, units.width);
    const auto [firstDown, rangeDown] = spread(down_.perUnit, units.y, units.height);
    bool sure = true;
    const auto columnFrom = [&](double x) {
        // Moved to where truncating floors, and held off whole numbers past the clip.
        x = std::min(std::max(x + 1, 0.5), end_.x + 0.5);
        const int column = static_cast<int>(x - doubt);
        sure &= column == static_cast<int>(x + doubt);
        return column;
    };
    for (int y = rowFrom(highest - 0.02), end = rowFrom(highest + overX + overY + 0.02); y < end; ++y) {
        const double across = across_.start + firstAcross + y * across_.perRow;
        const double down = down_.start + firstDown + y * down_.perRow;
        const int left = columnFrom(std::max(across, down));
        out = clipped(left, y, columnFrom(std::min(across + rangeAcross, down + rangeDown)), y + 1, out);
    }
    return sure ? out : nullptr;
}

}  // namespace weft::detail
