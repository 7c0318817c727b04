#include "batch/scan_converter.h"

#include "batch/shapes.h"

namespace weft::detail {

void ScanConverter::clear() {
    sides_.clear();
    isCut_ = false;
}

void ScanConverter::cutTo(std::span<const Point> outline) {
    addEdges(outline, 0, 1);
    isCut_ = true;
}

void ScanConverter::addEdges(std::span<const Point> outline, int shape, int cut) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Point from = outline[i], to = outline[(i + 1) % outline.size()];
        if (from.y < to.y) sides_.push_back({from, to, shape, cut});
        if (from.y > to.y) sides_.push_back({to, from, -shape, -cut});
    }
}

Rect ScanConverter::bounds() const {
    if (sides_.empty()) return {};
    Point low = sides_[0].top, high = low;
    for (const Side& side : sides_) {
        low = {std::min({low.x, side.top.x, side.bottom.x}), std::min(low.y, side.top.y)};
        high = {std::max({high.x, side.top.x, side.bottom.x}), std::max(high.y, side.bottom.y)};
    }
    return Rect::fromEdges(low.x, low.y, high.x, high.y).grown(1);
}

void ScanConverter::scanRow(const Rect& row) {
    for (Crossing& crossing : active_) {
        const Point top = crossing.side->top, along = crossing.side->bottom - top;
        // Dividing last keeps a crossing exact when it falls on a centre.
        const double x = top.x + (row.y + row.height / 2 - top.y) * along.x / along.y;
        crossing.unit = std::clamp(std::ceil(x - 0.5), row.x, row.right());
    }
    if (!std::ranges::is_sorted(active_, {}, &Crossing::unit)) std::ranges::sort(active_, {}, &Crossing::unit);

    const std::size_t before = found_.size();
    int shape = 0, cut = isCut_ ? 0 : 1;
    for (std::size_t i = 0; i + 1 < active_.size(); ++i) {
        shape += active_[i].side->shape;
        cut += active_[i].side->cut;
        const double left = active_[i].unit, right = active_[i + 1].unit;
        if (shape == 0 || cut == 0 || left == right) continue;
        if (found_.size() > before && found_.back().right() == left) {
            found_.back().width += right - left;
        } else {
            found_.push_back({left, row.y, right - left, row.height});
        }
    }
}

std::span<const Rect> ScanConverter::scan(const Rect& within) {
    found_.clear();
    active_.clear();
    std::ranges::sort(sides_, {}, [](const Side& side) { return side.top.y; });
    auto next = sides_.begin();
    std::size_t lastRow = 0;
    forEachUnit(within.y, within.height, [&](double y, double height) {
        const double centre = y + height / 2;
        for (; next != sides_.end() && next->top.y <= centre; ++next) active_.push_back({0, &*next});
        std::erase_if(active_, [&](const Crossing& crossing) { return crossing.side->bottom.y <= centre; });
        const std::size_t thisRow = found_.size();
        scanRow({within.x, y, within.width, height});

        // A row like the one above only makes that one taller.
        const auto above = std::span{found_}.subspan(lastRow, thisRow - lastRow);
        const auto alike = [](const Rect& a, const Rect& b) { return a.x == b.x && a.width == b.width; };
        if (std::ranges::equal(above, std::span{found_}.subspan(thisRow), alike)) {
            for (Rect& run : above) run.height += height;
            found_.resize(thisRow);
        } else {
            lastRow = thisRow;
        }
    });
    return found_;
}

}  // namespace weft::detail
