#include "backends/cpu/tile_sheet.h"

#include <weft/error.h>

#include <new>

#include "backends/cpu/kernels.h"
#include "core/text.h"

namespace weft::detail::cpu {
namespace {

constexpr std::align_val_t cacheLine{64};

}  // namespace

void TileSheet::Release::operator()(std::uint32_t* pixels) const { ::operator delete[](pixels, cacheLine); }

void TileSheet::reserve(std::size_t tiles, PixelSize tileSize) {
    if (tileSize == tileSize_ && tiles <= capacity_) return;
    const std::size_t area = tileSize.area();
    // Gathers take 32-bit indices.
    if (tiles * area > INT32_MAX)
        fail<Error>("a tile layer shows ", tiles, " different tiles of ", tileSize, ", which is too many");
    // Pages that hold only tiles never seen are never touched, so spare room is free.
    const std::size_t capacity = tiles + tiles / 4;
    pixels_.reset(static_cast<std::uint32_t*>(
        ::operator new[]((capacity * area + widestVector) * sizeof(std::uint32_t), cacheLine)));
    std::fill_n(pixels_.get(), area, 0);
    capacity_ = capacity;
    tileSize_ = tileSize;
    patches_.clear();
    opacities_.assign(1, Opacity::Empty);
}

void TileSheet::synchronise(const Textures& textures, const seam::TileMap& map, int scale) {
    const std::span<const seam::Patch> patches = map.patches.items;
    reserve(patches.size() + 1, {map.tileSize.width * scale, map.tileSize.height * scale});
    scale_ = scale;
    if (map.patches.buffer != seam::BufferId::None && map.patches.version == patchesVersion_ &&
        patches.size() == patches_.size() && checkedAt_ == textures.edits()) {
        return;
    }
    patches_.resize(patches.size());
    opacities_.resize(patches.size() + 1, unmade);
    pending_ = 0;
    opacity_ = Opacity::Empty;
    for (std::size_t i = 0; i < patches.size(); ++i) {
        if (patches[i] != patches_[i] || editedAt(textures, patches[i]) > checkedAt_) opacities_[i + 1] = unmade;
        patches_[i] = patches[i];
        if (opacities_[i + 1] == unmade) {
            ++pending_;
        } else {
            note(i + 1);
        }
    }
    checkedAt_ = textures.edits();
    patchesVersion_ = map.patches.version;
}

void TileSheet::require(const Textures& textures, std::span<const std::uint32_t> cells) {
    const Opacity* opacities = opacities_.data();
    for (const std::uint32_t cell : cells) {
        if (opacities[cell] == unmade) make(textures, cell);
    }
}

void TileSheet::requireAll(const Textures& textures) {
    for (std::uint32_t cell = 1; pending_ > 0; ++cell) {
        if (opacities_[cell] == unmade) make(textures, cell);
    }
}

void TileSheet::make(const Textures& textures, std::uint32_t cell) {
    const seam::Patch& patch = patches_[cell - 1];
    std::uint32_t* tile = pixels_.get() + cell * tileSize_.area();
    if (patch.texture == seam::TextureId::None) {
        std::fill_n(tile, tileSize_.area(), 0);
        opacities_[cell] = Opacity::Empty;
    } else {
        opacities_[cell] = expand(sourceOf(textures, patch), scale_, tile, tileSize_.width);
    }
    note(cell);
    --pending_;
}

void TileSheet::note(std::uint32_t cell) {
    opacity_ = opacity_ | (opacities_[cell] == Opacity::Empty ? Opacity::CutOut : opacities_[cell]);
}

}  // namespace weft::detail::cpu
