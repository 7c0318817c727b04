// A map's images on the device, and which piece of them each tile shows.
#pragma once

#include <weft/map_data.h>
#include <weft/renderer.h>

namespace weft::detail {

/// A rectangle of an atlas; nothing if it has no atlas.
struct Piece {
    AtlasId atlas{};
    IntRect source{};
    /// Its slot in a sheet, or -1.
    int slot = -1;

    explicit operator bool() const { return bool{atlas}; }
};

/// An image that cannot be read is no error until something that shows needs it, so each keeps its fault.
class MapArt {
public:
    /// `data` must stay where it is. Throws FileError past `limits::mapPixels`.
    MapArt(Renderer& renderer, const MapData& data, const FileSource& files);

    /// Nothing if the tileset has no such tile or its image has a fault.
    Piece tile(const MapTileset& tileset, int id) const;
    /// The same, `milliseconds` into its animation.
    Piece tileAt(const MapTileset& tileset, int id, std::int64_t milliseconds) const;
    Piece picture(const MapImageArea& area) const;

    /// Why an image could not be read; empty if it was, or for -1.
    std::string_view fault(int image) const;
    std::string_view fault(const MapTileset& tileset, int id) const;

    /// Appends what each animated tile of a sheet shows at this time.
    void addSubstitutions(std::vector<TileSubstitution>& to, std::int64_t milliseconds) const;

private:
    struct Picture {
        AtlasManifest atlas{};
        std::string fault{};
    };

    void load(Renderer& renderer, int index, std::span<const int> sheets, bool whole, const FileSource& files);
    AtlasManifest upload(Renderer& renderer, const LoadedImage& image, const AtlasGrid& grid);

    const MapData& data_;
    std::vector<Picture> pictures_;
    /// One for each tileset. Each has an atlas of its own, since a substitution names a tile by its atlas.
    std::vector<AtlasManifest> sheets_;
    std::vector<std::pair<const MapTileset*, const MapTile*>> animated_;
    std::vector<ArtOwner> owners_;
    std::int64_t pixels_ = 0;
};

/// What messages call a map.
std::string mapName(const MapData& data);

}  // namespace weft::detail
