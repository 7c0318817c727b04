#pragma once

#include <weft/graphics_device.h>
#include <weft/renderer.h>

#include "compose/frame_history.h"
#include "compose/frame_planner.h"
#include "compose/interpolator.h"
#include "compose/layer_order.h"
#include "compose/presenter.h"

namespace weft {

using namespace detail;

struct Renderer::State {
    /// `own` is the device if the renderer made it, or null.
    State(std::unique_ptr<GraphicsDevice> own, GraphicsDevice* given);
    ~State();

    /// Orders the layers, and eases them if `live` and the game has given a tick. Layers drawn into a game's `target`
    /// are remembered apart from any others of the same key.
    std::span<const LayerView> arrange(const FrameDrawState& frame, int scale, bool live, seam::TextureId target = {});
    Stage stageOn(seam::TextureId target, int scale) const;
    void plan(const FrameDrawState& frame, std::span<const LayerView> layers, const Stage& stage);
    /// Plans the frame, and says whether the plan differs from the last one made this way for its target.
    bool planChanges(const FrameDrawState& frame, std::span<const LayerView> layers, const Stage& stage);
    /// Leaves that plan's picture in the stage's target. Returns false if it was there already.
    bool drawPlan(const Stage& stage);
    /// Adds the plan to the statistics, once it has been drawn.
    void countCompose();
    int scaleFor(PixelSize screen) const;
    /// The size of the viewport at `scale`. Throws std::invalid_argument if no target can be that size.
    PixelSize sizeAt(int scale) const;
    /// The scale at which the viewport has `size`. Throws std::invalid_argument if there is none.
    int scaleOf(PixelSize size) const;

    std::unique_ptr<GraphicsDevice> ownDevice;
    GraphicsDevice& device;
    /// Shared, so that a renderer that outlives its device by mistake can still be destroyed.
    std::shared_ptr<DeviceCore> core;

    ViewportResolution viewport;
    int composeScale = 0;
    PresentSettings presentation{.sampling = defaultSamplingMode};
    EvaluationGrid grid = defaultEvaluationGrid;
    bool interpolates = defaultInterpolation;
    LayerKeyCollisionPolicy collisionPolicy{};
    std::optional<std::uint64_t> tick;
    double tickAlpha = 1;
    std::optional<double> tickRate;

    RenderStats stats;
    LayerOrder order;
    Interpolator interpolator;
    PassList passes{*core};
    CurveMasks curveMasks{*core};
    FramePlanner planner{passes, stats, curveMasks};
    Presenter presenter{*core};
    /// For `renderFrame`, and for pictures that are read back.
    OwnedTarget onScreen{*core}, offScreen{*core};
    /// What `renderFrame` last drew.
    std::optional<Stage> shown;

    std::unordered_map<seam::TextureId, FrameHistory> histories;
    /// How many calls of `renderInto` in a row have had a changed frame.
    int movingFrames = 0;
};

}  // namespace weft
