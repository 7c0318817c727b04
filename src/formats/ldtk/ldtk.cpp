#include "formats/ldtk/ldtk.h"

#include <weft/error.h>

#include "core/files.h"
#include "formats/ldtk/read_rules.h"

namespace weft::detail {
namespace {

Point pairOf(Node list) { return {list.numberAt(0), list.numberAt(1)}; }

std::vector<std::string> stringsOf(Node list, MapBuilder& builder) {
    std::vector<std::string> strings;
    for (const Node item : list) {
        builder.countItems(item);
        strings.push_back(item.string());
    }
    return strings;
}

/// Appends a world's levels to the map's list, and their nodes to `nodes`.
void listLevels(Node world, std::string_view name, std::vector<Node>& nodes, MapBuilder& builder) {
    const std::string_view layout = world["worldLayout"].text();
    Point next;
    for (const Node node : world["levels"]) {
        builder.countItems(node, 1 + std::ssize(name) / 256);
        MapLevel level{.name = node.require("identifier").string(),
                       .iid = node["iid"].string(),
                       .world = std::string{name},
                       .area = {node["worldX"].integer(), node["worldY"].integer(), node["pxWid"].integer(0, 0),
                                node["pxHei"].integer(0, 0)},
                       .depth = node["worldDepth"].integer()};
        // In a linear world the order is the layout, and the saved place is -1.
        if (layout.starts_with("Linear")) {
            if (next.length() > limits::mapCoordinate) node.fail("the world passes the map coordinate limit");
            level.area = IntRect::of(level.area.size()).moved(IntPoint{next});
            next += layout == "LinearVertical" ? Point{0, level.area.height} : Point{level.area.width, 0};
        }
        for (const Node neighbour : node["__neighbours"]) {
            builder.countItems(neighbour);
            if (const Node iid = neighbour["levelIid"]) level.neighbours.push_back(iid.string());
        }
        builder.map.levels.push_back(std::move(level));
        nodes.push_back(node);
    }
}

struct IconRule {
    MapIconFit fit;
    std::array<int, 4> borders;
};

IconRule iconRule(Node entityDefinition) {
    constexpr std::array<std::string_view, 7> modes{"Stretch",           "FitInside", "Cover",    "FullSizeCropped",
                                                    "FullSizeUncropped", "Repeat",    "NineSlice"};
    const std::string_view mode = entityDefinition["tileRenderMode"].text();
    // Cover was once called Crop.
    const auto known = std::ranges::find(modes, mode == "Crop" ? "Cover" : mode) - modes.begin();
    IconRule rule{known < std::ssize(modes) ? static_cast<MapIconFit>(known) : MapIconFit::FitInside, {}};
    if (rule.fit != MapIconFit::NineSlice) return rule;
    const Node borders = entityDefinition["nineSliceBorders"];
    const bool hasFour = std::ranges::count(borders.text(), ',') == 3;
    for (int i = 0; i < 4; ++i) rule.borders[i] = hasFour ? static_cast<int>(borders.numberAt(i)) : 2;
    return rule;
}

class LevelReader {
public:
    LevelReader(Node project, MapBuilder& builder) : project_{project}, builder_{builder} {
        const Node definitions = project["defs"];
        for (const Node layer : definitions["layers"]) layers_.emplace(layer["uid"].integer(), layer);
        for (const Node entity : definitions["entities"]) iconRules_.emplace(entity["uid"].integer(), iconRule(entity));
        for (const Node tileset : definitions["tilesets"]) sheetNodes_.emplace(tileset["uid"].integer(), tileset);
    }

    void read(Node level) {
        MapData& map = builder_.map;
        const PixelSize size{level.require("pxWid").integer(0, 1), level.require("pxHei").integer(0, 1)};
        const int side = project_["defaultGridSize"].integer(16, 1);
        map.grid = {.size = {(size.width + side - 1) / side, (size.height + side - 1) / side},
                    .tileSize = {side, side}};
        builder_.setBounds(level, Rect::of(size));
        map.background = level["__bgColor"].orElse(level["bgColor"]).orElse(project_["defaultLevelBgColor"]).color();
        map.parallaxOrigin = Point{size.width, size.height} / 2;
        map.properties = readFields(level);
        readBackground(level);
        const std::vector<Node> layers = level.items({}, "layerInstances");
        const std::size_t first = map.layers.size();
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer)
            builder_.addLayer(*layer, readLayer(*layer));
        // Rules come last, so that a tileset which only they use does not renumber the tiles of the others.
        for (std::size_t i = 0; i < layers.size(); ++i) {
            AutoTiling* tiling = map.layers[first + i].autoTiling.get();
            try {
                if (tiling != nullptr) readRules(layers[layers.size() - 1 - i], level, *tiling);
            } catch (const FileError& error) {
                tiling->error = error.what();
            }
        }
    }

private:
    /// What placing a tile needs to know of its tileset.
    struct Sheet {
        std::uint32_t firstId;
        int image;
        int tileSide;
        int margin;
        int step;
        PixelSize tiles;
    };

    /// Paths are relative to the project, also in a level's own file.
    int imageAt(Node path) {
        if (path.text().empty()) return -1;
        return builder_.addImage(path, builder_.resolve(path, project_.document().path()));
    }

    /// A tileset joins the map when the level first uses it.
    const Sheet& sheet(Node uid) {
        if (const auto known = sheets_.find(uid.integer()); known != sheets_.end()) return known->second;
        const auto definition = sheetNodes_.find(uid.integer());
        if (definition == sheetNodes_.end()) uid.fail("there is no tileset ", uid.integer());
        const Node node = definition->second;
        const int side = node.require("tileGridSize").integer(0, 1);
        const int margin = node["padding"].integer(0, 0);
        const int spacing = node["spacing"].integer(0, 0);
        // A tile that the image's edge cuts short counts too.
        const auto count = [&](std::string_view cells, std::string_view pixels) {
            return std::max(1, node[cells].integer(static_cast<int>(
                                   std::ceil((node[pixels].number() - 2.0 * margin) / (side + spacing)))));
        };
        const Sheet read{nextId_, imageAt(node["relPath"]), side,
                         margin,  side + spacing,           {count("__cWid", "pxWid"), count("__cHei", "pxHei")}};
        if (nextId_ + read.tiles.area() >= MapCell::turn120Bit)
            node.fail("tile IDs pass the limit of ", MapCell::turn120Bit - 1);
        nextId_ += static_cast<std::uint32_t>(read.tiles.area());
        builder_.addTileset(node, {.name = node["identifier"].string(),
                                   .firstId = read.firstId,
                                   .image = read.image,
                                   .tileSize = {side, side},
                                   .margin = margin,
                                   .spacing = spacing,
                                   .columns = read.tiles.width,
                                   .tiles = describedTiles(node)});
        return sheets_.emplace(uid.integer(), read).first->second;
    }

    std::vector<MapTile> describedTiles(Node tileset) {
        std::map<int, MapTile> byId;
        for (const Node custom : tileset["customData"]) {
            builder_.countItems(custom);
            byId[custom["tileId"].integer()].properties.items.push_back({"data", "String", custom["data"].string()});
        }
        for (const Node tag : tileset["enumTags"]) {
            const std::string_view name = tag["enumValueId"].text();
            tag["tileIds"].forEachWord([&](std::string_view word) {
                builder_.countItems(tag, 1 + std::ssize(name) / 256);
                byId[static_cast<int>(std::clamp<double>(parseDecimal(word).value_or(0), 0, limits::mapCoordinate))]
                    .tags.emplace_back(name);
            });
        }
        return inOrderOfId(std::move(byId));
    }

    Property::Value fieldValue(Node value, std::string_view type) {
        if (!value) return {};
        if (type.starts_with("Array<") && value.kind() == NodeKind::List) {
            const std::string_view itemType = type.substr(6, std::min<std::size_t>(type.size() - 7, 256));
            Properties list;
            for (const Node item : value) {
                builder_.countItems(item);
                list.items.push_back({.type = std::string{itemType}, .value = fieldValue(item, itemType)});
            }
            return list;
        }
        if (type == "Float") return numberValue(value.text(), true);
        if (type == "Color") return value.color().value_or(colors::transparent);
        if (type == "Point") return IntPoint{value["cx"].integer(), value["cy"].integer()};
        if (type == "EntityRef") return value["entityIid"].string();
        if (type == "FilePath" && !value.text().empty())
            return pathText(builder_.resolve(value, project_.document().path()));
        return plainValue(value, builder_);
    }

    Properties readFields(Node owner) {
        Properties fields;
        for (const Node field : owner["fieldInstances"]) {
            builder_.countItems(field);
            fields.items.push_back({field["__identifier"].string(), field["__type"].string(),
                                    fieldValue(field["__value"], field["__type"].text())});
        }
        return fields;
    }

    void readBackground(Node level) {
        const Node placement = level["__bgPos"];
        if (!placement || level["bgRelPath"].text().empty()) return;
        const Point scale = pairOf(placement.require("scale"));
        const Point crop = pairOf(placement["cropRect"]);
        const bool repeats = level["bgPos"].text() == "Repeat";
        builder_.addLayer(level, {.name = "__background",
                                  .kind = MapLayerKind::Image,
                                  .offset = pairOf(placement["topLeftPx"]) - Point{crop.x * scale.x, crop.y * scale.y},
                                  .grid = builder_.map.grid,
                                  .image = imageAt(level["bgRelPath"]),
                                  .imageScale = scale,
                                  .repeatX = repeats,
                                  .repeatY = repeats,
                                  .clip = Rect::of(builder_.map.bounds.size())});
    }

    MapObject readEntity(Node node, int gridSide) {
        builder_.countItems(node);
        MapObject entity{.iid = node["iid"].string(),
                         .name = node["__identifier"].string(),
                         .type = node["__identifier"].string(),
                         .position = pairOf(node.require("px")),
                         .size = {node["width"].number(gridSide), node["height"].number(gridSide)},
                         .anchor = pairOf(node["__pivot"]),
                         .tags = stringsOf(node["__tags"], builder_),
                         .properties = readFields(node)};
        if (const auto rule = iconRules_.find(node["defUid"].integer(-1)); rule != iconRules_.end()) {
            entity.iconFit = rule->second.fit;
            entity.iconBorders = rule->second.borders;
        }
        const Node tile = node["__tile"];
        if (const Node uid = tile["tilesetUid"]; uid && sheetNodes_.contains(uid.integer())) {
            // Before version 1.0 the rectangle was a list.
            const auto part = [&](std::string_view name, int index) {
                return std::max(0, static_cast<int>(tile[name].number(tile["srcRect"].numberAt(index))));
            };
            entity.icon = {sheet(uid).image, {part("x", 0), part("y", 1), part("w", 2), part("h", 3)}};
        }
        return entity;
    }

    void readValues(Node node, Node definition, MapLayer& layer) {
        const auto cells = static_cast<std::size_t>(layer.grid.size.area());
        builder_.countCells(node, layer.grid.size.area());
        if (builder_.outline) return;
        const Node list = node["intGridCsv"];
        list.forEachWord([&](std::string_view word) {
            const double value = parseDecimal(word).value_or(-1);
            if (value < 0 || value > limits::mapCoordinate) list.fail(inQuotes(word), " is not an IntGrid value");
            layer.values.push_back(static_cast<int>(value));
        });
        if (!layer.values.empty() && layer.values.size() != cells) {
            list.fail(layer.values.size(), " values for a grid of ", layer.grid.size);
        }
        layer.values.resize(cells);
        // Before version 0.8 only the cells in use were listed, with values from 0.
        for (const Node cell : list ? list : node["intGrid"]) {
            const auto index = static_cast<std::size_t>(cell["coordId"].integer(0, 0));
            if (index < cells) layer.values[index] = cell["v"].integer() + 1;
        }
        for (const Node kind : definition["intGridValues"]) {
            builder_.countItems(kind, 1 + std::ssize(kind["identifier"].text()) / 256);
            layer.valueKinds.push_back({kind["value"].integer(static_cast<int>(layer.valueKinds.size()) + 1),
                                        kind["identifier"].string(), kind["color"].color().value_or(colors::black)});
        }
    }

    /// A tile becomes a cell if it fills one and nothing is yet there; the rest are drawn after the cells.
    void readTiles(Node tiles, const Sheet& from, const TileFitting& fitting, MapLayer& layer) {
        const int side = layer.grid.tileSize.width;
        std::set<std::pair<int, int>> underLoose;
        for (const Node tile : tiles) {
            const IntPoint slot =
                (IntPoint{pairOf(tile.require("src"))} - IntPoint{from.margin, from.margin}) / from.step;
            if (!IntRect::of(from.tiles).contains(slot)) continue;
            const LooseTile placed =
                fitting.place(from.firstId + slot.y * from.tiles.width + slot.x, tile["f"].integer(),
                              pairOf(tile.require("px")), tile["a"].opacity());
            const IntPoint at = layer.grid.cellAt(placed.position);
            const bool loose = !fitting.fillsCell(placed) || layer.cells.at(at) || underLoose.contains({at.x, at.y});
            if (layer.autoTiling) noteRuleTile(tile, {placed, 0, at, loose}, layer);
            if (!loose) {
                builder_.setCells(tile, layer.cells, at, {&placed.cell, 1});
                continue;
            }
            builder_.countItems(tile);
            layer.looseTiles.push_back(placed);
            if (from.tileSide != side) continue;
            const IntRect covered = layer.grid.cellsIn(Rect::of({side, side}).moved(placed.position));
            for (const int y : {covered.y, covered.bottom() - 1})
                underLoose.insert({{covered.x, y}, {covered.right() - 1, y}});
        }
    }

    /// LDtk saves with a tile its rule's UID, which stands here until the rules are read, and the cell that matched.
    static void noteRuleTile(Node node, RuleTile tile, MapLayer& layer) {
        const std::string_view both = node["d"].text();
        const std::size_t comma = both.find(',');
        const auto whole = [](std::string_view word) {
            return static_cast<int>(std::clamp<double>(parseDecimal(word).value_or(0), 0, limits::mapCoordinate));
        };
        if (const int width = layer.grid.size.width; comma != std::string_view::npos && width > 0) {
            const int cell = whole(both.substr(comma + 1));
            tile.rule = whole(both.substr(0, comma));
            tile.origin = {cell % width, cell / width};
        }
        layer.autoTiling->tiles.push_back(tile);
    }

    void readRules(Node layer, Node level, AutoTiling& tiling) {
        const Node definition = definitionOf(layer["layerDefUid"]);
        const bool ownValues = layer["__type"].text() == "IntGrid";
        const Node source = ownValues ? definition : definitionOf(definition["autoSourceLayerDefUid"]);
        tiling.source = (ownValues ? layer["__identifier"] : source["identifier"]).text();
        tiling.mask = definitionOf(definition["autoTilesKilledByOtherLayerUid"])["identifier"].text();
        tiling.seed = layer["seed"].integer();
        tiling.flipsVaryDraws = savedSince({1, 3, 4});
        tiling.laysEachFlip = savedSince({1, 3, 0});
        for (const Node kind : source["intGridValues"]) {
            builder_.countItems(kind);
            tiling.groups[kind["value"].integer()] = kind["groupUid"].integer();
        }
        const Node uid = tilesetOf(layer, definition);
        const Sheet& from = sheet(uid);
        tiling.fitting = fittingOf(layer, definition, from);
        const RuleSheet forRules{from.firstId, from.tiles,
                                 sheetNodes_.at(uid.integer())["cachedPixelData"]["opaqueTiles"].text()};
        std::map<int, int> indexOf;
        for (const Node rule : activeRules(definition, layer, level, builder_)) {
            indexOf[rule["uid"].integer()] = static_cast<int>(tiling.rules.size());
            readRule(rule, forRules, tiling, builder_);
        }
        for (RuleTile& tile : tiling.tiles) tile.rule = indexOf[tile.rule];
    }

    bool savedSince(std::array<double, 3> version) const {
        std::string_view saved = project_["jsonVersion"].text();
        for (const double least : version) {
            const std::string_view word = saved.substr(0, saved.find('.'));
            const std::optional<double> part = parseDecimal(word);
            if (part != least) return !part || *part > least;
            saved.remove_prefix(std::min(word.size() + 1, saved.size()));
        }
        return true;
    }

    Node definitionOf(Node uid) const {
        const auto known = uid ? layers_.find(uid.integer()) : layers_.end();
        return known != layers_.end() ? known->second : Node{uid.document(), 0};
    }

    static Node tilesetOf(Node layer, Node definition) {
        return layer["__tilesetDefUid"].orElse(layer["overrideTilesetUid"]).orElse(definition["tilesetDefUid"]);
    }

    static TileFitting fittingOf(Node layer, Node definition, const Sheet& from) {
        const auto pivot = [&](std::string_view name) { return std::clamp(definition[name].number(), 0.0, 1.0); };
        return {layer["__gridSize"].integer(), from.tileSide, {pivot("tilePivotX"), pivot("tilePivotY")}};
    }

    MapLayer readLayer(Node node) {
        const Node definition = definitionOf(node["layerDefUid"]);
        const int side = node.require("__gridSize").integer(0, 1);
        const Point lag{std::clamp(definition["parallaxFactorX"].number(), -1.0, 1.0),
                        std::clamp(definition["parallaxFactorY"].number(), -1.0, 1.0)};
        const std::string_view type = node["__type"].text();
        if (type != "Tiles" && type != "AutoLayer" && type != "IntGrid" && type != "Entities") {
            node.fail(inQuotes(type), " is not a known type of layer");
        }
        MapLayer layer{.name = node["__identifier"].string(),
                       .type = std::string{type},
                       .kind = type == "Entities" ? MapLayerKind::Objects : MapLayerKind::Tiles,
                       .visible = node["visible"].flag(true),
                       .ownVisible = node["visible"].flag(true),
                       .opacity = node["__opacity"].opacity(),
                       .offset = {node["__pxTotalOffsetX"].number(), node["__pxTotalOffsetY"].number()},
                       .parallax = Vec2{Point{1, 1} - lag},
                       .parallaxScale = definition["parallaxScaling"].flag(false) ? std::max(0.01, 1 - lag.x) : 1,
                       .grid = {.size = MapBuilder::gridSize(node["__cWid"], node["__cHei"]), .tileSize = {side, side}},
                       .sortsObjects = false};
        if (type == "IntGrid") readValues(node, definition, layer);
        for (const Node entity : node["entityInstances"]) layer.objects.push_back(readEntity(entity, side));

        const Node tiles = node[type == "Tiles" ? "gridTiles" : "autoLayerTiles"];
        const Node uid = tilesetOf(node, definition), groups = definition["autoRuleGroups"];
        if (uid && (type == "IntGrid" || type == "AutoLayer") && groups.begin() != groups.end() && !builder_.outline) {
            layer.autoTiling = std::make_shared<AutoTiling>();
        }
        if (!uid || tiles.begin() == tiles.end()) return layer;
        const Sheet& from = sheet(uid);
        if (from.image < 0) {
            warn(text(pathText(project_.document().path()), ": the layer ", inQuotes(layer.name),
                      " is not drawn: its tileset has no image file"));
        }
        readTiles(tiles, from, fittingOf(node, definition, from), layer);
        return layer;
    }

    Node project_;
    MapBuilder& builder_;
    std::map<int, Node> layers_;
    std::map<int, IconRule> iconRules_;
    std::map<int, Node> sheetNodes_;
    std::map<int, Sheet> sheets_;
    std::uint32_t nextId_ = 1;
};

}  // namespace

std::vector<Node> listLdtkLevels(Node project, MapBuilder& builder) {
    std::vector<Node> nodes;
    listLevels(project, {}, nodes, builder);
    for (const Node world : project["worlds"]) listLevels(world, world["identifier"].text(), nodes, builder);
    return nodes;
}

int findLdtkLevel(Node project, const std::vector<MapLevel>& levels, std::string_view wanted, std::string_view what) {
    if (levels.empty()) project.fail("the project has no levels");
    const auto found = std::ranges::find_if(levels, [&](const MapLevel& level) {
        return wanted.empty() || wanted == level.name || wanted == level.iid ||
               wanted == text(level.world, '/', level.name);
    });
    if (found != levels.end()) return static_cast<int>(found - levels.begin());
    constexpr std::size_t listed = 8;
    std::string names;
    for (const MapLevel& level : std::span{levels}.first(std::min(listed, levels.size()))) {
        names += text(names.empty() ? "" : ", ", inQuotes(level.name));
    }
    project.fail("no ", what, " is named ", inQuotes(wanted), "; it has ", names,
                 levels.size() > listed ? " and more" : "");
}

void readLdtk(Node project, std::string_view level, MapBuilder& builder) {
    const std::vector<Node> nodes = listLdtkLevels(project, builder);
    builder.map.level = findLdtkLevel(project, builder.map.levels, level, "level");
    readLdtkLevel(project, nodes[builder.map.level], builder);
}

void readLdtkLevel(Node project, Node node, MapBuilder& builder) {
    builder.map.format = MapFormat::Ldtk;
    LevelReader reader{project, builder};
    const Node external = node["externalRelPath"];
    if (external && !node["layerInstances"]) {
        reader.read(builder.open(builder.resolve(external), external).root());
    } else {
        reader.read(node);
    }
}

}  // namespace weft::detail
