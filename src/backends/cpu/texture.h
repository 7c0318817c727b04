#pragma once

#include <weft/image.h>

#include <utility>
#include <vector>

#include "seam/textures.h"

namespace weft::detail::cpu {

/// One level of a texture. Rows of Weft's own start on a cache line and may be read 64 bytes past their end; a
/// texture that borrows a caller's image promises neither, and is never written outside its width.
///
/// RgbaFloat is planar within each row: `stride` reds, then as many greens, blues and alphas.
struct Level {
    std::byte* bytes = nullptr;
    PixelSize size{};
    /// Pixels from one row to the next.
    std::ptrdiff_t stride = 0;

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
    explicit Texture(const seam::TextureDesc& desc);
    Texture(Texture&&) noexcept = default;
    Texture& operator=(Texture&&) noexcept = default;

    const seam::TextureDesc& desc() const { return desc_; }
    const Level& level(int index = 0) const { return levels_[index]; }
    void update(int level, IntRect area, const void* pixels, std::ptrdiff_t pitch);

    /// Points level 0 at other memory, and returns what it pointed at.
    Level exchangeMemory(const Level& other) { return std::exchange(levels_[0], other); }

private:
    struct alignas(64) Line {
        std::byte bytes[64];
    };

    seam::TextureDesc desc_;
    std::vector<Line> memory_;
    std::vector<Level> levels_;
};

/// Indexed by TextureId. Entry 0 is one transparent pixel.
class Textures {
public:
    Textures() { put(seam::TextureId::None, Texture{{.size = {1, 1}, .use = seam::TextureUse::Image}}); }

    const Texture& operator[](seam::TextureId id) const { return textures_[index(id)]; }
    /// Whatever was made from the texture before this call is stale.
    Texture& edit(seam::TextureId id) {
        editedAt_[index(id)] = ++edits_;
        return textures_[index(id)];
    }
    void put(seam::TextureId id, Texture texture) {
        textures_.resize(std::max(textures_.size(), index(id) + 1));
        editedAt_.resize(textures_.size());
        edit(id) = std::move(texture);
    }

    /// Points a target at other memory, and returns what it pointed at. Nothing is made from targets, so it is no edit.
    Level lend(seam::TextureId id, const Level& memory) { return textures_[index(id)].exchangeMemory(memory); }

    /// A clock that ticks on each edit.
    std::uint64_t edits() const { return edits_; }
    std::uint64_t editedAt(seam::TextureId id) const { return editedAt_[index(id)]; }

private:
    static std::size_t index(seam::TextureId id) { return static_cast<std::size_t>(id); }

    std::vector<Texture> textures_;
    std::vector<std::uint64_t> editedAt_;
    std::uint64_t edits_ = 0;
};

}  // namespace weft::detail::cpu
