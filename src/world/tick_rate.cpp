#include "world/tick_rate.h"

#include <weft/renderer.h>

#include <atomic>

namespace weft::detail {

namespace {

/// 0 until an engine is made.
std::atomic<double> lastEngineRate = 0;

}  // namespace

void noteEngineTickRate(double ticksPerSecond) { lastEngineRate = ticksPerSecond; }

bool gameOverrodeTickRate() { return lastEngineRate != 0 && Renderer::defaultTickRate != lastEngineRate; }

double KeptTickRate::now() const {
    const bool overridden = lastEngineRate != 0 ? gameOverrodeTickRate() : Renderer::defaultTickRate != defaultThen;
    return overridden ? Renderer::defaultTickRate : renderers;
}

}  // namespace weft::detail
