#pragma once

#include <weft/graphics_device.h>
#include <weft/renderer.h>
#include <weft/sprite_sheet.h>

#include "support/aseprite_builder.h"
#include "support/backends.h"

namespace weft::test {

/// A renderer two pixels wide and one high, for tests that name every pixel.
struct SpriteStage {
    using Row = std::vector<Rgba8>;
    static constexpr Rgba8 red = rgb(0xFF0000), green = rgb(0x00FF00), blue = rgb(0x0000FF), black = colors::black;

    explicit SpriteStage(BackendKind kind = builtBackends().front()) : device{kind, {.backend = backendOptions()}} {}

    SpriteSheet load(const AsepriteBuilder& file, const SpriteSheetOptions& options = {}) {
        return loadSpriteSheetFromMemory(renderer, file.bytes(), "a.ase", options);
    }

    Row shown(const Sprite& sprite) {
        return renderer.captureViewport({.layers = {{.key = "sprites", .content = SpriteContent{{sprite}}}}});
    }

    Row shown(const SpriteSheet& sheet, int frame = 0) {
        Sprite sprite;
        sheet.apply(sprite, frame);
        return shown(sprite);
    }

    GraphicsDevice device;
    Renderer renderer{device, {2, 1}};
};

}  // namespace weft::test
