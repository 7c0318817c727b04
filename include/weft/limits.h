// Sizes that Weft refuses to pass. Each is checked before memory is allocated.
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
/// Levels of groups, or of XML or JSON, inside one another.
inline constexpr int nesting = 256;
/// Bytes in one file, and bytes that one compressed block may expand to.
inline constexpr std::int64_t fileBytes = std::int64_t{1} << 30;

}  // namespace weft::limits
