// What only the Direct2D back end has: a real window, a probe of its runtime, HRESULTs and diagnostics.
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_video.h>
#include <weft/log.h>
#include <weft/renderer.h>

#include <chrono>

#include "backends/direct2d/route.h"
#include "backends/factory.h"
#include "batch/suite.h"
#include "core/text.h"
#include "support/random_scene.h"
#include "support/reference_backend.h"

namespace weft::test {

using namespace detail;

namespace {

/// A borderless window, so that its client area is all of it.
class Window {
public:
    explicit Window(PixelSize size)
        : handle_{CreateWindowExW(WS_EX_TOPMOST, L"STATIC", L"", WS_POPUP | WS_VISIBLE, corner.x, corner.y, size.width,
                                  size.height, nullptr, nullptr, nullptr, nullptr)} {
        pump();
    }
    ~Window() { DestroyWindow(handle_); }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    HWND handle() const { return handle_; }
    void resize(PixelSize size) const {
        SetWindowPos(handle_, nullptr, 0, 0, size.width, size.height, SWP_NOMOVE | SWP_NOZORDER);
        pump();
    }

    /// Presents until the desktop shows `expected`: a picture takes a moment to get there, and the first may not.
    static testing::AssertionResult shows(GraphicsDevice& device, ImageView expected, Tolerance tolerance) {
        for (int attempt = 1;; ++attempt) {
            device.present();
            Sleep(20);
            pump();
            const testing::AssertionResult same = samePicture(capture(expected.size()), expected, tolerance);
            if (same || attempt == 50) return same;
        }
    }

    static constexpr IntPoint corner{40, 30};

private:
    static void pump() {
        for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != FALSE;) DispatchMessageW(&message);
    }

    static Image capture(PixelSize size) {
        BITMAPINFO info{};
        info.bmiHeader = {sizeof info.bmiHeader, size.width, -size.height, 1, 32, BI_RGB, 0, 0, 0, 0, 0};
        const HDC desktop = GetDC(nullptr), memory = CreateCompatibleDC(desktop);
        void* bits = nullptr;
        const HBITMAP bitmap = CreateDIBSection(memory, &info, DIB_RGB_COLORS, &bits, nullptr, 0);
        SelectObject(memory, bitmap);
        BitBlt(memory, 0, 0, size.width, size.height, desktop, corner.x, corner.y, SRCCOPY);
        Image image{ImageView{static_cast<const Rgba8*>(bits), size.width, size.height}};
        for (Rgba8& pixel : image.pixels()) pixel = {pixel.b, pixel.g, pixel.r};
        DeleteDC(memory);
        DeleteObject(bitmap);
        ReleaseDC(nullptr, desktop);
        return image;
    }

    HWND handle_;
};

class OnAWindow : public testing::Test {
protected:
    /// Fills the back buffer with a picture, which it returns.
    Image draw() {
        const Image picture = noisePicture(device.backBufferSize(), 1);
        batch.begin({.sampler = SamplerState::PointClamp});
        batch.draw(Texture2D{device, picture});
        batch.end();
        return picture;
    }

    Window window{{128, 96}};
    GraphicsDevice device{BackendKind::Direct2D,
                          {{.nativeWindow = window.handle()}, {.size = {32, 24}, .sampling = SamplingMode::Nearest}}};
    SpriteBatch batch{device};
};

TEST_F(OnAWindow, ASpriteReachesTheBackBufferAndTheDesktop) {
    const Image picture = draw();
    EXPECT_TRUE(samePicture(device.getBackBufferData(), picture));
    EXPECT_TRUE(Window::shows(device, enlarged(picture, 4), exact));
    device.finish();
}

TEST(OnAnSdlWindow, ASpriteReachesTheDesktop) {
    ASSERT_TRUE(SDL_InitSubSystem(SDL_INIT_VIDEO));
    SDL_Window* window = SDL_CreateWindow("", 64, 48, SDL_WINDOW_BORDERLESS | SDL_WINDOW_ALWAYS_ON_TOP);
    SDL_SetWindowPosition(window, Window::corner.x, Window::corner.y);
    {
        GraphicsDevice device{BackendKind::Direct2D, {{.window = window}, {.size = {64, 48}}}};
        const Image picture = noisePicture({64, 48}, 2);
        SpriteBatch batch{device};
        batch.begin();
        batch.draw(Texture2D{device, picture});
        batch.end();
        EXPECT_TRUE(Window::shows(device, picture, exact));
    }
    SDL_DestroyWindow(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

TEST_F(OnAWindow, EachPresentationModeFollowsAResize) {
    constexpr PixelSize size{200, 96};
    using enum PresentationMode;
    struct Case {
        PresentationMode mode;
        PixelSize buffer;
        IntRect area;
    };
    window.resize(size);
    for (const Case& one : {Case{Letterbox, {32, 24}, {36, 0, 128, 96}}, Case{Overscan, {32, 24}, {0, -27, 200, 150}},
                            Case{Stretch, {32, 24}, {0, 0, 200, 96}}, Case{NativeBackBuffer, size, {0, 0, 200, 96}},
                            Case{FixedHeightDynamicWidth, {50, 24}, {0, 0, 200, 96}}}) {
        device.setPresentation({.size = {32, 24}, .mode = one.mode});
        ASSERT_EQ(device.backBufferSize(), one.buffer);
        EXPECT_TRUE(
            Window::shows(device, referencePresentation(draw(), size, one.area, seam::Scaling::Linear), filtered))
            << "mode " << static_cast<int>(one.mode);
    }
}

TEST_F(OnAWindow, RecoveryMakesANewSwapChainOnTheSameWindow) {
    draw();
    EXPECT_TRUE(device.present());
    device.simulateDeviceLoss();
    EXPECT_TRUE(Window::shows(device, enlarged(draw(), 4), exact));
}

TEST_F(OnAWindow, OnlyIntervalZeroDoesNotWaitAndAHiddenWindowShowsNothing) {
    for (const int interval : {0, 1, 2}) {
        EXPECT_EQ(device.setPresentInterval(interval), interval != 0);
        EXPECT_TRUE(device.present());
    }
    ShowWindow(window.handle(), SW_HIDE);
    EXPECT_FALSE(device.present());
}

TEST_F(OnAWindow, ResizingRecoveryAndChurnLeaveMemoryFlat) {
    const char* asked = std::getenv("WEFT_SOAK_CYCLES");
    const int cycles = asked != nullptr ? std::max(std::stoi(asked), 100) : 120;
    device.setPresentInterval(0);
    std::int64_t warm = 0;
    for (int cycle = 0; cycle < cycles; ++cycle) {
        if (cycle == cycles / 2) warm = bytesInUse();
        if (cycle % 10 == 0) window.resize({128 + cycle % 50, 96});
        if (cycle % 60 == 10) device.simulateDeviceLoss();
        // A quarter of a megabyte each, so that a leak of either stands out.
        const Texture2D texture{device, Image{{256, 256}, red}};
        RenderTarget2D target{device, {256, 256}};
        device.setRenderTarget(&target);
        batch.begin();
        batch.draw(texture, {.tint = {std::uint8_t(cycle), 255, 255}});
        batch.end();
        device.setRenderTarget(nullptr);
        batch.begin();
        batch.draw(target);
        batch.end();
        ASSERT_EQ(device.getBackBufferData().at(3, 3), (Rgba8{std::uint8_t(cycle), 0, 0}));
        device.present();
    }
    const std::int64_t growth = bytesInUse() - warm;
    std::printf("heap: %+.1f MB over the last %d cycles\n", static_cast<double>(growth) / 1e6, cycles / 2);
    EXPECT_LT(growth, 8 << 20);
}

TEST_F(OnAWindow, ReportsThroughputForEachWayOfDrawing) {
    constexpr int count = 300;
    Texture2D texture{device, Image{{16, 16}, red}, {.levels = 2}};
    texture.setData(Image{{8, 8}, red}, {}, 1);
    const auto time = [&](const char* name, const BatchOptions& options, const SpriteOptions& sprite) {
        device.clear();
        const auto start = std::chrono::steady_clock::now();
        batch.begin(options);
        for (int i = 0; i < count; ++i) batch.draw(texture, sprite);
        batch.end();
        EXPECT_EQ(device.getBackBufferData().at(2, 6), red) << name;
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        std::printf("%-12s %6.0f sprites a second\n", name, count / taken.count());
    };
    time("plain", {}, {});
    time("turned", {}, {.rotation = 0.3F});
    time("tinted", {}, {.tint = red});
    time("opaque", {.blend = BlendState::Opaque}, {});
    time("mixed mips", {}, {.scale = {0.7, 0.7}});
}

TEST(Direct2D, RefusesWhatIsNotAWindow) {
    int notAWindow = 0;
    EXPECT_THROW(GraphicsDevice(BackendKind::Direct2D, {{.nativeWindow = &notAWindow}}), std::invalid_argument);
}

TEST(Direct2D, RefusesARenderer) {
    GraphicsDevice device{BackendKind::Direct2D};
    EXPECT_THROW(Renderer{device}, NotSupported);
}

TEST(Direct2D, LossIsClassedAlikeWhicheverLayerReportsIt) {
    for (const HRESULT lost : {static_cast<HRESULT>(D2DERR_RECREATE_TARGET), DXGI_ERROR_DEVICE_REMOVED,
                               DXGI_ERROR_DEVICE_RESET, DXGI_ERROR_DEVICE_HUNG, DXGI_ERROR_DRIVER_INTERNAL_ERROR}) {
        EXPECT_THROW(direct2d::check(lost, "draw"), DeviceLost);
    }
    EXPECT_NO_THROW(direct2d::check(DXGI_STATUS_OCCLUDED, "present"));
    try {
        direct2d::check(E_OUTOFMEMORY, "draw");
        ADD_FAILURE() << "nothing was thrown";
    } catch (const Error& error) {
        EXPECT_EQ(typeid(error), typeid(Error));
        EXPECT_STREQ(error.what(), "Direct2D failed to draw (0x8007000E)");
    }
}

TEST(Direct2D, DiagnosticsAreSilentUntilAskedFor) {
    std::string log;
    const LogHandler before = setLogHandler([&](std::string_view line) { log += text(line, '\n'); });
    const Window window{{64, 48}};
    const auto logWith = [&](const char* variable) {
        log.clear();
        _putenv_s(variable, "1");
        GraphicsDevice{BackendKind::Direct2D, {{.nativeWindow = window.handle()}}}.present();
        _putenv_s(variable, "");
        return log;
    };
    const std::string quiet = logWith("WEFT_DIRECT2D_WARP"), plain = logWith("WEFT_DIRECT2D_DIAGNOSTICS");
    const std::string layered = logWith("WEFT_DIRECT2D_DEBUG_LAYER");
    setLogHandler(before);
    std::fputs(layered.c_str(), stdout);
    EXPECT_EQ(quiet, "");
    for (const char* line : {"adapter: ", "the runtime lacks: ", " DPI: 64x48 pixels", "swap chain: 64x48"}) {
        EXPECT_NE(plain.find(line), std::string::npos) << line;
    }
    EXPECT_TRUE(layered.find("debug layer unavailable.") != std::string::npos ||
                layered.ends_with("live-object report end.\n"));
}

TEST(Direct2D, RandomSpritesMatchTheReference) {
    using enum Recipe::Warps;
    const auto backend = makeBackend(BackendKind::Direct2D, backendOptions());
    for (Recipe recipe :
         {Recipe{.batches = 4}, Recipe{.batches = 3, .translucent = true},
          Recipe{.batches = 3, .translucent = true, .blends = Recipe::Blends::Copy}, Recipe{.batches = 2, .warps = Any},
          Recipe{.batches = 2, .translucent = true, .warps = Any, .filtered = true}}) {
        recipe.spritesOnly = recipe.driverFilters = true;
        for (unsigned seed = 1; seed <= 4; ++seed) ASSERT_TRUE(ReferencePicture(recipe, seed).matches(*backend));
    }
}

/// Routes depend only on what the probe found, so any runtime can be stood in for.
class Routes : public testing::Test {
protected:
    direct2d::Route route(const direct2d::Texture& texture) const {
        const seam::QuadBatch batch{{{&quad, 1}}, {{&warp, 1}}, 0, 1, {0, 0, 8, 8}, blending};
        direct2d::checkBlending(blending, features);
        return direct2d::routeOf(quad, batch, texture, features);
    }
    std::string refusal(const direct2d::Texture& texture) const {
        try {
            route(texture);
            return "";
        } catch (const NotSupported& error) {
            return error.what();
        }
    }

    const direct2d::Texture glass{{.size = {4, 4}}, {Image{{4, 4}, {9, 9, 9, 9}}}};
    const direct2d::Texture solid{{.size = {4, 4}}, {Image{{4, 4}, red}}};
    const direct2d::Texture target{{.size = {4, 4}, .use = seam::TextureUse::Target}};
    seam::Quad quad{.patch = {.width = 4, .height = 4}, .warp = 1};
    seam::Warp warp{.projection = {1, 0.5, 0, 0, 1, 0, 0, 0, 1}, .bounds = {8, 8}, .extent = {4, 4}};
    seam::Blending blending;
    direct2d::Features features{.blends = 1};
};

TEST_F(Routes, ATurnedCopyNeedsTheCopyBlendUnlessTheSpriteIsOpaque) {
    blending = seam::Blending::copy();
    EXPECT_EQ(route(solid).blend, direct2d::sourceOver);
    EXPECT_TRUE(refusal(glass).starts_with("this Direct2D runtime lacks the copy blend"));
    features.blends.set();
    EXPECT_EQ(route(glass).blend, direct2d::sourceCopy);
}

TEST_F(Routes, WhatTheRuntimeLacksIsDoneOnTheCpuForATextureAndRefusedForATarget) {
    warp.filter = seam::Filter::Anisotropic;
    EXPECT_TRUE(route(glass).resample);
    EXPECT_TRUE(refusal(target).starts_with("this Direct2D runtime lacks linear filtering"));
    features.linear = true;
    EXPECT_EQ(route(target).placement.sampling.filter, seam::Filter::Linear);
    quad.tint = red;
    EXPECT_EQ(refusal(glass), "");
    EXPECT_TRUE(refusal(target).starts_with("this Direct2D runtime lacks the ColorMatrix"));
    features.effects = true;
    EXPECT_EQ(refusal(target), "");
}

TEST_F(Routes, ACompositeModeIsUsedOnlyWhereItKeepsToTheSprite) {
    blending.color = blending.alpha = BlendState::Xor.color;
    EXPECT_EQ(refusal(glass), "this Direct2D runtime lacks the xor composite mode");
    features.blends.set();
    EXPECT_EQ(route(glass).blend->mode, D2D1_COMPOSITE_MODE_XOR);
    blending.color = blending.alpha = BlendState::SourceIn.color;
    EXPECT_EQ(refusal(glass), "Direct2D cannot draw a turned sprite with the source-in blend");
    blending.color = blending.alpha = BlendState::Additive.color;
    EXPECT_EQ(refusal(glass), "Direct2D cannot draw a blend that it has no composite mode for");
}

}  // namespace
}  // namespace weft::test
