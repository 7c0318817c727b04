// How each quad gets drawn exactly on this runtime, or why it cannot be. Checking and drawing both ask here, so nothing
// is accepted that is then drawn wrong.
#pragma once

#include "backends/direct2d/probe.h"
#include "backends/direct2d/texture_store.h"

namespace weft::detail::direct2d {

struct Route {
    /// Its `pixels` are empty if there is nothing to draw.
    Placement placement{};
    int level = 0;
    /// Resample on the CPU, ink and all, and draw the result pixel for pixel.
    bool resample = false;
    Ink ink{};
    /// A tint that only fades needs no inked copy.
    float opacity = 1;
    /// Make the pixels transparent first, which turns source-over into a copy.
    bool erase = false;
    const Operator* blend = sourceOver;
};

/// Throws NotSupported if no quad could be drawn so.
void checkBlending(const seam::Blending& blending, const Features& features);

/// Throws NotSupported, naming what is missing. The batch's blending must have passed `checkBlending`.
Route routeOf(const seam::Quad& quad, const seam::QuadBatch& batch, const Texture& texture, const Features& features);

}  // namespace weft::detail::direct2d
