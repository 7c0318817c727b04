// Finds the quads of a crowd that later ones hide, so that they are neither sent nor drawn. Walking from the front,
// each quad that shows strikes its opaque pixels out of a bitmap of the pixels that are still open.
#pragma once

#include "backends/gpu/tile_sources.h"

namespace weft::detail::gpu {

/// The opaque pixels of a quad, or of the middle of a large one.
struct Stencil {
    static constexpr int side = 64;

    /// From the quad's corner.
    IntRect area{};
    int opaquePixels = 0;
    std::array<std::uint64_t, side> rows{};
};

/// One bit for each pixel, in upright strips a word wide, so that a rectangle is a few runs of words. Areas are never
/// empty.
class OpenPixels {
public:
    void openAll(PixelSize size);
    bool anyIn(IntRect area) const;
    /// `corner` is that of the stencil's quad, which may pass the edges.
    void close(const Stencil& stencil, IntPoint corner);
    /// Lets `anyIn` answer at once for blocks that have closed. Returns whether any pixel is open.
    bool countBlocks();
    std::size_t blocks() const { return sums_.size(); }

private:
    std::vector<std::uint64_t> words_;
    std::size_t rows_ = 0, strips_ = 0;
    /// A summed-area table of the 16x16 blocks that had an open pixel, after a first row and column of zeros.
    std::vector<std::uint32_t> sums_;
    std::size_t sumsInRow_ = 0;
};

class Occlusion {
public:
    explicit Occlusion(const TextureStore& textures) : textures_{textures} {}

    /// The batch's quads that may show, in order, until the next call. Nothing if it is cheaper to draw them all.
    std::optional<std::span<const seam::Quad>> visibleQuads(const seam::QuadBatch& batch);
    void release(seam::BufferId id) { versions_.erase(id); }

private:
    struct Cached {
        seam::Patch patch{};
        int scale = 0;
        std::uint64_t artVersion = 0, lastSearch = 0;
        Stencil stencil{};
    };

    bool isWorthwhile(const seam::QuadBatch& batch);
    /// Null if it would cost too much to make.
    const Stencil* stencilOf(const seam::Patch& patch, int scale);
    Stencil makeStencil(const seam::Patch& patch, int scale) const;

    const TextureStore& textures_;
    OpenPixels open_;
    std::vector<seam::Quad> visible_;
    /// Indexed by a hash of the patch.
    std::vector<Cached> stencils_;
    std::uint64_t search_ = 0;
    /// How many more texels this search may read to make stencils.
    std::int64_t budget_ = 0;
    std::unordered_map<seam::BufferId, std::uint64_t> versions_;
};

}  // namespace weft::detail::gpu
