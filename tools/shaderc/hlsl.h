// The steps that other people's compilers do. Each throws Error with the shader's file and line.
#pragma once

#include "source.h"
#include "spirv.h"

namespace weft::shaderc {

/// One optimised function, with line markers. `hlsl` is what `source` composed; `support` is Weft's shaders folder.
Words compileHlsl(const Source& source, const std::string& hlsl, const fs::path& support, Inputs& inputs);
/// With its includes and macros expanded.
std::string preprocessHlsl(const Source& source, const std::string& hlsl, const fs::path& support, Inputs& inputs);
Words withoutDebugInfo(const Words& spirv);

/// Runs spirv-cross, leaving `stem`.metal. Resources are numbered as SDL's Metal driver binds them.
std::string convertToMsl(Words spirv, const fs::path& spirvCross, const fs::path& stem);
/// Runs dxc on what `preprocessHlsl` gave, leaving `stem`.dxil.
std::string compileToDxil(const Source& source, const std::string& hlsl, const fs::path& dxc, const fs::path& stem);

/// The words as bytes.
inline std::string_view bytesOf(const Words& spirv) {
    return {reinterpret_cast<const char*>(spirv.data()), spirv.size() * sizeof(std::uint32_t)};
}

}  // namespace weft::shaderc
