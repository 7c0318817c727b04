#include "compose/frame_planner.h"

#include "core/text.h"

namespace weft {

void FramePlanner::plan(const FrameDrawState& frame, std::span<const LayerView> layers, const Stage& stage) {
    tiles_.nextFrame();
    sprites_.nextFrame();
    images_.nextFrame();
    passes_.clear(stage.target, premultiplied(frame.background));
    for (const LayerView& view : layers) {
        try {
            planContent(view, stage);
        } catch (const std::invalid_argument& error) {
            fail<std::invalid_argument>("layer ", view.layer - frame.layers.data(), " (z ", view.layer->z,
                                        "): ", error.what());
        }
    }
}

void FramePlanner::planContent(const LayerView& view, const Stage& stage) {
    const LayerContent& content = view.layer->content;
    if (const auto* tiles = std::get_if<TileContent>(&content)) tiles_.plan(*tiles, view, stage);
    if (const auto* sprites = std::get_if<SpriteContent>(&content)) sprites_.plan(*sprites, view, stage);
    if (const auto* image = std::get_if<ImageContent>(&content)) images_.plan(*image, view, stage);
    if (const auto* depth = std::get_if<DepthContent>(&content)) images_.plan(*depth, view, stage);
}

}  // namespace weft
