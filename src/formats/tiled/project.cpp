// Finding a project, and listing its classes.
#include "formats/tiled/project.h"

#include <utility>

#include "core/files.h"

namespace weft::detail::tiled {
namespace fs = std::filesystem;
namespace {

bool isProjectFile(const fs::path& path) {
    constexpr std::string_view ending = ".tiled-project";
    const std::string name = pathText(path.filename());
    // macOS keeps a file's attributes beside it, under its name after "._".
    return name.size() >= ending.size() && !name.starts_with("._") &&
           sameIgnoringCase(std::string_view{name}.substr(name.size() - ending.size()), ending);
}

/// The first by name. A folder that cannot be listed has none.
std::optional<fs::path> projectIn(const fs::path& folder, const FileSource& files) try {
    std::optional<fs::path> first;
    for (const fs::path& name : files.list(folder)) {
        if (isProjectFile(name) && (!first || name < *first)) first = name;
    }
    return first;
} catch (const FileError&) {
    return std::nullopt;
}

std::optional<fs::path> nearestProject(const fs::path& map, const FileSource& files) {
    std::error_code noWorkingFolder;
    const fs::path whole = fs::absolute(map, noWorkingFolder).lexically_normal().relative_path();
    fs::path folder = map.parent_path();
    for (auto left = std::distance(whole.begin(), whole.end()); left > 0; --left) {
        if (const std::optional<fs::path> name = projectIn(folder, files)) return (folder / *name).lexically_normal();
        // Through a name in it, so that it has no last slash and the topmost folder is empty.
        folder = (folder / ".." / "name").lexically_normal().parent_path();
    }
    return std::nullopt;
}

/// Roughly, what a node and all in it take to look through.
std::int64_t bytesIn(Node node) {
    std::int64_t bytes = 16 + std::ssize(node.name()) + std::ssize(node.text());
    for (const Node child : node) bytes += bytesIn(child);
    return bytes;
}

}  // namespace

Node Project::open(const fs::path& path, Node reference) {
    // A document cannot be moved, so it is made in place.
    std::unique_ptr<const Document> document{new Document{builder_.open(path, reference)}};
    return documents_.emplace_back(std::move(document))->root();
}

const Project::Class& Project::readClass(const std::vector<Node>& members) {
    Class& read = classes_.emplace_back();
    for (const Node node : members) {
        builder_.countItems(node);
        const Saved saved = Saved::at(node);
        read.insert_or_assign(saved.name, Member{saved, bytesIn(node) / 256});
    }
    return read;
}

void Project::load(Node where) {
    std::optional<fs::path>& path = builder_.map.project;
    const bool named = path.has_value();
    if (!named) path = nearestProject(builder_.map.files.front(), builder_.files());
    if (!path || path->empty()) return;
    try {
        listClasses(open(*path, where));
    } catch (const FileError& error) {
        // One that merely lies in a folder above may have nothing to do with the game.
        if (named) throw;
        byName_.clear();
        warn(text(error.what(), "; its classes have no defaults"));
    }
}

void Project::listClasses(Node root) {
    const Node types = root["propertyTypes"];
    if (root.isXml() || root.kind() != NodeKind::Object) root.fail("not a Tiled project");
    if (types && types.kind() != NodeKind::List && types.kind() != NodeKind::Numbers) types.fail("not a list of types");

    constexpr std::array<std::string_view, 6> uses{"property", "map", "layer", "object", "tile", "tileset"};
    for (const Node type : root.items({}, "propertyTypes")) {
        if (type["type"].text() != "class") continue;
        builder_.countItems(type);
        const std::string_view name = type["name"].text();
        const Class* read = &readClass(type.items({}, "members"));
        // Before version 1.9, only a property could be of a class.
        if (!type["useAs"]) byName_.try_emplace({name, ClassUse::Property}, read);
        for (const Node use : type["useAs"]) {
            const auto known = std::ranges::find(uses, use.text()) - uses.begin();
            if (known < std::ssize(uses)) byName_.try_emplace({name, static_cast<ClassUse>(known)}, read);
        }
    }
    if (const Node file = root["objectTypesFile"]; !file.text().empty()) loadObjectTypes(file);
}

/// Before version 1.9, the classes of objects and tiles had a file of their own.
void Project::loadObjectTypes(Node reference) try {
    const Node root = open(builder_.resolve(reference), reference);
    if (root.isXml() ? root.name() != "objecttypes" : root.kind() == NodeKind::Object) {
        root.fail("not a Tiled object types file");
    }
    for (const Node type : root) {
        if (type.kind() != NodeKind::Object) continue;
        builder_.countItems(type);
        const Class* read = &readClass(type.items("property", "properties"));
        for (const ClassUse use : {ClassUse::Object, ClassUse::Tile}) byName_[{type["name"].text(), use}] = read;
    }
} catch (const UnreadFile& error) {
    warn(text(error.what(), "; its classes have no defaults"));
}

const Project::Class* Project::findClass(Node where, std::string_view name, ClassUse use) {
    if (name.empty()) return nullptr;
    if (!std::exchange(loaded_, true)) load(where);
    const auto found = byName_.find({name, use});
    return found != byName_.end() ? found->second : nullptr;
}

}  // namespace weft::detail::tiled
