#include <weft/png.h>
#include <weft/texture.h>

namespace weft {

Texture2D loadTexture(GraphicsDevice& device, const std::filesystem::path& png) {
    Image image = loadPng(png).image;
    premultiply(image);
    return {device, image};
}

}  // namespace weft
