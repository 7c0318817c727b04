#include <weft/engine_config.h>
#include <weft/renderer.h>

namespace weft {
namespace {

EngineConfig& activeConfig() {
    static EngineConfig config;
    return config;
}

}  // namespace

const EngineConfig& EngineConfig::active() { return activeConfig(); }

void EngineConfig::setActive(const EngineConfig& config) {
    activeConfig() = config;
    Renderer::defaultViewport = config.viewport;
    Renderer::defaultSamplingMode = config.enhancements.sampling;
    Renderer::defaultInterpolation = config.interpolation;
    Renderer::defaultEvaluationGrid = config.evaluationGrid;
    Renderer::defaultTickRate = config.tickRate;
}

}  // namespace weft
