#include <weft/frame.h>

#include "core/text.h"

namespace weft {

template struct detail::Box<std::vector<Effect>>;
template struct detail::Box<std::vector<Region>>;

std::vector<Sprite>& FrameDrawState::addSprites(DrawLayer layer) {
    if (!std::holds_alternative<std::monostate>(layer.content)) {
        detail::fail<std::invalid_argument>("addSprites was given a layer that has content already");
    }
    const std::shared_ptr<std::vector<Sprite>> sprites = lists.take<Sprite>();
    sprites->clear();
    layer.content = SpriteContent{Items<Sprite>{sprites}};
    layers.push_back(std::move(layer));
    return *sprites;
}

void FrameDrawState::clear() {
    layers.clear();
    postEffects.clear();
    regions.clear();
    blend = BlendMode::Normal;
    background = colors::black;
    lists.rewind();
}

}  // namespace weft
