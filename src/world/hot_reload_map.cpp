// Apart, so that a game that watches no map links no map reader.
#include <weft/hot_reload.h>
#include <weft/map.h>

#include "core/text.h"

namespace weft {

using namespace detail;

Watch HotReload::watch(Map& map, Then then) {
    if (map.data().files.empty()) fail<std::invalid_argument>("cannot watch a map that came from no file");
    const auto reload = [&renderer = *renderer_, &map] {
        const MapData& old = map.data();
        // An IID survives a renaming, but projects from before LDtk 1.0 have none.
        const MapLevel level = old.levels.empty() ? MapLevel{} : old.levels[old.level];
        map = loadMap(renderer, old.files.front(), {.level = level.iid.empty() ? level.name : level.iid});
        return map.data().files;
    };
    return watch(map.data().files, reload, std::move(then));
}

}  // namespace weft
