// Library: weft::render
#pragma once

#include <cstdint>

namespace weft {

/// The pattern of a tube's red, green and blue phosphors.
enum class PhosphorMask : std::uint8_t {
    /// Upright stripes.
    ApertureGrille,
    /// Stripes broken into staggered slots.
    Slot,
};

/// Makes the window look like a CRT. It runs at presentation, on the window's own pixels, and is no part of the
/// composed frame. Each strength is from 0 to 1; with all at 0, the default, there is no filter.
struct DisplayFilter {
    /// How dark it is between the game's rows.
    float scanlines = 0;
    /// How strongly `mask` shows.
    float maskStrength = 0;
    PhosphorMask mask = PhosphorMask::ApertureGrille;
    /// How much the glass bulges.
    float curvature = 0;
    /// How dark the corners are.
    float vignette = 0;

    /// A well-kept television.
    static constexpr DisplayFilter crt() {
        return {.scanlines = 0.6F, .maskStrength = 0.3F, .curvature = 0.25F, .vignette = 0.25F};
    }

    constexpr bool enabled() const { return scanlines != 0 || maskStrength != 0 || curvature != 0 || vignette != 0; }
    friend constexpr bool operator==(const DisplayFilter&, const DisplayFilter&) = default;
};

}  // namespace weft
