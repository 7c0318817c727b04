#include "effects/mask.h"

#include "effects/edges.h"

namespace weft::detail {
namespace {

bool onlyMoves(const Transform& transform) {
    return transform == Transform::translation(transform.m[2], transform.m[5]);
}

Rect rectOf(IntRect area) { return {1.0 * area.x, 1.0 * area.y, 1.0 * area.width, 1.0 * area.height}; }

/// The pixels that `area` touches.
IntRect pixelsOf(const Rect& area) {
    const auto down = [](double v) { return static_cast<int>(std::floor(v)); };
    return IntRect::fromEdges(down(area.x), down(area.y), -down(-area.right()), -down(-area.bottom()));
}

/// Panels and meters are plain rectangles, which need no mask: the pixels of one, if `shape` is one.
std::optional<IntRect> plainRectangle(const ShapePoints& shape, const Transform& toSite, const MaskRequest& request) {
    const std::vector<Point>& p = shape.points;
    if (p.size() != 4 || !shape.curve.points.empty() || shape.radius != 0 || shape.strokeWidth != 0 ||
        request.feather != 0 || !onlyMoves(toSite) || p[1] != Point{p[2].x, p[0].y} || p[3] != Point{p[0].x, p[2].y}) {
        return std::nullopt;
    }
    Extremes extremes;
    extremes.add(toSite.apply(p[0]));
    extremes.add(toSite.apply(p[2]));
    const Rect seen = extremes.rect().grown(outlineSlack).intersected(rectOf(request.within));
    const auto nearest = [](double v) { return static_cast<int>(std::lround(v)); };
    const IntRect centres =
        IntRect::fromEdges(nearest(seen.x), nearest(seen.y), nearest(seen.right()), nearest(seen.bottom()));
    if (!request.wholePixels && !rectOf(centres).grown(2 * outlineSlack).contains(seen)) return std::nullopt;
    if (!request.wholePixels && !seen.contains(rectOf(centres))) return std::nullopt;
    return centres.intersected(request.within);
}

}  // namespace

Mask MaskMaker::make(const ShapePoints& shape, const MaskRequest& request) {
    const CurveMask* baked = shape.curveMask && baked_ != nullptr ? &baked_->at(shape.curveMask) : nullptr;
    const bool inverted = shape.invert != request.outside;
    const auto uniform = [&](bool covered) { return Mask{covered != inverted ? request.within : IntRect{}}; };
    if (baked == nullptr && isEverywhere(shape)) return uniform(shape.strokeWidth == 0);

    const Transform toSite = shape.transform.then(request.toSite);
    if (baked == nullptr && !inverted) {
        if (const std::optional<IntRect> area = plainRectangle(shape, toSite, request)) return {*area};
    }
    const std::optional<Transform> inverse = toSite.inverse();
    if (!inverse) return uniform(false);

    // Measuring from a point of the shape keeps the shader's floats small, wherever in a world the shape is.
    const Point anchor =
        baked != nullptr ? baked->corner : (shape.curve.points.empty() ? shape.points : shape.curve.points)[0];
    body_.clear();
    const Rect outline = baked != nullptr ? writeBaked(*baked) : writeEdges(shape, anchor);
    const double margin = std::max(shape.radius, 0.0F) + (shape.strokeWidth + request.feather) / 2 + 2 * outlineSlack;
    const IntRect touched = pixelsOf(toSite.bounds(outline.grown(margin), rectOf(request.within)));
    if (touched.empty()) return uniform(false);

    const Transform toShape = inverse->then(Transform::translation(-anchor));
    const auto row = [&](int first) {
        const auto at = [&](int i) { return static_cast<float>(toShape.m[first + i]); };
        return Vec3{at(0), at(1), at(2)};
    };
    const MaskHeader header{
        .flags = (inverted ? MaskHeader::inverted : 0U) | (hasInside(shape) ? MaskHeader::filled : 0U) |
                 (baked != nullptr ? MaskHeader::baked : 0U) | (onlyMoves(toShape) ? 0U : MaskHeader::transformed),
        .bodyWords = body_.size(),
        .radius = shape.radius,
        .halfStroke = shape.strokeWidth / 2,
        .perFeather = request.feather > outlineSlack ? 1 / request.feather : 0,
        .toX = row(0),
        .toY = row(3),
        .toW = row(6)};
    constexpr std::size_t headerWords = sizeof header / 4;
    const auto words = arena_.allocate<std::uint32_t>(headerWords + body_.size());
    std::memcpy(words.data(), &header, sizeof header);
    std::ranges::copy(body_.words(), words.begin() + headerWords);
    return {inverted ? request.within : touched, words, baked != nullptr ? baked->texture : seam::TextureId::None};
}

Rect MaskMaker::writeEdges(const ShapePoints& shape, Point anchor) {
    Extremes extremes;
    forEachEdge(shape, [&](Point from, Point to) {
        extremes.add(from);
        extremes.add(to);
        const Point along = to - from;
        const double squared = along.x * along.x + along.y * along.y;
        body_.append(MaskEdge{Vec2{from - anchor}, Vec2{to - anchor}, squared > 1e-20 ? float(1 / squared) : 0});
    });
    return extremes.rect();
}

Rect MaskMaker::writeBaked(const CurveMask& mask) {
    body_.append(BakedMask{.spacing = static_cast<float>(mask.spacing),
                           .lastSample = {mask.samples.width - 1, mask.samples.height - 1},
                           .range = static_cast<float>(mask.range)});
    return mask.bounds.grown(mask.spacing);
}

}  // namespace weft::detail
