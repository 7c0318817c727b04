#include <weft/png.h>
#include <weft/texture.h>

namespace weft {
namespace {

Texture2D premultipliedTexture(GraphicsDevice& device, Image image) {
    premultiply(image);
    return {device, image};
}

}  // namespace

Texture2D loadTexture(GraphicsDevice& device, const std::filesystem::path& png) {
    return premultipliedTexture(device, loadPng(png).image);
}

Texture2D loadTextureFromMemory(GraphicsDevice& device, std::span<const std::uint8_t> png) {
    return premultipliedTexture(device, decodePng(png).image);
}

}  // namespace weft
