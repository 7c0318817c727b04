#include <weft/properties.h>

#include <stdexcept>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

/// Null if the property is absent or null.
template <class T>
const T* valueOf(const Properties& properties, std::string_view name, std::string_view wanted) {
    const Property* property = properties.find(name);
    if (property == nullptr || std::holds_alternative<std::monostate>(property->value)) return nullptr;
    const T* value = std::get_if<T>(&property->value);
    if (value == nullptr) {
        fail<std::invalid_argument>("the property \"", name, "\" (", printable(property->type), ") is not ", wanted);
    }
    return value;
}

template <class T>
T valueOr(const Properties& properties, std::string_view name, std::string_view wanted, T fallback) {
    const T* value = valueOf<T>(properties, name, wanted);
    return value != nullptr ? *value : fallback;
}

}  // namespace

const Property* Properties::find(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &Property::name);
    return found != items.end() ? &*found : nullptr;
}

bool Properties::flag(std::string_view name, bool fallback) const { return valueOr(*this, name, "a flag", fallback); }

std::int64_t Properties::integer(std::string_view name, std::int64_t fallback) const {
    return valueOr(*this, name, "an integer", fallback);
}

double Properties::number(std::string_view name, double fallback) const {
    const Property* property = find(name);
    if (property != nullptr && std::holds_alternative<std::int64_t>(property->value)) {
        return static_cast<double>(integer(name));
    }
    return valueOr(*this, name, "a number", fallback);
}

std::string_view Properties::text(std::string_view name, std::string_view fallback) const {
    const auto* value = valueOf<std::string>(*this, name, "text");
    return value != nullptr ? *value : fallback;
}

Rgba8 Properties::color(std::string_view name, Rgba8 fallback) const {
    return valueOr(*this, name, "a colour", fallback);
}

IntPoint Properties::point(std::string_view name, IntPoint fallback) const {
    return valueOr(*this, name, "a point", fallback);
}

const Properties& Properties::members(std::string_view name) const {
    static const Properties none;
    const auto* value = valueOf<Properties>(*this, name, "a class or a list");
    return value != nullptr ? *value : none;
}

}  // namespace weft
