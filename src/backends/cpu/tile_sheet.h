// A tile map's patches, coloured, turned and enlarged on first sight, and laid end to end so that a cell's value
// leads straight to its pixels.
#pragma once

#include <memory>

#include "backends/cpu/source.h"

namespace weft::detail::cpu {

class TileSheet {
public:
    /// Forgets the tiles whose patch, texture or palette changed since the last call.
    void synchronise(const Textures& textures, const seam::TileMap& map, int scale);

    /// Tiles that have not been made yet.
    std::size_t pending() const { return pending_; }
    /// Makes the tiles that these cells show.
    void require(const Textures& textures, std::span<const std::uint32_t> cells);
    void requireAll(const Textures& textures);

    int scale() const { return scale_; }
    /// Enlarged.
    PixelSize tileSize() const { return tileSize_; }
    /// Tile n starts at n * tileSize().area(). Tile 0 is all zero.
    const std::uint32_t* pixels() const { return pixels_.get(); }
    /// By cell value.
    const Opacity* opacities() const { return opacities_.data(); }
    /// Of all the tiles that have been made but tile 0. An empty one counts as a cut-out.
    Opacity opacity() const { return opacity_; }

private:
    static constexpr auto unmade = static_cast<Opacity>(8);
    struct Release {
        void operator()(std::uint32_t* pixels) const;
    };

    void reserve(std::size_t tiles, PixelSize tileSize);
    void note(std::uint32_t cell);
    void make(const Textures& textures, std::uint32_t cell);

    int scale_ = 0;
    PixelSize tileSize_;
    std::size_t capacity_ = 0;
    std::unique_ptr<std::uint32_t[], Release> pixels_;
    std::vector<Opacity> opacities_;
    Opacity opacity_ = Opacity::Empty;
    std::vector<seam::Patch> patches_;
    std::size_t pending_ = 0;
    std::uint64_t checkedAt_ = 0;
    std::uint64_t patchesVersion_ = 0;
};

}  // namespace weft::detail::cpu
