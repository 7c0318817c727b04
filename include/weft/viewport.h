// The picture that a game draws into, and how it reaches the screen.
// Library: weft::render
#pragma once

#include <weft/geometry.h>

namespace weft {

/// The size of a game's picture, in its own pixels: a preset, or any `{width, height}`.
struct ViewportResolution {
    int width = 160;
    int height = 144;

    constexpr PixelSize size() const { return {width, height}; }
    /// The middle; half a pixel in where a side is odd.
    constexpr Vec2 center() const { return {width / 2.0, height / 2.0}; }
    friend constexpr bool operator==(ViewportResolution, ViewportResolution) = default;

    static const ViewportResolution GameBoy, GameBoyColor, GameBoyAdvance, Nes, Snes, Genesis, MasterSystem;
};

inline constexpr ViewportResolution ViewportResolution::GameBoy{160, 144};
inline constexpr ViewportResolution ViewportResolution::GameBoyColor{160, 144};
inline constexpr ViewportResolution ViewportResolution::GameBoyAdvance{240, 160};
inline constexpr ViewportResolution ViewportResolution::Nes{256, 240};
inline constexpr ViewportResolution ViewportResolution::Snes{256, 224};
inline constexpr ViewportResolution ViewportResolution::Genesis{320, 224};
inline constexpr ViewportResolution ViewportResolution::MasterSystem{256, 192};

/// How the finished picture is enlarged to the window. Art is always sampled nearest.
enum class SamplingMode : std::uint8_t { Nearest, Bilinear };

/// How large the picture is in the window.
enum class FitMode : std::uint8_t {
    /// The largest whole multiple that fits.
    Integer,
    /// As large as fits. Pixels stay even and sharp: only the screen pixel on a border between two is blended.
    Sharp,
};

/// Where transforms, shapes and effects are evaluated when a frame is composed above scale 1.
enum class EvaluationGrid : std::uint8_t {
    /// Once for each viewport pixel: square blocks.
    Viewport,
    /// Once for each composed pixel: smooth edges.
    Output,
};

/// Where `viewport` is shown in `drawable`. `pixelAspect` is a viewport pixel's width over its height; with the
/// integer fit, it is the height that is a whole multiple.
IntRect presentationRect(PixelSize drawable, PixelSize viewport, FitMode fit, double pixelAspect = 1) noexcept;

}  // namespace weft
