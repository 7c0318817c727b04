#pragma once

#include <string>

namespace weft::shaderc {

/// Turns each StructuredBuffer of 32-bit numbers into a ByteAddressBuffer, and each `buffer[i]` into a load. SDL's
/// Direct3D 12 driver binds every storage buffer as a raw view, through which AMD reads a structured one wrongly.
/// `hlsl` is preprocessed. Throws Error, which names `file`, for any other element type.
std::string withRawBuffers(std::string_view hlsl, const std::string& file);

}  // namespace weft::shaderc
