#pragma once

#include <weft/file_source.h>
#include <weft/log.h>
#include <weft/map_data.h>

#include "refusal.h"

namespace weft::fuzz {

/// An input is a file, then any more files after zero bytes.
inline std::vector<std::vector<std::uint8_t>> filesIn(std::span<const std::uint8_t> input) {
    std::vector<std::vector<std::uint8_t>> files(1);
    for (const std::uint8_t byte : input) {
        if (byte == 0) files.emplace_back();
        if (byte != 0) files.back().push_back(byte);
    }
    return files;
}

/// Reads a map and asks it what a game would. Whatever file the map names, it gets one of the input's by a hash of the
/// name, so chains and cycles arise and the disk is never read.
inline void readAndQuery(std::span<const std::uint8_t> input, const char* name) {
    setLogHandler([](std::string_view) {});
    const std::vector<std::vector<std::uint8_t>> files = filesIn(input);
    const FileSource source{[&](const std::filesystem::path& path) -> std::optional<std::vector<std::uint8_t>> {
        // With no more files, an empty tileset lets the rest of a real map be reached.
        constexpr std::string_view emptyTileset = "<tileset/>";
        if (files.size() == 1) return std::vector<std::uint8_t>{emptyTileset.begin(), emptyTileset.end()};
        return files[1 + hash_value(path) % (files.size() - 1)];
    }};
    readOrRefuse([&] {
        const MapData map = readMapFromMemory(files[0], name, {.files = source});
        for (const MapLayer& layer : map.layers) {
            if (map.findLayer(layer.name) == nullptr || layer.image >= std::ssize(map.images)) std::abort();
            const Rect box = layer.grid.worldBox(layer.cells.bounds());
            layer.valueAt(layer.grid.cellAt(box.position()));
            layer.cells.forEach(layer.grid.cellsIn({box.x, box.y, 200, 200}), [&](IntPoint at, MapCell cell) {
                if (map.tilesetOf(cell) == nullptr || layer.cells.at(at) != cell) std::abort();
                map.tileOf(cell);
            });
            for (const MapObject& object : layer.objects) {
                if (!std::isfinite(layer.grid.objectToWorld(object.position).length())) std::abort();
            }
        }
        if (std::ranges::all_of(map.layers, [](const MapLayer& layer) { return layer.grid.size.area() < 4096; })) {
            MapData again = map;
            runAutoLayerRules(again);
        }
    });
}

}  // namespace weft::fuzz
