#include "compose/layer_order.h"

#include <utility>

#include "core/text.h"

namespace weft::detail {
namespace {

void check(const DrawLayer& layer, const FrameDrawState& frame) {
    const auto refuse = [&](const auto&... cause) {
        fail<std::invalid_argument>(layerName(layer, frame), ": ", cause...);
    };
    if (!layer.key) refuse("it has no key");
    if (!(std::abs(layer.scroll.x) <= farthestCoordinate && std::abs(layer.scroll.y) <= farthestCoordinate)) {
        refuse("its scroll must be finite and within ", farthestCoordinate);
    }
    if (!std::isfinite(layer.alpha)) refuse("its alpha is not finite");
    if (!layer.transform.isFinite()) refuse("its transform is not finite");
    if (layer.size.empty() && layer.size != PixelSize{}) refuse("its size cannot be ", layer.size);
    if (layer.blend > BlendMode::HalfSubtract) refuse("unknown BlendMode ", static_cast<int>(layer.blend));
    if (layer.transformEdge > Edge::Stretch) refuse("unknown Edge ", static_cast<int>(layer.transformEdge));
}

/// A layer that was simply given `Camera::scroll` must move with those that the camera placed.
const CameraMark& cameraOf(const DrawLayer& layer, const FrameDrawState& frame) {
    if (layer.cameraMark.scale != 0 || layer.scroll == Point{}) return layer.cameraMark;
    const auto placed = std::ranges::find_if(frame.layers, [&](const DrawLayer& other) {
        return other.cameraMark.scale != 0 && other.scroll == layer.scroll;
    });
    return placed != frame.layers.end() ? placed->cameraMark : layer.cameraMark;
}

Point wholePixel(Point place) { return {std::floor(place.x + 0.5), std::floor(place.y + 0.5)}; }

/// Empty unless a snapped camera placed the layer.
std::span<const Sprite> snappedSprites(const DrawLayer& layer) {
    const auto* content = std::get_if<SpriteContent>(&layer.content);
    if (content == nullptr || layer.cameraMark.scale != snappedCameraScale) return {};
    return std::span<const Sprite>{content->sprites};
}

}  // namespace

void LayerOrder::snapFollowedSprites() {
    std::size_t most = 0;
    for (const LayerView& view : views_) most += snappedSprites(*view.layer).size();
    poses_.clear();
    // Views point into this list, so it must not move.
    if (most > poses_.capacity()) poses_.reserve(2 * most);
    for (LayerView& view : views_) {
        const std::span<const Sprite> sprites = snappedSprites(*view.layer);
        const Point target = view.layer->cameraMark.target, whole = wholePixel(target);
        if (whole == target || std::ranges::find(sprites, target, &Sprite::position) == sprites.end()) continue;
        for (const Sprite& sprite : sprites) {
            SpritePose& pose = poses_.emplace_back(SpritePose::of(sprite));
            if (pose.position == target) pose.position = whole;
        }
        view.poses = std::span{poses_}.last(sprites.size());
    }
}

std::span<LayerView> LayerOrder::arrange(const FrameDrawState& frame, LayerKeyCollisionPolicy policy, int scale) {
    views_.clear();
    const bool anyPlaced =
        std::ranges::any_of(frame.layers, [](const DrawLayer& layer) { return layer.cameraMark.scale != 0; });
    for (const DrawLayer& layer : frame.layers) {
        check(layer, frame);
        LayerView& view = views_.emplace_back(LayerView::of(layer));
        if (!anyPlaced || !layer.transform.isIdentity()) continue;
        const CameraMark& camera = cameraOf(layer, frame);
        view.followed = camera.scale == snappedCameraScale ? wholePixel(camera.target) : camera.target;
        if (camera.scale > 1 && scale % camera.scale != 0) view.scroll += camera.toAnyScale;
    }
    if (anyPlaced) snapFollowedSprites();
    const auto collide = [&](const LayerView& a, const LayerView& b, const char* shared) {
        if (policy != LayerKeyCollisionPolicy::Throw && warned_) return;
        const std::string message =
            text(layerName(*a.layer, frame), " and ", layerName(*b.layer, frame), " have the same ", shared,
                 "; give each its own. A second map in a frame needs its own MapDrawOptions::z, such as {.z = -10000}");
        if (policy == LayerKeyCollisionPolicy::Throw) throw std::invalid_argument{message};
        warned_ = true;
        warn(message);
    };

    // The layers' addresses are in the order given, which settles ties with no need for a stable sort's buffer.
    std::ranges::sort(views_, {}, [](const LayerView& view) { return std::pair{view.key, view.layer}; });
    for (std::size_t i = 1; i < views_.size(); ++i) {
        if (views_[i].layer->key != views_[i - 1].layer->key) continue;
        collide(views_[i - 1], views_[i], "key");
        views_[i].key = Key{views_[i - 1].key, -1};
    }
    std::ranges::sort(views_, {}, [](const LayerView& view) { return std::pair{view.layer->z, view.layer}; });
    for (std::size_t i = 1; i < views_.size(); ++i) {
        if (views_[i].layer->z == views_[i - 1].layer->z) collide(views_[i - 1], views_[i], "z");
    }
    return views_;
}

}  // namespace weft::detail
