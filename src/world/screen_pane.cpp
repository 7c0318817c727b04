#include <weft/limits.h>
#include <weft/screen_pane.h>
#include <weft/texture.h>

#include "compose/dead_locals.h"
#include "compose/drawing_now.h"
#include "core/moved_from.h"

namespace weft {

using namespace detail;

namespace {

/// Gives a renderer another viewport while it lives.
class ViewportScope {
public:
    ViewportScope(Renderer& renderer, ViewportResolution viewport) : renderer_{renderer}, before_{renderer.viewport()} {
        renderer.viewport(viewport);
    }
    ~ViewportScope() { renderer_.viewport(before_); }  // NOLINT(bugprone-exception-escape): it was valid before.
    ViewportScope(const ViewportScope&) = delete;
    ViewportScope& operator=(const ViewportScope&) = delete;

private:
    Renderer& renderer_;
    ViewportResolution before_;
};

}  // namespace

struct ScreenPane::State {
    Renderer& renderer;
    IntRect area{};
    FrameDrawState frame{};
    RenderTarget2D target{};
    int scale = 1;
    bool warnedOfLocal = false;
};

ScreenPane::ScreenPane(Renderer& renderer, IntRect area) : state_{std::make_unique<State>(State{renderer})} {
    this->area(area);
}

ScreenPane::~ScreenPane() = default;
ScreenPane::ScreenPane(ScreenPane&&) noexcept = default;
ScreenPane& ScreenPane::operator=(ScreenPane&&) noexcept = default;

IntRect ScreenPane::area() const noexcept { return state_ ? state_->area : IntRect{}; }

void ScreenPane::area(IntRect area) {
    State& state = stateOf(state_, "ScreenPane");
    if (area.empty() || std::max(area.width, area.height) > limits::textureSize) {
        fail<std::invalid_argument>("a pane cannot be ", area.size(), "; each side is from 1 to ", limits::textureSize);
    }
    state.area = area;
}

DrawLayer ScreenPane::draw(DrawLayer layer, const std::function<void(FrameDrawState&)>& describe) {
    State& state = stateOf(state_, "ScreenPane");
    Renderer& renderer = state.renderer;
    const IntRect area = state.area;
    // A finer picture is shown through a transform, and the viewport grid would sample that once a pixel anyway.
    const int scale = renderer.evaluationGrid() == EvaluationGrid::Output ? renderer.frameScale() : 1;
    if (const PixelSize size{area.width * scale, area.height * scale}; state.target.size() != size) {
        state.target = RenderTarget2D{renderer.device(), size};
    }
    {
        const ViewportScope scope{renderer, viewport()};
        const DescribingScope describing{scale};
        state.frame.clear();
        describe(state.frame);
        state.warnedOfLocal = state.warnedOfLocal || warnOfDeadLocal(state.frame);
        renderer.renderInto(state.frame, state.target);
    }

    layer.content = ImageContent{.texture = &state.target};
    layer.scroll = (layer.scroll - area.position()) * scale;
    layer.transform = Transform::scale(1.0 / scale).then(layer.transform);
    layer.size = {layer.size.width * scale, layer.size.height * scale};
    layer.teleported |= std::exchange(state.scale, scale) != scale;
    return layer;
}

}  // namespace weft
