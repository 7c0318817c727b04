#include "formats/tiled/tiled.h"

namespace weft::detail::tiled {
namespace {

MapGrid readGrid(Node map, bool infinite) {
    const int order = choose(map["renderorder"], {"right-down", "left-down", "right-up", "left-up"});
    MapGrid grid{.orientation = static_cast<MapOrientation>(
                     choose(map["orientation"], {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"})),
                 .size = infinite ? PixelSize{map["width"].integer(0, 0), map["height"].integer(0, 0)}
                                  : MapBuilder::gridSize(map.require("width"), map.require("height")),
                 .tileSize = {map.require("tilewidth").integer(0, 1), map.require("tileheight").integer(0, 1)},
                 .drawsLeftward = (order & 1) != 0,
                 .drawsUpward = (order & 2) != 0,
                 .staggersColumns = choose(map["staggeraxis"], {"y", "x"}) == 1,
                 .staggersEven = choose(map["staggerindex"], {"odd", "even"}) == 1,
                 .hexSide = map["hexsidelength"].integer()};
    if (grid.orientation == MapOrientation::Oblique) grid.skew = {map["skewx"].integer(), map["skewy"].integer()};
    return grid;
}

BlendMode readBlend(Node mode) {
    const std::string_view name = mode.text("normal");
    if (name == "add") return BlendMode::Add;
    if (name == "multiply") return BlendMode::Multiply;
    if (name == "screen") return BlendMode::Screen;
    if (name != "normal") warn(text(mode.place(), ": the blend mode ", inQuotes(name), " is drawn as normal"));
    return BlendMode::Normal;
}

std::optional<MapLayerKind> layerKind(Node node) {
    if (node.kind() != NodeKind::Object) return std::nullopt;
    const std::string_view kind = node.isXml() ? node.name() : node["type"].text();
    if (kind == "layer" || kind == "tilelayer") return MapLayerKind::Tiles;
    if (kind == "objectgroup") return MapLayerKind::Objects;
    if (kind == "imagelayer") return MapLayerKind::Image;
    if (kind == "group") return MapLayerKind::Group;
    // In XML, layers stand among other elements.
    if (!node.isXml()) node.fail(inQuotes(kind), " is not a known type of layer");
    return std::nullopt;
}

/// What every kind of layer has, joined with what its group has.
MapLayer readCommon(Node node, MapLayerKind kind, int parent, const MapBuilder& builder) {
    const MapLayer none;
    const MapLayer& group = parent < 0 ? none : builder.map.layers[parent];
    Point offset{node["offsetx"].number(), node["offsety"].number()};
    // Before version 0.15, an image layer was placed by x and y.
    if (kind == MapLayerKind::Image && !node["offsetx"] && !node["offsety"])
        offset = {node["x"].number(), node["y"].number()};
    const auto parallax = [&](std::string_view name, float inherited) {
        return std::clamp<double>(node[name].number(1) * inherited, -limits::mapCoordinate, limits::mapCoordinate);
    };
    return {.name = node["name"].string(),
            .type = node["class"].string(),
            .kind = kind,
            .parent = parent,
            .visible = group.visible && node["visible"].flag(true),
            .ownVisible = node["visible"].flag(true),
            .opacity = group.opacity * node["opacity"].opacity(),
            .tint = modulate(group.tint, node["tintcolor"].color().value_or(colors::white)),
            .blend = readBlend(node["mode"]),
            .offset = group.offset + offset,
            .parallax = {parallax("parallaxx", group.parallax.x), parallax("parallaxy", group.parallax.y)},
            .grid = builder.map.grid};
}

void readLayers(Node owner, int parent, Library& library, Project& project, MapBuilder& builder) {
    for (const Node node : owner.isXml() ? owner : owner["layers"]) {
        const std::optional<MapLayerKind> kind = layerKind(node);
        if (!kind) continue;
        MapLayer layer = readCommon(node, *kind, parent, builder);
        layer.properties = project.readProperties(node);
        project.addDefaults(node, layer.properties, layer.type, ClassUse::Layer);
        if (kind == MapLayerKind::Tiles) {
            readCells(node, layer, builder);
            roundAsExported(layer, builder.map);
        } else if (kind == MapLayerKind::Objects) {
            layer.sortsObjects = choose(node["draworder"], {"topdown", "index"}) == 0;
            for (const Node object : node.items("object", "objects"))
                layer.objects.push_back(library.layerObject(object));
        } else if (kind == MapLayerKind::Image) {
            layer.image = readImage(node, builder);
            layer.repeatX = node["repeatx"].flag(false);
            layer.repeatY = node["repeaty"].flag(false);
        }
        const int index = builder.addLayer(node, std::move(layer));
        if (kind == MapLayerKind::Group) readLayers(node, index, library, project, builder);
    }
}

/// The picture that Tiled exports.
Rect pictureBounds(const MapData& map) {
    IntRect cells = map.infinite ? IntRect{} : IntRect::of(map.grid.size);
    Point before;
    Point after;
    for (const MapLayer& layer : map.layers) {
        if (layer.kind == MapLayerKind::Group) continue;
        if (map.infinite) cells = cells.united(layer.cells.bounds());
        before = {std::max(before.x, std::ceil(-layer.offset.x)), std::max(before.y, std::ceil(-layer.offset.y))};
        after = {std::max(after.x, std::ceil(layer.offset.x)), std::max(after.y, std::ceil(layer.offset.y))};
    }
    const Rect box = map.grid.worldBox(cells.empty() && map.infinite ? IntRect{0, 0, 1, 1} : cells);
    return Rect::fromEdges(box.x - before.x, box.y - before.y, box.right() + after.x, box.bottom() + after.y);
}

}  // namespace

int choose(Node node, std::initializer_list<std::string_view> names) {
    if (node.text().empty()) return 0;
    const auto found = std::ranges::find(names, node.text());
    if (found == names.end()) node.fail(inQuotes(node.text()), " is not a known ", node.name());
    return static_cast<int>(found - names.begin());
}

int readImage(Node owner, MapBuilder& builder) {
    const Node image = owner["image"];
    const std::optional<Rgba8> colorKey = (owner.isXml() ? image["trans"] : owner["transparentcolor"]).color();
    const Node source = owner.isXml() ? image["source"] : image;
    if (const Node data = image["data"]; data && source.text().empty()) {
        MapImage embedded{.path = owner.document().path(), .embedded = decodeBase64(data), .colorKey = colorKey};
        return embedded.embedded.empty() ? -1 : builder.appendImage(data, std::move(embedded));
    }
    return source.text().empty() ? -1 : builder.addImage(source, builder.resolve(source), colorKey);
}

void readMap(Node root, MapBuilder& builder) {
    const std::string_view kind = root.isXml() ? root.name() : root["type"].text(root["layers"] ? "map" : "");
    if (kind != "map") {
        root.fail("not a Tiled map or an LDtk project", kind.empty() ? "" : ": it holds a " + inQuotes(kind));
    }
    MapData& map = builder.map;
    map.type = root["class"].string();
    map.infinite = root["infinite"].flag(false);
    map.grid = readGrid(root, map.infinite);
    map.background = root["backgroundcolor"].color();
    // The editor adds its origin to the centre of the view, though its manual speaks of the distance between them.
    map.parallaxOrigin = Point{} - Point{root["parallaxoriginx"].number(), root["parallaxoriginy"].number()};
    Project project{builder};
    map.properties = project.readProperties(root);
    project.addDefaults(root, map.properties, map.type, ClassUse::Map);

    Library library{builder, project};
    for (const Node tileset : root.items("tileset", "tilesets")) library.addTileset(tileset);
    readLayers(root, -1, library, project, builder);
    // These come last, since an object inherits its tile's own properties, and not those of its tile's class.
    for (MapTileset& tileset : map.tilesets) {
        project.addDefaults(root, tileset.properties, tileset.type, ClassUse::Tileset);
        for (MapTile& tile : tileset.tiles) project.addDefaults(root, tile.properties, tile.type, ClassUse::Tile);
    }
    for (const auto& [firstId, error] : builder.unreadTilesets) warn(text(error, "; the map uses none of its tiles"));
    builder.setBounds(root, pictureBounds(map));
}

}  // namespace weft::detail::tiled
