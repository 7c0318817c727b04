// A shader file as text: its directives, its parameters, and the whole HLSL that is compiled for it.
#pragma once

#include <weft/shader.h>

#include "files.h"

namespace weft::shaderc {

/// A member of a cbuffer.
struct Parameter {
    std::string name{};
    int line = 0;
    ShaderParameter::Type type = ShaderParameter::Type::Float;
    /// 0 where it is not a matrix, or not an array.
    int rows = 0;
    int columns = 1;
    int elements = 0;

    int words() const { return std::max(rows, 1) * columns * std::max(elements, 1); }
    /// As "float2x2", without any array size.
    std::string hlslType() const;
};

/// The programs that one file can give.
enum class Entry { Main, Emission, Additive };

class Source {
public:
    Source(const fs::path& path, Inputs& inputs);

    /// With forward slashes.
    const std::string& file() const { return file_; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    bool says(const std::string& directive) const { return directives_.contains(directive); }
    bool isVertex() const { return file_.ends_with(".vert.hlsl"); }
    /// It declares its own resources, and is compiled as written.
    bool isGpuOnly() const { return isVertex() || says("gpu-only"); }
    bool has(Entry entry) const;

    /// `support` is Weft's shaders folder.
    std::string compose(Entry entry, const fs::path& support) const;

private:
    void readDirective(const Token& comment);
    void lowerBuffers(const std::vector<Token>& tokens);

    std::string file_;
    std::string text_;
    std::set<std::string> directives_;
    std::vector<Parameter> parameters_;
    bool definesEmission_ = false;
};

}  // namespace weft::shaderc
