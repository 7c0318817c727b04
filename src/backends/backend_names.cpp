#include <weft/backend.h>

#include <array>
#include <stdexcept>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

constexpr std::array<std::string_view, 4> names{"auto", "cpu", "gpu", "direct2d"};

}  // namespace

std::string_view backendName(BackendKind kind) {
    const auto index = static_cast<std::size_t>(kind);
    if (index >= names.size()) fail<std::invalid_argument>("unknown BackendKind ", index);
    return names[index];
}

std::optional<BackendKind> parseBackendKind(std::string_view name) {
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (sameIgnoringCase(name, names[index])) return static_cast<BackendKind>(index);
    }
    return std::nullopt;
}

}  // namespace weft
