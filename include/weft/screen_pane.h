// A part of the screen that shows a frame of its own: a player's share of a split screen, or a minimap.
// Library: weft::world
#pragma once

#include <weft/renderer.h>

#include <functional>
#include <memory>

namespace weft {

/// What it shows is cut to its edges, and is interpolated and skipped apart from anything else, so panes may share
/// layer keys and z. The renderer must not move or go while this is used. One that was moved from throws
/// std::logic_error, or where it cannot, is empty.
class ScreenPane {
public:
    /// `area` is in viewport pixels. Throws std::invalid_argument if it is empty or past `limits::textureSize`.
    ScreenPane(Renderer& renderer, IntRect area);
    ~ScreenPane();
    ScreenPane(ScreenPane&&) noexcept;
    ScreenPane& operator=(ScreenPane&&) noexcept;

    IntRect area() const noexcept;
    void area(IntRect area);
    /// Its size, for the camera that fills it.
    ViewportResolution viewport() const noexcept { return {area().width, area().height}; }

    /// Calls `describe(FrameDrawState&)` to fill an empty frame of the pane's size, and draws that. Then adds `layer`
    /// to `frame`, with the picture as its content; it lasts until the next call.
    template <std::invocable<FrameDrawState&> Describe>
    void addLayer(FrameDrawState& frame, DrawLayer layer, Describe&& describe) {
        // A std::function allocates nothing for a reference.
        frame.layers.push_back(draw(std::move(layer), std::ref(describe)));
    }

private:
    struct State;

    DrawLayer draw(DrawLayer layer, const std::function<void(FrameDrawState&)>& describe);

    std::unique_ptr<State> state_;
};

}  // namespace weft
