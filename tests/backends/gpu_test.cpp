// What only the GPU back end has: draw calls, uploads, a swapchain, and a device that a game may own.
#include <SDL3/SDL.h>
#include <weft/error.h>
#include <weft/graphics_device.h>
#include <weft/renderer.h>

#include <bit>

#include "backends/gpu/gpu_backend.h"
#include "support/backends.h"
#include "support/pictures.h"
#include "support/places.h"
#include "support/random_scene.h"
#include "support/reference_backend.h"

namespace weft::shaders {
extern const ShaderVariants recordColor;
}

namespace weft::test {

using namespace detail;

namespace {

using namespace seam;

constexpr TextureId target{1}, spare{2};
constexpr PixelSize side{40, 25};
constexpr IntRect everything = IntRect::of(side);
constexpr ShaderId shader{1};

IntPoint pixelNumber(int index) { return {index % side.width, index / side.width}; }

void addRecord(std::vector<std::uint32_t>& data, std::array<float, 4> color) {
    for (const float channel : color) data.push_back(std::bit_cast<std::uint32_t>(channel));
}

class Gpu : public testing::Test {
protected:
    Gpu() { backend_->createTexture(target, {.size = side, .use = TextureUse::Target}); }

    /// The work that `pass` causes.
    gpu::Work run(const Pass& pass) {
        const gpu::Work before = gpu::workDone(*backend_);
        backend_->execute({&pass, 1});
        const gpu::Work after = gpu::workDone(*backend_);
        return {after.drawCalls - before.drawCalls, after.bytesUploaded - before.bytesUploaded,
                after.commandBuffers - before.commandBuffers};
    }
    gpu::Work draw(const Draw& one) { return run(DrawPass{target, colors::black, {&one, 1}}); }

    void upload(TextureId id, ImageView pixels) {
        backend_->createTexture(id, {.size = pixels.size()});
        backend_->updateTexture(id, 0, IntRect::of(pixels.size()), pixels.pixels, pixels.stride * 4);
    }

    Image picture() {
        Image pixels{side};
        backend_->readTexture(target, {}, pixels);
        return pixels;
    }

    std::unique_ptr<Backend> backend_ = gpu::makeBackend(backendOptions(), false);
};

TEST_F(Gpu, SpritesFromManyAtlasesAndPalettesAreOneDraw) {
    const Image expected = noisePicture(side, 1);
    std::vector<Quad> quads;
    for (int i = 0; i < side.area(); ++i) {
        const IntPoint at = pixelNumber(i);
        const TextureId colors{std::uint16_t(10 + 2 * i)}, indices{std::uint16_t(11 + 2 * i)};
        upload(colors, expected.view().cropped({0, at.y, side.width, 1}));
        const auto index = static_cast<std::uint32_t>(at.x);
        backend_->createTexture(indices,
                                {.size = {1, 1}, .format = i % 2 ? PixelFormat::Index8 : PixelFormat::Index32});
        backend_->updateTexture(indices, 0, {0, 0, 1, 1}, &index, 4);
        quads.push_back(
            {i % 3 ? Patch::of(indices, {0, 0, 1, 1}, colors) : Patch::of(colors, {at.x, 0, 1, 1}), at.x, at.y});
    }
    EXPECT_EQ(draw(QuadBatch{.quads = {quads}, .count = quads.size(), .clip = everything}).drawCalls, 1U);
    EXPECT_TRUE(samePicture(picture(), expected));
}

// Direct3D 12 has sampler slots for only 512 draws in one.
TEST_F(Gpu, ManyDrawsAreSpreadOverCommandBuffers) {
    const Image expected = noisePicture(side, 1);
    upload(spare, expected);
    const Quad quads[] = {{Patch::of(spare, everything), 0, 0}};
    std::vector<Draw> draws;
    draws.reserve(side.area());
    for (int i = 0; i < side.area(); ++i) {
        draws.emplace_back(QuadBatch{.quads = {quads}, .count = 1, .clip = IntRect::of({1, 1}).moved(pixelNumber(i))});
    }
    const gpu::Work work = run(DrawPass{target, colors::black, draws});
    EXPECT_EQ(work.drawCalls, 1000U);
    EXPECT_EQ(work.commandBuffers, 2U);
    EXPECT_TRUE(samePicture(picture(), expected));
}

TEST_F(Gpu, HeavyOverdrawIsRightWhetherTheArtIsCutOutOrHasSinceTurnedSoft) {
    ReferenceBackend reference;
    reference.createTexture(target, {.size = side, .use = TextureUse::Target});
    Image art = noisePicture({16, 16}, 5);
    for (std::size_t i = 0; i < art.pixels().size(); i += 3) art.pixels()[i] = colors::transparent;
    std::vector<Quad> quads(2500);
    for (int i = 0; i < std::ssize(quads); ++i) {
        quads[i] = {Patch::of(spare, {0, 0, 16, 16}), i * 7 % 47 - 8, i * 5 % 31 - 8, rgb(0xffffff - i)};
    }
    // The second batch must draw over the first.
    const Draw draws[] = {QuadBatch{.quads = {quads}, .count = 1400, .clip = everything},
                          QuadBatch{.quads = {quads}, .first = 1400, .count = 1100, .clip = {3, 2, 20, 15}}};
    const Pass passes[] = {DrawPass{target, colors::black, draws}};
    const Rgba8 light{40, 0, 0, 0};
    for (const bool soft : {false, true}) {
        for (Backend* backend : {backend_.get(), static_cast<Backend*>(&reference)}) {
            if (soft) {
                backend->updateTexture(spare, 0, {5, 5, 1, 1}, &light, 4);
            } else {
                backend->createTexture(spare, {.size = art.size()});
                backend->updateTexture(spare, 0, {0, 0, 16, 16}, art.pixels().data(), 64);
            }
            backend->execute(passes);
        }
        Image expected{side};
        reference.readTexture(target, {}, expected);
        EXPECT_TRUE(samePicture(picture(), expected, blends(false, reference.blendCounts(target))));
    }
}

/// Draws alike on the GPU and the reference.
class GpuAndReference : public Gpu {
protected:
    static constexpr TextureId indices{3}, palette{4};
    static constexpr PixelSize wide{150, 37};

    GpuAndReference() {
        backend_->releaseTexture(target);
        // Four 8x8 pictures, each with a hole in one corner and a see-through colour in another.
        std::array<std::uint8_t, 256> art{};
        for (int i = 0; i < 256; ++i) {
            const int x = i % 8, y = i / 32;
            art[i] = static_cast<std::uint8_t>(x + y < 3 ? 0 : x - y > 4 ? 1 : 2 + i * 7 % 14);
        }
        for (Backend* backend : both()) {
            backend->createTexture(target, {.size = wide, .use = TextureUse::Target});
            backend->createTexture(indices, {.size = {32, 8}, .format = PixelFormat::Index8, .holeIndex = 0});
            backend->updateTexture(indices, 0, {0, 0, 32, 8}, art.data(), 32);
            backend->createTexture(palette, {.size = {16, 1}});
            backend->updateTexture(palette, 0, {0, 0, 16, 1}, noisePicture({16, 1}, 6).pixels().data(), 64);
        }
        recolor(1, colors::transparent);
    }

    std::array<Backend*, 2> both() { return {backend_.get(), &reference_}; }

    void recolor(int index, Rgba8 color) {
        for (Backend* backend : both()) backend->updateTexture(palette, 0, {index, 0, 1, 1}, &color, 4);
    }

    static Patch look(unsigned number) {
        Patch patch = Patch::of(indices, {static_cast<int>(number % 4 * 8), 0, 8, 8}, palette);
        patch.orientation = number / 4 % 8;
        return patch;
    }

    gpu::Work drawAlike(const Draw& one) {
        const Pass pass = DrawPass{target, rgb(0x406080), {&one, 1}};
        reference_.execute({&pass, 1});
        const gpu::Work work = run(pass);
        Image drawn{wide}, expected{wide};
        backend_->readTexture(target, {}, drawn);
        reference_.readTexture(target, {}, expected);
        EXPECT_TRUE(samePicture(drawn, expected, blends(false, reference_.blendCounts(target))));
        return work;
    }

    ReferenceBackend reference_;
};

TEST_F(GpuAndReference, HiddenQuadsOfAChangingCrowdAreNotSent) {
    std::mt19937 random{7};
    std::vector<Quad> quads(9000);
    const std::size_t allBytes = std::span{quads}.size_bytes();
    QuadBatch batch{.quads = {quads, BufferId{1}}, .first = 5, .count = quads.size() - 9, .clip = {3, 2, 140, 33}};
    // Only the hindmost quads reach the right, so the search must go on to the end.
    const auto scatter = [&] {
        for (std::size_t i = 0; i < quads.size(); ++i) {
            const int x = static_cast<int>(random() % (i < 100 ? 160 : 120)), y = static_cast<int>(random() % 44);
            quads[i] = {look(random()), x - 6, y - 6, i % 9 == 0 ? colors::transparent : colors::white};
        }
        ++batch.quads.version;
    };
    for (const int scale : {1, 3, 9}) {
        batch.scale = scale;
        scatter();
        EXPECT_LT(drawAlike(batch).bytesUploaded, allBytes / 2);
    }
    EXPECT_EQ(drawAlike(batch).bytesUploaded, allBytes);
    EXPECT_EQ(drawAlike(batch).bytesUploaded, 0U);

    // What was opaque no longer hides anything.
    for (int index = 2; index < 15; ++index) recolor(index, colors::transparent);
    batch.scale = 1;
    scatter();
    drawAlike(batch);
}

TEST_F(GpuAndReference, AMapsSheetIsDrawnOnceAndFollowsItsArt) {
    std::vector<Patch> patches(21);
    for (unsigned i = 1; i < patches.size(); ++i) patches[i] = look(i * 3);
    std::vector<std::uint32_t> cells(77);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = i * 5 % 22;
    TileMap map{.cells = {cells, BufferId{1}, 1},
                .patches = {patches, BufferId{2}, 1},
                .size = {11, 7},
                .tileSize = {8, 8},
                .clip = IntRect::of(wide)};
    const auto drawThrice = [&] {
        for (const unsigned drawCalls : {1, 2, 1}) {
            map.scroll = map.scroll + IntPoint{-13, 5};
            EXPECT_EQ(drawAlike(map).drawCalls, drawCalls);
        }
    };
    drawThrice();
    recolor(5, rgb(0xff00ff));
    map.scale = 2;
    drawThrice();
    std::ranges::reverse(patches);
    ++map.patches.version;
    map.tint = {90, 120, 30, 200};
    drawThrice();
    map.tint = colors::white;
    drawThrice();
    recolor(1, {60, 0, 20, 128});
    drawThrice();
    map.blend = BlendMode::Half;
    drawAlike(map);
}

TEST_F(Gpu, AThousandRectanglesWithTheirOwnParametersAreOneDraw) {
    backend_->createShader(shader, shaders::recordColor);
    const Image expected = noisePicture(side, 2);
    std::vector<ShaderRect> rects;
    std::vector<std::uint32_t> data;
    for (int i = 0; i < 1000; ++i) {
        const auto [r, g, b, a] = expected.pixels()[i];
        rects.push_back({IntRect{0, 0, 1, 1}.moved(pixelNumber(i)), static_cast<std::uint32_t>(data.size())});
        addRecord(data, {r / 255.0F, g / 255.0F, b / 255.0F, a / 255.0F});
    }
    EXPECT_EQ(run(ShaderPass{.target = target, .shader = shader, .rects = rects, .data = data}).drawCalls, 1U);
    EXPECT_TRUE(samePicture(picture(), expected));
}

TEST_F(Gpu, AFloatTargetHoldsValuesOutsideZeroToOne) {
    backend_->createShader(shader, shaders::recordColor);
    backend_->createTexture(spare, {.size = side, .format = PixelFormat::RgbaFloat, .use = TextureUse::Target});
    std::vector<std::uint32_t> data;
    addRecord(data, {3, -2, 0.25F, 1});
    addRecord(data, {-5.8F, 4.4F, 0.1F, -1});
    const ShaderRect twice[] = {{everything}, {everything}}, back[] = {{everything, 4}};
    run(ShaderPass{spare, PixelFormat::RgbaFloat, true, shader, {}, twice, data, ShaderPass::Combine::Add});
    run(ShaderPass{.target = target, .shader = shader, .inputs = {spare}, .rects = back, .data = data});
    EXPECT_TRUE(samePicture(picture(), Image{side, Rgba8{51, 102, 153}}));
}

TEST_F(Gpu, UploadsOnlyTheCellsThatChanged) {
    upload(spare, noisePicture({8, 4}, 3));
    const Patch patches[] = {Patch::of(spare, {0, 0, 4, 4}), Patch::of(spare, {4, 0, 4, 4})};
    std::vector<std::uint32_t> cells(std::size_t{256} * 256, 1);
    const auto bytesFor = [&](std::uint64_t version, std::size_t begin, std::size_t end) {
        return draw(TileMap{.cells = {cells, BufferId{1}, version, begin, end},
                            .patches = {patches, BufferId{2}, 1},
                            .size = {256, 256},
                            .tileSize = {4, 4},
                            .clip = everything})
            .bytesUploaded;
    };
    EXPECT_GT(bytesFor(1, 0, SIZE_MAX), cells.size() * 4);
    // The second draw also makes the sheet: one more rectangle, and a cell for each slot.
    EXPECT_EQ(bytesFor(1, 0, SIZE_MAX), 2 * sizeof(ShaderRect) + 12);
    EXPECT_EQ(bytesFor(1, 0, SIZE_MAX), sizeof(ShaderRect));
    cells[3] = cells[4] = 2;
    EXPECT_EQ(bytesFor(2, 3, 5), sizeof(ShaderRect) + 8);
}

TEST_F(Gpu, ArtPastWhatAShaderCanReachIsRefusedAndChangesNothing) {
    if (!backend_->capabilities().hardware.starts_with("llvmpipe")) GTEST_SKIP() << "a hardware GPU holds 2 GiB";
    EXPECT_THROW(backend_->createTexture(spare, {.size = {8192, 4097}}), Error);
    const Image art = noisePicture(side, 4);
    upload(spare, art);
    const Quad quad{Patch::of(spare, everything)};
    draw(QuadBatch{.quads = {{&quad, 1}}, .count = 1, .clip = everything});
    EXPECT_TRUE(samePicture(picture(), art));
}

TEST(Direct2D, IsRefusedByNameWhereItWasNotBuilt) {
    if (batchBackends().back() == BackendKind::Direct2D) GTEST_SKIP() << "it was built";
    EXPECT_THROW(GraphicsDevice{BackendKind::Direct2D}, NotSupported);
}

#ifndef _WIN32
TEST(GpuDeathTest, AValidationMessageFailsATest) {
    WEFT_NEEDS(std::getenv("WEFT_VULKAN_DIR") != nullptr, "the environment's validation layer");
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    // A SPIR-V header with no module behind it.
    alignas(4) static constexpr std::uint8_t hollow[20] = {0x03, 0x02, 0x23, 0x07, 0, 0, 1, 0, 0, 0, 0, 0, 1};
    const ShaderVariants variants{.name = "hollow", .spirv = {hollow}};
    EXPECT_EXIT(gpu::makeBackend(backendOptions(), false)->createShader(shader, variants),
                testing::KilledBySignal(SIGTRAP), "");
}
#endif

TEST(AutoBackend, IsTheCpuUnlessTheGpuIsHardware) {
    const GraphicsDevice named{BackendKind::Gpu, {backendOptions()}};
    const bool software = named.hardware().starts_with("llvmpipe");
    EXPECT_EQ(GraphicsDevice(BackendKind::Auto, {backendOptions()}).backend(),
              software ? BackendKind::Cpu : BackendKind::Gpu);
}

TEST(GpuDeathTest, WithNoDriverAutoIsTheCpuAndGpuIsAnError) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto withNoDriver = [] {
        SDL_setenv_unsafe("VK_DRIVER_FILES", "no-such-driver.json", 1);
#ifdef _WIN32
        // Wine's Vulkan is the host's, which does not see this program's variables.
        SDL_SetHint(SDL_HINT_VULKAN_LIBRARY, "no-such-loader.dll");
#endif
        try {
            const GraphicsDevice named{BackendKind::Gpu};
        } catch (const Error& error) {
            std::fputs(error.what(), stderr);
        }
        std::exit(GraphicsDevice{}.backend() == BackendKind::Cpu ? 0 : 1);
    };
    EXPECT_EXIT(withNoDriver(), testing::ExitedWithCode(0), "the GPU failed to start: ");
}

/// A game that has started SDL itself, with a window that needs no display.
class GpuGame : public testing::Test {
protected:
    void SetUp() override {
        useTestDrivers();
#ifndef _WIN32  // which always has a display, and no headless surface
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
        ASSERT_TRUE(SDL_InitSubSystem(SDL_INIT_VIDEO)) << SDL_GetError();
        device_ = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, true, nullptr);
        window_ = SDL_CreateWindow("game", 120, 75, SDL_WINDOW_RESIZABLE);
        ASSERT_TRUE(device_ != nullptr && window_ != nullptr) << SDL_GetError();
    }
    void TearDown() override {
        SDL_DestroyWindow(window_);
        SDL_DestroyGPUDevice(device_);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    }

    SDL_GPUDevice* device_ = nullptr;
    SDL_Window* window_ = nullptr;
};

TEST_F(GpuGame, ARendererAdoptsTheDeviceAndLeavesItAlive) {
    FrameDrawState frame;
    frame.background = rgb(0x204060);
    for (int round = 0; round < 2; ++round) {
        Renderer renderer{device_, nullptr, {side.width, side.height}};
        EXPECT_EQ(renderer.device().backend(), BackendKind::Gpu);
        EXPECT_TRUE(samePicture(Image{side, renderer.captureViewport(frame)}, Image{side, frame.background}));
    }
    EXPECT_TRUE(SDL_SubmitGPUCommandBuffer(SDL_AcquireGPUCommandBuffer(device_)));
}

TEST_F(GpuGame, TheSwapchainFollowsTheWindow) {
    if (!SDL_ClaimWindowForGPUDevice(device_, window_)) GTEST_SKIP() << "this driver has no headless surface";
    {
        GraphicsDevice device{BackendKind::Auto, {.backend = {.window = window_, .gpuDevice = device_}}};
        for (const int interval : {0, 2, 1}) {
            const bool waits = device.setPresentInterval(interval);
            EXPECT_TRUE(waits || interval == 0);
            const PixelSize size{120 + 30 * interval, 75 + interval};
            SDL_SetWindowSize(window_, size.width, size.height);
            SDL_PumpEvents();
            EXPECT_EQ(device.screenSize(), size);
            for (int frame = 0; frame < 4; ++frame) EXPECT_TRUE(device.present());
        }
        SDL_HideWindow(window_);
        EXPECT_FALSE(device.present());
        SDL_ShowWindow(window_);
        device.simulateDeviceLoss();
        EXPECT_TRUE(device.present());
    }
    EXPECT_NE(SDL_GetGPUSwapchainTextureFormat(device_, window_), SDL_GPU_TEXTUREFORMAT_INVALID)
        << "the game's own claim must outlast Weft's";
    SDL_ReleaseWindowFromGPUDevice(device_, window_);
}

}  // namespace
}  // namespace weft::test
