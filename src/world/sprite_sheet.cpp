#include <weft/renderer.h>
#include <weft/sprite_sheet.h>

#include "core/files.h"
#include "core/text.h"
#include "world/sheet_layout.h"

namespace weft {

using namespace detail;

namespace {

template <class T>
const T* findNamed(const std::vector<T>& list, std::string_view name) {
    const auto found = std::ranges::find(list, name, &T::name);
    return found == list.end() ? nullptr : &*found;
}

/// `picture` in the top left of one that is at least `size`.
LoadedImage padded(const LoadedImage& picture, PixelSize size) {
    size = {std::max(size.width, picture.image.width()), std::max(size.height, picture.image.height())};
    LoadedImage larger{Image{size}, std::vector<std::uint8_t>(size.area()), picture.palette};
    paste(picture, larger, {});
    return larger;
}

}  // namespace

/// A game may hold sprites from before a reload. So the atlas never shrinks, and no handle goes before the sheet does.
struct SpriteSheet::State {
    void load(Renderer& renderer, std::span<const std::uint8_t> bytes) {
        SheetLayout fresh = layOutSheet(bytes, pathText(path), options);
        if (atlas && fresh.holes.indices() == layout.holes.indices()) {
            renderer.replaceAtlas(atlas, padded(fresh.picture, renderer.manifest(atlas).size));
        } else {
            atlas = renderer.uploadAtlas(fresh.picture, {}, fresh.holes).atlasId;
            art.push_back(renderer.own(atlas));
        }
        std::vector<PaletteId> palettes;
        for (const std::vector<Rgba8>& colors : fresh.palettes) {
            art.push_back(renderer.own(palettes.emplace_back(renderer.uploadPalette(colors))));
        }
        for (std::size_t i = 0; i < fresh.paletteOfFrame.size(); ++i) {
            fresh.frames[i].palette = palettes[fresh.paletteOfFrame[i]];
        }
        fresh.picture = {.palette = std::move(fresh.picture.palette)};
        layout = std::move(fresh);
    }

    std::filesystem::path path;
    SpriteSheetOptions options;
    /// Without its pixels.
    SheetLayout layout;
    AtlasId atlas;
    std::vector<ArtOwner> art;
    int version = 0;
};

AtlasId SpriteSheet::atlas() const noexcept { return state_->atlas; }
PixelSize SpriteSheet::frameSize() const noexcept { return frames().front().source.size(); }
std::span<const SheetFrame> SpriteSheet::frames() const noexcept { return state_->layout.frames; }
std::span<const AnimationTag> SpriteSheet::tags() const noexcept { return state_->layout.tags; }
std::span<const Slice> SpriteSheet::slices() const noexcept { return state_->layout.slices; }
std::span<const Rgba8> SpriteSheet::colors() const noexcept { return state_->layout.picture.palette; }
const std::filesystem::path& SpriteSheet::path() const noexcept { return state_->path; }
int SpriteSheet::version() const noexcept { return state_->version; }

const AnimationTag* SpriteSheet::findTag(std::string_view name) const noexcept {
    return findNamed(state_->layout.tags, name);
}

const Slice* SpriteSheet::findSlice(std::string_view name) const noexcept {
    return findNamed(state_->layout.slices, name);
}

void SpriteSheet::apply(Sprite& sprite, int frame) const {
    if (frame < 0 || frame >= std::ssize(frames())) {
        fail<std::invalid_argument>(pathText(path()), ": there is no frame ", frame, " among ", frames().size());
    }
    const SheetFrame& shown = frames()[frame];
    sprite.atlas = atlas();
    sprite.source = shown.source;
    if (shown.palette) sprite.palette = shown.palette;
}

void SpriteSheet::reload(Renderer& renderer) {
    state_->load(renderer, state_->options.files.read(path()));
    ++state_->version;
}

SpriteSheet loadSpriteSheetFromMemory(Renderer& renderer, std::span<const std::uint8_t> bytes,
                                      const std::filesystem::path& path, const SpriteSheetOptions& options) {
    auto state = std::make_shared<SpriteSheet::State>();
    state->path = path;
    state->options = options;
    state->load(renderer, bytes);
    return SpriteSheet{std::move(state)};
}

SpriteSheet loadSpriteSheet(Renderer& renderer, const std::filesystem::path& path, const SpriteSheetOptions& options) {
    return loadSpriteSheetFromMemory(renderer, options.files.read(path), path, options);
}

}  // namespace weft
