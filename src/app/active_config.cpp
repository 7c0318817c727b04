#include "app/active_config.h"

#include <weft/renderer.h>

#include <algorithm>

#include "world/tick_rate.h"

namespace weft {

using namespace detail;

namespace {

struct ProcessConfig {
    std::mutex mutex;
    EngineConfig active;
    /// Null if the game set it, or its engine has gone.
    const ActiveConfig* owner = nullptr;
    /// In the order in which they last had the defaults.
    std::vector<const ActiveConfig*> engines;

    void set(const EngineConfig& config, const ActiveConfig* newOwner) {
        // Engines that agree write nothing, so they cannot race with a game that is reading.
        const auto update = [](auto& variable, const auto& value) {
            if (variable != value) variable = value;
        };
        active = config;
        owner = newOwner;
        update(Renderer::defaultViewport, config.viewport);
        update(Renderer::defaultSamplingMode, config.enhancements.sampling);
        update(Renderer::defaultInterpolation, config.interpolation);
        update(Renderer::defaultEvaluationGrid, config.evaluationGrid);
        update(Renderer::defaultTickRate, config.tickRate);
    }
};

/// Never destroyed, since an engine may be a global.
ProcessConfig& processConfig() {
    static ProcessConfig& config = *new ProcessConfig;
    return config;
}

}  // namespace

const EngineConfig& EngineConfig::active() { return processConfig().active; }

void EngineConfig::setActive(const EngineConfig& config) {
    const std::lock_guard lock{activeConfigMutex()};
    processConfig().set(config, nullptr);
}

std::mutex& detail::activeConfigMutex() { return processConfig().mutex; }

ActiveConfig::ActiveConfig(const EngineConfig& config) : config_{config} {
    const std::lock_guard lock{activeConfigMutex()};
    activate();
}

ActiveConfig::~ActiveConfig() {
    const std::lock_guard lock{activeConfigMutex()};
    ProcessConfig& process = processConfig();
    std::erase(process.engines, this);
    if (process.owner != this) return;
    process.owner = nullptr;
    const auto last =
        std::ranges::find(process.engines.rbegin(), process.engines.rend(), thread_, &ActiveConfig::thread_);
    if (last != process.engines.rend()) (*last)->activate();
}

void ActiveConfig::resume() const {
    const std::lock_guard lock{activeConfigMutex()};
    const ActiveConfig* owner = processConfig().owner;
    if (owner != nullptr && owner != this && owner->thread_ == thread_) activate();
}

void ActiveConfig::activate() const {
    ProcessConfig& process = processConfig();
    std::erase(process.engines, this);
    process.engines.push_back(this);
    setEngineTickRate(config_.tickRate);
    process.set(config_, this);
    // The clock need not outlive the engine.
    process.active.clock = nullptr;
}

}  // namespace weft
