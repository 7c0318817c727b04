// What each shader in cases/ computes, in plain C++ and double precision.
#pragma once

#include <weft/image.h>
#include <weft/shader.h>

#include <array>
#include <optional>
#include <vector>

namespace weft::test {

/// Not a multiple of any vector's width.
inline constexpr PixelSize caseSize{45, 19};

/// What cases/case.hlsli gives a shader, and the picture in its first input.
struct CasePixel {
    int x, y;
    double u, v;
    const Image& input;
};

/// From 0 to 1. None where the pixel is discarded.
using CaseColor = std::optional<std::array<double, 4>>;

struct ShaderCase {
    const ShaderVariants* shader;
    CaseColor (*expected)(const CasePixel& pixel);
    /// It makes whole bytes, which nothing can round the other way.
    bool exact;
};

std::vector<ShaderCase> shaderCases();

/// The record that every case is given.
std::vector<std::uint32_t> caseRecord();

}  // namespace weft::test
