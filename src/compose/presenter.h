// Takes a composed picture to the screen, by way of a game's overlays if it has any.
#pragma once

#include <weft/renderer.h>

#include <tuple>

#include "compose/layer_view.h"
#include "device/owned_target.h"
#include "device/pass_list.h"
#include "effects/records.h"

namespace weft::detail {

struct PresentSettings {
    SamplingMode sampling = SamplingMode::Nearest;
    FitMode fit = FitMode::Integer;
    double pixelAspect = 1;
    DisplayFilter filter{};
};

class Presenter {
public:
    explicit Presenter(DeviceCore& core)
        : core_{core}, passes_{core}, overlaid_{core}, smoothed_{core}, window_{core} {}

    /// A copy of the stage with `overlay` drawn over it, or the stage itself if there is no overlay.
    Stage overlay(Stage stage, const std::function<void(int)>& overlay);
    /// Returns whether the screen showed it.
    bool present(const Stage& stage, PixelSize screen, const PresentSettings& settings,
                 const std::function<void()>& overlay);
    /// What `present` would show, as a texture that lasts until the next call.
    seam::TextureId drawWindow(const Stage& composed, PixelSize screen, const PresentSettings& settings);

private:
    /// The stage as it is to be stretched. Bilinear sampling blends over one composed pixel, and must blend over a
    /// viewport pixel, so a finer picture is first averaged over squares of that size.
    Stage smoothed(Stage stage, const PresentSettings& settings);
    void average(const Stage& stage, IntPoint axis, seam::TextureId source, seam::TextureId target);
    /// Fills `area` of `target` with the stage as seen through the display filter.
    void filter(const Stage& stage, seam::TextureId target, IntRect area, const PresentSettings& settings);
    void stretch(seam::TextureId source, seam::TextureId target, IntRect area, seam::Filter filter);

    DeviceCore& core_;
    PassList passes_;
    OwnedTarget overlaid_, smoothed_, window_;
    WordList records_;
    /// The source's version, the result's and the scale when a picture was last smoothed.
    std::tuple<std::uint64_t, std::uint64_t, int> lastSmoothed_;
};

}  // namespace weft::detail
