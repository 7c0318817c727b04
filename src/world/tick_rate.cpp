#include "world/tick_rate.h"

#include <weft/map.h>

#include <mutex>
#include <utility>

namespace weft::detail {

namespace {

/// An engine on another thread changes `Renderer::defaultTickRate` and `lastEngineRate` as one.
std::mutex tickRateMutex;
/// 0 until an engine is made.
double lastEngineRate = 0;
thread_local double offeredRate = 0;

bool gameOverrodeTickRate() { return lastEngineRate != 0 && Renderer::defaultTickRate != lastEngineRate; }

}  // namespace

void setEngineTickRate(double ticksPerSecond) {
    const std::lock_guard lock{tickRateMutex};
    lastEngineRate = ticksPerSecond;
    if (Renderer::defaultTickRate != ticksPerSecond) Renderer::defaultTickRate = ticksPerSecond;
}

KeptTickRate keepTickRate(double renderers) {
    const std::lock_guard lock{tickRateMutex};
    return {renderers, Renderer::defaultTickRate};
}

double offerDefaultTickRate() noexcept {
    const std::lock_guard lock{tickRateMutex};
    offeredRate = gameOverrodeTickRate() ? 0 : Renderer::defaultTickRate;
    return Renderer::defaultTickRate;
}

double takeOfferedTickRate() noexcept { return std::exchange(offeredRate, 0); }

double KeptTickRate::now() const {
    const std::lock_guard lock{tickRateMutex};
    const bool overridden = lastEngineRate != 0 ? gameOverrodeTickRate() : Renderer::defaultTickRate != defaultThen;
    return overridden ? Renderer::defaultTickRate : renderers;
}

}  // namespace weft::detail
