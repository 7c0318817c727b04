// Eases layers and sprites from where they stood on the last tick to where they stand on this one. It needs no device
// and no clock.
#pragma once

#include "compose/keyed_memory.h"
#include "compose/layer_view.h"

namespace weft::detail {

class Interpolator {
public:
    /// Records `views` as the state of `tick`, and moves them back to `alpha` of the way there from the tick before.
    /// Their poses last until the next call.
    void ease(std::span<LayerView> views, std::uint64_t tick, double alpha);

private:
    struct SpriteState {
        Key key{};
        Point position{};
        float alpha = 1;
        /// 0, or one more than an index into `LayerState::transforms`.
        std::uint32_t transform = 0;
    };
    struct LayerState {
        std::optional<std::uint64_t> tick{};
        Point scroll{};
        float alpha = 1;
        Transform transform{};
        std::vector<SpriteState> sprites{};
        std::vector<Transform> transforms{};
    };
    struct History {
        LayerState before{}, now{};
        /// Finds `before.sprites` by key: one more than an index, by open addressing. Empty until it is needed.
        std::vector<std::uint32_t> index{};
        std::vector<SpritePose> poses{};
        std::vector<Transform> transforms{};

        const SpriteState* earlier(Key key, std::size_t likelyIndex);
    };

    static void easeSprites(History& history, LayerView& view, std::span<const Sprite> sprites, double back);

    KeyedMemory<History> layers_;
};

}  // namespace weft::detail
