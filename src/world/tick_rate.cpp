#include "world/tick_rate.h"

#include <weft/map.h>

#include <atomic>
#include <utility>

namespace weft::detail {

namespace {

/// 0 until an engine is made.
std::atomic<double> lastEngineRate = 0;
thread_local double offeredRate = 0;

bool gameOverrodeTickRate() { return lastEngineRate != 0 && Renderer::defaultTickRate != lastEngineRate; }

}  // namespace

void noteEngineTickRate(double ticksPerSecond) { lastEngineRate = ticksPerSecond; }

double offerDefaultTickRate() noexcept {
    offeredRate = gameOverrodeTickRate() ? 0 : Renderer::defaultTickRate;
    return Renderer::defaultTickRate;
}

double takeOfferedTickRate() noexcept { return std::exchange(offeredRate, 0); }

double KeptTickRate::now() const {
    const bool overridden = lastEngineRate != 0 ? gameOverrodeTickRate() : Renderer::defaultTickRate != defaultThen;
    return overridden ? Renderer::defaultTickRate : renderers;
}

}  // namespace weft::detail
