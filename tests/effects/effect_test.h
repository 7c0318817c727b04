#pragma once

#include "compose/scene_test.h"
#include "effect_model.h"

namespace weft::test {

using Kind = ScreenSpaceEffectKind;

inline constexpr std::array<Vec4, 3> tints{{{1, 0.5F, 0.25F, 1}, {0.5F, 0.5F, 0.5F, 0.5F}, {0.25F, 1, 1, 1}}};

/// The shaders of this folder, on one renderer.
struct TestStages {
    Renderer& renderer;

    ModelEffect lean(float by) const {
        const PostProcessStageId stage = renderer.registerPostProcessStage("shaders/lean.frag.hlsl");
        return {ScreenSpaceEffect{.kind = Kind::Custom, .customShader = stage, .paramTable = tints, .lean = by},
                TestShader::Lean,
                {by}};
    }

    ModelEffect lamp(Vec3 color) const {
        const PostProcessStageId stage = renderer.registerPostProcessStage("shaders/lamp.frag.hlsl");
        return {ScreenSpaceEffect{.kind = Kind::Custom, .customShader = stage, .lampColor = color}, TestShader::Lamp,
                color};
    }

    /// The stock form is the same shader without its `emission` body.
    ModelEffect aura(bool authored, float radius) const {
        ShaderVariants shader = *LiteralPath{"shaders/aura.frag.hlsl"}.shader;
        if (!authored) shader.emission = nullptr;
        return {{.kind = Kind::Custom,
                 .customShader = renderer.registerPostProcessStage(shader),
                 .radius = radius,
                 .threshold = 150},
                authored ? TestShader::AuthoredAura : TestShader::StockAura};
    }
};

/// A scene of test art, with holes, over a dark background.
class EffectTest : public SceneTest {
protected:
    static constexpr Rgba8 background = rgb(0x102030);
    static constexpr PixelSize viewport{64, 48};

    AtlasId upload(const Image& art) { return renderer.uploadAtlas(art.view()).atlasId; }

    static Image premultipliedArt(PixelSize size) {
        Image art = testArt(size);
        premultiply(art);
        return art;
    }

    static DrawLayer spriteLayer(std::vector<Sprite> sprites, int z = 1) {
        return {.key = {"sprites", z}, .z = z, .content = SpriteContent{std::move(sprites)}};
    }

    FrameDrawState scene() const {
        return {.layers = {{.key = "scenery", .content = ImageContent{.atlas = scenery}}}, .background = background};
    }

    AtlasId scenery = upload(testArt(viewport));
    TestStages stages{renderer};
};

}  // namespace weft::test
