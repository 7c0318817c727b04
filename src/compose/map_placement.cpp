#include "compose/map_placement.h"

#include "core/text.h"
#include "seam/warp.h"

namespace weft::detail {
namespace {

constexpr std::int64_t longestMap = std::int64_t{1} << 29;

/// A small scroll that shows the same as `scroll` on a map of `length`.
int reduced(std::int64_t scroll, std::int64_t length, seam::TileWrap wrap) {
    constexpr std::int64_t wellOutside = std::int64_t{1} << 26;
    if (wrap != seam::TileWrap::Repeat) return static_cast<int>(std::clamp(scroll, -wellOutside, length + wellOutside));
    return static_cast<int>((scroll % length + length) % length);
}

/// The part of the target that a transformed map can reach, in whole blocks. A world has many small ones in a frame.
IntRect warpedClip(const seam::TileMap& map, const LayerView& view, const Stage& stage, const Rect& pixels) {
    const IntRect whole = IntRect::of(stage.size());
    const bool hasEdge = !map.warp->footprint.empty();
    const bool ends = map.wrapX == seam::TileWrap::Blank && map.wrapY == seam::TileWrap::Blank &&
                      map.rowScroll.empty() && map.columnScroll.empty();
    if (!view.transform.isAffine() || (hasEdge ? map.warp->stretch : !ends)) return whole;
    const Rect own = hasEdge ? Rect::of(map.warp->footprint) : pixels.moved(-view.scroll);
    // The spare pixels cover a back end's single precision.
    Rect seen =
        view.transform.then(Transform::scale(stage.scale)).bounds(own.grown(1), Rect::of(stage.size()).grown(1));
    if (seen.empty()) return {};
    seen = seen.grown(1);
    const auto down = [&](double v) { return static_cast<int>(std::floor(v / stage.block)) * stage.block; };
    return whole.intersected(
        IntRect::fromEdges(down(seen.x), down(seen.y), -down(-seen.right()), -down(-seen.bottom())));
}

}  // namespace

seam::TileWrap seamWrap(Wrap wrap) {
    switch (wrap) {
    case Wrap::Repeat: return seam::TileWrap::Repeat;
    case Wrap::Clamp: return seam::TileWrap::Clamp;
    case Wrap::Blank: return seam::TileWrap::Blank;
    }
    fail<std::invalid_argument>("unknown Wrap ", static_cast<int>(wrap));
}

bool placeMap(seam::TileMap& map, const LayerView& view, const Stage& stage) {
    const std::int64_t width = std::int64_t{map.size.width} * map.tileSize.width;
    const std::int64_t height = std::int64_t{map.size.height} * map.tileSize.height;
    if (std::max(width, height) * stage.scale > longestMap) {
        fail<std::invalid_argument>("a map of ", width, 'x', height, " pixels is past the limit of ",
                                    longestMap / stage.scale, " a side");
    }
    map.scale = stage.scale;
    map.tint = seamTint(view.tint, view.alpha);
    map.blend = view.blend;
    const DrawLayer& layer = *view.layer;
    if (view.transform.isIdentity()) {
        map.scroll = {reduced(snap(view.scroll.x, stage.scale), width * stage.scale, map.wrapX),
                      reduced(snap(view.scroll.y, stage.scale), height * stage.scale, map.wrapY)};
        map.clip = stage.clipFor(layer.size);
        return map.tint.a != 0;
    }

    const std::optional<Transform> toLayer = view.transform.then(Transform::scale(stage.scale)).inverse();
    if (!toLayer) return false;
    const Point whole{std::floor(view.scroll.x), std::floor(view.scroll.y)};
    map.scroll = {reduced(static_cast<std::int64_t>(whole.x), width, map.wrapX),
                  reduced(static_cast<std::int64_t>(whole.y), height, map.wrapY)};
    map.warp = {seam::projectionFrom(*toLayer, {}), Vec2{view.scroll - whole}, layer.size,
                layer.transformEdge == Edge::Stretch, stage.block};
    map.clip = warpedClip(map, view, stage, {0, 0, static_cast<double>(width), static_cast<double>(height)});
    return map.tint.a != 0 && !map.clip.empty();
}

}  // namespace weft::detail
