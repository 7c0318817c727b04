// Sizes that Weft refuses to pass. Each is checked before memory is allocated.
// Library: weft::formats
#pragma once

#include <cstdint>

namespace weft::limits {

/// Pixels along either side of a texture, an atlas, a render target or a composed frame.
inline constexpr int textureSize = 16384;
/// Pixels in one decoded image.
inline constexpr std::int64_t imagePixels = std::int64_t{1} << 28;
/// Colours in one palette.
inline constexpr int paletteColors = 1 << 20;
/// Cells in one tile layer.
inline constexpr std::int64_t mapCells = std::int64_t{1} << 26;
/// Cells in all the layers of one map. A chunk of 16 by 16 that holds a tile counts whole.
inline constexpr std::int64_t mapTotalCells = std::int64_t{1} << 27;
/// How far from (0, 0) anything in a map may be: a cell in cells, and the rest in pixels.
inline constexpr int mapCoordinate = 1 << 29;
/// Layers in one map, and tilesets in one map.
inline constexpr int mapLayers = 1 << 13;
/// Objects, properties, polygon corners and described tiles in one map, counting each use of a template.
inline constexpr std::int64_t mapItems = std::int64_t{1} << 21;
/// Pixels in all the tilesets and other images of one map.
inline constexpr std::int64_t mapPixels = std::int64_t{1} << 29;
/// Tiles and objects of one map that are drawn as sprites in one frame.
inline constexpr std::int64_t mapSprites = std::int64_t{1} << 22;
/// Times over that those sprites may cover the view.
inline constexpr int mapOverdraw = 1024;
/// Levels in one world.
inline constexpr int worldLevels = 1 << 16;
/// Once the loaded levels of a world have this many layers, or objects and loose or described tiles, no more is loaded.
/// `mapTotalCells` and `mapPixels` apply to them together in the same way.
inline constexpr int worldLayers = 1 << 17;
inline constexpr std::int64_t worldItems = std::int64_t{1} << 23;
/// Patterns in a Tiled world; characters in one, with its repeats written out; and its steps in matching one name.
inline constexpr int worldPatterns = 256;
inline constexpr int worldPattern = 1024;
inline constexpr int worldPatternSteps = 1 << 20;
/// Elements, attributes and values in one XML or JSON file; a list of numbers is one.
inline constexpr std::int64_t documentNodes = std::int64_t{1} << 24;
/// Pixels by which an Aseprite cel may be larger than its canvas, and pixels in an Aseprite tileset.
inline constexpr std::int64_t celOverhang = std::int64_t{1} << 25;
/// Frames in a GIF or a packed sheet, and pictures that a packed sheet names.
inline constexpr int sheetFrames = 1 << 16;
inline constexpr int sheetPages = 256;
/// Scans in a progressive JPEG.
inline constexpr int jpegScans = 100;
/// Pages of a BMFont, and its kerning pairs.
inline constexpr int fontPages = 1 << 12;
inline constexpr int fontKerningPairs = 1 << 22;
/// Channels in a sound file.
inline constexpr int soundChannels = 8;
/// Frames a second, in a sound file or a mixer. A frame is one sample of every channel.
inline constexpr int lowestSampleRate = 4000;
inline constexpr int highestSampleRate = 384'000;
/// Frames in a sound that is decoded whole, and in music.
inline constexpr std::int64_t soundFrames = std::int64_t{1} << 25;
inline constexpr std::int64_t musicFrames = std::int64_t{1} << 32;
/// Sounds that one mixer can be set to play at once.
inline constexpr int soundVoices = 256;
/// Levels of groups, or of XML or JSON, inside one another.
inline constexpr int nesting = 256;
/// Bytes in one file, and bytes that one compressed block may expand to.
inline constexpr std::int64_t fileBytes = std::int64_t{1} << 30;

}  // namespace weft::limits
