// Reading properties, with the defaults of their classes.
#include "core/files.h"
#include "formats/tiled/tiled.h"

namespace weft::detail::tiled {
namespace {

/// A copy of a property, or of any of its members, counts once, and more if it has long text.
std::int64_t itemsIn(const Property& property) {
    const auto* words = std::get_if<std::string>(&property.value);
    std::int64_t items =
        1 + (std::ssize(property.name) + std::ssize(property.type) + (words != nullptr ? std::ssize(*words) : 0)) / 256;
    if (const auto* members = std::get_if<Properties>(&property.value)) {
        for (const Property& member : members->items) items += itemsIn(member);
    }
    return items;
}

std::set<std::string, std::less<>> namesIn(const Properties& properties) {
    std::set<std::string, std::less<>> names;
    for (const Property& property : properties.items) names.insert(property.name);
    return names;
}

}  // namespace

void inherit(Node where, Properties& properties, const Properties& from, MapBuilder& builder) {
    if (from.items.empty()) return;
    const auto own = namesIn(properties);
    for (const Property& property : from.items) {
        builder.countItems(where, itemsIn(property));
        if (!own.contains(property.name)) properties.items.push_back(property);
    }
}

Project::Saved Project::Saved::at(Node node) {
    // In XML, the element itself holds members, items and text of several lines.
    const Node value = node.isXml() ? node["value"].orElse(node["default"]).orElse(node) : node["value"];
    const std::string_view type = node["type"].text("string");
    const bool holdsMore = node.isXml() && (type == "class" || type == "list");
    return {node["name"].text(), type, node["propertytype"].orElse(node["propertyType"]).text(),
            holdsMore ? node : value};
}

Property::Value Project::readScalar(Node value, std::string_view type) {
    const std::string_view written = value.text();
    if (type == "int" || type == "object" || type == "float") {
        return builder_.forgivesNonFinite(value, written) ? Property::Value{} : numberValue(written, type == "float");
    }
    if (type == "bool") return value.flag(false);
    if (type == "color") {
        const std::optional<Rgba8> color = parseHexColor(written);
        return color ? Property::Value{*color} : Property::Value{};
    }
    if (type == "file" && !written.empty()) return pathText(builder_.resolve(value));
    return value.isXml() ? std::string{written} : plainValue(value, builder_);
}

Properties Project::readMembers(const Saved& saved) {
    Properties members;
    if (saved.value.isXml()) {
        members = readProperties(saved.value);
    } else {
        // JSON has only their values. Their types are in the class, which may have changed since.
        const Class* known = findClass(saved.value, saved.customType, ClassUse::Property);
        for (const Node value : saved.value) {
            Saved member{value.name(), {}, {}, value};
            if (known != nullptr && known->contains(member.name)) {
                const Member& declared = known->at(member.name);
                builder_.countItems(value, declared.items);
                if (declared.saved.type != "bool" || value.kind() == NodeKind::Bool) member = declared.saved;
                member.value = value;
            }
            members.items.push_back(read(member));
        }
    }
    addDefaults(saved.value, members, saved.customType, ClassUse::Property);
    return members;
}

Property Project::read(const Saved& saved) {
    builder_.countItems(saved.value);
    if (++depth_ > limits::nesting) {
        saved.value.fail("classes hold one another past the nesting limit of ", limits::nesting, ", or in a cycle");
    }
    Property property{std::string{saved.name}, std::string{saved.customType.empty() ? saved.type : saved.customType}};
    if (saved.type == "list") {
        Properties list;
        for (const Node item : saved.value) {
            const bool isItem = item.kind() == NodeKind::Object && (!item.isXml() || item.name() == "item");
            if (isItem) list.items.push_back(read(Saved::at(item)));
        }
        property.value = std::move(list);
    } else if (saved.type == "class" && (saved.value.kind() == NodeKind::Object || !saved.value)) {
        property.value = readMembers(saved);
    } else {
        property.value = readScalar(saved.value, saved.type);
    }
    --depth_;
    return property;
}

void Project::addDefaults(Node where, Properties& properties, std::string_view className, ClassUse use) {
    const Class* known = findClass(where, className, use);
    if (known == nullptr) return;
    const auto own = namesIn(properties);
    for (const auto& [name, member] : *known) {
        builder_.countItems(where, member.items);
        if (!own.contains(name)) properties.items.push_back(read(member.saved));
    }
}

Properties Project::readOldProperties(Node values, Node types) {
    std::map<std::string_view, std::string_view> typeOf;
    for (const Node type : types) typeOf[type.name()] = type.text();
    Properties properties;
    for (const Node value : values) {
        const std::string_view type = typeOf.try_emplace(value.name(), "string").first->second.substr(0, 60);
        properties.items.push_back(read({value.name(), type, {}, value}));
    }
    return properties;
}

Properties Project::readProperties(Node owner) {
    const Node list = owner["properties"];
    if (!owner.isXml() && list.kind() == NodeKind::Object) return readOldProperties(list, owner["propertytypes"]);
    Properties properties;
    for (const Node node : list) {
        if (node.kind() == NodeKind::Object) properties.items.push_back(read(Saved::at(node)));
    }
    return properties;
}

}  // namespace weft::detail::tiled
