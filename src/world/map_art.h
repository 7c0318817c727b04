// A map's images on the device, and which rectangle of them each tile shows.
#pragma once

#include <array>
#include <map>

#include "world/art_shelf.h"

namespace weft::detail {

/// A rectangle of an atlas; nothing if it has no atlas.
struct ArtRect {
    AtlasId atlas{};
    IntRect source{};
    /// Its slot in a sheet, or -1.
    int slot = -1;

    explicit operator bool() const { return bool{atlas}; }
};

/// An image that cannot be read matters only once something that shows needs it, so each keeps its error.
class MapArt {
public:
    /// `data` must stay where it is. Throws FileError past `limits::mapPixels`. It shares each atlas of `before` whose
    /// image is the same file and has not shrunk, so that sprites made from that follow the file. It takes what it can
    /// from `shelf`, if there is one, and puts the rest there.
    MapArt(Renderer& renderer, const MapData& data, const FileSource& files, const MapArt* before, ArtShelf* shelf);
    /// Writes its pixels into the shared atlases. Until then, `before` is untouched.
    void updateSharedAtlases(Renderer& renderer);
    /// Whether it has every atlas, tile and icon of `before`, which has as many tilesets and images.
    bool hasAllOf(const MapArt& before) const;
    /// Takes all that `next` has, once its own data has been made the same as that one's.
    void follow(MapArt&& next);

    /// Nothing if the tileset has no such tile or its image was not read.
    ArtRect tile(const MapTileset& tileset, int id) const;
    /// The same, `milliseconds` into its animation.
    ArtRect tileAt(const MapTileset& tileset, int id, std::int64_t milliseconds) const;
    /// Whether the tileset has the tile, and its image holds all of it.
    bool isComplete(const MapTileset& tileset, int id) const;
    ArtRect picture(const MapImageArea& area) const;
    /// The pixels of an image that holds an entity's icon; empty for any other.
    ImageView iconPixels(int image) const { return pictures_[image].iconPixels.view(); }

    /// Why an image could not be read; empty if it was, or for -1.
    std::string_view error(int image) const;
    std::string_view error(const MapTileset& tileset, int id) const;

    /// Null if the atlas is not one of its own.
    ArtOwner ownerOf(AtlasId atlas) const;

    /// Appends what each animated tile of a sheet shows at this time.
    void addSubstitutions(std::vector<TileSubstitution>& to, std::int64_t milliseconds) const;

private:
    /// Where rectangles of an image lie in its atlas, by their x, y, width and height.
    using Parts = std::map<std::array<int, 4>, IntRect>;
    struct Picture {
        AtlasManifest atlas{};
        PixelSize size{};
        std::string error{};
        /// Empty unless it is longer than a texture.
        Parts parts{};
        Image iconPixels{};
    };
    /// The tilesets that an image is the sheet of, and the rectangles of it that are shown on their own.
    struct Uses {
        std::vector<int> sheets;
        std::vector<IntRect> areas;
        bool holdsIcons = false;
    };
    /// A tileset's tiles as they lie in its image, and in its atlas. The two differ if it is longer than a texture.
    struct Sheet {
        AtlasManifest layout{};
        AtlasManifest atlas{};
    };
    struct Atlas {
        std::filesystem::path file;
        AtlasManifest manifest;
        ArtOwner owner;
    };

    void listAnimatedTiles();
    void load(Renderer& renderer, int index, const Uses& uses, const FileSource& files);
    /// A picture of only these areas of a long image. Throws FileError if even that is too large.
    static LoadedImage gatherParts(const LoadedImage& image, std::span<const IntRect> areas, std::string_view name,
                                   Parts& parts);
    std::shared_ptr<const LoadedImage> decoded(int index, const FileSource& files);
    AtlasManifest upload(Renderer& renderer, int index, const LoadedImage& image, const AtlasGrid& grid);

    const MapData& data_;
    std::vector<Picture> pictures_;
    /// One for each tileset. Each has an atlas of its own, since a substitution names a tile by its atlas.
    std::vector<Sheet> sheets_;
    std::vector<std::pair<const MapTileset*, const MapTile*>> animated_;
    std::vector<Atlas> atlases_;
    std::int64_t pixels_ = 0;
    /// Only while it is being made.
    ArtShelf* shelf_;
    /// Its images on the shelf, which the next level need not decode.
    std::vector<std::shared_ptr<const LoadedImage>> shelved_;
    /// The atlases of `before` that are not shared yet, and the pixels for those that are.
    std::vector<Atlas> sharable_;
    std::vector<std::pair<AtlasId, LoadedImage>> updates_;
};

/// What messages call a map.
std::string mapName(const MapData& data);

}  // namespace weft::detail
