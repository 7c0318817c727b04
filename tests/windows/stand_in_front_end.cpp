// Takes the place of hlsl.cpp in a weft-shaderc for Windows, since glslang is too large to cross-build for a test. All
// of the program's dealings with arguments, files and other programs are the real ones.
#include "hlsl.h"

extern "C" const char* spvOpcodeString(std::uint32_t /*opcode*/) { return "an instruction"; }

namespace weft::shaderc {

Words compileHlsl(const Source&, const std::string&, const fs::path&, Inputs&) {
    return {spv::MagicNumber, 0x10000, 0, 1, 0};
}
std::string preprocessHlsl(const Source&, const std::string& hlsl, const fs::path&, Inputs&) { return hlsl; }
Words withoutDebugInfo(const Words& spirv) { return spirv; }

}  // namespace weft::shaderc
