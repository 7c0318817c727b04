#include <weft/texture.h>

#include "formats/raster/raster.h"

namespace weft {
namespace {

Texture2D premultipliedTexture(GraphicsDevice& device, Image image) {
    premultiply(image);
    return {device, image};
}

}  // namespace

Texture2D loadTexture(GraphicsDevice& device, const std::filesystem::path& file) {
    return premultipliedTexture(device, detail::loadRaster(file).image);
}

Texture2D loadTextureFromMemory(GraphicsDevice& device, std::span<const std::uint8_t> file) {
    return premultipliedTexture(device, detail::decodeRaster(file).image);
}

}  // namespace weft
