#include "world/map_art.h"

#include <weft/aseprite.h>
#include <weft/error.h>
#include <weft/limits.h>

#include <utility>

#include "core/files.h"
#include "core/text.h"

namespace weft::detail {
namespace {

LoadedImage decode(const MapImage& source, const FileSource& files) {
    LoadedImage loaded{.image = source.pixels};
    if (source.pixels.size().empty()) {
        loaded =
            decodeImage(source.embedded.empty() ? files.read(source.path) : source.embedded, pathText(source.path));
    }
    if (const PixelSize size = loaded.image.size(); std::max(size.width, size.height) > limits::textureSize) {
        fail<FileError>(pathText(source.path), ": ", size, " is past the texture size limit of ", limits::textureSize);
    }
    if (source.colorKey) {
        const Rgba8 key{source.colorKey->r, source.colorKey->g, source.colorKey->b};
        std::ranges::replace(loaded.image.pixels(), key, colors::transparent);
        std::ranges::replace(loaded.palette, key, colors::transparent);
    }
    return loaded;
}

/// The size at which a sheet has the columns that its tileset declares and no tile is cut short. Empty if no tile fits.
PixelSize sheetSize(const MapTileset& tileset, PixelSize image) {
    const PixelSize tile = tileset.tileSize;
    const auto inRange = [](int length) { return length >= 0 && length <= limits::textureSize; };
    if (tile.empty() || !inRange(tile.width) || !inRange(tile.height) || !inRange(tileset.margin) ||
        !inRange(tileset.spacing)) {
        return {};
    }
    if (tileset.columns > 0) {
        const auto length = [&](std::int64_t count, int side) {
            const std::int64_t whole = tileset.margin + count * (side + tileset.spacing) - tileset.spacing;
            return static_cast<int>(std::min<std::int64_t>(whole, limits::textureSize));
        };
        const int rows = (image.height - tileset.margin - 1) / (tile.height + tileset.spacing) + 1;
        image = {length(tileset.columns, tile.width), length(rows, tile.height)};
    }
    const bool fits = IntRect::of(image).contains(IntRect::of(tile).moved({tileset.margin, tileset.margin}));
    return fits ? image : PixelSize{};
}

/// Cut, or padded with transparent pixels.
LoadedImage resized(const Image& image, PixelSize size) {
    LoadedImage result{.image = Image{size}};
    const IntRect both = IntRect::of(size).intersected(IntRect::of(image.size()));
    copyPixels(image.view().cropped(both), result.image.span().cropped(both));
    return result;
}

/// As in Tiled, a frame that lasts no time ends the animation there.
int shownTile(std::span<const MapTileFrame> frames, std::int64_t milliseconds) {
    std::int64_t loop = 0;
    for (const MapTileFrame& frame : frames) {
        loop += frame.milliseconds;
        if (frame.milliseconds <= 0 || milliseconds < loop) return frame.tile;
    }
    return shownTile(frames, milliseconds % loop);
}

}  // namespace

std::string mapName(const MapData& data) { return data.files.empty() ? "the map" : pathText(data.files.front()); }

MapArt::MapArt(Renderer& renderer, const MapData& data, const FileSource& files, const MapArt* before)
    : data_{data}, pictures_(data.images.size()), sheets_(data.tilesets.size()) {
    if (before != nullptr) sharable_ = before->atlases_;
    struct Uses {
        std::vector<int> sheets;
        bool whole = false;
    };
    std::vector<Uses> uses(data.images.size());
    const auto use = [&](int image, const MapTileset* sheet = nullptr) {
        if (image < 0) return;
        if (image >= std::ssize(uses)) fail<std::invalid_argument>("the map has no image ", image);
        if (sheet != nullptr) uses[image].sheets.push_back(static_cast<int>(sheet - data.tilesets.data()));
        uses[image].whole |= sheet == nullptr;
    };
    for (const MapTileset& tileset : data.tilesets) {
        use(tileset.image, &tileset);
        for (const MapTile& tile : tileset.tiles) {
            use(tile.picture.image);
            if (tileset.image >= 0 && !tile.animation.empty()) animated_.emplace_back(&tileset, &tile);
        }
    }
    for (const MapLayer& layer : data.layers) {
        use(layer.image);
        for (const MapObject& object : layer.objects) use(object.icon.image);
    }
    for (int image = 0; image < std::ssize(uses); ++image) {
        if (uses[image].whole || !uses[image].sheets.empty()) {
            load(renderer, image, uses[image].sheets, uses[image].whole, files);
        }
    }
}

void MapArt::updateSharedAtlases(Renderer& renderer) {
    sharable_.clear();
    for (const auto& [atlas, image] : std::exchange(updates_, {})) renderer.replaceAtlas(atlas, image);
}

void MapArt::load(Renderer& renderer, int index, std::span<const int> sheets, bool whole, const FileSource& files) {
    LoadedImage loaded;
    try {
        loaded = decode(data_.images[index], files);
    } catch (const FileError& error) {
        pictures_[index].error = text(error.what(), " (an image of ", mapName(data_), ')');
        return;
    }
    pictures_[index].size = loaded.image.size();
    if (whole) pictures_[index].atlas = upload(renderer, index, loaded, {});
    for (const int sheet : sheets) {
        const MapTileset& tileset = data_.tilesets[sheet];
        const AtlasGrid grid{tileset.tileSize, tileset.margin, tileset.spacing};
        const PixelSize size = sheetSize(tileset, loaded.image.size());
        if (size == loaded.image.size()) {
            sheets_[sheet] = upload(renderer, index, loaded, grid);
        } else if (!size.empty()) {
            sheets_[sheet] = upload(renderer, index, resized(loaded.image, size), grid);
        }
    }
}

AtlasManifest MapArt::upload(Renderer& renderer, int index, const LoadedImage& image, const AtlasGrid& grid) {
    pixels_ += image.image.size().area();
    if (pixels_ > limits::mapPixels) {
        fail<FileError>(mapName(data_), ": its images together pass the limit of ", limits::mapPixels,
                        " pixels in a map");
    }
    const std::filesystem::path& file = data_.images[index].path;
    const auto shared = std::ranges::find_if(sharable_, [&](const Atlas& old) {
        const auto& [slot, margin, spacing] = old.manifest.grid;
        return old.file == file && slot == grid.slot && margin == grid.margin && spacing == grid.spacing &&
               IntRect::of(image.image.size()).contains(IntRect::of(old.manifest.size));
    });
    if (shared == sharable_.end()) {
        const AtlasManifest made = renderer.uploadAtlas(image, grid);
        atlases_.push_back({file, made, renderer.own(made.atlasId)});
        return made;
    }
    AtlasManifest& manifest = atlases_.emplace_back(*shared).manifest;
    sharable_.erase(shared);
    manifest.size = image.image.size();
    updates_.emplace_back(manifest.atlasId, image);
    return manifest;
}

ArtRect MapArt::tile(const MapTileset& tileset, int id) const {
    if (tileset.image < 0) {
        const MapTile* tile = tileset.find(id);
        return tile != nullptr ? picture(tile->picture) : ArtRect{};
    }
    const AtlasManifest& sheet = sheets_[&tileset - data_.tilesets.data()];
    if (!sheet.atlasId || id < 0 || id >= sheet.slotCount()) return {};
    return {sheet.atlasId, sheet.slot(id), id};
}

ArtRect MapArt::tileAt(const MapTileset& tileset, int id, std::int64_t milliseconds) const {
    const MapTile* described = tileset.find(id);
    const bool moves = described != nullptr && !described->animation.empty();
    return tile(tileset, moves ? shownTile(described->animation, milliseconds) : id);
}

bool MapArt::isComplete(const MapTileset& tileset, int id) const {
    const ArtRect rect = tile(tileset, id);
    return rect && (tileset.image < 0 || IntRect::of(pictures_[tileset.image].size).contains(rect.source));
}

ArtRect MapArt::picture(const MapImageArea& area) const {
    if (area.image < 0 || area.image >= std::ssize(pictures_)) return {};
    const AtlasManifest& atlas = pictures_[area.image].atlas;
    const IntRect whole = IntRect::of(atlas.size);
    if (!whole.contains(area.area.position())) return {};
    const auto side = [](int wanted, int room) { return wanted > 0 ? std::min(wanted, room) : room; };
    return {atlas.atlasId,
            {area.area.x, area.area.y, side(area.area.width, whole.width - area.area.x),
             side(area.area.height, whole.height - area.area.y)}};
}

std::string_view MapArt::error(int image) const {
    return image >= 0 && image < std::ssize(pictures_) ? pictures_[image].error : std::string_view{};
}

std::string_view MapArt::error(const MapTileset& tileset, int id) const {
    const MapTile* tile = tileset.image < 0 ? tileset.find(id) : nullptr;
    return error(tile != nullptr ? tile->picture.image : tileset.image);
}

void MapArt::addSubstitutions(std::vector<TileSubstitution>& to, std::int64_t milliseconds) const {
    for (const auto& [tileset, described] : animated_) {
        if (const ArtRect shown = tile(*tileset, shownTile(described->animation, milliseconds))) {
            to.push_back({.atlas = shown.atlas, .tile = described->id, .shownTile = shown.slot});
        }
    }
}

}  // namespace weft::detail
