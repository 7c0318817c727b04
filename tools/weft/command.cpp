#include "command.h"

#include <charconv>

#include "core/files.h"
#include "core/numbers.h"
#include "core/text.h"

namespace weft::cli {

using namespace detail;

namespace {

template <class T>
bool parseAll(std::string_view digits, T& into, auto... base) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), into, base...);
    return error == std::errc{} && end == digits.data() + digits.size();
}

}  // namespace

int parseInteger(std::string_view text, int least, int most) {
    int value = 0;
    if (!parseAll(text, value) || value < least || value > most) {
        fail<UsageError>('"', text, "\" is not a whole number from ", least, " to ", most);
    }
    return value;
}

double parseNumber(std::string_view text) {
    const std::optional<double> value = parseFinite(text);
    if (!value) fail<UsageError>('"', text, "\" is not a number");
    return *value;
}

Rgba8 parseColor(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t value = 0;
    if ((digits.size() != 6 && digits.size() != 8) || !parseAll(digits, value, 16)) {
        fail<UsageError>('"', text, "\" is not a colour such as #RRGGBB");
    }
    if (digits.size() == 6) return rgb(value);
    Rgba8 color = rgb(value >> 8);
    color.a = static_cast<std::uint8_t>(value);
    return color;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size(); start += pieces.back().size() + 1) {
        pieces.push_back(text.substr(start, text.find(separator, start) - start));
    }
    return pieces;
}

std::filesystem::path parsePath(std::string_view text) {
    if (text.empty()) fail<UsageError>("the path is empty");
    return pathFromUtf8(text);
}

Option backendOption(BackendKind& into) {
    return {.names = "--backend",
            .value = "cpu|gpu|auto",
            .help = text("What draws; ", backendName(into), " if left out"),
            .take = [&into](const std::string& name) {
                const std::optional<BackendKind> kind = parseBackendKind(name);
                if (!kind) fail<UsageError>('"', name, "\" is not cpu, gpu or auto");
                into = *kind;
            }};
}

}  // namespace weft::cli
