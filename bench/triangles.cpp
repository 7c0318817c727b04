// Small, textured, coloured triangles, against SDL's software renderer.
#include <SDL3/SDL.h>
#include <weft/sprite_batch.h>

#include <random>

#include "harness.h"

namespace weft::bench {
namespace {

struct TriangleScene {
    static constexpr PixelSize viewport{1280, 720};
    static constexpr Rgba8 background{20, 24, 40};
    static constexpr int count = 20'000, period = 16, artSide = 64;

    /// Each lies in a box of 24 pixels, and shows part of the art at about its own size. Corners are on whole pixels,
    /// since SDL would round them there.
    TriangleScene() {
        std::mt19937 random{1};
        const auto below = [&](int limit) { return static_cast<int>(random() % unsigned(limit)); };
        for (int y = 0; y < artSide; ++y) {
            for (int x = 0; x < artSide; ++x)
                art.at(x, y) = {std::uint8_t(128 + 2 * x), std::uint8_t(128 + 2 * y), std::uint8_t(255 - x - y)};
        }
        for (int i = 0; i < count; ++i) {
            const IntPoint place{below(viewport.width - 24 - period), below(viewport.height - 24)};
            const IntPoint inArt{below(artSide - 32), below(artSide - 32)};
            for (const IntPoint corner : {IntPoint{below(24), below(8)}, IntPoint{below(8), 12 + below(12)},
                                          IntPoint{16 + below(8), 12 + below(12)}}) {
                vertices.push_back({place + corner, Vec2{inArt + corner + IntPoint{below(8), below(8)}},
                                    rgb(static_cast<std::uint32_t>(random()))});
            }
        }
    }

    /// By barycentric weights, pixel by pixel.
    Image reference(int frame) const {
        Image picture{viewport, background};
        for (std::size_t i = 0; i < vertices.size(); i += 3) {
            const std::span corners{&vertices[i], 3};
            const IntPoint near{corners[0].position};
            const IntRect area = IntRect{near.x - 24, near.y, 48, 24}.intersected(IntRect::of(viewport));
            for (int y = area.y; y < area.bottom(); ++y) {
                for (int x = area.x; x < area.right(); ++x) {
                    if (const auto color = colorAt(corners, {x + 0.5 + 1e-6, y + 0.5 + 1e-9}))
                        picture.at(x + frame % period, y) = *color;
                }
            }
        }
        return picture;
    }

    std::optional<Rgba8> colorAt(std::span<const BatchVertex> corners, Point at) const {
        double whole = 0, r = 0, g = 0, b = 0;
        Point texel;
        for (int i = 0; i < 3; ++i) {
            const Point p = corners[(i + 1) % 3].position - at, q = corners[(i + 2) % 3].position - at;
            // All are anticlockwise.
            const double weight = p.y * q.x - p.x * q.y;
            if (weight < 0) return std::nullopt;
            whole += weight;
            texel += Point{corners[i].texel} * weight;
            r += corners[i].tint.r * weight;
            g += corners[i].tint.g * weight;
            b += corners[i].tint.b * weight;
        }
        const auto level = [&](double sum) { return static_cast<std::uint8_t>(std::lround(sum / whole)); };
        const IntPoint nearest{texel / whole + Point{1, 1} / 512};
        return modulate(art.at(nearest.x, nearest.y), {level(r), level(g), level(b)});
    }

    Image art{PixelSize{artSide, artSide}};
    std::vector<BatchVertex> vertices;
};

Side weftTriangles(const std::shared_ptr<const TriangleScene>& scene) {
    struct Parts {
        GraphicsDevice device{BackendKind::Cpu, {{.threads = 1}, {.size = TriangleScene::viewport}}};
        SpriteBatch batch{device};
        Texture2D art;
    };
    const auto parts = std::make_shared<Parts>();
    parts->art = {parts->device, scene->art};
    const auto draw = [=](int frame) {
        parts->device.clear(TriangleScene::background);
        parts->batch.begin({.sampler = SamplerState::PointClamp});
        parts->batch.drawTriangles(parts->art, {.vertices = scene->vertices,
                                                .transform = Transform::translation(frame % TriangleScene::period, 0)});
        parts->batch.end();
        parts->device.finish();
    };
    // A tint that is exactly between two levels may round either way.
    return {"Weft", draw, [=] { return parts->device.getBackBufferData(); },
            Expectation{[=](int frame) { return scene->reference(frame); }, {1, 0.001}}, parts->device.hardware()};
}

Side sdlTriangles(const std::shared_ptr<const TriangleScene>& scene) {
    const auto [width, height] = TriangleScene::viewport;
    const std::shared_ptr<SDL_Surface> target{SDL_CreateSurface(width, height, SDL_PIXELFORMAT_XBGR8888),
                                              SDL_DestroySurface};
    const std::shared_ptr<SDL_Renderer> renderer{SDL_CreateSoftwareRenderer(target.get()),
                                                 [target](SDL_Renderer* done) { SDL_DestroyRenderer(done); }};
    constexpr int side = TriangleScene::artSide;
    SDL_Texture* art =
        SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_XBGR8888, SDL_TEXTUREACCESS_STATIC, side, side);
    SDL_UpdateTexture(art, nullptr, scene->art.pixels().data(), side * 4);
    SDL_SetTextureScaleMode(art, SDL_SCALEMODE_NEAREST);
    // The art is opaque, so SDL is spared the blend that Weft makes.
    SDL_SetTextureBlendMode(art, SDL_BLENDMODE_NONE);
    SDL_SetRenderTextureAddressMode(renderer.get(), SDL_TEXTURE_ADDRESS_CLAMP, SDL_TEXTURE_ADDRESS_CLAMP);
    // Each frame's vertices are made beforehand, so that moving them is not timed.
    const auto frames = std::make_shared<std::vector<std::vector<SDL_Vertex>>>(TriangleScene::period);
    for (int frame = 0; frame < TriangleScene::period; ++frame) {
        for (const auto& [position, texel, tint] : scene->vertices) {
            (*frames)[frame].push_back({{static_cast<float>(position.x + frame), static_cast<float>(position.y)},
                                        {tint.r / 255.0F, tint.g / 255.0F, tint.b / 255.0F, 1},
                                        {texel.x / side, texel.y / side}});
        }
    }
    const auto draw = [=](int frame) {
        const auto [r, g, b, a] = TriangleScene::background;
        const std::vector<SDL_Vertex>& vertices = (*frames)[frame % TriangleScene::period];
        SDL_SetRenderDrawColor(renderer.get(), r, g, b, a);
        SDL_RenderClear(renderer.get());
        SDL_RenderGeometry(renderer.get(), art, vertices.data(), static_cast<int>(vertices.size()), nullptr, 0);
        SDL_FlushRenderer(renderer.get());
    };
    const auto picture = [=] {
        return Image{ImageView{static_cast<Rgba8*>(target->pixels), target->w, target->h, target->pitch / 4}};
    };
    // SDL rounds a tint and its product down, and may read the next texel.
    return {"SDL_RenderGeometry, software", draw, picture,
            Expectation{[=](int frame) { return scene->reference(frame); }, test::Tolerance{4}.resampled()}};
}

Contest smallTriangles() {
    const auto scene = std::make_shared<const TriangleScene>();
    return {weftTriangles(scene), {sdlTriangles(scene)}};
}

const Workload trianglesWorkload{17, "triangles", 4, smallTriangles};

}  // namespace
}  // namespace weft::bench
