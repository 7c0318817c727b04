// A device's atlases and palettes: checks their handles, and turns what a game names into a patch for the seam.
#pragma once

#include <weft/atlas.h>
#include <weft/image.h>

#include <vector>

#include "device/device_core.h"
#include "device/slot_table.h"

namespace weft::detail {

/// The seam's orientation for flips followed by a turn.
constexpr std::uint32_t orientationOf(bool flipX, bool flipY, QuarterTurn turn) {
    constexpr std::uint32_t turned[] = {seam::Upright, seam::SwapAxes | seam::MirrorX, seam::MirrorX | seam::MirrorY,
                                        seam::SwapAxes | seam::MirrorY};
    const auto quarters = static_cast<unsigned>(turn) & 3;
    // After an odd number of turns, the art's x axis runs down the screen.
    const unsigned flips = (quarters & 1) != 0 ? flipX << 1 | flipY : flipY << 1 | flipX;
    return turned[quarters] ^ flips;
}

/// Every call throws std::invalid_argument for a stale or foreign handle, a wrong size or a wrong kind of art.
class ArtStore {
public:
    explicit ArtStore(DeviceCore& core) : core_{core} {}

    /// `owner` is any address; `releaseAll` frees what was added under it. Colours are straight.
    AtlasManifest addIndexed(const void* owner, IndexPixels indices, PixelSize size, const AtlasGrid& grid,
                             const TransparentIndices& holes);
    AtlasManifest addColors(const void* owner, ImageView pixels, const AtlasGrid& grid);
    AtlasManifest addImage(const void* owner, const LoadedImage& image, const AtlasGrid& grid,
                           const TransparentIndices& holes);
    PaletteId addPalette(const void* owner, std::span<const Rgba8> colors);

    void update(AtlasId atlas, IntRect area, IndexPixels indices);
    void update(AtlasId atlas, IntPoint at, ImageView pixels);
    void update(PaletteId palette, std::span<const Rgba8> colors, int first);
    AtlasManifest replace(AtlasId atlas, const LoadedImage& image);

    void release(AtlasId atlas);
    void release(PaletteId palette);
    void releaseAll(const void* owner);
    bool holds(AtlasId atlas) const { return atlases_.find(atlas) != nullptr; }
    bool holds(PaletteId palette) const { return palettes_.find(palette) != nullptr; }

    const AtlasManifest& manifest(AtlasId atlas) const { return atlases_.at(atlas).manifest; }
    /// Changes when a patch that was resolved earlier may have become wrong.
    std::uint64_t layoutVersion() const { return layoutVersion_; }

    /// `source` of an atlas, upright; all of it if `source` is all zero. No `palette` means the atlas's own.
    seam::Patch patch(AtlasId atlas, PaletteId palette, IntRect source) const {
        const Atlas& found = atlases_.at(atlas);
        const IntRect whole = IntRect::of(found.manifest.size);
        if (source == IntRect{}) source = whole;
        if (!whole.contains(source)) failOutside(source, whole.size());
        seam::TextureId colors = seam::TextureId::None;
        if (found.indexed) {
            if (!palette) palette = found.manifest.palette;
            if (!palette) failNoPalette();
            colors = palettes_.at(palette).texture;
        }
        return seam::Patch::of(found.texture, source, colors);
    }

private:
    struct Atlas {
        AtlasManifest manifest{};
        seam::TextureId texture{};
        bool indexed = false;
        const void* owner = nullptr;
        /// Sorted. All are stored as the first, so that the seam needs to know only one.
        std::vector<std::uint32_t> holes{};
    };
    struct Palette {
        seam::TextureId texture{};
        const void* owner = nullptr;
    };

    [[noreturn]] static void failOutside(IntRect area, PixelSize size);
    [[noreturn]] static void failNoPalette();
    /// An atlas with a blank texture and no handle yet.
    Atlas make(const void* owner, PixelSize size, seam::PixelFormat format, const AtlasGrid& grid,
               std::vector<std::uint32_t> holes);
    Atlas makeFrom(const void* owner, const LoadedImage& image, const AtlasGrid& grid,
                   std::vector<std::uint32_t> holes);
    AtlasManifest add(Atlas atlas);
    Palette makePalette(const void* owner, std::span<const Rgba8> colors);
    void writeIndices(const Atlas& atlas, IntRect area, IndexPixels indices);
    void writeColors(seam::TextureId texture, IntPoint at, ImageView pixels);

    DeviceCore& core_;
    SlotTable<AtlasId, Atlas> atlases_{"atlas"};
    SlotTable<PaletteId, Palette> palettes_{"palette"};
    std::uint64_t layoutVersion_ = 0;
};

}  // namespace weft::detail
