// The seam's draw passes and presentation, one pixel at a time and in double precision. It shares no code with the real
// back ends, which are measured against it.
#pragma once

#include <map>
#include <vector>

#include "seam/backend.h"

namespace weft::test {

using namespace detail;

/// `source` over `destination`, both premultiplied: the real-number formula, rounded half up once and clamped.
Rgba8 referenceBlend(Rgba8 source, Rgba8 destination, const seam::Blending& blending);

/// `image` over black, stretched to `area` of a screen. The result is opaque.
Image referencePresentation(ImageView image, PixelSize screen, IntRect area, seam::Scaling scaling);

/// Does all that the seam asks but run shaders. Reading outside a texture or a span throws std::out_of_range.
class ReferenceBackend final : public seam::Backend {
public:
    explicit ReferenceBackend(PixelScreen screen = {}) : screen_{std::move(screen)} {}

    /// For each pixel of a target, the roundings that it has been through since it was last replaced.
    const std::vector<int>& blendCounts(seam::TextureId target) const { return textures_.at(target).blends; }
    /// Whether a quad's linear filter is one of those roundings, as it is where a driver does the filtering.
    bool countsFilters = false;

    const seam::Capabilities& capabilities() const override { return capabilities_; }
    void createTexture(seam::TextureId id, const seam::TextureDesc& desc) override;
    void updateTexture(seam::TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) override;
    void readTexture(seam::TextureId id, IntPoint at, ImageSpan out) override;
    void releaseTexture(seam::TextureId id) override { textures_.erase(id); }
    void createShader(seam::ShaderId id, const ShaderVariants& variants) override;
    void execute(std::span<const seam::Pass> passes) override;
    PixelSize screenSize() override { return screen_.size ? screen_.size() : PixelSize{}; }
    bool setPresentInterval(int /*interval*/) override { return false; }
    bool present(seam::TextureId image, IntRect area, seam::Scaling scaling) override;

private:
    struct Texture {
        seam::TextureDesc desc;
        /// A word for each texel, whatever the format.
        std::vector<std::vector<std::uint32_t>> levels;
        std::vector<int> blends;
    };

    Rgba8 texel(const seam::Patch& patch, IntPoint shown, int level = 0) const;
    Rgba8 sample(const seam::Patch& patch, const seam::Warp& warp, Point at, int level) const;
    std::optional<Rgba8> warpedTexel(const seam::Patch& patch, const seam::Warp& warp, Point centre) const;
    std::optional<Rgba8> tileTexel(const seam::TileMap& map, IntPoint pixel) const;
    void draw(Texture& target, const seam::QuadBatch& batch) const;
    void draw(Texture& target, const seam::TileMap& map) const;
    void draw(Texture& target, const seam::TriangleBatch& batch) const;
    static void plot(Texture& target, IntPoint pixel, Rgba8 color, Rgba8 tint, const seam::Blending& blending);

    seam::Capabilities capabilities_{.hardware = "scalar reference", .maxTextureSize = 16384};
    PixelScreen screen_;
    std::map<seam::TextureId, Texture> textures_;
};

}  // namespace weft::test
