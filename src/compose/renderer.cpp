// A renderer's life and settings. Frames are in renderer_frames.cpp, and art in renderer_art.cpp.
#include <weft/error.h>

#include "compose/renderer_state.h"
#include "device/art_store.h"
#include "device/checks.h"

namespace weft {

constinit ViewportResolution Renderer::defaultViewport = ViewportResolution::GameBoyColor;
constinit SamplingMode Renderer::defaultSamplingMode = SamplingMode::Nearest;
constinit bool Renderer::defaultInterpolation = true;
constinit EvaluationGrid Renderer::defaultEvaluationGrid = EvaluationGrid::Viewport;
constinit double Renderer::defaultTickRate = 60;

namespace {

std::unique_ptr<GraphicsDevice> adopt(SDL_GPUDevice* device, SDL_Window* window) {
    if (device == nullptr) fail<std::invalid_argument>("the SDL_GPUDevice is null");
    return std::make_unique<GraphicsDevice>(BackendKind::Gpu,
                                            DeviceOptions{.backend = {.window = window, .gpuDevice = device}});
}

}  // namespace

Renderer::State::State(std::unique_ptr<GraphicsDevice> own, GraphicsDevice* given)
    : ownDevice{std::move(own)}, device{given != nullptr ? *given : *ownDevice}, core{coreOf(device)} {
    if (!core->capabilities().shaders) {
        fail<NotSupported>("a Renderer needs shaders, which the ", backendName(device.backend()), " back end lacks");
    }
}

Renderer::State::~State() { core->art().releaseAll(this); }

Renderer::Renderer(GraphicsDevice& device, ViewportResolution resolution, LayerKeyCollisionPolicy collisions)
    : state_{std::make_unique<State>(nullptr, &device)} {
    viewport(resolution);
    setLayerCollisionPolicy(collisions);
}

Renderer::Renderer(SDL_GPUDevice* device, SDL_Window* window, ViewportResolution resolution,
                   LayerKeyCollisionPolicy collisions)
    : state_{std::make_unique<State>(adopt(device, window), nullptr)} {
    viewport(resolution);
    setLayerCollisionPolicy(collisions);
}

Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

GraphicsDevice& Renderer::device() const { return state_->device; }
RenderStats Renderer::renderStats() const { return state_->stats; }

void Renderer::setTick(std::uint64_t tick, double alpha) {
    if (!std::isfinite(alpha)) fail<std::invalid_argument>("the tick's alpha is not finite");
    state_->tick = tick;
    state_->tickAlpha = std::clamp(alpha, 0.0, 1.0);
}

std::uint64_t Renderer::tick() const noexcept { return state_->tick.value_or(0); }

double Renderer::tickAlpha() const noexcept { return state_->tick && automaticInterpolation() ? state_->tickAlpha : 1; }

ViewportResolution Renderer::viewport() const noexcept { return state_->viewport; }

void Renderer::viewport(ViewportResolution resolution) {
    const int longest = state_->core->capabilities().maxTextureSize;
    if (resolution.size().empty() || std::max(resolution.width, resolution.height) > longest) {
        fail<std::invalid_argument>("a viewport cannot be ", resolution.size(), "; each side is from 1 to ", longest);
    }
    state_->viewport = resolution;
}

int Renderer::composeScale() const noexcept { return state_->composeScale; }
int Renderer::frameScale() const { return state_->scaleFor(state_->core->screenSize()); }

void Renderer::composeScale(int scale) {
    if (scale != 0) state_->sizeAt(scale);
    state_->composeScale = scale;
}

double Renderer::pixelAspect() const noexcept { return state_->presentation.pixelAspect; }

void Renderer::pixelAspect(double aspect) {
    checkPixelAspect(aspect);
    state_->presentation.pixelAspect = aspect;
}

SamplingMode Renderer::samplingMode() const noexcept { return state_->presentation.sampling; }
void Renderer::samplingMode(SamplingMode mode) noexcept { state_->presentation.sampling = mode; }
FitMode Renderer::fitMode() const noexcept { return state_->presentation.fit; }
void Renderer::fitMode(FitMode mode) noexcept { state_->presentation.fit = mode; }
EvaluationGrid Renderer::evaluationGrid() const noexcept { return state_->grid; }
void Renderer::evaluationGrid(EvaluationGrid grid) noexcept { state_->grid = grid; }
bool Renderer::automaticInterpolation() const noexcept { return state_->interpolates; }
void Renderer::automaticInterpolation(bool enabled) noexcept { state_->interpolates = enabled; }
LayerKeyCollisionPolicy Renderer::layerCollisionPolicy() const noexcept { return state_->collisionPolicy; }
void Renderer::setLayerCollisionPolicy(LayerKeyCollisionPolicy policy) noexcept { state_->collisionPolicy = policy; }

}  // namespace weft
