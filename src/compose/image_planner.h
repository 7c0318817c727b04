#pragma once

#include "compose/keyed_memory.h"
#include "compose/layer_view.h"
#include "device/owned_target.h"
#include "device/pass_list.h"

namespace weft {

class ImagePlanner {
public:
    explicit ImagePlanner(PassList& passes) : passes_{passes} {}

    void nextFrame() { uploads_.nextFrame(); }
    void plan(const ImageContent& content, const LayerView& view, const Stage& stage);

private:
    /// A game's own pixels, on the device.
    struct Upload {
        explicit Upload(DeviceCore& core) : texture{core} {}
        OwnedTarget texture;
        std::optional<std::uint64_t> gameVersion;
        /// The texture's version after the upload. It moves on if the texture is resized or lost.
        std::uint64_t textureVersion = 0;
    };

    seam::Patch patchOf(const ImageContent& content, Key key);
    seam::TextureId upload(const ImageContent& content, Key key);

    PassList& passes_;
    KeyedMemory<Upload> uploads_;
};

}  // namespace weft
