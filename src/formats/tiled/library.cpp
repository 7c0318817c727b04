#include "core/files.h"
#include "formats/tiled/tiled.h"

namespace weft::detail::tiled {
namespace fs = std::filesystem;
namespace {

void overlay(Properties& base, Properties changes) {
    if (base.items.empty()) {
        base = std::move(changes);
        return;
    }
    std::map<std::string, std::size_t> indexOf;
    for (std::size_t i = 0; i < base.items.size(); ++i) indexOf.try_emplace(base.items[i].name, i);
    for (Property& change : changes.items) {
        const auto known = indexOf.find(change.name);
        (known != indexOf.end() ? base.items[known->second] : base.items.emplace_back()) = std::move(change);
    }
}

std::optional<Point> readAlignment(Node node) {
    const int choice = choose(node, {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                                     "bottomleft", "bottom", "bottomright"});
    if (choice == 0) return std::nullopt;
    const auto [row, column] = std::pair{(choice - 1) / 3, (choice - 1) % 3};
    return Point{column / 2.0, row / 2.0};
}

/// Long text is copied with whatever holds it, so it counts as items too.
std::int64_t textItems(Node node) {
    std::int64_t items = std::ssize(node.text()) / 256 + std::ssize(node.name()) / 256;
    for (const Node child : node) items += textItems(child);
    return items;
}

}  // namespace

int idInName(Node node) {
    const double id = parseDecimal(node.name()).value_or(-1);
    if (id < 0 || id > limits::mapCoordinate) node.fail("a tile has no ID");
    return static_cast<int>(id);
}

template <class T>
const Library::Shared<T>& Library::load(Cache<T>& cache, Node reference, T (Library::*read)(Node)) {
    const fs::path path = builder_.resolve(reference);
    if (const auto known = cache.find(path); known != cache.end()) return known->second;
    if (std::ranges::find(reading_, path) != reading_.end()) {
        reference.fail("a cycle: ", pathText(path), " refers back to itself");
    }
    if (reading_.size() >= limits::nesting) {
        reference.fail("files refer to one another past the nesting limit of ", limits::nesting, ", or in a cycle");
    }
    const Document document = builder_.open(path, reference);
    reading_.push_back(path);
    const std::int64_t before = builder_.items();
    T value = (this->*read)(document.root());
    reading_.pop_back();
    const std::int64_t items = builder_.items() - before + textItems(document.root());
    return cache[path] = {std::move(value), items};
}

void Library::addTileset(Node reference) {
    const auto firstId = static_cast<std::uint32_t>(reference["firstgid"].integer(1, 1));
    // Tiled gives no IDs to a missing tileset that nothing uses, so the next one starts where it does.
    if (const auto unread = builder_.unreadTilesets.extract(firstId)) {
        warn(text(unread.mapped(), "; the map uses none of its tiles"));
    }
    MapTileset tileset;
    try {
        tileset = readTileset(reference);
    } catch (const UnreadFile& error) {
        const Node source = reference["source"];
        if (!source || !reading_.empty()) throw;
        tileset.name = pathText(builder_.resolve(source).stem());
        builder_.unreadTilesets.try_emplace(firstId, error.what());
    }
    tileset.firstId = firstId;
    if (const Node source = reference["source"]) firstIds_.try_emplace(builder_.resolve(source), firstId);
    builder_.addTileset(reference, std::move(tileset));
}

MapTileset Library::readTilesetFile(Node root) {
    const bool isTileset = root.isXml() ? root.name() == "tileset" : root["type"].text("tileset") == "tileset";
    if (!isTileset) root.fail("not a Tiled tileset");
    return readTileset(root);
}

MapTileset Library::readTileset(Node node) {
    if (const Node source = node["source"]) {
        const bool again = tilesets_.contains(builder_.resolve(source));
        const Shared<MapTileset>& shared = load(tilesets_, source, &Library::readTilesetFile);
        if (again || !reading_.empty()) builder_.countItems(source, shared.items);
        return shared.value;
    }
    MapTileset tileset{.name = node["name"].string(),
                       .type = node["class"].string(),
                       .image = readImage(node, builder_),
                       .margin = node["margin"].integer(0, 0),
                       .spacing = node["spacing"].integer(0, 0),
                       .offset = {node["tileoffset"]["x"].integer(), node["tileoffset"]["y"].integer()},
                       .fitsGrid = choose(node["tilerendersize"], {"tile", "grid"}) == 1,
                       .keepsAspect = choose(node["fillmode"], {"stretch", "preserve-aspect-fit"}) == 1,
                       .objectAnchor = readAlignment(node["objectalignment"]),
                       .properties = project_.readProperties(node)};
    const auto side = [&](std::string_view name) {
        return tileset.image >= 0 ? node.require(name).integer(0, 1) : node[name].integer();
    };
    tileset.tileSize = {side("tilewidth"), side("tileheight")};

    std::map<int, MapTile> tiles;
    for (const Node tile : node.items("tile", "tiles")) {
        tiles[idOfTile(tile)] = readTile(tile);
    }
    std::map<int, Node> oldTypes;
    for (const Node types : node["tilepropertytypes"]) oldTypes.emplace(idInName(types), types);
    for (const Node values : node["tileproperties"]) {
        builder_.countItems(values);
        const int id = idInName(values);
        const auto types = oldTypes.extract(id);
        tiles[id].properties = project_.readOldProperties(values, types ? types.mapped() : Node{node.document(), 0});
    }
    tileset.tiles = inOrderOfId(std::move(tiles));
    tileset.terrainSets = readTerrainSets(node, builder_);
    return tileset;
}

MapTile Library::readTile(Node node) {
    MapTile tile{.type = classOf(node).string(),
                 .picture = {readImage(node, builder_),
                             {node["x"].integer(0, 0), node["y"].integer(0, 0), node["width"].integer(0, 0),
                              node["height"].integer(0, 0)}},
                 .properties = project_.readProperties(node)};
    builder_.countItems(node);
    for (const Node frame : node["animation"]) {
        builder_.countItems(frame);
        tile.animation.push_back({frame.require("tileid").integer(0, 0), std::max(0, frame["duration"].integer())});
    }
    for (const Node shape : node["objectgroup"].items("object", "objects")) {
        Template read = readObject(shape);
        if (read.object.shape == MapShape::Tile || !read.placed) continue;
        project_.addDefaults(shape, read.object.properties, read.object.type, ClassUse::Object);
        tile.collision.push_back(std::move(read.object));
    }
    return tile;
}

Library::Template Library::readTemplateFile(Node root) {
    if (root.isXml() && root.name() != "template") root.fail("not a Tiled object template");
    const Node object = root.require("object");
    Template read = readObject(object);
    if (!root["tileset"] && !object["gid"]) return read;
    const Node tileset = root.require("tileset");
    load(tilesets_, tileset.require("source"), &Library::readTilesetFile);
    if (object["gid"] && read.object.tile) {
        read.tileset = builder_.resolve(tileset["source"]);
        read.firstId = static_cast<std::uint32_t>(tileset["firstgid"].integer(1, 1));
        if (read.object.tile.id() < read.firstId) object.fail("the tile ", read.object.tile.id(), " is in no tileset");
    }
    return read;
}

Library::Template Library::readObject(Node node) {
    builder_.countItems(node);
    Template read;
    if (const Node source = node["template"]; !source.text().empty()) {
        const Shared<Template>& shared = load(templates_, source, &Library::readTemplateFile);
        builder_.countItems(node, shared.items);
        read = shared.value;
    }
    MapObject& object = read.object;
    object.id = node["id"].integer();
    if (const Node name = node["name"]; !name.text().empty()) object.name = name.text();
    if (const Node type = classOf(node); !type.text().empty()) object.type = type.text();
    read.placed = readShape(node, object, builder_);
    object.visible = node["visible"].flag(object.visible) && read.placed;
    if (const Node gid = node["gid"]) {
        object.tile = parseCell(gid, gid.text());
        if (object.tile) object.shape = MapShape::Tile;
        read.tileset.clear();
    }
    overlay(object.properties, project_.readProperties(node));
    return read;
}

std::uint32_t Library::firstIdInMap(const fs::path& tileset, Node where) {
    const auto [entry, isNew] = firstIds_.try_emplace(tileset, 1);
    if (!isNew) return entry->second;
    if (!builder_.map.tilesets.empty()) {
        // How many tiles the last sheet has is known only from its image, so leave more room than any real one needs.
        const MapTileset& last = builder_.map.tilesets.back();
        entry->second = last.firstId + (1U << 18) + (last.tiles.empty() ? 0 : last.tiles.back().id);
    }
    MapTileset copy = tilesets_.at(tileset).value;
    copy.firstId = entry->second;
    builder_.addTileset(where, std::move(copy));
    return entry->second;
}

MapObject Library::layerObject(Node node) {
    Template read = readObject(node);
    MapObject& object = read.object;
    if (object.tile) {
        if (!read.tileset.empty()) {
            const std::uint32_t id = object.tile.id() - read.firstId + firstIdInMap(read.tileset, node);
            if (id >= MapCell::turn120Bit) node.fail("tile IDs pass the limit of ", MapCell::turn120Bit - 1);
            object.tile.bits += id - object.tile.id();
        }
        builder_.requireTileset(node, object.tile);
        const MapData& map = builder_.map;
        const Point usual{map.grid.orientation == MapOrientation::Isometric ? 0.5 : 0.0, 1};
        object.anchor = map.tilesetOf(object.tile)->objectAnchor.value_or(usual);
        if (const MapTile* tile = map.tileOf(object.tile)) {
            builder_.countItems(node, std::ssize(tile->type) / 256);
            if (object.type.empty()) object.type = tile->type;
            inherit(node, object.properties, tile->properties, builder_);
        }
    }
    project_.addDefaults(node, object.properties, object.type, ClassUse::Object);
    return std::move(object);
}

}  // namespace weft::detail::tiled
