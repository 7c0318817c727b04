#include "app/transitions/covers.h"

#include "effects/canvas.h"

namespace weft::detail {
namespace {

/// The stretch of a row that is not covered.
struct Gap {
    double from, to;
};

std::array<Point, 4> cornersOf(IntRect area) {
    return {{{area.x, area.y}, {area.right(), area.y}, {area.x, area.bottom()}, {area.right(), area.bottom()}}};
}

/// Covers each cell whose centre is outside `gapAt(y)` of its row.
void coverRows(SpriteBatch& batch, Rgba8 color, const ViewGrid& grid, IntRect cells, const auto& gapAt) {
    const auto cellFrom = [&](double x) {
        return static_cast<int>(std::clamp<double>(std::ceil(x - 0.5), cells.x, cells.right()));
    };
    for (int y = cells.y; y < cells.bottom(); ++y) {
        const Gap gap = gapAt(y + 0.5);
        for (const auto& [left, right] : {std::pair{cells.x, cellFrom(gap.from)}, {cellFrom(gap.to), cells.right()}}) {
            const Rect pixels = grid.pixelsOf(IntRect::fromEdges(left, y, right, y + 1));
            if (!pixels.empty()) batch.drawRectangle(pixels, {.color = color});
        }
    }
}

auto wipeGaps(Point way, double covered, IntRect cells) {
    double start = HUGE_VAL, end = -HUGE_VAL;
    for (const Point corner : cornersOf(cells)) {
        start = std::min(start, corner.x * way.x + corner.y * way.y);
        end = std::max(end, corner.x * way.x + corner.y * way.y);
    }
    return [way, edge = std::lerp(start, end, covered)](double y) {
        const double ahead = edge - y * way.y;
        if (way.x == 0) return Gap{ahead > 0 ? HUGE_VAL : -HUGE_VAL, HUGE_VAL};
        return way.x > 0 ? Gap{ahead / way.x, HUGE_VAL} : Gap{-HUGE_VAL, ahead / way.x};
    };
}

auto irisGaps(Point center, double covered, IntRect cells) {
    double farthest = 0;
    for (const Point corner : cornersOf(cells)) farthest = std::max(farthest, (corner - center).length());
    return [center, radius = farthest * (1 - covered)](double y) {
        const double half = std::sqrt(std::max(radius * radius - (y - center.y) * (y - center.y), 0.0));
        return Gap{center.x - half, center.x + half};
    };
}

}  // namespace

IntRect ViewGrid::cellsOn(PixelSize size) const {
    const auto cellsFor = [](int pixels, double each) {
        return static_cast<int>(std::ceil(std::max(pixels, 0) / each));
    };
    const Point cell = cellSize();
    return IntRect::fromEdges(-cellsFor(picture.x, cell.x), -cellsFor(picture.y, cell.y),
                              viewport.width + cellsFor(size.width - picture.right(), cell.x),
                              viewport.height + cellsFor(size.height - picture.bottom(), cell.y));
}

Rect ViewGrid::pixelsOf(IntRect cells) const {
    const auto across = [&](int x) { return picture.x + std::floor(x * cellSize().x + 0.5); };
    const auto down = [&](int y) { return picture.y + std::floor(y * cellSize().y + 0.5); };
    return Rect::fromEdges(across(cells.x), down(cells.y), across(cells.right()), down(cells.bottom()));
}

void drawCover(SpriteBatch& batch, const TransitionOptions& options, double covered, bool opening, const ViewGrid& grid,
               IntRect cells) {
    const Point middle = Point{grid.viewport.width, grid.viewport.height} / 2;
    switch (options.cover) {
    case TransitionCover::Fade:
        batch.drawRectangle(grid.pixelsOf(cells), {.color = straightTint(options.color, static_cast<float>(covered))});
        break;
    case TransitionCover::Wipe:
        // What is left of an opening wipe is what one from the other side would have covered.
        coverRows(batch, options.color, grid, cells, wipeGaps(options.direction * (opening ? -1 : 1), covered, cells));
        break;
    case TransitionCover::Iris:
        coverRows(batch, options.color, grid, cells, irisGaps(options.center.value_or(middle), covered, cells));
        break;
    case TransitionCover::Custom: break;
    }
}

void TargetEffect::apply(const Effect& effect, seam::TextureId target, const ViewGrid& grid,
                         EvaluationGrid evaluation) {
    // A site is a whole number of cells, each a whole number of pixels. So the effect runs on a copy of the target that
    // is padded out to that, with its cells in line with the picture's.
    const PixelSize size = passes_.core().textures().describe(target).size;
    const int scale = std::max(1, static_cast<int>(std::lround(grid.cellSize().y)));
    const IntPoint padding{(scale - grid.picture.x % scale) % scale, (scale - grid.picture.y % scale) % scale};
    Site site{Site::Kind::Scene,
              {(padding.x + size.width + scale - 1) / scale, (padding.y + size.height + scale - 1) / scale}};
    const Grid evaluated{scale, evaluation == EvaluationGrid::Viewport ? scale : 1, colors::black};

    passes_.reset();
    steps_.clear();
    maker_.append({.effects = {&effect, 1}, .wholePixels = evaluated.wholePixels()}, site, steps_);
    if (steps_.empty()) return;
    const PixelSize padded{site.size.width * scale, site.size.height * scale};
    Canvas canvas{runner_, evaluated, passes_.scratch(padded)};
    if (padded != size) passes_.clear(canvas.edit(), colors::black);
    passes_.copy(target, IntRect::of(size), canvas.edit(), padding);
    canvas.apply(steps_);
    passes_.copy(canvas.picture(), IntRect::of(size).moved(padding), target, {});
    passes_.core().execute(passes_.passes());
}

}  // namespace weft::detail
