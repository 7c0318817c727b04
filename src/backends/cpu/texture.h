#pragma once

#include <weft/image.h>

#include <utility>
#include <vector>

#include "backends/cpu/edit_map.h"
#include "seam/textures.h"

namespace weft::detail::cpu {

/// One level of a texture. Rows of Weft's own start on a cache line and may be read 64 bytes past either end; a
/// texture that borrows a caller's image promises neither, and is never written outside its width.
///
/// RgbaFloat is planar within each row: `stride` reds, then as many greens, blues and alphas.
struct Level {
    std::byte* bytes = nullptr;
    PixelSize size{};
    /// Pixels from one row to the next.
    std::ptrdiff_t stride = 0;
    bool borrowed = false;

    /// For the formats with one element to a pixel.
    template <class Pixel>
    Pixel* row(int y) const {
        return reinterpret_cast<Pixel*>(bytes) + y * stride;
    }
    ImageSpan image() const { return {row<Rgba8>(0), size.width, size.height, stride}; }
};

class Texture {
public:
    Texture() = default;
    /// All zero.
    Texture(const seam::TextureDesc& desc, std::uint64_t now);
    Texture(Texture&&) noexcept = default;
    Texture& operator=(Texture&&) noexcept = default;

    const seam::TextureDesc& desc() const { return desc_; }
    const Level& level(int index = 0) const { return levels_[index]; }
    void update(int level, IntRect area, const void* pixels, std::ptrdiff_t pitch, std::uint64_t now);
    /// Of level 0. Nothing is copied from a target, so its edits are not noted.
    const EditMap& edits() const { return edits_; }

    /// Points level 0 at other memory, and returns what it pointed at.
    Level exchangeMemory(const Level& other) { return std::exchange(levels_[0], other); }

private:
    struct alignas(64) Line {
        std::byte bytes[64];
    };

    seam::TextureDesc desc_;
    std::vector<Line> memory_;
    std::vector<Level> levels_;
    EditMap edits_;
};

/// Indexed by TextureId. Entry 0 is one transparent pixel.
class Textures {
public:
    Textures() { create(seam::TextureId::None, {.size = {1, 1}, .use = seam::TextureUse::Image}); }

    const Texture& operator[](seam::TextureId id) const { return textures_[index(id)]; }

    void create(seam::TextureId id, const seam::TextureDesc& desc) {
        textures_.resize(std::max(textures_.size(), index(id) + 1));
        textures_[index(id)] = Texture{desc, ++edits_};
    }
    void update(seam::TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) {
        textures_[index(id)].update(level, area, pixels, pitch, ++edits_);
    }
    void release(seam::TextureId id) {
        if (index(id) < textures_.size()) textures_[index(id)] = {};
    }

    /// Points a target at other memory, and returns what it pointed at. Nothing is made from targets, so it is no edit.
    Level lend(seam::TextureId id, const Level& memory) { return textures_[index(id)].exchangeMemory(memory); }

    /// A clock that ticks on each edit.
    std::uint64_t edits() const { return edits_; }

private:
    static std::size_t index(seam::TextureId id) { return static_cast<std::size_t>(id); }

    std::vector<Texture> textures_;
    std::uint64_t edits_ = 0;
};

}  // namespace weft::detail::cpu
