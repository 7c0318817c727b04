#pragma once

#include <weft/depth.h>

#include "support/pictures.h"

namespace weft::test {

inline constexpr Rgba8 red{255, 0, 0};
inline constexpr Rgba8 green{0, 255, 0};
inline constexpr Rgba8 blue{0, 0, 255};

inline DepthArt card(PixelSize size, Rgba8 color) { return DepthArt::upright(Image{size, color}); }

/// A 64x64 view of a scene in the 2:1 projection, so a thing at y = 80 stands on the top edge of row 40.
class DepthStage : public testing::Test {
protected:
    Image draw(Point scroll = {}) { return Image{renderer.render(scene, {64, 64}, scroll)}; }

    /// Ground from well outside the view on every side.
    void layGround(const DepthArt& art, const DepthMaterial& material = {}) {
        ground = art;
        scene.tiles.push_back({.cells = std::vector<DepthTile>(144, {.art = &ground, .material = material}),
                               .columns = 12,
                               .position = {-64, -128}});
    }
    void layGround(Rgba8 color, const DepthMaterial& material = {}) {
        layGround(DepthArt::floor(Image{{16, 16}, color}), material);
    }

    DepthArt ground;
    DepthScene scene;
    DepthRenderer renderer{1};
};

/// Whether a pixel is a colour that was worked out by formula.
inline testing::AssertionResult near(Rgba8 pixel, double r, double g, double b, double a = 255) {
    const auto byte = [](double v) { return static_cast<std::uint8_t>(std::lround(v)); };
    return samePicture(Image{{1, 1}, pixel}, Image{{1, 1}, {byte(r), byte(g), byte(b), byte(a)}}, depthFormula);
}

}  // namespace weft::test
