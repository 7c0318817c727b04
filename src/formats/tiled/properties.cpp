#include "core/files.h"
#include "formats/tiled/tiled.h"

namespace weft::detail::tiled {
namespace {

Property::Value scalarValue(Node value, std::string_view type, MapBuilder& builder) {
    const std::string_view written = value.text();
    if (type == "int" || type == "object" || type == "float") return numberValue(written, type == "float");
    if (type == "bool") return value.flag(false);
    if (type == "color") {
        const std::optional<Rgba8> color = parseHexColor(written);
        return color ? Property::Value{*color} : Property::Value{};
    }
    if (type == "file" && !written.empty()) return pathText(builder.resolve(value));
    return value.isXml() ? std::string{written} : plainValue(value, builder);
}

/// A property, or an item of a list.
Property readProperty(Node node, MapBuilder& builder) {
    builder.countItems(node);
    const std::string_view type = node["type"].text("string");
    Property property{.name = node["name"].string(), .type = std::string{node["propertytype"].text(type)}};
    if (type == "list") {
        Properties list;
        for (const Node item : node.items("item", "value")) list.items.push_back(readProperty(item, builder));
        property.value = std::move(list);
    } else if (type == "class" && node.isXml()) {
        property.value = readProperties(node, builder);
    } else {
        // In XML, text of several lines is the element's content.
        property.value = scalarValue(node.isXml() ? node["value"].orElse(node) : node["value"], type, builder);
    }
    return property;
}

}  // namespace

Properties readOldProperties(Node values, Node types, MapBuilder& builder) {
    std::map<std::string_view, std::string_view> typeOf;
    for (const Node type : types) typeOf[type.name()] = type.text();
    Properties properties;
    for (const Node value : values) {
        builder.countItems(value);
        const std::string_view type = typeOf.try_emplace(value.name(), "string").first->second.substr(0, 60);
        properties.items.push_back({std::string{value.name()}, std::string{type}, scalarValue(value, type, builder)});
    }
    return properties;
}

Properties readProperties(Node owner, MapBuilder& builder) {
    const Node list = owner["properties"];
    if (!owner.isXml() && list.kind() == NodeKind::Object)
        return readOldProperties(list, owner["propertytypes"], builder);
    Properties properties;
    for (const Node node : list) {
        if (node.kind() == NodeKind::Object) properties.items.push_back(readProperty(node, builder));
    }
    return properties;
}

}  // namespace weft::detail::tiled
