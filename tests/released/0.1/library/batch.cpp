// The device, textures, SpriteBatch and text.
#include "../check.h"

namespace released {

/// What `draw` leaves on a black back buffer.
static Image drawnInBatch(Stage& stage, const BatchOptions& options, const std::function<void(SpriteBatch&)>& draw) {
    SpriteBatch batch{stage.device};
    stage.device.clear();
    batch.begin(options);
    draw(batch);
    batch.end();
    return stage.device.getBackBufferData();
}

CASE(devices) {
    CHECK(backendName(BackendKind::Auto) == "auto" && backendName(BackendKind::Cpu) == "cpu");
    CHECK(backendName(BackendKind::Gpu) == "gpu" && backendName(BackendKind::Direct2D) == "direct2d");
    CHECK(parseBackendKind("GPU") == BackendKind::Gpu && !parseBackendKind("abacus"));
    CHECK_THROWS(NotSupported, GraphicsDevice{BackendKind::Direct2D});

    // run.sh sets WEFT_BACKEND.
    GraphicsDevice device;
    CHECK(device.backend() == BackendKind::Cpu && !device.hardware().empty() && device.maxTextureSize() >= 16384);
    CHECK(device.supportsCapability(GraphicsCapability::CustomEffects) &&
          !device.supportsCapability(GraphicsCapability::ThreeD));
    CHECK(device.backBufferSize() == PixelSize{640, 360} && device.screenSize().empty() && !device.present());

    device.setPresentation({{8, 4}});
    device.clear({255, 0, 0, 51});
    device.finish();
    CHECK(device.presentation().size == PixelSize{8, 4} && device.viewport() == IntRect{0, 0, 8, 4} &&
          !device.scissor());
    CHECK(device.getBackBufferData(IntRect{1, 1, 2, 1}) == Image{{2, 1}, {51, 0, 0, 51}});
}

CASE(presentation) {
    Image shown;
    int interval = -1;
    const PixelScreen screen{.size = [] { return PixelSize{16, 8}; },
                             .show = [&](ImageView pixels) { shown = Image{pixels}; },
                             .setPresentInterval = [&](int asked) { return (interval = asked) > 0; }};
    GraphicsDevice device{BackendKind::Cpu, {{.screen = screen}, {.size = {4, 4}, .sampling = SamplingMode::Nearest}}};
    device.clear(red);
    CHECK(device.present() && areaOfColor(shown, red) == IntRect{4, 0, 8, 8} &&
          device.screenSize() == PixelSize{16, 8});
    CHECK(device.windowToLogical({6, 4}) == Point{1, 2} && device.logicalToWindow({1, 2}) == Point{6, 4});
    CHECK(device.setPresentInterval(2) && interval == 2);

    device.setPresentation({{4, 4}, PresentationMode::Overscan});
    CHECK(device.logicalToWindow({1, 2}) == Point{4, 4} && device.logicalToWindow({0, 0}) == Point{0, -4});
    device.setPresentation({{4, 4}, PresentationMode::Stretch});
    CHECK(device.logicalToWindow({1, 1}) == Point{4, 2});
    device.setPresentation({{4, 4}, PresentationMode::NativeBackBuffer});
    CHECK(device.backBufferSize() == PixelSize{16, 8});
    device.setPresentation({{4, 4}, PresentationMode::FixedHeightDynamicWidth});
    CHECK(device.backBufferSize() == PixelSize{8, 4});
}

CASE(textures) {
    Stage stage;
    Texture2D texture{stage.device, PixelSize{4, 2}, {.levels = 0}};
    CHECK(texture && !Texture2D{} && texture.width() == 4 && texture.height() == 2 &&
          texture.size() == PixelSize{4, 2});
    CHECK(texture.levelCount() == 3 && texture.levelSize(1) == PixelSize{2, 1} && texture.getData() == Image{{4, 2}});
    texture.setData(Image{{1, 1}, red});
    texture.setData(Image{{1, 1}, blue}, {1, 0}, 1);
    Image pixel{{1, 1}};
    texture.getData(pixel);
    CHECK(pixel.at(0, 0) == red && texture.getData(1).at(1, 0) == blue);
    texture.getData(pixel, {1, 0}, 1);
    CHECK(pixel.at(0, 0) == blue);

    std::vector<std::uint8_t> bytes(32, 7);
    texture.setData(bytes);
    texture.setData(std::array<std::uint8_t, 4>{1, 2, 3, 4}, {.area = IntRect{1, 0, 1, 1}});
    texture.getData(bytes);
    CHECK(bytes[3] == 7 && bytes[4] == 1 && bytes[7] == 4);
    texture.getData(bytes, {IntRect{1, 0, 1, 2}, 0, 16});
    CHECK(bytes[0] == 1 && bytes[16] == 7);
    CHECK_THROWS(std::invalid_argument, texture.setData(Image{{5, 1}}));

    CHECK(Texture2D{stage.device, {2, 2}}.levelCount() == 1 &&
          Texture2D{stage.device, Image{{2, 2}}, {2}}.levelCount() == 2);
    CHECK(loadTexture(stage.device, "swatches.png").getData().at(3, 0) == Rgba8{100, 50, 25, 128});
    CHECK(loadTextureFromMemory(stage.device, bytesInFile("tiles.png")).size() == PixelSize{12, 4});
}

CASE(renderTargetsAndDeviceLoss) {
    Stage stage;
    GraphicsDevice& device = stage.device;
    RenderTarget2D kept{device, {2, 2}, {RenderTargetUsage::PreserveContents}};
    RenderTarget2D discarded;
    discarded = RenderTarget2D{device, {2, 2}};
    for (RenderTarget2D* target : {&kept, &discarded}) {
        device.setRenderTarget(target);
        CHECK(device.renderTarget() == target && device.viewport() == IntRect{0, 0, 2, 2});
        device.clear(red);
        CHECK_THROWS(std::logic_error, device.present());
        device.setRenderTarget(nullptr);
        device.setRenderTarget(target);
        device.setRenderTarget(nullptr);
    }
    CHECK(kept.usage() == RenderTargetUsage::PreserveContents && kept.getData() == Image{{2, 2}, red});
    CHECK(discarded.getData() == Image{{2, 2}, black});
    CHECK(areaOfColor(drawnInBatch(stage, {}, [&](SpriteBatch& batch) { batch.draw(kept); }), red) ==
          IntRect{0, 0, 2, 2});

    const Texture2D texture{device, Image{{1, 1}, blue}};
    std::vector<DeviceEvent> events;
    device.onDeviceEvent([&](DeviceEvent event) { events.push_back(event); });
    const Warnings quiet;
    device.simulateDeviceLoss();
    CHECK(events == std::vector{DeviceEvent::Lost, DeviceEvent::Resetting, DeviceEvent::Reset});
    CHECK(texture.getData().at(0, 0) == blue && kept.getData().at(0, 0) == nothing);
}

CASE(spritesInABatch) {
    Stage stage;
    const Texture2D tiles = loadTexture(stage.device, "tiles.png");
    const IntRect marked{4, 0, 4, 4};
    const auto drawn = [&](const SpriteOptions& options) {
        return drawnInBatch(stage, {.sampler = SamplerState::PointWrap},
                            [&](SpriteBatch& batch) { batch.draw(tiles, options); });
    };
    const auto mark = [&](const SpriteOptions& options) { return areaOfColor(drawn(options), white); };
    CHECK(mark({{1, 2}}) == IntRect{5, 2, 1, 1} && mark({.source = IntRect{16, 0, 4, 4}}) == IntRect{0, 0, 1, 1});
    CHECK(mark({.position = {6, 6}, .source = marked, .origin = {1, 1}, .scale = {2, 3}}) == IntRect{4, 3, 2, 3});
    CHECK(mark({.source = marked, .size = Vec2{8, 4}}) == IntRect{0, 0, 2, 1});
    CHECK(mark({.position = {6, 6}, .source = marked, .rotation = 1.5707964F}) == IntRect{5, 6, 1, 1});
    CHECK(mark({.source = marked, .flip = SpriteEffects::FlipHorizontally | SpriteEffects::FlipVertically}) ==
          IntRect{3, 3, 1, 1});
    CHECK(drawn({.source = marked, .tint = {10, 20, 30, 0}}).at(0, 0) == Rgba8{10, 20, 30});
    CHECK(isAbout(drawn({.opacity = 0.4F}).at(0, 0), {102, 0, 0}));

    const AtlasManifest sheet = stage.renderer.loadAtlas("tiles.png", {{4, 4}});
    const PaletteId other = stage.renderer.loadPaletteImage("swatches.png");
    const Image picture = drawnInBatch(stage, {}, [&](SpriteBatch& batch) {
        batch.draw(sheet, {.source = sheet[0]});
        batch.draw(sheet.atlasId, {.position = {4, 0}, .source = sheet[2]});
        batch.draw({sheet, other}, {.position = {8, 0}, .source = sheet[0]});
        batch.draw({sheet.atlasId, other}, {.position = {12, 0}, .source = sheet[2]});
    });
    CHECK(picture.at(0, 0) == red && picture.at(4, 0) == blue && picture.at(8, 0) == yellow &&
          picture.at(12, 0) == magenta);
    CHECK(SpriteArt{tiles}.texture == &tiles && SpriteArt{sheet}.atlas == sheet.atlasId && !SpriteArt{sheet}.palette);
}

CASE(batchOptions) {
    Stage stage;
    const Texture2D first{stage.device, Image{{2, 2}, red}};
    const Texture2D second{stage.device, Image{{2, 2}, blue}};
    const auto drawn = [&](const BatchOptions& options) {
        return drawnInBatch(stage, options, [&](SpriteBatch& batch) {
            batch.draw(first, {.depth = 0.5F});
            batch.draw(second, {.depth = 1});
            batch.draw(first, {.depth = 0});
        });
    };
    CHECK(drawn({}).at(0, 0) == red && drawn({SpriteSortMode::Immediate}).at(0, 0) == red);
    CHECK(drawn({SpriteSortMode::Texture}).at(0, 0) == blue && drawn({SpriteSortMode::BackToFront}).at(0, 0) == red);
    CHECK(drawn({SpriteSortMode::FrontToBack}).at(0, 0) == blue);
    CHECK(drawn({SpriteSortMode::Deferred, BlendState::Additive, SamplerState::PointClamp}).at(0, 0) == magenta);
    CHECK(drawn({.blend = {.color = {Blend::One, Blend::One, BlendFunction::Min}}}).at(0, 0) == black);
    CHECK(areaOfColor(drawn({.transform = Transform::translation(3, 4)}), red) == IntRect{3, 4, 2, 2});
    CHECK(drawn({.effects = {{.kind = ScreenSpaceEffectKind::ColorFill, .fill = green}}}).at(0, 0) == green);

    stage.device.setViewport({5, 5, 8, 4});
    stage.device.setScissor(IntRect{6, 0, 9, 9});
    CHECK(areaOfColor(drawn({}), red) == IntRect{6, 5, 1, 2} && stage.device.scissor() == IntRect{6, 0, 9, 9});
    stage.device.setScissor(std::nullopt);
    stage.device.setDrawScale(2);
    CHECK(areaOfColor(drawn({}), red) == IntRect{0, 0, 4, 4} && stage.device.drawScale() == 2);

    SpriteBatch batch{stage.device};
    CHECK_THROWS(std::logic_error, batch.draw(first));
    batch.begin();
    CHECK_THROWS(std::logic_error, batch.begin());
    CHECK_THROWS(std::invalid_argument, batch.draw(Texture2D{}));
    CHECK(batch.active());
    batch.end();
    CHECK(!batch.active());
}

CASE(shapesAndPanels) {
    Stage stage;
    Image picture = drawnInBatch(stage, {}, [](SpriteBatch& batch) {
        batch.drawRectangle({1, 1, 3, 3}, {red, 1});
        batch.drawLine({5, 0}, {9, 0}, {.color = green});
        batch.drawCircle({8, 6}, 3, {.color = blue});
    });
    CHECK(areaOfColor(picture, red) == IntRect{1, 1, 3, 3} && picture.at(2, 2) == black);
    CHECK(areaOfColor(picture, green) == IntRect{5, 0, 5, 1} && areaOfColor(picture, blue) == IntRect{5, 3, 6, 6});
    picture = drawnInBatch(stage, {}, [](SpriteBatch& batch) {
        batch.drawRectangle({0, 0, 3, 3});
        batch.drawLine({4, 4}, {6, 6});
        batch.drawCircle({12, 8}, 2);
    });
    CHECK(picture.at(1, 1) == white && picture.at(5, 5) == white && picture.at(5, 4) == black &&
          picture.at(12, 8) == white);

    Image art{{3, 3}, red};
    art.at(1, 1) = blue;
    const Texture2D panel{stage.device, art};
    picture = drawnInBatch(stage, {.sampler = SamplerState::PointClamp}, [&](SpriteBatch& batch) {
        batch.drawNineSlice(panel, {.area = {2, 2, 10, 6}, .border = {1, 1, 1, 1}});
    });
    CHECK(areaOfColor(picture, red) == IntRect{2, 2, 10, 6} && areaOfColor(picture, blue) == IntRect{3, 3, 8, 4});
}

CASE(theBuiltInFont) {
    Stage stage;
    const Font font{stage.device};
    CHECK(font.lineHeight() == 11 && font.hasGlyph(U'é') && font.hasGlyph(U'♥') && font.measure("") == Vec2{});
    CHECK(font.measure("H\nH").y == 22 && font.measure("H", {.scale = 2}) == 2 * font.measure("H"));
    CHECK(font.lines("one two").size() == 1 &&
          font.lines("one two", 24) == std::vector<std::string_view>{"one", "two"});

    const Image plain = drawnInBatch(stage, {}, [](SpriteBatch& batch) { batch.drawText("H"); });
    const IntRect letter = areaOfColor(plain, white);
    CHECK(letter.height == 7 && letter.bottom() == font.ascent());
    const Image shadowed = drawnInBatch(stage, {}, [](SpriteBatch& batch) {
        batch.drawText(batch.font(), "H", {.position = {2, 0}, .color = red, .shadow = blue});
    });
    CHECK(areaOfColor(shadowed, red) == letter.moved({2, 0}) && areaOfColor(shadowed, blue) == letter.moved({3, 1}));

    std::vector<Sprite> glyphs;
    font.addSprites(glyphs, "H");
    CHECK(stage.picture({.key = "text", .content = SpriteContent{glyphs}}) == plain);
    // Text is never markup unless a game asks.
    font.addSprites(glyphs, "[b]<i>{x}", {.depth = 2, .key = "label"});
    CHECK(glyphs.size() == 10 && glyphs[9].z == 2 && glyphs[9].key);
}

// At size 8, blocks.ttf has an 8 pixel line with its baseline at 7. "A" is a 4x6 block that advances 5, and a space 3.
CASE(outlineFonts) {
    Stage stage;
    const Font crisp{stage.device, "blocks.ttf", {.size = 8, .antialias = false}};
    CHECK(crisp.lineHeight() == 8 && crisp.ascent() == 7 && crisp.hasGlyph('A') && crisp.measure("A A") == Vec2{13, 8});
    const Image picture = drawnInBatch(stage, {}, [&](SpriteBatch& batch) { batch.drawText(crisp, "A"); });
    CHECK(areaOfColor(picture, white) == IntRect{0, 1, 4, 6});
    const Image aligned = drawnInBatch(stage, {}, [&](SpriteBatch& batch) {
        batch.drawText(crisp, "A", {.position = {15, 0}, .align = TextAlign::Right});
    });
    CHECK(areaOfColor(aligned, white) == IntRect{10, 1, 4, 6});

    CHECK(Font{stage.device, "blocks.ttf"}.lineHeight() == 16 &&
          Font{stage.device, bytesInFile("blocks.ttf")}.ascent() == 14);
    CHECK(Font{stage.device, bytesInFile("blocks.ttf"), {32}}.measure("A").x == 20);
    CHECK_THROWS(FileError, Font{stage.device, "absent.ttf"});
}

CASE(asciiOnADevice) {
    Stage stage;
    const Texture2D source{stage.device, Image{{16, 12}, {200, 100, 48}}};
    AsciiPostProcessEffect effect{stage.device};
    CHECK(effect.getCellSize() == PixelSize{8, 8} && effect.getQuantizeMode() == AsciiQuantizeMode::Color);
    effect.draw(source);
    CHECK(effect.getLastGridDimensions() == PixelSize{2, 2});
    CHECK(areaOfColor(stage.device.getBackBufferData(), {50, 25, 12}) == IntRect{0, 0, 16, 12});

    effect.setCellSize(16, 12);
    effect.setQuantizeMode(AsciiQuantizeMode::BlackWhite);
    stage.device.clear(red);
    effect.draw(source, {0, 0, 8, 12});
    int across = 0;
    int down = 0;
    effect.getCellSize(across, down);
    CHECK(across == 16 && down == 12);
    effect.getLastGridDimensions(across, down);
    const Image picture = stage.device.getBackBufferData();
    CHECK(across == 1 && down == 1 && areaOfColor(picture, red) == IntRect{8, 0, 8, 12} &&
          !areaOfColor(picture, white).empty());
}

}  // namespace released
