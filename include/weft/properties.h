// The values that a level designer attaches to things: Tiled's custom properties and LDtk's fields.
// Library: weft::formats
#pragma once

#include <weft/color.h>
#include <weft/geometry.h>

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace weft {

struct Property;

/// Named values in file order, or the unnamed items of a list. A getter returns `fallback` if the name is absent or
/// its value is null, and throws std::invalid_argument if the value is of another type.
struct Properties {
    // No braces: Clang would need Property to be complete for them.
    std::vector<Property> items;

    /// Null if absent.
    const Property* find(std::string_view name) const;
    bool flag(std::string_view name, bool fallback = false) const;
    /// An integer, or the ID in a Tiled object reference.
    std::int64_t integer(std::string_view name, std::int64_t fallback = 0) const;
    /// An integer or a real number.
    double number(std::string_view name, double fallback = 0) const;
    /// A string, an enum value, a file's resolved path or the IID in an LDtk entity reference.
    std::string_view text(std::string_view name, std::string_view fallback = {}) const;
    /// Straight alpha.
    Rgba8 color(std::string_view name, Rgba8 fallback = colors::transparent) const;
    /// The cell in an LDtk point.
    IntPoint point(std::string_view name, IntPoint fallback = {}) const;
    /// The members of a class or the items of a list; empty if absent.
    const Properties& members(std::string_view name) const;
};

struct Property {
    using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, Rgba8, IntPoint, Properties>;

    std::string name{};
    /// As the editor calls it: "int", "file", "Array<Point>", or the name of a custom class or enum.
    std::string type{};
    Value value{};
};

}  // namespace weft
