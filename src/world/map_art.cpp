#include "world/map_art.h"

#include <weft/aseprite.h>
#include <weft/error.h>
#include <weft/limits.h>

#include <utility>

#include "core/files.h"
#include "core/text.h"
#include "device/long_sheet.h"
#include "formats/raster/pixels.h"
#include "world/shelves.h"

namespace weft::detail {
namespace {

LoadedImage decode(const MapImage& source, const FileSource& files) {
    LoadedImage loaded{.image = source.pixels};
    if (source.pixels.size().empty()) {
        loaded =
            decodeImage(source.embedded.empty() ? files.read(source.path) : source.embedded, pathText(source.path));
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
        const auto length = [&](std::int64_t count, int side, int has) {
            const std::int64_t whole = tileset.margin + count * (side + tileset.spacing) - tileset.spacing;
            return static_cast<int>(std::min<std::int64_t>(whole, std::max(limits::textureSize, has + side - 1)));
        };
        const int rows = (image.height - tileset.margin - 1) / (tile.height + tileset.spacing) + 1;
        image = {length(tileset.columns, tile.width, image.width), length(rows, tile.height, image.height)};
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

/// What `area` means in an image of `size`; empty if it starts outside.
IntRect areaIn(PixelSize size, IntRect area) {
    if (!IntRect::of(size).contains(area.position())) return {};
    const auto side = [](int wanted, int room) { return wanted > 0 ? std::min(wanted, room) : room; };
    return {area.x, area.y, side(area.width, size.width - area.x), side(area.height, size.height - area.y)};
}

std::array<int, 4> keyOf(IntRect area) { return {area.x, area.y, area.width, area.height}; }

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

MapArt::MapArt(Renderer& renderer, const MapData& data, const FileSource& files, const MapArt* before, ArtShelf* shelf)
    : data_{data}, pictures_(data.images.size()), sheets_(data.tilesets.size()), shelf_{shelf} {
    if (before != nullptr) sharable_ = before->atlases_;
    std::vector<Uses> uses(data.images.size());
    const auto use = [&](MapImageArea part, const MapTileset* sheet = nullptr) {
        if (part.image < 0) return;
        if (part.image >= std::ssize(uses)) fail<std::invalid_argument>("the map has no image ", part.image);
        if (sheet != nullptr) uses[part.image].sheets.push_back(static_cast<int>(sheet - data.tilesets.data()));
        if (sheet == nullptr) uses[part.image].areas.push_back(part.area);
    };
    for (const MapTileset& tileset : data.tilesets) {
        use({tileset.image}, &tileset);
        for (const MapTile& tile : tileset.tiles) use(tile.picture);
    }
    for (const MapLayer& layer : data.layers) {
        use({layer.image});
        for (const MapObject& object : layer.objects) {
            use(object.icon);
            if (object.icon.image >= 0) uses[object.icon.image].holdsIcons = true;
        }
    }
    for (int image = 0; image < std::ssize(uses); ++image) {
        if (!uses[image].areas.empty() || !uses[image].sheets.empty()) load(renderer, image, uses[image], files);
    }
    listAnimatedTiles();
}

void MapArt::listAnimatedTiles() {
    animated_.clear();
    for (const MapTileset& tileset : data_.tilesets) {
        for (const MapTile& tile : tileset.tiles) {
            if (tileset.image >= 0 && !tile.animation.empty()) animated_.emplace_back(&tileset, &tile);
        }
    }
}

void MapArt::updateSharedAtlases(Renderer& renderer) {
    sharable_.clear();
    for (const auto& [atlas, image] : std::exchange(updates_, {})) renderer.replaceAtlas(atlas, image);
}

bool MapArt::hasAllOf(const MapArt& before) const {
    for (std::size_t i = 0; i < sheets_.size(); ++i) {
        const MapTileset &old = before.data_.tilesets[i], &fresh = data_.tilesets[i];
        const auto isLost = [&](int id) { return before.tile(old, id) && !tile(fresh, id); };
        if (isLost(before.sheets_[i].layout.slotCount() - 1) || std::ranges::any_of(old.tiles, isLost, &MapTile::id))
            return false;
    }
    const auto keepsParts = [](const Picture& old, const Picture& fresh) {
        return old.parts == fresh.parts && (old.iconPixels.size().empty() || !fresh.iconPixels.size().empty());
    };
    const auto isShared = [&](const Atlas& old) { return ownerOf(old.manifest.atlasId) != nullptr; };
    return std::ranges::equal(before.pictures_, pictures_, keepsParts) &&
           std::ranges::all_of(before.atlases_, isShared);
}

void MapArt::follow(MapArt&& next) {
    pictures_ = std::move(next.pictures_);
    sheets_ = std::move(next.sheets_);
    atlases_ = std::move(next.atlases_);
    pixels_ = next.pixels_;
    listAnimatedTiles();
}

std::shared_ptr<const LoadedImage> MapArt::decoded(int index, const FileSource& files) {
    ArtShelf::Item* item = shelf_ != nullptr ? shelf_->itemOf(data_.images[index]) : nullptr;
    std::shared_ptr<const LoadedImage> image = item != nullptr ? item->decoded.lock() : nullptr;
    if (!image) image = std::make_shared<const LoadedImage>(decode(data_.images[index], files));
    if (item != nullptr) item->decoded = shelved_.emplace_back(image);
    return image;
}

void MapArt::load(Renderer& renderer, int index, const Uses& uses, const FileSource& files) {
    Picture& picture = pictures_[index];
    const std::string name = pathText(data_.images[index].path);
    const auto attempt = [&](const auto& make) -> decltype(make()) {
        try {
            return make();
        } catch (const FileError& error) {
            picture.error = text(error.what(), " (an image of ", mapName(data_), ')');
            return {};
        }
    };
    const std::shared_ptr<const LoadedImage> pixels = attempt([&] { return decoded(index, files); });
    if (!pixels) return;
    const LoadedImage& loaded = *pixels;
    picture.size = loaded.image.size();
    if (uses.holdsIcons) picture.iconPixels = loaded.image;
    if (!uses.areas.empty() && !isLong(picture.size)) {
        picture.atlas = upload(renderer, index, loaded, {});
    } else if (!uses.areas.empty()) {
        const LoadedImage parts = attempt([&] { return gatherParts(loaded, uses.areas, name, picture.parts); });
        if (!parts.image.size().empty()) picture.atlas = upload(renderer, index, parts, {});
    }
    for (const int number : uses.sheets) {
        const MapTileset& tileset = data_.tilesets[number];
        const AtlasManifest layout{.size = sheetSize(tileset, picture.size),
                                   .grid = {tileset.tileSize, tileset.margin, tileset.spacing}};
        if (layout.size == picture.size && !isLong(layout.size)) {
            sheets_[number] = {layout, upload(renderer, index, loaded, layout.grid)};
        } else if (!layout.size.empty()) {
            const LoadedImage fitted = attempt([&] {
                return isLong(layout.size) ? foldSheet(loaded, layout, name) : resized(loaded.image, layout.size);
            });
            if (!fitted.image.size().empty()) sheets_[number] = {layout, upload(renderer, index, fitted, layout.grid)};
        }
    }
}

LoadedImage MapArt::gatherParts(const LoadedImage& image, std::span<const IntRect> areas, std::string_view name,
                                Parts& parts) {
    std::vector<IntRect*> places;
    for (const IntRect wanted : areas) {
        const IntRect area = areaIn(image.image.size(), wanted);
        const auto [part, isNew] = parts.emplace(keyOf(area), area);
        if (isNew) places.push_back(&part->second);
    }
    const std::optional<PixelSize> size = shelve(places);
    if (!size) {
        fail<FileError>(name, ": ", image.image.size(), " is past the texture size limit of ", limits::textureSize);
    }
    LoadedImage gathered = blankLike(image, *size);
    for (const auto& [from, to] : parts) {
        if (!to.empty()) paste(image, {from[0], from[1], from[2], from[3]}, gathered, to.position());
    }
    return gathered;
}

AtlasManifest MapArt::upload(Renderer& renderer, int index, const LoadedImage& image, const AtlasGrid& grid) {
    pixels_ += image.image.size().area();
    if (pixels_ > limits::mapPixels) {
        fail<FileError>(mapName(data_), ": its images together pass the limit of ", limits::mapPixels,
                        " pixels in a map");
    }
    const std::filesystem::path& file = data_.images[index].path;
    const auto hasGrid = [&](const AtlasManifest& manifest) {
        const auto& [slot, margin, spacing] = manifest.grid;
        return slot == grid.slot && margin == grid.margin && spacing == grid.spacing;
    };
    // Each level gathers its own parts of a long image.
    const bool isOwn = grid.slot.empty() && !pictures_[index].parts.empty();
    ArtShelf::Item* item = shelf_ != nullptr && !isOwn ? shelf_->itemOf(data_.images[index]) : nullptr;
    for (std::size_t i = 0; item != nullptr && i < item->atlases.size(); ++i) {
        const auto& [manifest, owner] = item->atlases[i];
        if (owner.expired() || !hasGrid(manifest) || manifest.size != image.image.size() || ownerOf(manifest.atlasId))
            continue;
        atlases_.push_back({file, manifest, owner.lock()});
        return manifest;
    }
    const auto shared = std::ranges::find_if(sharable_, [&](const Atlas& old) {
        return old.file == file && hasGrid(old.manifest) &&
               IntRect::of(image.image.size()).contains(IntRect::of(old.manifest.size));
    });
    if (shared == sharable_.end()) {
        const AtlasManifest made = renderer.uploadAtlas(image, grid);
        atlases_.push_back({file, made, renderer.own(made.atlasId)});
        if (item != nullptr) item->atlases.push_back({made, atlases_.back().owner});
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
    const auto& [layout, atlas] = sheets_[&tileset - data_.tilesets.data()];
    if (!atlas.atlasId || id < 0 || id >= layout.slotCount()) return {};
    return {atlas.atlasId, atlas.slot(id), id};
}

ArtRect MapArt::tileAt(const MapTileset& tileset, int id, std::int64_t milliseconds) const {
    const MapTile* described = tileset.find(id);
    const bool moves = described != nullptr && !described->animation.empty();
    return tile(tileset, moves ? shownTile(described->animation, milliseconds) : id);
}

bool MapArt::isComplete(const MapTileset& tileset, int id) const {
    const AtlasManifest& layout = sheets_[&tileset - data_.tilesets.data()].layout;
    return tile(tileset, id) && (tileset.image < 0 || IntRect::of(pictures_[tileset.image].size).contains(layout[id]));
}

ArtRect MapArt::picture(const MapImageArea& area) const {
    if (area.image < 0 || area.image >= std::ssize(pictures_)) return {};
    const Picture& image = pictures_[area.image];
    const IntRect source = areaIn(image.size, area.area);
    if (!image.atlas.atlasId || source.empty()) return {};
    if (image.parts.empty()) return {image.atlas.atlasId, source};
    const auto part = image.parts.find(keyOf(source));
    return part != image.parts.end() ? ArtRect{image.atlas.atlasId, part->second} : ArtRect{};
}

std::string_view MapArt::error(int image) const {
    return image >= 0 && image < std::ssize(pictures_) ? pictures_[image].error : std::string_view{};
}

std::string_view MapArt::error(const MapTileset& tileset, int id) const {
    const MapTile* tile = tileset.image < 0 ? tileset.find(id) : nullptr;
    return error(tile != nullptr ? tile->picture.image : tileset.image);
}

ArtOwner MapArt::ownerOf(AtlasId atlas) const {
    const auto found = std::ranges::find(atlases_, atlas, [](const Atlas& each) { return each.manifest.atlasId; });
    return found != atlases_.end() ? found->owner : nullptr;
}

void MapArt::addSubstitutions(std::vector<TileSubstitution>& to, std::int64_t milliseconds) const {
    for (const auto& [tileset, described] : animated_) {
        if (const ArtRect shown = tile(*tileset, shownTile(described->animation, milliseconds))) {
            to.push_back({.atlas = shown.atlas, .tile = described->id, .shownTile = shown.slot});
        }
    }
}

}  // namespace weft::detail
