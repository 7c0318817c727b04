#include <weft/map_world_data.h>

#include "map_fuzz.h"

using namespace weft;

namespace fs = std::filesystem;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    setLogHandler([](std::string_view) {});
    const std::vector<std::vector<std::uint8_t>> files = fuzz::filesIn({data, size});
    const auto read = [&](const fs::path& path) -> std::optional<std::vector<std::uint8_t>> {
        if (path == "land.world") return files[0];
        if (files.size() > 1) return files[1 + hash_value(path) % (files.size() - 1)];
        constexpr std::string_view room =
            "<map orientation='isometric' width='2' height='2' tilewidth='8' tileheight='4'>"
            "<objectgroup><object x='1' y='2'/></objectgroup></map>";
        return std::vector<std::uint8_t>{room.begin(), room.end()};
    };
    const auto list = [](const fs::path&) {
        return std::vector<fs::path>{"room_0_0.tmx", "room_-1_2.tmx", "ROOM_007_9999999999.tmj", std::string(60, '1')};
    };
    fuzz::readOrRefuse([&] {
        const MapWorldData world = readMapWorld("land.world", {.files = {read, list}});
        for (const MapLevel& level : std::span{world.levels}.first(std::min<std::size_t>(world.levels.size(), 8))) {
            if (world.findLevel(level.iid) != &level) std::abort();
            const MapData map = world.readLevel(level);
            const MapLevel& found = map.levels.at(0);
            if (found.area.position() + found.origin != level.area.position() + level.origin) std::abort();
            for (const MapLayer& layer : map.layers) {
                for (const MapObject& object : layer.objects) {
                    if (!std::isfinite(layer.grid.objectToWorld(object.position).length())) std::abort();
                }
            }
        }
    });
    return 0;
}
