// How shaders' parameters meet the fields of weft::Effect.
#pragma once

#include "source.h"

namespace weft::shaderc {

class EffectFields {
public:
    /// Reads effect_fields.inc.
    EffectFields(const fs::path& path, Inputs& inputs);

    /// Whether the parameter takes the value of a field. Throws Error if it has a field's name but not its shape.
    bool feeds(const Source& source, const Parameter& parameter) const;

    /// The definition of ScreenSpaceEffect for a build target with these shaders. Throws Error if two of them give one
    /// name different types.
    std::string defineEffect(std::span<const Source> sources) const;

private:
    struct Field {
        std::string type;
        std::string name;
    };

    std::vector<Field> fields_;
};

}  // namespace weft::shaderc
