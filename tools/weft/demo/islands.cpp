#include "islands.h"

#include <weft/renderer.h>

#include <map>

#include "paint.h"

namespace weft::demo {
namespace {

/// The first palette entry of each material.
enum Ink : std::uint8_t { Deep = 0, Shallows = 2, Sand = 4, Grass = 7, Wheat = 11, Swell = 13, Surf = 21 };
constexpr int cycleLength = 8;

// clang-format off
constexpr std::array palette{
    rgb(0x2C3478), rgb(0x34488C), rgb(0x3C6CA4), rgb(0x4C98B4),
    rgb(0xC8946C), rgb(0xE8B880), rgb(0xF8D8A0),
    rgb(0x2C6850), rgb(0x3C8450), rgb(0x58A054), rgb(0x88BC5C),
    rgb(0xC8A048), rgb(0xE8C460),
    rgb(0x34488C), rgb(0x34488C), rgb(0x34488C), rgb(0x4C5CA4), rgb(0x9C7CB8), rgb(0xF0B0A8), rgb(0x9C7CB8), rgb(0x4C5CA4),
    rgb(0x5CB4BC), rgb(0x5CB4BC), rgb(0x5CB4BC), rgb(0x68C0C0), rgb(0x80D0C8), rgb(0xB8E8D8), rgb(0xF8F8E8), rgb(0x68C0C0)};
// clang-format on

/// The land's level at a corner of the tiles, from 0 in deep water to 6 in the fields.
int levelAt(int column, int row) {
    const double height = 0.7 * hills(column / 8.0, row / 8.0, 21, Islands::columns / 8) +
                          0.3 * hills(column / 4.0, row / 4.0, 22, Islands::columns / 4);
    return std::clamp(static_cast<int>(std::floor(13 * height - 3.4)), 0, 6);
}

std::uint8_t inkAt(double level, int x, int y) {
    const double speck = scatter(x / 2, y, 23);
    if (level < 0.7)
        return speck > 0.95 ? Swell + static_cast<int>(cycleLength * scatter(x / 2, y, 24)) : Deep + (level > 0.25);
    if (level < 1.75) return Shallows + (level > 1.3);
    if (level < 2.45) return Surf + static_cast<int>((level - 1.75) / 0.7 * cycleLength);
    if (level < 3.05) return Sand + (level < 2.55 ? 0 : speck > 0.85 ? 1 : 2);
    if (level < 3.2) return Grass;
    if (level < 5.4) return Grass + (level < 4.3 ? 1 : 2) + (speck > 0.88);
    return level < 5.55 ? Grass : Wheat + (x / 2 % 2);
}

/// A tile's four corners, in reading order.
using Corners = std::array<int, 4>;

void appendTile(std::vector<std::uint8_t>& indices, const Corners& corners) {
    constexpr double size = Islands::tileSize;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const auto along = [&](int first) {
                return std::lerp(corners[first], corners[first + 1], (x + 0.5) / size);
            };
            const double ragged = 0.3 * (hills(x / 4.0, y / 4.0, 25, 4) - 0.5);
            indices.push_back(inkAt(std::lerp(along(0), along(2), (y + 0.5) / size) + ragged, x, y));
        }
    }
}

}  // namespace

Islands::Islands(Renderer& renderer)
    : palette_{renderer,
               palette,
               {{.first = Swell, .count = cycleLength}, {.first = Surf, .count = cycleLength, .ticksPerStep = 10}}} {
    // There is one tile for each set of corners that occurs.
    std::map<Corners, int> tiles;
    std::vector<std::uint8_t> indices;
    for (int row = 0; row < columns; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Corners corners{levelAt(column, row), levelAt(column + 1, row), levelAt(column, row + 1),
                                  levelAt(column + 1, row + 1)};
            const auto [tile, isNew] = tiles.try_emplace(corners, static_cast<int>(tiles.size()));
            if (isNew) appendTile(indices, corners);
            cells_.push_back({.tile = tile->second, .palette = palette_.id()});
        }
    }
    const AtlasId atlas =
        renderer.uploadAtlas(indices.data(), tileSize, static_cast<int>(indices.size()) / tileSize).atlasId;
    art_ = renderer.own(atlas);
    for (TileCell& cell : cells_) cell.atlas = atlas;
}

TileContent Islands::content(FrameDrawState& frame, int tick) {
    for (; tick_ < tick; ++tick_) palette_.tick();
    return {.cells = frame.keep(cells_), .columns = columns, .tileSize = {tileSize, tileSize}};
}

bool Islands::isGrass(Point place) {
    const int level =
        levelAt(static_cast<int>(std::lround(place.x / tileSize)), static_cast<int>(std::lround(place.y / tileSize)));
    return level == 4 || level == 5;
}

Image drawBalloon(int colourway) {
    static constexpr Ramp cream{0x70507C, 0xB0849C, 0xE8BCA8, 0xFCE0B8, 0xFFF8DC};
    static constexpr Ramp wicker{0x3C2434, 0x64383C, 0x94583C, 0xC08850, 0xE8B870};
    static constexpr std::array<Ramp, 3> cloths{{{0x48204C, 0x802C50, 0xC03C48, 0xEC644C, 0xFF9C68},
                                                 {0x202858, 0x284878, 0x2C7890, 0x48A8A0, 0x90D8B0},
                                                 {0x583048, 0x985040, 0xD88438, 0xF8B444, 0xFFE070}}};
    constexpr int radius = 21;
    constexpr int mouth = 49;
    constexpr int rim = 63;
    return painted({2 * radius + 2, rim + 10}, [&](int x, int y) {
        const double out = x + 0.5 - (radius + 1);
        if (y >= rim) {
            if (std::abs(out) > (y < rim + 2 ? 10 : 9.5 - (y - rim) / 5.0)) return colors::transparent;
            return tone(wicker, y == rim ? 4 : y == rim + 2 ? 0 : 1.7 + out / 9 + (x / 2 + y) % 2);
        }
        if (y >= mouth)
            return std::abs(std::abs(out) - 5.5 - (y - mouth) * 0.26) < 0.5 ? tone(wicker, 1) : colors::transparent;
        const double down = (y + 0.5 - radius) / radius;
        const double half = down < 0.55 ? radius * std::sqrt(1 - down * down) : radius * (0.835 - 0.72 * (down - 0.55));
        if (std::abs(out) > half) return colors::transparent;
        const double round = std::asin(out / half);
        const int gore = static_cast<int>(std::floor(round / turn * 14 + 0.5));
        const double edge = half - std::abs(out) < 1 ? (out < 0 ? -1 : 0.8) : 0;
        const double light = 2.6 + 1.2 * std::sin(round) - 0.8 * down + edge + 0.2 * ((x + y) % 2);
        return y >= mouth - 2 ? tone(wicker, light) : tone(gore % 2 == 0 ? cloths[colourway] : cream, light);
    });
}

}  // namespace weft::demo
