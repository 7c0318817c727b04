// Library: weft::render
#pragma once

#include <cstdint>

namespace weft {

/// What a colour is multiplied by before source and destination are combined.
enum class Blend : std::uint8_t {
    One,
    Zero,
    SourceColor,
    InverseSourceColor,
    SourceAlpha,
    InverseSourceAlpha,
    DestinationColor,
    InverseDestinationColor,
    DestinationAlpha,
    InverseDestinationAlpha,
    /// min(source alpha, 1 - destination alpha); 1 for alpha itself.
    SourceAlphaSaturation,
};

/// How the two products are combined. Min and Max ignore the factors.
enum class BlendFunction : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

/// function(source * source factor, destination * destination factor), rounded once and clamped.
struct BlendEquation {
    Blend source = Blend::One;
    Blend destination = Blend::InverseSourceAlpha;
    BlendFunction function = BlendFunction::Add;
    friend constexpr bool operator==(BlendEquation, BlendEquation) = default;
};

}  // namespace weft
