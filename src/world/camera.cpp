#include <weft/camera.h>

#include <stdexcept>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

void requireFinite(Point p, std::string_view what) {
    if (!std::isfinite(p.x) || !std::isfinite(p.y)) fail<std::invalid_argument>("Camera: ", what, " is not finite");
}

void validate(const CameraOptions& options) {
    if (options.viewport.size().empty()) {
        fail<std::invalid_argument>("Camera: the viewport is ", options.viewport.size());
    }
    if (options.deadZone.width < 0 || options.deadZone.height < 0) {
        fail<std::invalid_argument>("Camera: the dead zone is ", options.deadZone);
    }
    if (!(options.followRate > 0 && options.followRate <= 1)) {
        fail<std::invalid_argument>("Camera: followRate is ", options.followRate, "; it must be above 0 and at most 1");
    }
    if (!options.bounds) return;
    requireFinite({options.bounds->right(), options.bounds->bottom()}, "the bounds' far corner");
    if (options.bounds->width < 0 || options.bounds->height < 0) {
        fail<std::invalid_argument>("Camera: the bounds have a negative size");
    }
}

/// A centre along one axis, moved so that the view, which reaches `before` it and is `length` long, is in bounds.
double confined(double center, double before, double length, double start, double extent) {
    if (extent <= length) return start + (extent - length) / 2 + before;
    return std::clamp(center, start + before, start + before + (extent - length));
}

/// The centre nearest to `center` that has `target` within `slack` of it.
double chased(double center, double target, double slack, double rate) {
    const double goal = std::clamp(center, target - slack, target + slack);
    // An eased camera would creep for ever, and a still scene would never be skipped.
    constexpr double closeEnough = 1.0 / 256;
    return std::abs(goal - center) < closeEnough ? goal : std::lerp(center, goal, rate);
}

/// From -1 to 1.
double noise(Key axis, std::uint32_t tick) { return static_cast<double>(Key{axis, tick}.value() >> 32) / 0x1p31 - 1; }

}  // namespace

Camera::Camera(const CameraOptions& options) : options_{options} {
    validate(options);
    moveTo({});
}

void Camera::options(const CameraOptions& options) {
    validate(options);
    options_ = options;
    centerOn(center_);
}

void Camera::bounds(const std::optional<Rect>& bounds) {
    CameraOptions changed = options_;
    changed.bounds = bounds;
    options(changed);
}

void Camera::move(Point by) { centerOn(center_ + by); }

void Camera::moveTo(Point topLeft) { centerOn(topLeft + reach()); }

void Camera::centerOn(Point target) {
    requireFinite(target, "the position");
    if (const auto& limit = options_.bounds) {
        target = {confined(target.x, reach().x, options_.viewport.width / zoom_, limit->x, limit->width),
                  confined(target.y, reach().y, options_.viewport.height / zoom_, limit->y, limit->height)};
    }
    // Subtracting the half viewport must be exact, or a target just under a half pixel rounds one way and the scroll
    // the other. Flooring to a fine grid makes it so and leaves the target on its side of the half.
    constexpr double grid = 0x1p-20;
    const auto floored = [](double v) { return std::abs(v) < 0x1p32 ? std::floor(v / grid) * grid : v; };
    center_ = {floored(target.x), floored(target.y)};
}

void Camera::cutTo(Point target) {
    centerOn(target);
    // Two, so that the cut is still marked when `update` comes later in the same tick.
    cutTicks_ = 2;
}

void Camera::follow(Point target) {
    requireFinite(target, "the target");
    centerOn({chased(center_.x, target.x, options_.deadZone.width / 2.0, options_.followRate),
              chased(center_.y, target.y, options_.deadZone.height / 2.0, options_.followRate)});
}

void Camera::zoom(double factor) { zoomAt(factor, halfViewport()); }

void Camera::zoomAt(double factor, Point anchor) {
    requireFinite(anchor, "the anchor");
    if (!(factor >= minZoom && factor <= maxZoom)) {
        fail<std::invalid_argument>("Camera: the zoom is ", factor, "; it must be from 1/", 1 / minZoom, " to ",
                                    maxZoom);
    }
    const Point target = center_ + (anchor - halfViewport()) * (1 / zoom_ - 1 / factor);
    requireFinite(target, "the position");
    zoom_ = factor;
    centerOn(target);
}

void Camera::shake(double strength, int ticks) {
    if (!std::isfinite(strength) || strength < 0 || ticks < 0) {
        fail<std::invalid_argument>("Camera: cannot shake by ", strength, " for ", ticks, " ticks");
    }
    if (ticks == 0 || strength < shakeNow()) return;
    shakeStrength_ = strength;
    shakeTicks_ = shakeTicksLeft_ = ticks;
}

void Camera::update() noexcept {
    ++ticks_;
    shakeTicksLeft_ = std::max(shakeTicksLeft_ - 1, 0);
    cutTicks_ = std::max(cutTicks_ - 1, 0);
}

Point Camera::scroll(Vec2 parallax, std::optional<Point> origin) const {
    const Point travel = center_ - origin.value_or(halfViewport());
    const Point lag{travel.x * (1.0 - parallax.x), travel.y * (1.0 - parallax.y)};
    const Point jolt{noise("x", ticks_) * parallax.x, noise("y", ticks_) * parallax.y};
    const Point exact = position() - lag + jolt * shakeNow();
    requireFinite(exact, "the parallax");
    return options_.snapped ? Point{std::floor(exact.x + 0.5), std::floor(exact.y + 0.5)} : exact;
}

DrawLayer Camera::place(DrawLayer layer, Vec2 parallax) const {
    if (layer.transform.isIdentity()) {
        layer.scroll += scroll(parallax);
    } else {
        layer.transform = layer.transform.then(Transform::translation(-scroll(parallax)));
    }
    layer.transform = layer.transform.then(Transform::scale(zoom_));
    layer.teleported = layer.teleported || teleported();
    return layer;
}

Transform Camera::transform(Vec2 parallax) const {
    return Transform::translation(-scroll(parallax)).then(Transform::scale(zoom_));
}

Rect Camera::view() const {
    const Point corner = scroll();
    return {corner.x, corner.y, options_.viewport.width / zoom_, options_.viewport.height / zoom_};
}

Point Camera::toWorld(Point viewportPixel) const { return scroll() + viewportPixel / zoom_; }

Point Camera::toViewport(Point world) const { return (world - scroll()) * zoom_; }

Point Camera::halfViewport() const noexcept { return IntPoint{options_.viewport.width, options_.viewport.height} / 2; }

double Camera::shakeNow() const noexcept {
    return shakeTicksLeft_ == 0 ? 0 : shakeStrength_ * shakeTicksLeft_ / shakeTicks_;
}

}  // namespace weft
