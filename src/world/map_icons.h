// Fits an LDtk entity's icon to its box. A sprite shows one rectangle of whole texels, so an icon that repeats, or is
// cut within a texel, becomes a picture of its own.
#pragma once

#include "world/map_placing.h"

namespace weft::detail {

/// It outlasts a map's reloads.
class MapIcons {
public:
    /// Nothing if the entity has no icon.
    std::optional<Placement> place(Renderer& renderer, const MapData& data, const MapArt& art, const MapObject& entity);
    /// Makes its pictures again from the images of a map that was reloaded.
    void refresh(Renderer& renderer, const MapData& data, const MapArt& art);

private:
    /// How a picture is made from `source` of an image.
    struct Recipe {
        IntRect source;
        PixelSize size;
        MapIconFit fit;
        Point anchor;
        std::array<int, 4> borders;

        Image follow(ImageView sheet) const;
    };
    struct Picture {
        std::filesystem::path file;
        Recipe recipe;
        AtlasId atlas;
        ArtOwner owner;
    };

    /// Nothing if it would pass a limit.
    ArtRect pictureOf(Renderer& renderer, const MapImage& image, ImageView sheet, const Recipe& recipe);

    /// By the fingerprint of the file and the recipe.
    std::map<std::uint64_t, Picture> pictures_;
    std::int64_t pixels_ = 0;
    bool warned_ = false;
};

}  // namespace weft::detail
