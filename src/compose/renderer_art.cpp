#include <weft/error.h>

#include "compose/renderer_state.h"
#include "core/files.h"
#include "device/art_store.h"
#include "device/long_sheet.h"
#include "formats/raster/raster.h"

namespace weft {
namespace {

template <class Id>
ArtOwner ownerOf(const std::shared_ptr<DeviceCore>& core, Id id) {
    if (!core->art().holds(id)) fail<std::invalid_argument>("the art was released or belongs to another device");
    // Only the deleter matters; the address just keeps the owner from looking empty.
    return {core.get(), [device = std::weak_ptr{core}, id](const void*) {
                const std::shared_ptr<DeviceCore> alive = device.lock();
                if (alive && alive->art().holds(id)) alive->art().release(id);
            }};
}

}  // namespace

AtlasManifest Renderer::uploadAtlas(IndexPixels indices, int width, int height, const TransparentIndices& transparent) {
    return uploadAtlas(indices, PixelSize{width, height}, AtlasGrid{}, transparent);
}

AtlasManifest Renderer::uploadAtlas(IndexPixels indices, int width, int height, PixelSize assetSize, AtlasKind kind,
                                    const TransparentIndices& transparent) {
    if (kind == AtlasKind::Grid && assetSize.empty())
        fail<std::invalid_argument>("a grid's slots cannot be ", assetSize);
    return uploadAtlas(indices, PixelSize{width, height}, kind == AtlasKind::Grid ? AtlasGrid{assetSize} : AtlasGrid{},
                       transparent);
}

AtlasManifest Renderer::uploadAtlas(IndexPixels indices, PixelSize size, const AtlasGrid& grid,
                                    const TransparentIndices& transparent) {
    return state().core->art().addIndexed(state_.get(), indices, size, grid, transparent);
}

AtlasManifest Renderer::uploadAtlas(ImageView pixels, const AtlasGrid& grid) {
    return state().core->art().addColors(state_.get(), pixels, grid);
}

AtlasManifest Renderer::uploadAtlas(const LoadedImage& image, const AtlasGrid& grid,
                                    const TransparentIndices& transparent) {
    return state().core->art().addImage(state_.get(), image, grid, transparent);
}

AtlasManifest Renderer::loadAtlas(const std::filesystem::path& file, const AtlasGrid& grid,
                                  const TransparentIndices& transparent) {
    LoadedImage image = loadRaster(file);
    foldIfLong(image, grid, pathText(file));
    try {
        return uploadAtlas(image, grid, transparent);
    } catch (const std::invalid_argument& error) {
        fail<FileError>(pathText(file), ": ", error.what());
    }
}

AtlasManifest Renderer::loadAtlasFromMemory(std::span<const std::uint8_t> file, const AtlasGrid& grid,
                                            const TransparentIndices& transparent) {
    LoadedImage image = decodeRaster(file);
    foldIfLong(image, grid, "image data");
    return uploadAtlas(image, grid, transparent);
}

PaletteId Renderer::uploadPalette(std::span<const Rgba8> colors) {
    return state().core->art().addPalette(state_.get(), colors);
}

PaletteId Renderer::uploadPalette(std::span<const Rgba16> colors) {
    std::vector<Rgba8> narrow(colors.size());
    std::ranges::transform(colors, narrow.begin(), narrowed);
    return uploadPalette(narrow);
}

PaletteId Renderer::loadPaletteImage(const std::filesystem::path& file) {
    const LoadedImage swatches = loadRaster(file);
    try {
        return uploadPalette(swatches.image.pixels());
    } catch (const std::invalid_argument& error) {
        fail<FileError>(pathText(file), ": ", error.what());
    }
}

PaletteId Renderer::loadPaletteImageFromMemory(std::span<const std::uint8_t> file) {
    return uploadPalette(decodeRaster(file).image.pixels());
}

void Renderer::updateAtlas(AtlasId atlas, IntRect area, IndexPixels indices) {
    state().core->art().update(atlas, area, indices);
}
void Renderer::updateAtlas(AtlasId atlas, IntPoint at, ImageView pixels) {
    state().core->art().update(atlas, at, pixels);
}
AtlasManifest Renderer::replaceAtlas(AtlasId atlas, const LoadedImage& image) {
    return state().core->art().replace(atlas, image);
}
void Renderer::updatePalette(PaletteId palette, std::span<const Rgba8> colors, int first) {
    state().core->art().update(palette, colors, first);
}
AtlasManifest Renderer::manifest(AtlasId atlas) const { return state().core->art().manifest(atlas); }

void Renderer::release(AtlasId atlas) { state().core->art().release(atlas); }
void Renderer::release(PaletteId palette) { state().core->art().release(palette); }
ArtOwner Renderer::own(AtlasId atlas) { return ownerOf(state().core, atlas); }
ArtOwner Renderer::own(PaletteId palette) { return ownerOf(state().core, palette); }

}  // namespace weft
