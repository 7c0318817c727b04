#include <weft/map_collider.h>

#include "core/text.h"
#include "world/collision/mover.h"

namespace weft {

using namespace detail;

namespace {

/// So large a number is as good as infinite, and sums of it would be.
bool isUsable(double number) { return std::abs(number) < 1e300; }

void requireUsable(Point p, std::string_view what) {
    if (!isUsable(p.x) || !isUsable(p.y)) fail<std::invalid_argument>(what, " (", p.x, ", ", p.y, ") is not finite");
}

void requireUsable(const Rect& box, Point step = {}) {
    requireUsable(box.position(), "the box's position");
    requireUsable({box.width, box.height}, "the box's size");
    requireUsable(step, "the step");
    if (std::min(box.width, box.height) < 1.0 / 64) {
        fail<std::invalid_argument>("a box of ", box.width, " by ", box.height,
                                    " has a side under 1/64 of a pixel; castRay moves a point");
    }
}

void requireLength(double length, std::string_view name) {
    if (!(length >= 0 && isUsable(length))) fail<std::invalid_argument>(name, " cannot be ", length);
}

}  // namespace

MapColliderOptions MapCollider::checked(MapColliderOptions options) {
    if (options.layers.empty() && !options.walledIn) fail<std::invalid_argument>("a MapCollider needs a layer");
    requireLength(options.pushOut, "pushOut");
    return options;
}

MapCollider::MapCollider(const Map& map, MapColliderOptions options)
    : map_{&map}, options_{checked(std::move(options))} {
    for (const std::string& name : options_.layers) {
        if (map.layer(name).kind != MapLayerKind::Image) continue;
        fail<std::invalid_argument>('"', printable(name), "\" is an image layer, which has nothing solid");
    }
}

MapMove MapCollider::slide(const Rect& box, Point step) const {
    requireUsable(box, step);
    return slideBox(Solids{*this}, box, step, options_.pushOut);
}

MapMove MapCollider::walk(const Rect& box, Point step, const MapWalkOptions& options) const {
    requireUsable(box, step);
    requireLength(options.stepHeight, "stepHeight");
    if (!(options.maxSlope >= 0 && options.maxSlope < 90)) {
        fail<std::invalid_argument>("maxSlope must be from 0 to under 90 degrees, not ", options.maxSlope);
    }
    return walkBox(Solids{*this}, box, step, options_.pushOut, options);
}

std::optional<MapHit> MapCollider::sweep(const Rect& box, Point step) const {
    requireUsable(box, step);
    const Solids solids{*this};
    if (const std::optional<MapHit> inside = anyOverlap(solids, box)) return inside;
    const std::optional<Contact> contact = firstContact(solids, box, step);
    return contact ? std::optional{contact->hit} : std::nullopt;
}

std::optional<MapHit> MapCollider::castRay(Point from, Point to) const {
    requireUsable(from, "the ray's start");
    requireUsable(to, "the ray's end");
    return firstOnRay(Solids{*this}, from, to);
}

std::optional<MapHit> MapCollider::overlap(const Rect& box) const {
    requireUsable(box);
    return anyOverlap(Solids{*this}, box);
}

}  // namespace weft
