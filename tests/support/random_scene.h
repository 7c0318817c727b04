// Seeded random drawing at the seam, to compare a back end with the scalar reference.
#pragma once

#include <gtest/gtest.h>
#include <weft/transform.h>

#include <random>

#include "core/arena.h"
#include "seam/backend.h"

namespace weft::test {

using namespace detail;

/// What a random scene may hold. Every scene has all the orientations, formats, palettes, holes, scales and clips.
struct Recipe {
    enum class Blends : std::uint8_t { Over, Copy, Modes, Equations };
    /// Exact warps use only binary fractions, so single precision loses nothing.
    enum class Warps : std::uint8_t { None, Exact, Any };

    const char* name = "";
    PixelSize size{157, 101};
    int batches = 0;
    int quadsInBatch = 12;
    int maps = 0;
    /// Batches of triangles, each as long as one of quads.
    int meshes = 0;
    /// Soft art, tints and a see-through background.
    bool translucent = false;
    Blends blends = Blends::Over;
    Warps warps = Warps::None;
    /// Linear filtering and mips.
    bool filtered = false;
    /// Only what every Direct2D runtime draws: true colour, from no target, and with no blocks.
    bool spritesOnly = false;
    /// See ReferenceBackend::countsFilters.
    bool driverFilters = false;
    /// Each map is one cell, as for a picture that fills a layer.
    bool pictures = false;
};

class RandomScene {
public:
    static constexpr seam::TextureId target{1};

    RandomScene(const Recipe& recipe, unsigned seed);

    const Recipe& recipe() const { return recipe_; }
    /// A step is one quad, one tile map or one triangle.
    std::size_t steps() const;
    /// Makes the textures, draws the first `steps` steps, and releases the textures unless asked to keep them.
    Image draw(seam::Backend& backend, std::size_t steps, bool keepTextures = false) const;
    std::string describe(std::size_t step) const;

private:
    struct Texture {
        seam::TextureId id;
        seam::TextureDesc desc;
        std::vector<std::vector<std::uint8_t>> levels;
    };
    enum class Alpha : std::uint8_t { Opaque, CutOut, Soft };

    int between(int low, int high) { return low + static_cast<int>(random_() % unsigned(high - low + 1)); }
    double real(double low, double high) { return low + (high - low) * between(0, 1 << 20) / (1 << 20); }
    bool oneIn(int n) { return between(1, n) == 1; }
    template <class Enum>
    Enum upTo(Enum last) {
        return static_cast<Enum>(between(0, static_cast<int>(last)));
    }

    Rgba8 color(Alpha alpha);
    Rgba8 tint();
    IntRect clip();
    seam::Blending blending();
    Transform placement(PixelSize extent);
    seam::Projection exactProjection(Point centre, Point shown);
    void addTexture(const seam::TextureDesc& desc, Alpha alpha);
    void addTextures();
    const Texture& source(bool artOnly);
    seam::Patch patch(const Texture& texture, PixelSize shown);
    bool warp(seam::Quad& quad, seam::Warp& warp, const Texture& texture, const seam::QuadBatch& batch);
    seam::QuadBatch batch();
    seam::TileWarp tileWarp(int scale);
    seam::TileMap tileMap();
    bool triangle(seam::Triangle& made, IntRect clip);
    seam::TriangleBatch mesh();
    std::vector<seam::Draw> firstSteps(std::size_t steps) const;

    Recipe recipe_;
    std::mt19937 random_;
    Arena arena_;
    /// The palettes come first.
    std::vector<Texture> textures_;
    std::size_t palettes_ = 0;
    Rgba8 background_;
    std::vector<seam::Draw> draws_;
};

/// A scene, and the reference's picture of it.
class ReferencePicture {
public:
    ReferencePicture(const Recipe& recipe, unsigned seed);
    /// A mismatch is bisected, and names the step at fault.
    testing::AssertionResult matches(seam::Backend& backend) const;

private:
    struct Expected {
        Image picture;
        std::vector<int> blends;
    };
    Expected expect(std::size_t steps) const;
    testing::AssertionResult compare(seam::Backend& backend, std::size_t steps, const Expected& expected) const;

    unsigned seed_;
    RandomScene scene_;
    Expected whole_;
};

/// Opaque pixels that differ from their neighbours.
Image noisePicture(PixelSize size, unsigned seed);

}  // namespace weft::test
