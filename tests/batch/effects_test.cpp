// Shaders over a batch's sprites, and the ASCII effect over a depth scene.
#include <weft/ascii.h>
#include <weft/depth.h>
#include <weft/renderer.h>

#include "batch/suite.h"
#include "support/heap.h"
#include "support/recording_backend.h"

namespace weft::shaders {
extern const ShaderVariants slideAndSwap;
}

namespace weft::test {
namespace {

using Kind = ScreenSpaceEffectKind;

/// What the test's shader makes of `art`, sliding it by a quarter of its width.
Image slidAndSwapped(ImageView art) {
    return painted(art.size(), [&](int x, int y) {
        const Rgba8 from = x + art.width / 4 < art.width ? art.at(x + art.width / 4, y) : colors::transparent;
        return Rgba8{from.b, from.g, from.r, from.a};
    });
}

class BatchShaders : public BatchTest {
protected:
    BatchOptions shaded(BatchOptions options = {}) {
        Effect& effect = options.effects.emplace_back(Effect{.kind = Kind::Custom, .customShader = stage});
        effect.arguments.set("slide", 0.25F);
        return options;
    }

    PostProcessStageId stage = device.registerPostProcessStage(shaders::slideAndSwap);
    Image art = noise({12, 9}, 9);
    Texture2D texture{device, art};
};
WEFT_ON_EACH_BACKEND(BatchShaders);

TEST_P(BatchShaders, AShaderSeesOnlyTheSourceRectangleAndItsResultIsPlacedAsArtIs) {
    const IntRect source{2, 1, 8, 6};
    const Texture2D byHand{device, slidAndSwapped(art.view().cropped(source))};
    for (SpriteOptions sprite :
         {SpriteOptions{.position = {3, 2}},
          {.position = {9, 2}, .tint = {200, 100, 50, 200}, .scale = {2, 2}, .flip = SpriteEffects::FlipBoth},
          {.position = {16, 12}, .rotation = 0.7F, .origin = {4, 3}, .scale = {2.5, 2}}}) {
        const Image expected = render({}, byHand, sprite);
        sprite.source = source;
        EXPECT_TRUE(samePicture(render(shaded(), texture, sprite), expected, blends(1)));
    }
}

TEST_P(BatchShaders, TheArtIsWrappedAndPremultipliedFirst) {
    const Image wrapped = painted({20, 14}, [&](int x, int y) { return art.at((x + 9) % 12, (y + 7) % 9); });
    EXPECT_TRUE(
        samePicture(render(shaded({.sampler = SamplerState::PointWrap}), texture, {.source = IntRect{-3, -2, 20, 14}}),
                    pasted(Image{canvas}, slidAndSwapped(wrapped), {})));
    const Texture2D straightArt{device, Image{{4, 4}, Rgba8{255, 100, 0, 102}}};
    EXPECT_TRUE(samePicture(render(shaded({.blend = BlendState::NonPremultiplied}), straightArt),
                            pasted(Image{canvas}, Image{{3, 4}, Rgba8{0, 40, 102, 102}}, {}),
                            blends(countInside(canvas, {0, 0, 3, 4}, 1))));
}

TEST_P(BatchShaders, SortingHoldsAndShapesAndLaterBatchesAreLeftAlone) {
    const Texture2D reds{device, Image{{4, 4}, red}};
    const Texture2D greens{device, Image{{8, 4}, green}};
    for (const SpriteSortMode sort : {SpriteSortMode::BackToFront, SpriteSortMode::Immediate}) {
        const Image drawn = render(shaded({.sort = sort}), [&] {
            batch.draw(reds, {.depth = 1});
            batch.draw(texture, {.position = {-99, 0}});
            batch.draw(greens, {.depth = 2});
            batch.drawRectangle({5, 0, 1, 1}, {red});
        });
        EXPECT_EQ(drawn.at(0, 0), sort == SpriteSortMode::Immediate ? green : blue);
        EXPECT_EQ(drawn.at(4, 0), green);
        EXPECT_EQ(drawn.at(5, 0), red);
        device.simulateDeviceLoss();
    }
    EXPECT_EQ(render({}, reds).at(3, 0), red);
}

TEST_P(BatchShaders, ABuiltInEffectSpillsPastTheSpriteAndAnIdleOneChangesNothing) {
    const Texture2D square{device, Image{{4, 4}, red}};
    const Image outlined =
        render({.effects = {{.kind = Kind::Outline, .fill = green, .radius = 1}}}, square, {.position = {5, 5}});
    EXPECT_EQ(inkBounds(outlined), (IntRect{4, 4, 6, 6}));
    EXPECT_EQ(outlined.at(4, 6), green);
    EXPECT_EQ(outlined.at(5, 6), red);
    EXPECT_TRUE(samePicture(render({.effects = {{.kind = Kind::Ripple}}}, texture), pasted(Image{canvas}, art, {})));
}

TEST_P(BatchShaders, WrongEffectsAreRefusedAtBeginAndABatchMayOutliveItsDevice) {
    for (const Effect& wrong :
         {Effect{.kind = Kind::Custom}, {.amplitude = std::nanf("")}, {.scope = EffectScope::Below}}) {
        EXPECT_THROW(batch.begin({.effects = {wrong}}), std::invalid_argument);
    }
    std::optional<GraphicsDevice> brief{std::in_place, BackendKind::Cpu};
    SpriteBatch orphan{*brief};
    orphan.begin({.effects = {{.kind = Kind::ColorFill}}});
    orphan.draw(Texture2D{*brief, art});
    orphan.end();
    brief.reset();
    EXPECT_THROW(orphan.begin(), std::invalid_argument);
}

TEST_P(BatchShaders, AKeptResultFollowsItsArtAndItsParametersAndSurvivesLoss) {
    BatchOptions options = shaded({.sort = SpriteSortMode::Immediate});
    const Image other = noise({12, 9}, 4);
    for (int again = 0; again < 2; ++again) {
        const Image drawn = render(options, [&] {
            texture.setData(art);
            batch.draw(texture);
            texture.setData(other);
            batch.draw(texture, {.position = {12, 0}});
        });
        EXPECT_TRUE(
            samePicture(drawn, pasted(pasted(Image{canvas}, slidAndSwapped(art), {}), slidAndSwapped(other), {12, 0})));
    }
    const Image afterLoss = render(options, [&] {
        batch.draw(texture, {.position = {12, 0}});
        device.simulateDeviceLoss();
        batch.draw(texture);
    });
    EXPECT_TRUE(samePicture(afterLoss, pasted(Image{canvas}, slidAndSwapped(other), {})));
    options.effects[0].arguments.set("slide", 1.0F);
    EXPECT_TRUE(samePicture(render(options, texture), Image{canvas}));
}

TEST(BatchEffectBounds, EachLookIsShadedOnceAndThenAFlushIsOnePass) {
    for (const BlendState& blend : {BlendState::AlphaBlend, BlendState::NonPremultiplied}) {
        for (const SpriteSortMode sort : {SpriteSortMode::Deferred, SpriteSortMode::Immediate}) {
            Recording recording;
            GraphicsDevice device = recordingDevice(recording);
            const Texture2D texture{device, noise({32, 8}, 1)};
            SpriteBatch batch{device};
            const auto cellsShaded = [&](float amplitude) {
                recording.forget();
                batch.begin(
                    {.sort = sort, .blend = blend, .effects = {{.kind = Kind::Ripple, .amplitude = amplitude}}});
                for (int i = 0; i < 100; ++i)
                    batch.draw(texture, {.position = {i, i}, .source = IntRect{i % 4 * 8, 0, 8, 8}});
                batch.end();
                std::size_t cells = 0;
                for (const seam::Pass& pass : recording.passes) {
                    if (const auto* shader = std::get_if<seam::ShaderPass>(&pass)) cells += shader->rects.size();
                }
                return cells;
            };
            EXPECT_EQ(cellsShaded(1), 4U);
            EXPECT_EQ(cellsShaded(1), 0U);
            EXPECT_EQ(std::ssize(recording.passes), recording.executes);
            EXPECT_EQ(cellsShaded(1.5F), 4U);
        }
    }
}

TEST(BatchEffectBounds, ALongImmediateBatchWhoseEffectChangesAllocatesNothingOnceWarm) {
    GraphicsDevice device{BackendKind::Cpu, {.presentation = {.size = {32, 24}}}};
    const Texture2D texture{device, noise({8, 8}, 1)};
    SpriteBatch batch{device};
    BatchOptions options{.sort = SpriteSortMode::Immediate, .effects = {{.kind = Kind::ColorFill}}};
    const auto play = [&] {
        for (int frame = 0; frame < 3; ++frame) {
            ++options.effects[0].fill.r;
            batch.begin(options);
            for (int i = 0; i < 300; ++i) batch.draw(texture);
            batch.end();
        }
    };
    play();
    EXPECT_EQ(allocationsIn(play), 0);
}

using AsciiOverDepth = BatchTest;
WEFT_ON_EACH_BACKEND(AsciiOverDepth);

TEST_P(AsciiOverDepth, NearThingsStayInFrontWhateverTheOrder) {
    // Two cards that overlap on the glyph in column 1 of row 1.
    const DepthArt farCard = DepthArt::upright(Image{{16, 16}, green});
    const DepthArt nearCard = DepthArt::upright(Image{{16, 16}, red});
    DepthScene scene{.sprites = {{.art = &nearCard, .position = {16, 48}}, {.art = &farCard, .position = {8, 32}}}};
    const Image flat =
        pasted(pasted(Image{canvas, colors::black}, Image{{16, 16}, green}, {}), Image{{16, 16}, red}, {8, 8});
    AsciiPostProcessEffect ascii{device};
    ascii.setQuantizeMode(AsciiQuantizeMode::Color);
    ascii.draw(Texture2D{device, flat});
    const Image expected = device.getBackBufferData();
    ASSERT_EQ(expected.at(8, 8), (Rgba8{63, 0, 0}));

    Renderer renderer{device, {canvas.width, canvas.height}};
    RenderTarget2D target{device, canvas};
    for (int order = 0; order < 2; ++order, std::ranges::reverse(scene.sprites)) {
        FrameDrawState frame{.layers = {{.key = "scene", .content = DepthContent{&scene}}}};
        renderer.renderInto(frame, target);
        device.clear();
        ascii.draw(target);
        EXPECT_TRUE(samePicture(device.getBackBufferData(), expected));

        frame.postEffects.push_back({.kind = Kind::Ascii});
        EXPECT_TRUE(samePicture(Image{canvas, renderer.captureViewport(frame)}, expected));
    }
}

}  // namespace
}  // namespace weft::test
