#include <weft/shader.h>

namespace weft {

std::optional<std::pair<ShaderBytecode, ShaderFormats>> selectShader(ShaderFormats supported,
                                                                     const ShaderVariants& variants) noexcept {
    for (const auto& choice : {std::pair{variants.spirv, spirvShaderFormat}, std::pair{variants.dxil, dxilShaderFormat},
                               std::pair{variants.msl, mslShaderFormat}}) {
        if ((supported & choice.second) != 0 && !choice.first.code.empty()) return choice;
    }
    return std::nullopt;
}

}  // namespace weft
