// What the GPU is asked to do for sprites that are retained, that are still, or that are drawn one at a time.
#include <weft/retained_sprites.h>
#include <weft/sprite_batch.h>

#include "backends/gpu/gpu_backend.h"
#include "compose/scene_test.h"
#include "device/device_core.h"
#include "support/random_scene.h"

namespace weft::test {
namespace {

class GpuCost : public testing::Test {
protected:
    static constexpr PixelSize size{64, 48};

    gpu::Work workOf(const auto& draw) {
        const gpu::Work before = gpu::workDone(*backend_);
        draw();
        const gpu::Work after = gpu::workDone(*backend_);
        return {after.drawCalls - before.drawCalls, after.bytesUploaded - before.bytesUploaded,
                after.commandBuffers - before.commandBuffers};
    }
    gpu::Work show(const FrameDrawState& frame) {
        return workOf([&] { renderer.renderInto(frame, target); });
    }

    /// Dots in rows of 200, two pixels apart, each with one colour of `dots`.
    std::vector<Sprite> field(int count) const {
        std::vector<Sprite> sprites;
        sprites.reserve(count);
        for (int i = 0; i < count; ++i) {
            sprites.push_back(
                {.key = i, .position = {i % 200 * 2, i / 200 * 2}, .atlas = atlas, .source = {i % 61, 0, 1, 1}});
        }
        return sprites;
    }
    Image pictureOf(std::span<const Sprite> sprites, IntPoint scroll) const {
        Image picture{size, colors::black};
        for (const Sprite& sprite : sprites) {
            const IntPoint at = IntPoint{sprite.position} - scroll;
            if (IntRect::of(size).contains(at)) picture.at(at.x, at.y) = dots.at(sprite.source.x, 0);
        }
        return picture;
    }

    seam::Backend* backend_ = nullptr;
    GraphicsDevice device{std::make_shared<DeviceCore>([this] {
                              auto made = gpu::makeBackend(backendOptions(), false);
                              backend_ = made.get();
                              return made;
                          }),
                          {.size = size}};
    Renderer renderer{device, {size.width, size.height}};
    RenderTarget2D target{device, size};
    const Image dots = noisePicture({61, 1}, 1);
    const AtlasId atlas = renderer.uploadAtlas(dots).atlasId;
};

TEST_F(GpuCost, RetainedSpritesAreOneDrawAndOnlyWhatIsRewrittenIsSent) {
    std::vector<Sprite> list = field(10'000);
    RetainedSprites sprites{renderer, list};
    FrameDrawState frame;
    sprites.addLayer(frame, {.key = "field"});
    EXPECT_GE(show(frame).bytesUploaded, 56 * list.size());

    frame.layers[0].scroll = {301, 40};
    const gpu::Work pan = show(frame);
    EXPECT_EQ(pan.drawCalls, 1U);
    EXPECT_EQ(pan.bytesUploaded, 0U);
    EXPECT_TRUE(samePicture(target.getData(), pictureOf(list, {301, 40})));

    // Two pages of 64, far apart. Then a page's looks, though it is given its positions too.
    for (const std::size_t number : {5, 9000}) {
        list[number].position = {302, 41 + number % 3};
        sprites.move(number, {&list[number].position, 1});
    }
    EXPECT_EQ(show(frame).bytesUploaded, 2U * 64 * 8);
    list[9000].position += Point{1.25, 0};
    sprites.move(9000, {&list[9000].position, 1});
    EXPECT_EQ(show(frame).bytesUploaded, 64U * 24);
    list[5].source.x = 60;
    sprites.set(0, list);
    EXPECT_EQ(show(frame).bytesUploaded, 64U * 32);
    sprites.set(list.size(), list[9000]);
    EXPECT_LE(show(frame).bytesUploaded, 64U * 56);
    EXPECT_TRUE(samePicture(target.getData(), pictureOf(list, {301, 40})));

    frame.layers[0].alpha = 0.5F;
    frame.layers[0].tint = red;
    frame.layers[0].blend = BlendMode::Multiply;
    EXPECT_EQ(show(frame).bytesUploaded, 0U);
}

TEST_F(GpuCost, AFrameBetweenTwoTicksSendsNothing) {
    std::vector<Sprite> list = field(3000);
    for (Sprite& sprite : list) sprite.z = static_cast<float>(sprite.source.x);
    RetainedSprites sprites{renderer, list};
    FrameDrawState frame;
    sprites.addLayer(frame, {.key = "field"});
    renderer.setTick(1, 1);
    show(frame);

    std::vector<Point> places;
    places.reserve(list.size());
    for (const Sprite& sprite : list) places.push_back(sprite.position + Point{8, 0});
    sprites.move(0, places);
    frame.layers[0].scroll = {0, 4};
    for (int quarter = 0; quarter <= 4; ++quarter) {
        renderer.setTick(2, quarter / 4.0);
        const gpu::Work work = show(frame);
        EXPECT_EQ(work.drawCalls, 1U);
        EXPECT_EQ(work.bytesUploaded, quarter == 0 ? 24 * list.size() : 0);
        EXPECT_TRUE(samePicture(target.getData(), pictureOf(list, {-2 * quarter, quarter})));
    }

    // At the same speed, only the whole pixels change.
    for (Point& place : places) place.x += 8;
    sprites.move(0, places);
    renderer.setTick(3, 0.5);
    EXPECT_EQ(show(frame).bytesUploaded, 8 * list.size());
    EXPECT_TRUE(samePicture(target.getData(), pictureOf(list, {-12, 4})));
}

// The CPU back end is held to the scalar reference elsewhere. A crowd is blended with its rounding, so they are equal.
TEST_F(GpuCost, ADenseCrowdIsBlendedInTwoDispatchesAsTheCpuBlendsIt) {
    if (builtBackends().front() != BackendKind::Cpu) GTEST_SKIP() << "the CPU back end was not built";
    GraphicsDevice cpu{BackendKind::Cpu};
    constexpr PixelSize large{340, 250};
    Image soft = noisePicture({16, 8}, 5);
    for (Rgba8& pixel : soft.pixels()) pixel.a = pixel.g / 2;
    std::array<std::uint8_t, 128> indices{};
    for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = static_cast<std::uint8_t>(i * 7 % 19);

    const auto picturesOn = [&](GraphicsDevice& on, int scale) {
        Renderer drawer{on, {large.width / scale, large.height / scale}};
        const std::array atlases{drawer.uploadAtlas(soft).atlasId,
                                 drawer.uploadAtlas(indices.data(), 16, 8, TransparentIndices::Zero).atlasId};
        const PaletteId palette = drawer.uploadPalette(soft.pixels().first(16));
        std::mt19937 random{3};
        std::vector<Sprite> list;
        std::vector<Point> places;
        // More than one round of the search holds, and in one cell more than its queue does.
        for (int i = 0; i < 34'000; ++i) {
            const auto below = [&](unsigned bound) { return static_cast<int>(random() % bound); };
            list.push_back({.key = i,
                            .position = Point{below(large.width), below(large.height)} / scale,
                            .z = static_cast<float>(scale * i % 2 * below(3)),
                            .atlas = atlases[i % 3 % 2],
                            .source = {below(8), 0, 5 + below(4), 8},
                            .palette = palette,
                            .tint = i % 5 == 0 ? Rgba8{90, 255, 160, 120} : colors::white,
                            .alpha = i % 50 == 0 ? 0 : 0.2F,
                            .turn = static_cast<QuarterTurn>(below(4)),
                            .origin = {3, 4}});
            places.push_back(list.back().position + Point{below(9) - 4, below(9) - 4});
        }
        RetainedSprites sprites{drawer, list};
        RenderTarget2D picture{on, large};
        FrameDrawState frame{.background = {40, 0, 90, 200}};
        sprites.addLayer(frame, {.key = "crowd", .size = {333 / scale, 241 / scale}, .scroll = {2, -1}});
        std::vector<Image> pictures;
        for (const BlendMode blend : {BlendMode::Normal, BlendMode::Add, BlendMode::Screen}) {
            frame.layers[0].blend = blend;
            drawer.setTick(pictures.empty() ? 1 : 2, 0.25);
            const gpu::Work work = workOf([&] { drawer.renderInto(frame, picture); });
            EXPECT_EQ(work.drawCalls, &on == &cpu ? 0U : 2U);
            pictures.push_back(picture.getData());
            sprites.move(0, places);
        }
        return pictures;
    };
    for (const int scale : {1, 2}) {
        const std::vector<Image> drawn = picturesOn(device, scale), expected = picturesOn(cpu, scale);
        for (std::size_t i = 0; i < drawn.size(); ++i) EXPECT_TRUE(samePicture(drawn[i], expected[i]));
    }
}

TEST_F(GpuCost, ATurnedSpriteAmongRetainedOnesIsSentAlone) {
    std::vector<Sprite> list = field(10'000);
    list[210].transform = Transform::rotation(30);
    const RetainedSprites sprites{renderer, list};
    FrameDrawState frame;
    sprites.addLayer(frame, {.key = "field"});
    show(frame);
    frame.layers[0].scroll = {3, 0};
    const gpu::Work pan = show(frame);
    EXPECT_EQ(pan.drawCalls, 3U);
    EXPECT_LE(pan.bytesUploaded, 100U);
}

TEST_F(GpuCost, StillSpritesOfAnOrdinaryLayerAreNotSentAgainOnAScroll) {
    std::vector<Sprite> list = field(6000);
    FrameDrawState frame{.layers = {{.key = "field", .content = SpriteContent{list}}}};
    show(frame);
    for (const IntPoint scroll : {IntPoint{1, 0}, {-30, 7}, {350, 33}}) {
        frame.layers[0].scroll = scroll;
        const gpu::Work work = show(frame);
        EXPECT_EQ(work.drawCalls, 1U);
        EXPECT_EQ(work.bytesUploaded, 0U);
        EXPECT_TRUE(samePicture(target.getData(), pictureOf(list, scroll)));
    }
    EXPECT_EQ(renderer.renderStats().spriteUploads, 1U);

    // Nor are they when one among them walks.
    list[4000].position = {361, 35};
    frame.layers[0].scroll = {349, 33};
    EXPECT_EQ(show(frame).bytesUploaded, 64U * 32);
    EXPECT_TRUE(samePicture(target.getData(), pictureOf(list, {349, 33})));

    // When all move, those out of view are left out.
    for (Sprite& sprite : list) sprite.position.x += 1;
    EXPECT_LE(show(frame).bytesUploaded, 32U * 32 * 24);
    EXPECT_TRUE(samePicture(target.getData(), pictureOf(list, {349, 33})));
}

TEST_F(GpuCost, StillSpritesThatAreOutOfViewCostNoDraws) {
    std::vector<Sprite> list = field(200);
    for (std::size_t i = 0; i < list.size(); i += 2) list[i].blend = BlendMode::Add;
    FrameDrawState frame{.layers = {{.key = "field", .content = SpriteContent{list}}}};
    show(frame);
    frame.layers[0].scroll = {100, 0};
    EXPECT_EQ(show(frame).drawCalls, 32U);
    EXPECT_TRUE(samePicture(target.getData(), pictureOf(list, {100, 0})));
}

TEST_F(GpuCost, OfAGreatStillLayerOnlyWhatIsNearTheViewIsSent) {
    const std::vector<Sprite> list = field(40'000);
    FrameDrawState frame{.layers = {{.key = "field", .content = SpriteContent{list}}}};
    int sendings = 0;
    for (int x = 100; x < 300; x += 16) {
        frame.layers[0].scroll = {x, 201};
        const std::uint64_t bytes = show(frame).bytesUploaded;
        EXPECT_LT(bytes, 32 * list.size() / 4);
        sendings += bytes > 0 ? 1 : 0;
        EXPECT_TRUE(samePicture(target.getData(), pictureOf(list, {x, 201})));
    }
    EXPECT_LE(sendings, 3);
}

TEST_F(GpuCost, ImmediateSpritesAndABeginForEachAreOneDraw) {
    const Image expected = noisePicture(size, 2);
    const Texture2D texture{device, expected};
    SpriteBatch batch{device};
    for (const bool immediate : {true, false}) {
        const gpu::Work work = workOf([&] {
            device.clear(magenta);
            if (immediate) batch.begin({.sort = SpriteSortMode::Immediate});
            for (int i = 0; i < size.area(); ++i) {
                const IntPoint at{i % size.width, i / size.width};
                if (!immediate) batch.begin({.transform = Transform::translation(at)});
                batch.draw(texture, {.position = immediate ? at : IntPoint{}, .source = IntRect{at.x, at.y, 1, 1}});
                if (!immediate) batch.end();
            }
            if (immediate) batch.end();
        });
        EXPECT_EQ(work.drawCalls, 1U);
        EXPECT_EQ(work.commandBuffers, 1U);
        EXPECT_TRUE(samePicture(device.getBackBufferData(), expected));
    }
}

TEST_F(GpuCost, ImmediateSpritesKeepTheirOrderAndTheTexelsThatTheyWereDrawnWith) {
    SpriteBatch batch{device};
    Texture2D texture{device, Image{PixelSize{1, 1}, red}};
    device.clear(colors::black);
    batch.begin({.sort = SpriteSortMode::Immediate, .sampler = SamplerState::PointClamp});
    batch.draw(texture, {.scale = {5, 1}});
    texture.setData(Image{PixelSize{1, 1}, green});
    batch.draw(texture, {.position = {1, 0}, .scale = {4, 1}});
    device.setRenderTarget(&target);
    batch.draw(Texture2D{device, Image{PixelSize{1, 1}, blue}}, {});
    device.setRenderTarget(nullptr);
    batch.draw(target, {.position = {2, 0}, .source = IntRect{0, 0, 1, 1}});
    device.setRenderTarget(&target);
    device.clear(magenta);
    device.setRenderTarget(nullptr);
    batch.draw(target, {.position = {3, 0}, .source = IntRect{0, 0, 1, 1}});
    batch.end();
    const Image row = device.getBackBufferData(IntRect{0, 0, 6, 1});
    EXPECT_TRUE(std::ranges::equal(row.pixels(), std::array{red, green, blue, magenta, green, colors::black}));
}

TEST_F(GpuCost, SpritesOf256TexturesAreOneDraw) {
    Image expected = noisePicture(size, 3);
    const auto areaOf = [](int i) { return IntRect{i % 16 * 4, i / 16 * 3, 4, 3}; };
    std::vector<Texture2D> textures;
    textures.reserve(256);
    for (int i = 0; i < 256; ++i) textures.emplace_back(device, expected.view().cropped(areaOf(i)));
    textures[17].setData(Image{PixelSize{1, 1}, red}, {2, 1});
    expected.at(6, 4) = red;
    SpriteBatch batch{device};
    const gpu::Work work = workOf([&] {
        batch.begin();
        for (int i = 0; i < 256; ++i) batch.draw(textures[i], {.position = areaOf(i).position()});
        batch.end();
    });
    EXPECT_EQ(work.drawCalls, 1U);
    EXPECT_TRUE(samePicture(device.getBackBufferData(), expected));
}

TEST_F(GpuCost, ATextureThatIsStreamedIsSoonSentOnlyOnce) {
    constexpr PixelSize large{512, 512};
    Texture2D video{device, large};
    const Image still{large, red};
    for (int frame = 0; frame < 20; ++frame) video.setData(still);
    device.getBackBufferData();
    const Image last{large, green};
    SpriteBatch batch{device};
    const gpu::Work work = workOf([&] {
        video.setData(last);
        batch.begin();
        batch.draw(video, {});
        batch.end();
    });
    EXPECT_EQ(work.bytesUploaded, last.pixels().size_bytes() + 32);
    EXPECT_TRUE(samePicture(device.getBackBufferData(), Image{size, green}));
}

}  // namespace
}  // namespace weft::test
