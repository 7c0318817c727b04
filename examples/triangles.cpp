// A bending mesh, a gradient, a concave polygon and a translucent polyline.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Triangles", .viewport = {320, 180}}};
    const Texture2D tree = loadTexture(engine.device(), assetPath("wick/maple.png"));
    const Rgba8 night = rgb(0x1a1236), dusk = rgb(0xe8845a);
    const BatchTriangles sky{{{{0, 0}, {}, night}, {{320, 0}, {}, night}, {{0, 180}, {}, dusk}, {{320, 180}, {}, dusk}},
                             {0, 1, 2, 1, 2, 3}};

    return engine.run({}, [&](SpriteBatch& batch) {
        const double wind = std::sin(static_cast<double>(engine.ticks()) / 30);
        batch.drawTriangles(sky);
        batch.drawPolygon({{0, 180}, {0, 140}, {60, 96}, {110, 150}, {230, 156}, {280, 110}, {320, 134}, {320, 180}},
                          {.color = rgb(0x2b2350)});
        batch.drawPolyline(
            {{60, 14}, {78, 70}, {31, 35}, {89, 35}, {42, 70}},
            {.color = {255, 240, 200, 110}, .strokeWidth = 5, .join = PolylineJoin::Round, .closed = true});

        // The tree is eight strips, each pushed further by the wind than the one below.
        std::vector<BatchVertex> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t row = 0; row <= 8; ++row) {
            const Vec2 left{0, tree.height() * (8 - row) / 8.0}, right{tree.width(), left.y};
            const Point place{130 + 0.3 * wind * row * row, 64};
            vertices.insert(vertices.end(), {{place + left, left}, {place + right, right}});
            if (const std::uint32_t n = 2 * row; row < 8)
                indices.insert(indices.end(), {n, n + 1, n + 2, n + 1, n + 2, n + 3});
        }
        batch.drawTriangles(tree, {vertices, indices});
    });
}
