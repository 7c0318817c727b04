#pragma once

#include <weft/blend_equation.h>

#include <array>

#include "backends/direct2d/com.h"

namespace weft::detail::direct2d {

/// A Porter-Duff operator that Direct2D has a composite mode for.
struct Operator {
    const char* name;
    BlendEquation equation;
    D2D1_COMPOSITE_MODE mode;

    /// Whether a transparent source leaves the target as it was.
    constexpr bool ignoresTransparent() const {
        return equation.destination == Blend::One || equation.destination == Blend::InverseSourceAlpha;
    }
};

inline constexpr std::array<Operator, 11> operators{{
    {"source-over", {Blend::One, Blend::InverseSourceAlpha}, D2D1_COMPOSITE_MODE_SOURCE_OVER},
    {"copy", {Blend::One, Blend::Zero}, D2D1_COMPOSITE_MODE_BOUNDED_SOURCE_COPY},
    {"destination-over", {Blend::InverseDestinationAlpha, Blend::One}, D2D1_COMPOSITE_MODE_DESTINATION_OVER},
    {"source-in", {Blend::DestinationAlpha, Blend::Zero}, D2D1_COMPOSITE_MODE_SOURCE_IN},
    {"destination-in", {Blend::Zero, Blend::SourceAlpha}, D2D1_COMPOSITE_MODE_DESTINATION_IN},
    {"source-out", {Blend::InverseDestinationAlpha, Blend::Zero}, D2D1_COMPOSITE_MODE_SOURCE_OUT},
    {"destination-out", {Blend::Zero, Blend::InverseSourceAlpha}, D2D1_COMPOSITE_MODE_DESTINATION_OUT},
    {"source-atop", {Blend::DestinationAlpha, Blend::InverseSourceAlpha}, D2D1_COMPOSITE_MODE_SOURCE_ATOP},
    {"destination-atop", {Blend::InverseDestinationAlpha, Blend::SourceAlpha}, D2D1_COMPOSITE_MODE_DESTINATION_ATOP},
    {"xor", {Blend::InverseDestinationAlpha, Blend::InverseSourceAlpha}, D2D1_COMPOSITE_MODE_XOR},
    {"plus", {Blend::One, Blend::One}, D2D1_COMPOSITE_MODE_PLUS},
}};
inline constexpr const Operator* sourceOver = &operators[0];
inline constexpr const Operator* sourceCopy = &operators[1];

}  // namespace weft::detail::direct2d
