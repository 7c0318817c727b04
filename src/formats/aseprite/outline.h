#pragma once

#include <weft/aseprite.h>

namespace weft::detail {

/// As `decodeAseprite`, but its images and tilesets hold no pixels or tiles.
AsepriteFile readAsepriteOutline(std::span<const std::uint8_t> bytes, std::string_view name);

}  // namespace weft::detail
