// The rate at which maps and sheets animate when a game gives none. It is their renderer's, which its engine sets, so
// a second engine changes nothing by setting `Renderer::defaultTickRate`. A value that the game itself puts there holds
// for every renderer.
#pragma once

namespace weft::detail {

/// Sets `Renderer::defaultTickRate` for an engine, not for the game.
void setEngineTickRate(double ticksPerSecond);

/// A renderer's rate, for something that may outlive the renderer.
struct KeptTickRate {
    double renderers = 0;
    /// `Renderer::defaultTickRate` at that time.
    double defaultThen = 0;

    double now() const;
};

KeptTickRate keepTickRate(double renderers);

}  // namespace weft::detail
