#include "formats/world/tiled_world.h"

#include <weft/error.h>

#include "core/files.h"
#include "formats/tiled/tiled.h"
#include "formats/world/name_pattern.h"

namespace weft::detail {
namespace {

class TiledWorldReader {
public:
    TiledWorldReader(Node root, MapWorldData& world)
        : path_{root.document().path()}, folder_{path_.lexically_normal().parent_path()}, world_{world} {}

    void addListed(Node entry) {
        const Node name = entry.require("fileName");
        if (name.text().empty()) name.fail("the map has no file name");
        add(entry, world_.options.files.resolve(path_, name.text()), {entry["x"].integer(), entry["y"].integer()},
            {entry["width"].integer(), entry["height"].integer()});
    }

    void addMatching(Node pattern) {
        const NamePattern expression{pattern.require("regexp")};
        const auto stepOf = [](Node multiplier) {
            if (multiplier.integer(1) == 0) multiplier.fail("a multiplier cannot be 0");
            return multiplier.integer(1);
        };
        const IntPoint step{stepOf(pattern["multiplierX"]), stepOf(pattern["multiplierY"])};
        const Point offset{pattern["offsetX"].integer(), pattern["offsetY"].integer()};
        // A multiplier of 1 is no guide to the size: the names hold pixels.
        const auto sideOf = [](Node given, int multiplier) {
            return given ? given.integer(0, 1) : std::abs(multiplier) > 1 ? std::abs(multiplier) : 0;
        };
        const PixelSize size{sideOf(pattern["mapWidth"], step.x), sideOf(pattern["mapHeight"], step.y)};
        for (const std::string& name : neighbours(pattern)) {
            if (const std::optional<IntPoint> cell = expression.match(name)) {
                add(pattern, folder_ / pathFromUtf8(name),
                    offset + Point{1.0 * cell->x * step.x, 1.0 * cell->y * step.y}, size);
            }
        }
    }

private:
    /// The names of the files beside the world, as Tiled lists them: none that is hidden, and sorted with no regard to
    /// letter case.
    const std::vector<std::string>& neighbours(Node pattern) {
        if (neighbours_) return *neighbours_;
        neighbours_.emplace();
        world_.files.push_back(folder_.empty() ? "." : folder_);
        try {
            for (const std::filesystem::path& file : world_.options.files.list(folder_)) {
                std::string name = pathText(file.filename());
                if (!name.starts_with('.') && printable(name) == name) neighbours_->push_back(std::move(name));
            }
        } catch (const FileError& error) {
            pattern.fail(error.what());
        }
        const auto lower = [](char c) { return static_cast<unsigned char>(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); };
        std::ranges::sort(*neighbours_);
        std::ranges::stable_sort(*neighbours_, [&](const std::string& a, const std::string& b) {
            return std::ranges::lexicographical_compare(a, b, {}, lower, lower);
        });
        return *neighbours_;
    }

    void add(Node where, const std::filesystem::path& file, Point place, PixelSize size) {
        // A pattern may find a map that is listed too.
        if (!placed_.emplace(file, place.x, place.y).second) return;
        if (world_.levels.size() >= limits::worldLevels)
            where.fail("more than the limit of ", limits::worldLevels, " levels in a world");
        const std::filesystem::path relative = file.lexically_relative(folder_);
        const std::u8string iid = (relative.empty() ? file : relative).generic_u8string();
        const auto clamped = [](double v) { return static_cast<int>(std::clamp(v, -0x1p30, 0x1p30)); };
        const MapLevel& level = world_.levels.emplace_back(
            MapLevel{.name = pathText(file.stem()),
                     .iid = {iid.begin(), iid.end()},
                     .area = {clamped(place.x), clamped(place.y), std::max(size.width, 0), std::max(size.height, 0)},
                     .file = file});
        if (!isInRange(level))
            where.fail(inQuotes(level.iid), " lies past the map coordinate limit of ", limits::mapCoordinate);
    }

    const std::filesystem::path& path_;
    std::filesystem::path folder_;
    MapWorldData& world_;
    std::optional<std::vector<std::string>> neighbours_;
    std::set<std::tuple<std::filesystem::path, double, double>> placed_;
};

}  // namespace

void readTiledWorld(Node root, MapWorldData& world) {
    const auto listIn = [&](std::string_view name) {
        const Node list = root[name];
        const bool isEmpty = list.kind() == NodeKind::Numbers && list.text().empty();
        if (list && list.kind() != NodeKind::List && !isEmpty) list.fail("this must be a list of objects");
        return root.items({}, name);
    };
    TiledWorldReader reader{root, world};
    for (const Node entry : listIn("maps")) reader.addListed(entry);
    const std::vector<Node> patterns = listIn("patterns");
    if (patterns.size() > limits::worldPatterns)
        root.fail("more than the limit of ", limits::worldPatterns, " patterns");
    for (const Node pattern : patterns) reader.addMatching(pattern);
    if (world.levels.empty())
        root.fail("the world has no maps", patterns.empty() ? "" : "; no file in its folder fits a pattern");

    MapBuilder builder{root.document().path(), world.options.files};
    builder.map.project = world.options.project;
    world.properties = tiled::Project{builder}.readProperties(root);
}

bool isInRange(const MapLevel& level) {
    const IntRect reach = IntRect{}.grown(limits::mapCoordinate);
    return reach.contains(level.area) && reach.contains(level.origin) &&
           reach.contains(level.area.position() + level.origin);
}

}  // namespace weft::detail
