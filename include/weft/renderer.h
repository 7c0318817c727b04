// The compositor. A game uploads art once, then hands over each frame whole.
// Library: weft::render
#pragma once

#include <weft/backend.h>
#include <weft/display_filter.h>
#include <weft/frame.h>
#include <weft/render_stats.h>
#include <weft/viewport.h>

#include <filesystem>
#include <functional>
#include <memory>

// Marks a variable that lives in the library. CMake exports a DLL's symbols, but its users must import data by name.
#if defined(_WIN32) && defined(WEFT_USES_DLL)
#define WEFT_DATA __declspec(dllimport)
#else
#define WEFT_DATA
#endif

namespace weft {

class GraphicsDevice;
class RenderTarget2D;

/// Drawing to do over a composed frame. Each runs with the device's render target set, so a SpriteBatch just draws.
struct FrameOverlays {
    /// Over the game's picture, which has `scale` target pixels to a viewport pixel.
    std::function<void(int scale)> viewport{};
    /// Over the whole window, in its own pixels, after scaling and the display filter.
    std::function<void()> window{};
};

/// A call that is given a wrong frame or handle throws std::invalid_argument and changes nothing. Use one renderer
/// from one thread at a time. One that was moved from throws std::logic_error, or where it cannot, reads as zero.
class Renderer {
public:
    /// What new renderers start with. `EngineConfig::setActive` sets them.
    WEFT_DATA static ViewportResolution defaultViewport;
    WEFT_DATA static SamplingMode defaultSamplingMode;
    WEFT_DATA static bool defaultInterpolation;
    WEFT_DATA static EvaluationGrid defaultEvaluationGrid;
    /// Ticks a second, for the animations of maps and sprites.
    WEFT_DATA static double defaultTickRate;

    /// `device` must outlive the renderer. Throws NotSupported on Direct2D, which has no shaders.
    explicit Renderer(GraphicsDevice& device, ViewportResolution viewport = defaultViewport,
                      LayerKeyCollisionPolicy collisions = detail::gameCollisionPolicy());
    /// Draws on a game's own GPU device. With no window it composes and captures but presents nothing.
    Renderer(SDL_GPUDevice* device, SDL_Window* window, ViewportResolution viewport = defaultViewport,
             LayerKeyCollisionPolicy collisions = detail::gameCollisionPolicy());
    /// Releases the art that it uploaded.
    ~Renderer();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;

    GraphicsDevice& device() const;

    // ---- Art. Colours are given with straight alpha. An index past the end of its palette is a hole.

    /// An indexed sheet of one slot.
    AtlasManifest uploadAtlas(IndexPixels indices, int width, int height,
                              const TransparentIndices& transparent = TransparentIndices::None);
    /// An indexed sheet of `assetSize` slots with no gaps.
    AtlasManifest uploadAtlas(IndexPixels indices, int width, int height, PixelSize assetSize, AtlasKind kind,
                              const TransparentIndices& transparent = TransparentIndices::None);
    /// An indexed sheet with a margin or spacing.
    AtlasManifest uploadAtlas(IndexPixels indices, PixelSize size, const AtlasGrid& grid,
                              const TransparentIndices& transparent = TransparentIndices::None);
    /// A true-colour sheet.
    AtlasManifest uploadAtlas(ImageView pixels, const AtlasGrid& grid = {});
    /// A decoded file: indexed, with its own palette, if the file was.
    AtlasManifest uploadAtlas(const LoadedImage& image, const AtlasGrid& grid = {},
                              const TransparentIndices& transparent = TransparentIndices::None);
    /// Decodes a PNG, JPEG, BMP or GIF and uploads it. The slots of a sheet that is longer than a texture are laid out
    /// again, and keep their numbers. Throws FileError.
    AtlasManifest loadAtlas(const std::filesystem::path& file, const AtlasGrid& grid = {},
                            const TransparentIndices& transparent = TransparentIndices::None);
    AtlasManifest loadAtlasFromMemory(std::span<const std::uint8_t> file, const AtlasGrid& grid = {},
                                      const TransparentIndices& transparent = TransparentIndices::None);

    PaletteId uploadPalette(std::span<const Rgba8> colors);
    /// Colours are rounded to the eight bits that frames are composed in.
    PaletteId uploadPalette(std::span<const Rgba16> colors);
    /// A palette of a picture's pixels in reading order, as in a strip of swatches. Throws FileError.
    PaletteId loadPaletteImage(const std::filesystem::path& file);
    PaletteId loadPaletteImageFromMemory(std::span<const std::uint8_t> file);

    /// Rewrites `area` of an indexed atlas.
    void updateAtlas(AtlasId atlas, IntRect area, IndexPixels indices);
    /// Rewrites part of a true-colour atlas.
    void updateAtlas(AtlasId atlas, IntPoint at, ImageView pixels);
    /// Gives an atlas new art of any size and kind. The handle, its grid and its holes stay.
    AtlasManifest replaceAtlas(AtlasId atlas, const LoadedImage& image);
    /// Rewrites the colours from `first` on.
    void updatePalette(PaletteId palette, std::span<const Rgba8> colors, int first = 0);
    AtlasManifest manifest(AtlasId atlas) const;

    void release(AtlasId atlas);
    void release(PaletteId palette);
    /// Releases the art when the last copy of the result goes, which may be after the renderer has.
    ArtOwner own(AtlasId atlas);
    ArtOwner own(PaletteId palette);

    // ---- Custom shaders

    /// A game's own shader, for effects of kind Custom. The CMake target needs `weft_autocompile_shaders`.
    PostProcessStageId registerPostProcessStage(LiteralPath shaderPath);
    /// The same, from code that is compiled already. Throws NotSupported if none of it suits the device.
    PostProcessStageId registerPostProcessStage(const ShaderVariants& fragment);

    // ---- Curves

    /// Samples the distance to `boundary` on a grid, so that a region costs the same however intricate its curve is.
    /// The grid passes the curve's bounds by `padding` pixels, and has `maxResolution` samples along its longer side.
    CurveMaskId bakeCurveMask(const Curve& boundary, float padding = 8, int maxResolution = 256);
    /// A shape that is drawn through a new mask, padded further by `radius`. The mask is its `curveMask`.
    ShapePoints bakeCurveRegion(const Curve& boundary, float radius = 0, const Transform& transform = {},
                                float padding = 8, int maxResolution = 256);
    void release(CurveMaskId mask);

    // ---- Frames

    /// Composes, unless nothing changed, and presents. Throws std::logic_error while a render target is bound.
    void renderFrame(const FrameDrawState& frame, const FrameOverlays& overlays = {});
    /// Composes into the caller's memory, premultiplied: the fast path with no window. `image` is the viewport's size
    /// or a whole multiple of it, which sets the compose scale. Interpolates and skips as `renderFrame` does.
    void renderInto(const FrameDrawState& frame, ImageSpan image);
    /// The same, into a render target. Each target has its own history, so views may share layer keys.
    void renderInto(const FrameDrawState& frame, RenderTarget2D& target);
    /// Always composes `frame` exactly as given, and returns its pixels with straight alpha, top row first.
    std::vector<Rgba8> captureViewport(const FrameDrawState& frame, int composeScale = 1);
    /// What a window of `drawable` pixels would show of `frame`: scaled, between bars, and through the display filter.
    Image captureDisplay(const FrameDrawState& frame, PixelSize drawable);
    /// What the last `renderFrame` drew, with its viewport overlay, at the scale it was composed at; straight alpha.
    /// Throws std::logic_error before the first.
    Image screenshot();

    /// For interpolation: frames from now on show simulation tick `tick`, and the display is `alpha` (0 to 1) of the
    /// way to it from the tick before. GameEngine calls this; until someone does, frames are drawn as given.
    void setTick(std::uint64_t tick, double alpha);
    /// The tick last set, or 0. Maps animate by it.
    std::uint64_t tick() const noexcept;
    /// Ticks a second, by which maps and sheets that it loaded animate: `defaultTickRate` until it is set. GameEngine
    /// sets it.
    double tickRate() const noexcept;
    void tickRate(double ticksPerSecond);
    /// How far layers and sprites are eased from the last tick to this one; 1 if they are not. Regions and effects are
    /// never eased, so a game that pins one to a moving thing does it with this.
    double tickAlpha() const noexcept;
    /// Every sprite and layer with this key has jumped: the next frame draws it where it is, with no sweep, however
    /// many ticks run first. Call it from the update that moves it.
    void markTeleported(Key key);

    RenderStats renderStats() const;

    // ---- Settings. Each takes effect on the next frame.

    ViewportResolution viewport() const noexcept;
    void viewport(ViewportResolution resolution);
    /// Composed pixels to a viewport pixel in `renderFrame`. 0, the default, is 1 with interpolation off and otherwise
    /// the window's integer fit, which the CPU back end caps at about a million pixels.
    int composeScale() const noexcept;
    void composeScale(int scale);
    /// What that comes to for the window as it is now.
    int frameScale() const;
    SamplingMode samplingMode() const noexcept;
    void samplingMode(SamplingMode mode) noexcept;
    FitMode fitMode() const noexcept;
    void fitMode(FitMode mode) noexcept;
    /// A viewport pixel's width over its height on screen, such as 8.0 / 7.
    double pixelAspect() const noexcept;
    void pixelAspect(double aspect);
    const DisplayFilter& displayFilter() const noexcept;
    void displayFilter(const DisplayFilter& filter);
    EvaluationGrid evaluationGrid() const noexcept;
    void evaluationGrid(EvaluationGrid grid) noexcept;
    bool automaticInterpolation() const noexcept;
    void automaticInterpolation(bool enabled) noexcept;
    LayerKeyCollisionPolicy layerCollisionPolicy() const noexcept;
    void setLayerCollisionPolicy(LayerKeyCollisionPolicy policy) noexcept;

private:
    struct State;
    State& state() const;

    std::unique_ptr<State> state_;
};

}  // namespace weft
