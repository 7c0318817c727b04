// Takes a composed picture to the screen, by way of a game's overlays if it has any.
#pragma once

#include <weft/renderer.h>

#include "compose/layer_view.h"
#include "device/owned_target.h"
#include "device/pass_list.h"

namespace weft::detail {

struct PresentSettings {
    SamplingMode sampling = SamplingMode::Nearest;
    FitMode fit = FitMode::Integer;
    double pixelAspect = 1;
    DisplayFilter filter{};
};

class Presenter {
public:
    explicit Presenter(DeviceCore& core) : core_{core}, passes_{core}, overlaid_{core}, window_{core} {}

    /// A copy of the stage with `overlay` drawn over it, or the stage itself if there is no overlay.
    Stage overlay(Stage stage, const std::function<void(int)>& overlay);
    /// Returns whether the screen showed it.
    bool present(const Stage& stage, PixelSize screen, const PresentSettings& settings,
                 const std::function<void()>& overlay);
    /// What `present` would show, as a texture that lasts until the next call.
    seam::TextureId drawWindow(const Stage& stage, PixelSize screen, const PresentSettings& settings);

private:
    /// Fills `area` of `target` with the stage as seen through the display filter.
    void filter(const Stage& stage, seam::TextureId target, IntRect area, const PresentSettings& settings);
    void stretch(seam::TextureId source, seam::TextureId target, IntRect area, seam::Filter filter);

    DeviceCore& core_;
    PassList passes_;
    OwnedTarget overlaid_, window_;
};

}  // namespace weft::detail
