#include "lighting/outliner.h"

#include "core/repeatable_math.h"
#include "formats/map/map_geometry.h"
#include "lighting/light_grid.h"

namespace weft::detail {
namespace {

constexpr int piecesOfCurve = 12;
/// Half the width of a line, which must survive the rounding of its corners.
constexpr double hairline = 4.0 / EdgeSet::fineness;

/// Enough to stay within a tenth of a pixel of a circle.
int sidesFor(double radius) { return 4 * static_cast<int>(std::clamp(std::ceil(1.75 * std::sqrt(radius)), 2.0, 32.0)); }

}  // namespace

void Outliner::aim(EdgeSet& edges, const Transform& toEdges) {
    edges_ = &edges;
    toEdges_ = toEdges;
}

std::vector<Point>& Outliner::begin() {
    path_.clear();
    return path_;
}

void Outliner::addPolygon() {
    for (Point& corner : path_) corner = toEdges_.apply(corner);
    edges_->addPolygon(path_);
}

void Outliner::addLine() {
    for (Point& corner : path_) corner = toEdges_.apply(corner);
    doubleBack();
    grow(hairline);
    edges_->addPolygon(path_);
}

void Outliner::add(const ShapePoints& shape) {
    const int pieces = piecesOfCurve * shape.curve.segmentCount();
    path_.clear();
    if (pieces == 0) path_ = shape.points;
    for (int i = 0; pieces > 0 && i <= pieces; ++i) path_.push_back(shape.curve.at(1.0 * i / pieces));
    if (path_.empty()) return;

    const bool open = pieces > 0 ? !shape.curve.closed : path_.size() < 3;
    if (open && shape.radius == 0 && shape.strokeWidth == 0) return addLine();
    if (open) doubleBack();
    if (!open && shoelace(path_) > 0) std::ranges::reverse(path_);
    if (shape.radius > 0) grow(shape.radius);
    if (shape.strokeWidth > 0) {
        if (!open || shape.radius > 0) {
            path_.push_back(path_.front());
            doubleBack();
        }
        grow(shape.strokeWidth / 2);
    }
    addPolygon();
}

void Outliner::doubleBack() {
    for (std::size_t i = path_.size(); i > 2; --i) path_.push_back(path_[i - 2]);
}

void Outliner::dropRepeats() {
    const auto same = [](Point a, Point b) { return dotProduct(a - b, a - b) < 1e-12; };
    path_.erase(std::unique(path_.begin(), path_.end(), same), path_.end());
    while (path_.size() > 1 && same(path_.front(), path_.back())) path_.pop_back();
}

void Outliner::grow(double radius) {
    dropRepeats();
    grown_.clear();
    const int sides = sidesFor(radius);
    const Point step = headingOf(-1.0 / sides);
    const std::size_t count = path_.size();
    for (int i = 0; count == 1 && i < sides; ++i) grown_.push_back(path_[0] + headingOf(-1.0 * i / sides) * radius);
    for (std::size_t i = 0; count > 1 && i < count; ++i) {
        const Point corner = path_[i], in = corner - path_[(i + count - 1) % count],
                    out = path_[(i + 1) % count] - corner;
        const Point from = quarterTurned(in) / lengthOf(in), to = quarterTurned(out) / lengthOf(out);
        const double sine = crossProduct(from, to), cosine = dotProduct(from, to);
        if (sine <= 0) {
            for (Point way = from;; way = turnedBy(way, step)) {
                grown_.push_back(corner + way * radius);
                if (!(dotProduct(way, to) < step.x - 1e-9)) break;
            }
            grown_.push_back(corner + to * radius);
        } else if (2 * radius * sine < (1 + cosine) * std::min(lengthOf(in), lengthOf(out))) {
            grown_.push_back(corner + (from + to) * (radius / (1 + cosine)));
        } else {
            // Too tight a bend for a mitre. The loop that this makes lies inside the shape.
            grown_.insert(grown_.end(), {corner + from * radius, corner, corner + to * radius});
        }
    }
    path_.swap(grown_);
}

void Outliner::add(const ArtPixels& art) {
    const PixelSize size = art.size();
    const std::size_t pitch = size.width + 2;
    alphas_.assign(pitch * (size.height + 2), 0);
    for (int y = 0; y < size.height; ++y) art.readAlphas(y, &alphas_[(y + 1) * pitch + 1]);
    addRuns(size, false);
    addRuns(size, true);
}

/// Follows each line between two rows of pixels, or two columns, and adds the runs where only one side is solid.
void Outliner::addRuns(PixelSize size, bool upright) {
    const int pitch = size.width + 2, forward = upright ? pitch : 1, sideways = upright ? 1 : pitch;
    const std::uint8_t* const alphas = alphas_.data();
    const bool mirrored = toEdges_.m[0] * toEdges_.m[4] < toEdges_.m[1] * toEdges_.m[3];
    for (int line = 0; line <= (upright ? size.width : size.height); ++line) {
        const auto placeOf = [&](int along) {
            return toEdges_.apply(upright ? Point{line, along} : Point{along, line});
        };
        int start = 0, side = 0;
        for (int along = 0; along <= (upright ? size.height : size.width); ++along) {
            const int before = line * sideways + (along + 1) * forward;
            const int here = alphas[before] / 128 - alphas[before + sideways] / 128;
            if (here == side) continue;
            if (side != 0) {
                const bool forwards = (side > 0) == (upright == mirrored);
                edges_->addEdge(placeOf(forwards ? start : along), placeOf(forwards ? along : start));
            }
            start = along;
            side = here;
        }
    }
}

}  // namespace weft::detail
