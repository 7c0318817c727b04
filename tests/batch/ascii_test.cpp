// AsciiPostProcessEffect, by its shaders and by its portable path.
#include <weft/ascii.h>

#include "backends/factory.h"
#include "batch/suite.h"
#include "support/recording_backend.h"
#include "support/reference_backend.h"

namespace weft::test {

using namespace detail;

namespace {

/// The least grey that shows each glyph, by floor(9 Y / 255 + 0.5).
Rgba8 greyFor(int glyph) {
    const auto level = static_cast<std::uint8_t>(std::max(0.0, std::ceil((glyph - 0.5) * 255 / 9)));
    return {level, level, level};
}

/// Patches of colour with noise on them, so that cell means span the whole ramp.
Image scene(PixelSize size) {
    const Image grain = noise(size, 7);
    const Image patches = noise({size.width / 9 + 1, size.height / 9 + 1}, 8);
    return painted(size, [&](int x, int y) { return (x + y) % 5 == 0 ? grain.at(x, y) : patches.at(x / 9, y / 9); });
}

class Ascii : public BackendTest {
protected:
    /// `source` over a transparent back buffer of `size`.
    static Image drawn(GraphicsDevice& on, AsciiPostProcessEffect& by, const Image& source, PixelSize size,
                       IntRect destination) {
        on.setPresentation({.size = size});
        on.clear(colors::transparent);
        by.draw(Texture2D{on, source}, destination);
        return on.getBackBufferData();
    }
    /// The ten glyphs side by side, white on black.
    Image glyphs() {
        AsciiPostProcessEffect plain{device};
        plain.setQuantizeMode(AsciiQuantizeMode::BlackWhite);
        return drawn(device, plain, painted({80, 8}, [](int x, int) { return greyFor(x / 8); }), {80, 8},
                     {0, 0, 80, 8});
    }
    /// Paints cell by cell, from the rule as it is written.
    Image expected(const Image& source, PixelSize size, IntRect destination) {
        const Image shapes = glyphs();
        const PixelSize cell = ascii.getCellSize();
        const int columns = (source.width() + cell.width - 1) / cell.width;
        const int rows = (source.height() + cell.height - 1) / cell.height;
        Image picture{destination.size()};
        for (int index = 0; index < columns * rows; ++index) {
            const int i = index % columns, j = index / columns;
            const IntRect from = IntRect{i * cell.width, j * cell.height, cell.width, cell.height}.intersected(
                IntRect::of(source.size()));
            const Image pixels{source.view().cropped(from)};
            const auto mean = [&](auto channel, int share) {
                std::size_t sum = 0;
                for (const Rgba8& pixel : pixels.pixels()) sum += pixel.*channel;
                return static_cast<std::uint8_t>(sum / pixels.pixels().size() / share);
            };
            Rgba8 ink{mean(&Rgba8::r, 1), mean(&Rgba8::g, 1), mean(&Rgba8::b, 1)};
            Rgba8 paper{mean(&Rgba8::r, 4), mean(&Rgba8::g, 4), mean(&Rgba8::b, 4)};
            const int glyph = static_cast<int>(9 * (0.299 * ink.r + 0.587 * ink.g + 0.114 * ink.b) / 255 + 0.5 + 1e-9);
            if (ascii.getQuantizeMode() == AsciiQuantizeMode::BlackWhite)
                std::tie(ink, paper) = std::pair{colors::white, colors::black};

            const IntRect to =
                IntRect::fromEdges(i * picture.width() / columns, j * picture.height() / rows,
                                   (i + 1) * picture.width() / columns, (j + 1) * picture.height() / rows);
            const auto shade = [&](int x, int y) {
                return shapes.at(8 * glyph + int((x + 0.5) * 8 / to.width), int((y + 0.5) * 8 / to.height)) ==
                               colors::white
                           ? ink
                           : paper;
            };
            copyPixels(painted(to.size(), shade), picture.span().cropped(to));
        }
        return pasted(Image{size}, picture, destination.position());
    }

    Recording recording;
    GraphicsDevice device = recordingDevice(recording, [] { return makeBackend(GetParam(), backendOptions()); });
    AsciiPostProcessEffect ascii{device};
};
WEFT_ON_EACH_BATCH_BACKEND(Ascii);

TEST_P(Ascii, TenGlyphsRiseInLitPixelsFromASpace) {
    const Image shapes = glyphs();
    std::ptrdiff_t before = -1;
    for (int glyph = 0; glyph < 10; ++glyph) {
        const Image shape{shapes.view().cropped({8 * glyph, 0, 8, 8})};
        const std::ptrdiff_t lit = std::ranges::count(shape.pixels(), colors::white);
        EXPECT_EQ(lit + std::ranges::count(shape.pixels(), colors::black), 64);
        EXPECT_TRUE(glyph == 0 ? lit == 0 : lit > before) << glyph;
        before = lit;
    }
}

TEST_P(Ascii, BothPathsFollowTheRuleAtAnyCellSizeAndDestination) {
    Recording shaderless;
    shaderless.capabilities.shaders = false;
    GraphicsDevice portableDevice = recordingDevice(shaderless, [] { return std::make_unique<ReferenceBackend>(); });
    ASSERT_FALSE(portableDevice.supportsCapability(GraphicsCapability::CustomEffects));
    AsciiPostProcessEffect portable{portableDevice};
    const Image source = scene({61, 43});
    const PixelSize size{70, 50};
    for (const AsciiQuantizeMode mode : {AsciiQuantizeMode::Color, AsciiQuantizeMode::BlackWhite}) {
        for (const PixelSize cell : {PixelSize{8, 8}, {5, 3}, {1, 1}, {100, 7}, {300, 300}}) {
            for (AsciiPostProcessEffect* each : {&ascii, &portable}) {
                each->setQuantizeMode(mode);
                each->setCellSize(cell.width, cell.height);
            }
            for (const IntRect destination : {IntRect{3, 1, 64, 48}, {-20, -9, 131, 77}, {9, 9, 23, 11}}) {
                const Image wanted = expected(source, size, destination);
                EXPECT_TRUE(samePicture(drawn(device, ascii, source, size, destination), wanted));
                EXPECT_TRUE(samePicture(drawn(portableDevice, portable, source, size, destination), wanted));
            }
        }
    }
}

TEST_P(Ascii, ColoursOnEitherSideOfEachStepTakeTheRightGlyph) {
    std::vector<Rgba8> close;
    for (std::uint32_t hex = 0; hex < 1 << 24; hex += 7) {
        const Rgba8 color = rgb(hex);
        const int pastStep = (9 * (299 * color.r + 587 * color.g + 114 * color.b) + 127500 + 18) % 255000;
        if (pastStep <= 36) close.push_back(color);
    }
    const Image source{{static_cast<int>(close.size()), 1}, close};
    const IntRect whole{0, 0, 8 * source.width(), 8};
    ascii.setCellSize(1, 1);
    const Image wanted = expected(source, whole.size(), whole);
    EXPECT_TRUE(samePicture(drawn(device, ascii, source, whole.size(), whole), wanted));
}

TEST_P(Ascii, ATargetFillsTheViewportWithinTheScissorAndIsNotReadBack) {
    const Image source = scene({33, 17});
    const Image whole = expected(source, {50, 40}, {4, 6, 40, 24});
    RenderTarget2D target{device, source.size()};
    device.setPresentation({.size = whole.size()});
    device.setViewport({4, 6, 40, 24});
    device.setScissor(IntRect{10, 0, 25, 20});
    for (int round = 0; round < 2; ++round, device.simulateDeviceLoss()) {
        target.setData(source);
        recording.forget();
        ascii.draw(target);
        EXPECT_EQ(recording.readbacks, device.supportsCapability(GraphicsCapability::CustomEffects) ? 0 : 1);
        EXPECT_TRUE(samePicture(device.getBackBufferData(),
                                pasted(Image{whole.size()}, whole.view().cropped({10, 0, 25, 20}), {10, 0})));
    }
    int columns = 0, rows = 0;
    ascii.getLastGridDimensions(columns, rows);
    EXPECT_EQ((PixelSize{columns, rows}), (PixelSize{5, 3}));
}

TEST_P(Ascii, WrongCallsChangeNothing) {
    RenderTarget2D target{device, {8, 8}};
    EXPECT_THROW(ascii.setCellSize(0, 4), std::invalid_argument);
    EXPECT_THROW(ascii.setCellSize(4, -1), std::invalid_argument);
    EXPECT_THROW(ascii.setQuantizeMode(AsciiQuantizeMode{9}), std::invalid_argument);
    EXPECT_THROW(ascii.draw(Texture2D{}), std::invalid_argument);
    EXPECT_THROW(ascii.draw(target, {0, 0, -1, 8}), std::invalid_argument);
    EXPECT_THROW(ascii.draw(target, {INT32_MAX, 0, 8, 8}), std::invalid_argument);
    device.setRenderTarget(&target);
    EXPECT_THROW(ascii.draw(target), std::logic_error);
    EXPECT_EQ(ascii.getCellSize(), (PixelSize{8, 8}));
    EXPECT_EQ(ascii.getLastGridDimensions(), PixelSize{});
}

TEST_P(Ascii, TheEnvironmentChoosesTheFirstMode) {
    using enum AsciiQuantizeMode;
    for (const auto& [value, mode] : {std::pair{"BLACKWHITE", BlackWhite},
                                      {"blackWhite", BlackWhite},
                                      {"COLOR", Color},
                                      {"black", Color},
                                      {"", Color}}) {
#ifdef _WIN32
        _putenv_s("WEFT_ASCII_MODE", value);
#else
        setenv("WEFT_ASCII_MODE", value, 1);
#endif
        EXPECT_EQ(AsciiPostProcessEffect{device}.getQuantizeMode(), mode) << value;
    }
}

TEST(AsciiGrids, FittingCoversEveryPixelAndRepeatsWhereThereAreTooFew) {
    const Image row{{3, 1}, {colors::black, colors::white, Rgba8{100, 0, 0, 0}}};
    EXPECT_EQ(fitAscii(row, {2, 1}).cells, (std::vector<AsciiCell>{{colors::black, 0}, {{177, 127, 127}, 5}}));
    EXPECT_EQ(fitAscii(row, {6, 2}).at(3, 1).character(), '@');
    EXPECT_THROW(fitAscii(row, {0, 1}), std::invalid_argument);
}

}  // namespace
}  // namespace weft::test
