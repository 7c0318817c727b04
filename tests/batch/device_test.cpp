// Textures, render targets, presentation, what is refused, and recovery from loss.
#include <chrono>
#include <cstring>
#include <limits>

#include "backends/factory.h"
#include "batch/suite.h"
#include "support/recording_backend.h"
#include "support/reference_backend.h"

namespace weft::test {

using namespace detail;

namespace {

using std::invalid_argument;
using std::logic_error;

constexpr RenderTargetOptions preserved{RenderTargetUsage::PreserveContents};

template <class Enum>
constexpr Enum unknown = static_cast<Enum>(99);

using Textures = BatchTest;
WEFT_ON_EACH_BATCH_BACKEND(Textures);

TEST_P(Textures, BytesComeBackExactlyAsTheyWereGiven) {
    // Straight colour, which any conversion on the way would change.
    Image bytes = noise({13, 7}, 3);
    unpremultiply(bytes);
    RenderTarget2D target{device, bytes.size()};
    EXPECT_EQ(target.getData(), Image{bytes.size()});
    target.setData(bytes);
    EXPECT_TRUE(samePicture(target.getData(), bytes));
    EXPECT_TRUE(samePicture(Texture2D(device, bytes).getData(), bytes));
}

TEST_P(Textures, PartialPitchedUpdatesAndReadsTouchOnlyTheirArea) {
    constexpr std::size_t row = 5 * sizeof(Rgba8);
    constexpr std::size_t pitch = row + 3;
    for (const bool isTarget : {false, true}) {
        Texture2D texture = isTarget ? RenderTarget2D{device, {9, 7}} : Texture2D{device, PixelSize{9, 7}};
        Image expected{texture.size()};
        for (int update = 0; update < 4; ++update) {
            const Image part = noise({5, 3}, update);
            const ByteLayout layout{.area = IntRect{update, 4 - update, 5, 3}, .pitch = pitch};
            std::vector<std::uint8_t> bytes(2 * pitch + row, 0xee);
            for (int y = 0; y < 3; ++y) std::memcpy(&bytes[y * pitch], &part.at(0, y), row);
            texture.setData(bytes, layout);
            expected = pasted(expected, part, layout.area->position());

            std::vector<std::uint8_t> read(bytes.size(), 0xee);
            texture.getData(read, layout);
            EXPECT_EQ(read, bytes);
            EXPECT_TRUE(samePicture(texture.getData(), expected));
            EXPECT_TRUE(samePicture(render({}, texture), pasted(Image{canvas}, expected, {})));
        }
    }
}

TEST_P(Textures, EachLevelHasItsOwnTexels) {
    Texture2D texture{device, PixelSize{13, 5}, {.levels = 0}};
    ASSERT_EQ(texture.levelCount(), 4);
    EXPECT_EQ(texture.levelSize(2), (PixelSize{3, 1}));
    texture.setData(pattern({2, 1}), {3, 1}, 1);
    EXPECT_TRUE(samePicture(texture.getData(1), pasted(Image{{6, 2}}, pattern({2, 1}), {3, 1})));
    EXPECT_EQ(texture.getData(0), Image(PixelSize{13, 5}));
}

TEST_P(Textures, ClearPremultipliesAndIgnoresTheScissor) {
    device.setScissor(IntRect{0, 0, 1, 1});
    device.clear({200, 100, 50, 102});
    EXPECT_TRUE(samePicture(device.getBackBufferData(IntRect{3, 4, 5, 6}), Image{{5, 6}, Rgba8{80, 40, 20, 102}}));
}

TEST_P(Textures, UsageDecidesWhatBindingKeeps) {
    using enum RenderTargetUsage;
    const Image art = pattern({7, 5});
    const Texture2D texture{device, art};
    RenderTarget2D other{device, {3, 3}};
    for (const RenderTargetUsage usage : {DiscardContents, PreserveContents, PlatformContents}) {
        RenderTarget2D target{device, art.size(), {usage}};
        device.setRenderTarget(&target);
        render({}, texture);
        device.setRenderTarget(&other);
        device.clear(red);
        EXPECT_TRUE(samePicture(target.getData(), art));
        device.setRenderTarget(&target);
        device.setRenderTarget(nullptr);
        const Image kept = usage == DiscardContents ? Image{art.size(), colors::black} : art;
        EXPECT_TRUE(samePicture(render({}, target), pasted(Image{canvas}, kept, {})));
    }
}

TEST_P(Textures, BindingResetsViewportAndScissorAndFollowsTheObject) {
    device.setViewport({1, 1, 2, 2});
    device.setScissor(IntRect{1, 1, 1, 1});
    RenderTarget2D target{device, {5, 4}};
    device.setRenderTarget(&target);
    EXPECT_EQ(device.viewport(), (IntRect{0, 0, 5, 4}));
    EXPECT_FALSE(device.scissor());
    {
        const RenderTarget2D moved = std::move(target);
        EXPECT_EQ(device.renderTarget(), &moved);
    }
    EXPECT_EQ(device.renderTarget(), nullptr);
    EXPECT_EQ(device.viewport(), IntRect::of(canvas));

    RenderTarget2D baking{device, {4, 4}};
    device.setRenderTarget(&baking);
    const Texture2D baked = std::move(baking);
    EXPECT_EQ(device.renderTarget(), nullptr);
}

// ---- Presentation

using Presenting = BatchTest;
WEFT_ON_EACH_BATCH_BACKEND(Presenting);

TEST_P(Presenting, EachModePlacesTheBackBufferAndMapsTheWindowToIt) {
    using enum PresentationMode;
    struct Case {
        PresentationMode mode;
        PixelSize window, backBuffer;
        IntRect area;
    };
    for (const Case& each : {Case{Letterbox, {40, 18}, {8, 6}, {8, 0, 24, 18}},
                             {Letterbox, {20, 31}, {8, 6}, {0, 8, 20, 15}},
                             {Overscan, {40, 18}, {8, 6}, {0, -6, 40, 30}},
                             {Stretch, {40, 18}, {8, 6}, {0, 0, 40, 18}},
                             {NativeBackBuffer, {40, 18}, {40, 18}, {0, 0, 40, 18}},
                             {FixedHeightDynamicWidth, {41, 18}, {14, 6}, {0, 0, 41, 18}}}) {
        SCOPED_TRACE(int(each.mode));
        screen.size = each.window;
        device.setPresentation({.size = {8, 6}, .mode = each.mode});
        ASSERT_EQ(device.backBufferSize(), each.backBuffer);
        const Image art = noise(each.backBuffer, 4);
        render({}, Texture2D{device, art});
        ASSERT_TRUE(device.present());
        EXPECT_TRUE(samePicture(screen.shown, referencePresentation(art, each.window, each.area, seam::Scaling::Linear),
                                filtered));
        EXPECT_TRUE(samePicture(device.getBackBufferData(), art));

        const Point corner{each.area.right(), each.area.bottom()};
        EXPECT_EQ(device.windowToLogical(each.area.position()), Point{});
        EXPECT_EQ(device.windowToLogical(corner), Point(each.backBuffer.width, each.backBuffer.height));
        EXPECT_EQ(device.logicalToWindow({each.backBuffer.width, each.backBuffer.height}), corner);
    }
}

TEST_P(Presenting, NearestSamplingKeepsPixelsSquare) {
    screen.size = {24, 18};
    device.setPresentation({.size = {8, 6}, .sampling = SamplingMode::Nearest});
    render({}, Texture2D{device, pattern({8, 6})});
    device.present();
    EXPECT_TRUE(samePicture(screen.shown, enlarged(pattern({8, 6}), 3)));
}

TEST_P(Presenting, AnEmptyFrameNoticesAResizeAndAHiddenScreenShowsNothing) {
    device.setPresentation({.size = canvas, .mode = PresentationMode::NativeBackBuffer});
    EXPECT_FALSE(device.present());
    EXPECT_EQ(device.backBufferSize(), canvas);
    screen.size = {21, 9};
    EXPECT_TRUE(device.present());
    EXPECT_EQ(screen.shown.size(), screen.size);
    EXPECT_EQ(device.viewport(), IntRect::of(screen.size));
}

TEST_P(Presenting, IntervalsReachTheScreenAndSurviveLoss) {
    for (const int interval : {0, 1, 2}) {
        EXPECT_EQ(device.setPresentInterval(interval), interval > 0);
        EXPECT_EQ(screen.interval, interval);
    }
    EXPECT_THROW(device.setPresentInterval(3), invalid_argument);
    screen.interval = -1;
    device.simulateDeviceLoss();
    EXPECT_EQ(screen.interval, 2);
}

TEST_P(Presenting, CapabilitiesAreTwoDimensional) {
    using enum GraphicsCapability;
    EXPECT_EQ(device.backend(), GetParam());
    for (int index = 0; index < 14; ++index) {
        const auto each = GraphicsCapability(index);
        const bool programmable = (each == CustomEffects || each == AdditiveBlending || each == Triangles) &&
                                  GetParam() != BackendKind::Direct2D;
        EXPECT_EQ(device.supportsCapability(each), programmable || each == AnisotropicFiltering) << index;
    }
    EXPECT_THROW(device.supportsCapability(GraphicsCapability(14)), invalid_argument);
}

// ---- Refusals and loss, watched at the seam

class Watched : public BackendTest {
protected:
    void SetUp() override {
        device.setPresentation({.size = art.size()});
        device.onDeviceEvent([this](DeviceEvent event) { events.push_back(event); });
        recording.forget();
    }
    /// The same batch and texture still draw.
    testing::AssertionResult stillDraws() {
        device.clear(colors::transparent);
        batch.begin();
        batch.draw(texture);
        batch.end();
        return samePicture(device.getBackBufferData(), art);
    }
    bool backendUntouched() const {
        return recording.executes == 0 && recording.uploads.empty() && recording.presents.empty();
    }

    const std::vector<DeviceEvent> oneRecovery{DeviceEvent::Lost, DeviceEvent::Resetting, DeviceEvent::Reset};
    std::vector<DeviceEvent> events;
    Screen screen;
    Recording recording;
    GraphicsDevice device = recordingDevice(recording, [this] { return makeBackend(GetParam(), screen.options()); });
    SpriteBatch batch{device};
    Image art = noise({7, 5}, 6);
    Texture2D texture{device, art};
};

using Refusals = Watched;
WEFT_ON_EACH_BATCH_BACKEND(Refusals);

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

TEST_P(Refusals, WrongBatchOptions) {
    for (const BatchOptions& options : {BatchOptions{.sort = unknown<SpriteSortMode>},
                                        {.blend = BlendState::of(unknown<Blend>, Blend::One)},
                                        {.blend = {.alpha = {.function = unknown<BlendFunction>}}},
                                        {.sampler = {unknown<TextureFilter>}},
                                        {.sampler = {.addressU = unknown<TextureAddressMode>}},
                                        {.sampler = {.addressV = unknown<TextureAddressMode>}},
                                        {.transform = Transform::translation(notANumber, 0)},
                                        {.transform = Transform::scale(infinity)}}) {
        EXPECT_THROW(batch.begin(options), invalid_argument);
    }
    for (const BlendState& blend :
         {BlendState{.colorWriteChannels = 7}, {.multiSampleMask = 1}, {.blendFactor = red}}) {
        EXPECT_THROW(batch.begin({.blend = blend}), NotSupported);
    }
    EXPECT_TRUE(backendUntouched());
    EXPECT_TRUE(stillDraws());
}

TEST_P(Refusals, WrongSprites) {
    batch.begin({.sort = SpriteSortMode::Immediate});
    for (const SpriteOptions& sprite : {SpriteOptions{.position = {notANumber, 0}},
                                        {.position = {0, infinity}},
                                        {.source = IntRect{INT32_MAX, 0, 9, 9}},
                                        {.source = IntRect{0, 0, INT32_MIN, 9}},
                                        {.size = Vec2{infinity, 1}},
                                        {.opacity = notANumber},
                                        {.rotation = notANumber},
                                        {.origin = {infinity, 0}},
                                        {.scale = {1, notANumber}},
                                        {.flip = unknown<SpriteEffects>},
                                        {.depth = notANumber}}) {
        EXPECT_THROW(batch.draw(texture, sprite), invalid_argument);
    }
    EXPECT_THROW(batch.draw(AtlasId{}), invalid_argument);
    EXPECT_THROW(batch.drawText("a", {.scale = notANumber}), invalid_argument);
    EXPECT_THROW(batch.drawText("a", {.align = unknown<TextAlign>}), invalid_argument);
    EXPECT_THROW(batch.drawLine({}, {infinity, 0}), invalid_argument);
    EXPECT_THROW(batch.drawCircle({}, -1), invalid_argument);
    EXPECT_THROW(batch.drawRectangle({0, 0, 2, 2}, {.strokeWidth = -1}), invalid_argument);
    EXPECT_THROW(batch.drawNineSlice(texture, {.area = {0, 0, 9, 9}, .border = {4, 0, 4, 0}}), invalid_argument);
    batch.end();
    EXPECT_TRUE(backendUntouched());
    EXPECT_TRUE(stillDraws());
}

TEST_P(Refusals, CallsOutOfOrderLeaveTheOpenBatchAndItsBlend) {
    EXPECT_THROW(batch.draw(texture), logic_error);
    EXPECT_THROW(batch.end(), logic_error);
    device.clear(red);
    batch.begin();
    EXPECT_THROW(batch.begin({.blend = BlendState::Opaque}), logic_error);
    batch.draw(Texture2D{device, art.size()});
    batch.end();
    EXPECT_EQ(device.getBackBufferData(), Image(art.size(), red));

    const SpriteBatch heir = std::move(batch);
    EXPECT_THROW(batch.begin(), logic_error);
    EXPECT_THROW(batch.draw(texture), logic_error);
    EXPECT_THROW(batch.drawText("a"), logic_error);
}

TEST_P(Refusals, WrongTexturesAndData) {
    std::vector<std::uint8_t> bytes(art.pixels().size_bytes());
    for (const ByteLayout& layout : {ByteLayout{.pitch = 27},
                                     {.pitch = 29},
                                     {.pitch = SIZE_MAX},
                                     {.level = 1},
                                     {.level = -1},
                                     {.area = IntRect{6, 0, 2, 1}},
                                     {.area = IntRect{0, 0, -1, 1}}}) {
        EXPECT_THROW(texture.setData(bytes, layout), invalid_argument);
        EXPECT_THROW(texture.getData(bytes, layout), invalid_argument);
    }
    EXPECT_THROW(texture.setData(ImageView{art.pixels().data(), 7, 5, 6}), invalid_argument);
    EXPECT_THROW(Texture2D(device, PixelSize{0, 4}), invalid_argument);
    EXPECT_THROW(Texture2D(device, PixelSize{device.maxTextureSize() + 1, 1}), invalid_argument);
    EXPECT_THROW(Texture2D(device, PixelSize{4, 4}, {.levels = 4}), invalid_argument);
    EXPECT_THROW(RenderTarget2D(device, {4, 4}, {unknown<RenderTargetUsage>}), invalid_argument);
    EXPECT_THROW(RenderTarget2D(device, {4, 4}, {.mipMap = true}), NotSupported);
    EXPECT_THROW(RenderTarget2D(device, {4, 4}, {.multiSampleCount = 2}), NotSupported);
    EXPECT_NO_THROW(RenderTarget2D(device, {4, 4}, {.multiSampleCount = 1}));
    EXPECT_TRUE(backendUntouched());
    EXPECT_TRUE(stillDraws());
}

TEST_P(Refusals, WrongDeviceSettings) {
    EXPECT_THROW(device.setPresentation({.mode = unknown<PresentationMode>}), invalid_argument);
    EXPECT_THROW(device.setPresentation({.size = {0, 1}}), invalid_argument);
    EXPECT_THROW(device.setPresentation({.multiSampleCount = 4}), NotSupported);
    EXPECT_THROW(device.setViewport({1, 0, 7, 5}), invalid_argument);
    EXPECT_THROW(device.setScissor(IntRect{0, 0, -1, 1}), invalid_argument);
    EXPECT_THROW(device.getBackBufferData(IntRect{0, 0, 8, 1}), invalid_argument);
    EXPECT_TRUE(stillDraws());
}

TEST_P(Refusals, TheBoundTargetIsNeitherSampledNorPresented) {
    screen.size = {8, 8};
    RenderTarget2D target{device, {4, 4}, preserved};
    device.setRenderTarget(&target);
    batch.begin();
    EXPECT_THROW(batch.draw(target), logic_error);
    batch.end();
    EXPECT_THROW(device.present(), logic_error);
    EXPECT_TRUE(backendUntouched());
    EXPECT_EQ(device.renderTarget(), &target);
}

TEST_P(Refusals, StaleAndForeignResources) {
    Recording elsewhere;
    std::optional<GraphicsDevice> other{std::in_place, std::make_shared<DeviceCore>(recordingBackend(elsewhere))};
    RenderTarget2D foreign{*other, {2, 2}};
    const Font font{*other};
    SpriteBatch orphan{*other};
    batch.begin();
    for (int round = 0; round < 2; ++round, other.reset()) {
        EXPECT_THROW(batch.draw(foreign), invalid_argument);
        EXPECT_THROW(batch.drawText(font, "a"), invalid_argument);
        EXPECT_THROW(device.setRenderTarget(&foreign), invalid_argument);
    }
    EXPECT_THROW(batch.draw(Texture2D{}), invalid_argument);
    batch.end();
    EXPECT_FALSE(foreign);
    EXPECT_THROW(foreign.getData(), invalid_argument);
    EXPECT_THROW(orphan.begin(), invalid_argument);
    EXPECT_TRUE(backendUntouched());
}

using Loss = Watched;
WEFT_ON_EACH_BATCH_BACKEND(Loss);

TEST_P(Loss, TexturesComeBackAndTargetsAreTransparent) {
    RenderTarget2D target{device, art.size(), preserved};
    target.setData(art);
    art = pasted(art, pattern({2, 2}), {1, 1});
    texture.setData(pattern({2, 2}), {1, 1});
    device.simulateDeviceLoss();
    EXPECT_EQ(events, oneRecovery);
    EXPECT_EQ(recording.backendsMade, 2);
    EXPECT_EQ(target.getData(), Image{art.size()});
    EXPECT_TRUE(stillDraws());
}

TEST_P(Loss, AnyCallThatMeetsItRecoversOnce) {
    screen.size = {8, 8};
    const std::function<void()> calls[] = {
        [&] { texture.setData(art); },
        [&] { EXPECT_EQ(Texture2D(device, art).getData(), art); },
        [&] { EXPECT_EQ(device.getBackBufferData(), Image{art.size()}); },
        [&] { EXPECT_TRUE(device.present()); },
        [&] { EXPECT_TRUE(stillDraws()); },
    };
    for (const auto& call : calls) {
        events.clear();
        recording.loseNextCall();
        call();
        EXPECT_TRUE(stillDraws());
        EXPECT_EQ(events, oneRecovery);
    }
}

TEST_P(Loss, AnOpenBatchIsDrawnOnTheNewDevice) {
    batch.begin();
    batch.draw(texture);
    recording.loseNextCall();
    batch.end();
    EXPECT_EQ(events, oneRecovery);
    EXPECT_TRUE(samePicture(device.getBackBufferData(), art));
}

TEST_P(Loss, AFailedRecoveryThrowsAndALaterCallFinishesIt) {
    recording.failedStarts = 2;
    EXPECT_THROW(device.simulateDeviceLoss(), DeviceLost);
    EXPECT_THROW(device.finish(), DeviceLost);
    EXPECT_TRUE(stillDraws());
    EXPECT_EQ(events, oneRecovery);
}

TEST_P(Loss, AHandlerCanRefillATarget) {
    RenderTarget2D target{device, art.size(), preserved};
    device.onDeviceEvent([&](DeviceEvent event) {
        if (event != DeviceEvent::Reset) return;
        SpriteBatch own{device};
        device.setRenderTarget(&target);
        own.begin();
        own.draw(texture);
        own.end();
        device.setRenderTarget(nullptr);
    });
    batch.begin();
    batch.draw(target);
    recording.loseNextCall();
    batch.end();
    EXPECT_TRUE(samePicture(device.getBackBufferData(), art));
}

// ---- Soak

using Soak = BatchTest;
WEFT_ON_EACH_BATCH_BACKEND(Soak);

TEST_P(Soak, ResizeLossAndTargetSwitchingLeaveMemoryFlat) {
    // Starting a driver takes a thousand times as long as the rest of a cycle, so a full run is asked for by name.
    const char* asked = std::getenv("WEFT_SOAK_CYCLES");
    const int cycles = asked != nullptr ? std::stoi(asked) : GetParam() == BackendKind::Direct2D ? 200 : 2000;
    const int lossEvery = onCpu() || asked != nullptr ? 1 : cycles / 4;
    const Image art = pattern({32, 32});
    const Texture2D texture{device, art};
    device.setPresentation({.mode = PresentationMode::NativeBackBuffer});

    const auto start = std::chrono::steady_clock::now();
    std::int64_t warm = 0;
    for (int cycle = 0; cycle <= cycles; ++cycle) {
        if (cycle % lossEvery == 0) device.simulateDeviceLoss();
        screen.size = {40 + cycle % 25, 40 + cycle % 8};
        device.present();
        RenderTarget2D target{device, {32 + cycle % 5, 32}};
        device.setRenderTarget(&target);
        batch.begin();
        batch.draw(texture);
        batch.end();
        device.setRenderTarget(nullptr);
        ASSERT_EQ(render({}, target).at(5, 7), art.at(5, 7));
        // Measured just before a loss, which would hide whatever the back end had piled up.
        if (cycle == cycles / 4 - 1) warm = bytesInUse();
        if (cycle == cycles - 1) {
            EXPECT_LT(bytesInUse() - warm, onCpu() ? 16 << 10 : 2 << 20);
        }
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << backendName(GetParam()) << " soak: " << std::lround(cycles / seconds.count()) << " cycles a second\n";
}

}  // namespace
}  // namespace weft::test
