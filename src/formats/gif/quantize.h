#pragma once

#include <weft/color.h>

#include <span>
#include <vector>

namespace weft::detail {

struct Quantized {
    std::vector<Rgba8> palette{};
    /// One for each pixel.
    std::vector<std::uint8_t> indices{};
    /// No colour had to change.
    bool exact = true;
};

/// Reduces pixels to at most 256 colours. All that have alpha 0 share the last entry, which is transparent. That entry
/// is left out only when no pixel needs it and 256 opaque colours do. The alpha of other pixels is ignored.
Quantized quantize(std::span<const Rgba8> pixels);

}  // namespace weft::detail
