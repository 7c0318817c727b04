// SpriteBatch's rectangles, lines, circles and panels.
#include "batch/shapes.h"

#include "batch/batch_state.h"
#include "batch/unit_pen.h"

namespace weft {
namespace {

/// The side of the white square that shapes are tiled from.
constexpr int whiteSize = 128;

Rect transposed(const Rect& area) { return {area.y, area.x, area.height, area.width}; }

/// The four cuts along one side of a panel, in its art and where it is drawn.
struct Cuts {
    std::array<int, 4> texels;
    std::array<double, 4> units;

    Cuts(int from, int length, int before, int after, double start, double room) {
        const double squeeze = before + after > room ? room / (before + after) : 1;
        texels = {from, from + before, from + length - after, from + length};
        units = {start, start + before * squeeze, start + room - after * squeeze, start + room};
    }
};

void checkPanel(const NineSliceOptions& options, IntRect source, PixelSize art) {
    checkFinite("the panel's area", options.area.x, options.area.y, options.area.width, options.area.height);
    checkFinite("the panel's depth", options.depth);
    if (!IntRect::of(art).contains(source)) {
        fail<std::invalid_argument>("the panel's source, ", source, ", is not inside its art of ", art);
    }
    const auto [left, top, right, bottom] = options.border;
    if (std::min({left, top, right, bottom}) < 0 || left > source.width - right || top > source.height - bottom) {
        fail<std::invalid_argument>("the panel's border does not fit its source of ", source.size());
    }
}

}  // namespace

seam::Patch SpriteBatch::State::white() {
    ArtStore& art = queue.core().art();
    if (!whiteAtlas) whiteAtlas = art.addColors(this, Image{{whiteSize, whiteSize}, colors::white}, {}).atlasId;
    return art.patch(whiteAtlas, {}, {});
}

ShapeStamps* SpriteBatch::State::stampsIfTheySuit() {
    if (!stampsSuit) return nullptr;
    if (stamps == nullptr) {
        const auto made = std::make_shared<ShapeStamps>(queue.core());
        queue.core().own(made);
        stamps = made.get();
    }
    stamps->cache.beginRound(batches);
    return stamps;
}

void SpriteBatch::drawRectangle(const Rect& area, const ShapeOptions& options) {
    SpriteQueue& queue = State::prepared(state_.get());
    checkFinite("the rectangle", area.x, area.y, area.width, area.height);
    const QuadStyle style = inkFor(options);
    const seam::Patch white = state_->white();
    const double stroke = options.strokeWidth;
    const Rect hole = area.grown(-stroke);
    if (stroke == 0 || hole.empty()) {
        queue.fill(area, white, style);
    } else {
        queue.fill({area.x, area.y, area.width, stroke}, white, style);
        queue.fill({area.x, hole.y, stroke, hole.height}, white, style);
        queue.fill({hole.right(), hole.y, stroke, hole.height}, white, style);
        queue.fill({area.x, hole.bottom(), area.width, stroke}, white, style);
    }
    queue.commit();
}

void SpriteBatch::drawLine(Point from, Point to, const ShapeOptions& options) {
    SpriteQueue& queue = State::prepared(state_.get());
    checkFinite("an end of the line", from.x, from.y, to.x, to.y, (to - from).length());
    const QuadStyle style = inkFor(options);
    const seam::Patch white = state_->white();

    // A steep line is a shallow one with its axes swapped. Starting from the left gives the same units both ways.
    const bool steep =
        std::abs(std::floor(to.y) - std::floor(from.y)) > std::abs(std::floor(to.x) - std::floor(from.x));
    const auto upright = [steep](const Rect& area) { return steep ? transposed(area) : area; };
    Point start = upright({std::floor(from.x), std::floor(from.y)}).position();
    Point end = upright({std::floor(to.x), std::floor(to.y)}).position();
    if (start.x > end.x) std::swap(start, end);
    const Point delta = end - start;
    const double slant = options.strokeWidth > 1 && delta.x > 0 ? delta.length() / delta.x : 1;
    const double height = options.strokeWidth > 1 ? std::round(options.strokeWidth * slant) : 1;

    const Rect bounds{start.x, std::min(start.y, end.y) - height, delta.x + 1, std::abs(delta.y) + 2 * height};
    // Most lines lie inside the clip, and need not be cut to it.
    const Transform& toTarget = queue.toTarget();
    const Rect clip = Rect::of(queue.surface().clip.size()).moved(queue.surface().clip.position());
    const bool inside =
        queue.wholeScale() != 0 && clip.contains(toTarget.apply(from)) && clip.contains(toTarget.apply(to));
    const Rect seen = inside ? bounds : upright(visiblePart(queue, upright(bounds)));
    if (delta.x < UnitLine::longest && std::abs(start.x) + std::abs(start.y) + height < UnitPen::reach / 2) {
        const auto stepAt = [&](double x) { return static_cast<int>(std::clamp(x - start.x, 0.0, delta.x + 1)); };
        UnitPen{queue, white, style, state_->stampsIfTheySuit()}.line(
            {IntPoint{start}, IntPoint{delta}, static_cast<int>(height), steep}, stepAt(seen.x), stepAt(seen.right()));
        return queue.commit();
    }
    Rect run{};
    forEachUnit(seen.x, seen.width, [&](double x, double width) {
        const double rise = delta.x > 0 ? std::floor((x - start.x) * delta.y / delta.x + 0.5) : 0;
        const double top = start.y + rise - std::floor(height / 2);
        if (run.empty() || run.y != top) {
            queue.fill(upright(run), white, style);
            run = {x, top, 0, height};
        }
        run.width += width;
    });
    queue.fill(upright(run), white, style);
    queue.commit();
}

void SpriteBatch::drawCircle(Point center, double radius, const ShapeOptions& options) {
    SpriteQueue& queue = State::prepared(state_.get());
    checkFinite("the circle", center.x, center.y, radius * radius);
    if (radius < 0) fail<std::invalid_argument>("a circle's radius cannot be ", radius);
    const QuadStyle style = inkFor(options);
    const seam::Patch white = state_->white();
    const double holeRadius = options.strokeWidth > 0 ? radius - options.strokeWidth : 0;

    UnitPen{queue, white, style, state_->stampsIfTheySuit()}.ring(center, radius, holeRadius);
    queue.commit();
}

void SpriteBatch::drawNineSlice(SpriteArt art, const NineSliceOptions& options) {
    SpriteQueue& queue = State::prepared(state_.get());
    seam::Patch whole = state_->wholePatch(art);
    const IntRect source = options.source.value_or(IntRect::of(whole.size()));
    if (art.texture == nullptr && options.source) whole = queue.core().art().patch(art.atlas, art.palette, source);
    checkPanel(options, source, {whole.x + whole.width, whole.y + whole.height});
    const Rect& area = options.area;
    if (area.empty()) return;

    const Cuts across{source.x, source.width, options.border.left, options.border.right, area.x, area.width};
    const Cuts down{source.y, source.height, options.border.top, options.border.bottom, area.y, area.height};
    const QuadStyle style{options.tint, options.depth, art.texture != nullptr && queue.straightAlpha()};
    const auto repeated = [](double length) { return static_cast<int>(std::clamp(std::round(length), 1.0, 1e7)); };
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            const IntRect piece = IntRect::fromEdges(across.texels[column], down.texels[row], across.texels[column + 1],
                                                     down.texels[row + 1]);
            const Rect place =
                Rect::fromEdges(across.units[column], down.units[row], across.units[column + 1], down.units[row + 1]);
            if (piece.empty() || place.empty()) continue;
            // Each piece is its own patch, so that filtering never smears a neighbour along it.
            PlacedPatch placed{seam::Patch::of(whole.texture, piece, whole.palette), IntRect::of(piece.size())};
            placed.sampler = {queue.sampler().filter};
            if (options.tile && column == 1) {
                placed.area.width = repeated(place.width);
                placed.sampler.addressU = TextureAddressMode::Wrap;
            }
            if (options.tile && row == 1) {
                placed.area.height = repeated(place.height);
                placed.sampler.addressV = TextureAddressMode::Wrap;
            }
            const Point scale{place.width / placed.area.width, place.height / placed.area.height};
            placed.toTarget = placement(place.position(), {}, scale, 0).then(queue.toTarget());
            queue.add(placed, style);
        }
    }
    queue.commit();
}

}  // namespace weft
