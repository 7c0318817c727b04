// A runtime may accept a blend or a filter, report success and draw something else: Wine draws every blend as
// source-over. Only pixels tell, so each feature is drawn once for each adapter and compared with its formula.
#pragma once

#include <bitset>

#include "backends/direct2d/painter.h"

namespace weft::detail::direct2d {

/// What this runtime draws correctly.
struct Features {
    /// In the order of `operators`.
    std::bitset<operators.size()> blends;
    bool linear = false;
    bool anisotropic = false;
    /// Wrap and mirror.
    bool repeats = false;
    /// The ColorMatrix and Premultiply effects.
    bool effects = false;
    /// The names of the rest.
    std::string lacking{};

    bool has(const Operator& blend) const { return blends[&blend - operators.data()]; }
};

/// Throws NotSupported if even a plain sprite comes out wrong.
Features probe(const Device& device, Painter& painter);

}  // namespace weft::detail::direct2d
