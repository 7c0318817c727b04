// The part of <weft/effect.h> that differs from one build target to the next. It stays out of a precompiled header,
// which then outlasts an edit to a shader's parameters.
#pragma once

// `weft_autocompile_shaders` writes a header for its target that defines these two in a namespace of their own.
#ifdef WEFT_TARGET_SHADERS
#include WEFT_TARGET_SHADERS
#else
namespace weft::inline no_target_shaders {

/// An Effect, with a field after the rest for each parameter of this build target's shaders.
using ScreenSpaceEffect = Effect;

/// The shader that this build target made from `path`. Any other path does not compile.
template <class Path>
consteval const ShaderVariants& targetShader(Path /*path*/) {
    return shaderPathNeedsOneLiteralAndWeftAutocompileShaders();
}

}  // namespace weft::inline no_target_shaders
#endif

template <std::size_t Size>
consteval weft::LiteralPath::LiteralPath(const char (&literal)[Size]) : shader{&targetShader(literal)} {}
