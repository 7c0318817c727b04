#pragma once

#include <weft/game_engine.h>

#include "app/curtain.h"
#include "app/input_overlay.h"
#include "app/notice.h"
#include "app/statistics_overlay.h"
#include "seam/textures.h"

namespace weft::detail {

/// Asks the callbacks and the states for a frame, its sprites and its UI, and has the renderer show them.
class FramePainter {
public:
    FramePainter(Renderer& renderer, const StateStack& states)
        : renderer_{renderer}, states_{states}, batch_{renderer.device()} {}

    void describe();
    /// Shows what was described since the last call. False if nothing was.
    bool paint();

    DrawCallback draw;
    std::function<void(SpriteBatch&)> drawUi;
    std::optional<StatisticsOverlay> statistics;
    Notice notice;
    std::unique_ptr<InputOverlay> touchControls;
    std::unique_ptr<Curtain> curtain;

private:
    void describeWithSheet();
    void paintSprites(int scale);
    void paintUi();
    bool showsTouchControls() const { return touchControls && touchControls->showing(); }
    /// Calls `use` with the batch begun, and leaves it ended whatever `use` does.
    void inBatch(const auto& use);

    Renderer& renderer_;
    const StateStack& states_;
    SpriteBatch batch_;
    FrameDrawState frame_;
    bool described_ = false;
    /// The compose scale that it was described for.
    int scale_ = 1;
    /// The copy of the frame that the sprites were last drawn over.
    seam::TextureId picture_{};
    bool warnedOfLocal_ = false;
    /// Holds the sprites that `draw.both` drew before the frame under them was known.
    std::optional<RenderTarget2D> sheet_;
};

}  // namespace weft::detail
