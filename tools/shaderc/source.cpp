#include "source.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/text.h"

namespace weft::shaderc {

using namespace detail;

namespace {

using Type = ShaderParameter::Type;

constexpr std::pair<std::string_view, Type> scalarTypes[] = {
    {"float", Type::Float}, {"int", Type::Int},    {"uint", Type::Uint},
    {"bool", Type::Bool},   {"half", Type::Float}, {"min16float", Type::Float},
};

/// What src/seam/passes.h gives every shader.
constexpr std::string_view resources =
    "Texture2D<float4> WeftInput0 : register(t0, space2);\n"
    "Texture2D<float4> WeftInput1 : register(t1, space2);\n"
    "Texture2D<float4> WeftInput2 : register(t2, space2);\n"
    "Texture2D<float4> WeftInput3 : register(t3, space2);\n"
    "StructuredBuffer<uint> WeftData : register(t4, space2);\n"
    "void weftLoadParameters(uint weftAt);\n";

/// Reads the members of one cbuffer.
class BufferParser {
public:
    /// `start` is where the word `cbuffer` is among the file's tokens.
    BufferParser(const std::string& file, std::span<const Token> tokens, std::size_t start)
        : file_{file}, before_{tokens.first(start)}, tokens_{tokens.subspan(start)} {}

    /// Appends the members, and returns the closing brace.
    const Token& parse(std::vector<Parameter>& members) {
        while (take().text != "{") {
        }
        while (peek().text != "}") {
            const Parameter type = parseType();
            do {
                members.push_back(parseDeclarator(type));
            } while (take().text == ",");
        }
        return peek();
    }

private:
    const Token& peek() const {
        if (next_ == tokens_.size()) failAt(file_, tokens_.front().line, "this cbuffer has no end");
        return tokens_[next_];
    }
    const Token& take() {
        peek();
        return tokens_[next_++];
    }

    Parameter parseType() {
        const std::set<std::string_view> qualifiers{"const", "uniform", "precise", "row_major", "column_major"};
        while (qualifiers.contains(peek().text)) take();
        const Token& token = take();
        if (token.text == "#") failAt(file_, token.line, "a cbuffer cannot hold preprocessor lines");
        const auto isSize = [](char c) { return c >= '1' && c <= '4'; };
        for (const auto& [name, type] : scalarTypes) {
            if (!token.text.starts_with(name)) continue;
            const std::string_view shape = token.text.substr(name.size());
            if (shape.empty()) return {.type = type};
            if (shape.size() == 1 && isSize(shape[0])) return {.type = type, .columns = shape[0] - '0'};
            if (shape.size() == 3 && isSize(shape[0]) && shape[1] == 'x' && isSize(shape[2])) {
                return {.type = type, .rows = shape[0] - '0', .columns = shape[2] - '0'};
            }
        }
        failAt(file_, token.line,
               text("'", token.text, "' cannot be a parameter's type; use float, int, uint or bool, or a vector, ",
                    "matrix or array of them"));
    }

    /// The last word of `#define name 4` or `const int name = 4;`, or else `name` itself.
    std::string_view valueOf(std::string_view name) const {
        const auto word = [&](std::size_t i) { return i < before_.size() ? before_[i].text : ""; };
        for (std::size_t i = 2; i + 1 < before_.size(); ++i) {
            if (word(i) != name) continue;
            const bool endsLine = i + 2 == before_.size() || before_[i + 2].line > before_[i].line;
            if (word(i - 1) == "define" && endsLine) return word(i + 1);
            if (word(i - 2) == "const" && word(i + 1) == "=" && word(i + 3) == ";") return word(i + 2);
        }
        return name;
    }

    Parameter parseDeclarator(Parameter parameter) {
        parameter.line = peek().line;
        parameter.name = take().text;
        if (peek().text == "[") {
            take();
            const std::string_view size = valueOf(take().text);
            std::from_chars(size.data(), size.data() + size.size(), parameter.elements);
            if (parameter.elements < 1 || parameter.elements > 256 || take().text != "]") {
                failAt(file_, parameter.line,
                       text("the size of '", parameter.name,
                            "' must be a number from 1 to 256, or this file's name for one"));
            }
        }
        // A packoffset means nothing here, and HLSL itself ignores an initial value.
        if (peek().text == ":" || peek().text == "=") {
            for (int depth = 0; depth > 0 || (peek().text != "," && peek().text != ";");) {
                const std::string_view skipped = take().text;
                depth += int{skipped == "(" || skipped == "{"} - int{skipped == ")" || skipped == "}"};
            }
        }
        if (peek().text != "," && peek().text != ";") {
            failAt(file_, parameter.line, text("expected ';' after '", parameter.name, "'"));
        }
        return parameter;
    }

    const std::string& file_;
    std::span<const Token> before_;
    std::span<const Token> tokens_;
    std::size_t next_ = 0;
};

std::string declaration(const Parameter& parameter, std::string_view name) {
    return text(parameter.hlslType(), ' ', name, parameter.elements > 0 ? text('[', parameter.elements, ']') : "");
}

/// The function that fills the parameters from a rectangle's record.
std::string loader(const std::vector<Parameter>& parameters) {
    constexpr const char* casts[] = {"asfloat", "asint", "uint", "bool"};
    std::string code = "void weftLoadParameters(uint weftAt) {\n";
    int word = 0;
    for (const Parameter& parameter : parameters) {
        const int elements = std::max(parameter.elements, 1);
        std::string values;
        for (int element = 0; element < elements; ++element) {
            values += text(element > 0 ? ", " : "", parameter.hlslType(), '(');
            for (int i = 0; i < parameter.words() / elements; ++i) {
                values += text(i > 0 ? ", " : "", casts[static_cast<int>(parameter.type)], "(WeftData[weftAt + ",
                               word++, "])");
            }
            values += ')';
        }
        // An array is stored whole, which is how the translator knows it for a table.
        code +=
            text("    { ", declaration(parameter, "weftValue"), " = ",
                 parameter.elements > 0 ? text('{', values, '}') : values, "; ", parameter.name, " = weftValue; }\n");
    }
    return code + "}\n";
}

}  // namespace

std::string Parameter::hlslType() const {
    const std::string_view scalar = scalarTypes[static_cast<int>(type)].first;
    return rows > 0 ? text(scalar, rows, 'x', columns) : columns > 1 ? text(scalar, columns) : text(scalar);
}

Source::Source(const fs::path& path, Inputs& inputs)
    : file_{portable(fs::absolute(path).lexically_normal())}, text_{inputs.read(path)} {
    std::vector<Token> tokens = tokenize(text_);
    for (const Token& token : tokens) {
        if (token.text.starts_with("//")) readDirective(token);
    }
    std::erase_if(tokens, [](const Token& token) { return token.isComment(); });
    for (std::size_t i = 2; i < tokens.size(); ++i) {
        definesEmission_ |= tokens[i - 2].text == "float4" && tokens[i - 1].text == "emission" && tokens[i].text == "(";
    }
    if (!isGpuOnly()) lowerBuffers(tokens);
}

void Source::readDirective(const Token& comment) {
    const std::vector<Token> words = tokenize(comment.text.substr(2));
    if (words.size() < 3 || words[0].text != "@" || words[2].text != ":") return;
    if (words[1].text != "weft" && words[1].text != "retropp") return;
    const std::string_view rest = comment.text.substr(comment.text.find(':') + 1);
    const std::string directive{rest.substr(0, rest.find_first_of(" \t"))};
    if (!std::set<std::string>{"emission", "additive", "no-gather", "raw", "gpu-only"}.contains(directive)) {
        failAt(file_, comment.line, text("unknown directive '", directive, "'; use emission, additive or no-gather"));
    }
    directives_.insert(directive);
    if (says("emission") && says("additive")) failAt(file_, comment.line, "a shader cannot be emission and additive");
}

/// Turns each cbuffer into static variables, and keeps every other line where it was.
void Source::lowerBuffers(const std::vector<Token>& tokens) {
    std::string lowered;
    const char* copied = text_.data();
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        if (token->text != "cbuffer") continue;
        const std::size_t first = parameters_.size();
        const Token& close =
            BufferParser{file_, tokens, static_cast<std::size_t>(token - tokens.begin())}.parse(parameters_);
        lowered.append(copied, &token->text.front());
        int line = token->line;
        for (const Parameter& parameter : std::span{parameters_}.subspan(first)) {
            lowered.append(parameter.line - std::exchange(line, parameter.line), '\n');
            lowered += text("static ", declaration(parameter, parameter.name), "; ");
        }
        lowered.append(close.line - line, '\n');
        copied = close.text.data() + 1;
    }
    text_ = lowered + copied;
}

bool Source::has(Entry entry) const {
    switch (entry) {
    case Entry::Emission: return says("emission") && definesEmission_;
    case Entry::Additive: return says("additive");
    default: return true;
    }
}

std::string Source::compose(Entry entry, const fs::path& support) const {
    std::string own = text("#line 1 \"", file_, "\"\n", text_, '\n');
    if (isGpuOnly()) return own;
    if (says("raw")) return text(resources, own, loader(parameters_));
    const auto include = [&](const char* name) {
        return text("#include \"", portable(fs::absolute(support) / "include" / name), "\"\n");
    };
    return text(says("emission") ? "#define WEFT_EMISSION 1\n" : "",
                entry == Entry::Emission ? "#define WEFT_ENTRY_EMISSION 1\n" : "",
                entry == Entry::Additive ? "#define WEFT_ENTRY_ADDITIVE 1\n" : "", resources, include("preamble.hlsli"),
                "#define main weftShade\n", own, "#undef main\n", loader(parameters_), include("entry.hlsli"));
}

}  // namespace weft::shaderc
