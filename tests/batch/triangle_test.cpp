// SpriteBatch's triangles, against barycentric formulas in double precision and against sprites.
#include <weft/renderer.h>

#include <random>

#include "batch/suite.h"

namespace weft::test {
namespace {

using Vertices = std::vector<BatchVertex>;

constexpr Rgba8 veil{0, 40, 80, 100};

using Meshes = BatchTest;
WEFT_ON_EACH_BACKEND(Meshes);
using MeshSupport = BatchTest;
WEFT_ON_EACH_BATCH_BACKEND(MeshSupport);

/// Two triangles that show `texels` on `area`.
BatchTriangles quadOf(const Rect& area, const Rect& texels = {}, Rgba8 tint = colors::white) {
    Vertices corners;
    for (const Point share : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
        corners.push_back({{area.x + share.x * area.width, area.y + share.y * area.height},
                           {texels.x + share.x * texels.width, texels.y + share.y * texels.height},
                           tint});
    }
    return {std::move(corners), {0, 1, 2, 1, 2, 3}};
}

/// The weight of each corner at a point.
std::array<double, 3> weightsAt(const Vertices& corners, Point at) {
    std::array<double, 3> areas{};
    for (int i = 0; i < 3; ++i) {
        const Point a = corners[(i + 1) % 3].position - at, b = corners[(i + 2) % 3].position - at;
        areas[i] = a.x * b.y - a.y * b.x;
    }
    const double whole = areas[0] + areas[1] + areas[2];
    return {areas[0] / whole, areas[1] / whole, areas[2] / whole};
}

TEST_P(Meshes, TintsAndTexelsAreBarycentric) {
    constexpr PixelSize size{120, 90};
    const Image art = pattern({16, 16});
    const Texture2D texture{device, art};
    std::mt19937 random{5};
    for (int round = 0; round < 12; ++round) {
        Vertices corners(3);
        for (BatchVertex& corner : corners) {
            corner = {{random() % 36000 / 256.0 - 10, random() % 28000 / 256.0 - 10},
                      {random() % 1600 / 100.0, random() % 1600 / 100.0},
                      rgb(static_cast<std::uint32_t>(random()))};
        }
        const bool textured = round % 2 == 0;
        const Image expected = painted(size, [&](int x, int y) {
            const std::array weights = weightsAt(corners, {x + 0.5, y + 0.5});
            if (std::ranges::min(weights) < 0) return colors::transparent;
            const auto mixed = [&](auto part) {
                return weights[0] * part(corners[0]) + weights[1] * part(corners[1]) + weights[2] * part(corners[2]);
            };
            const auto level = [&](std::uint8_t Rgba8::* channel) {
                return std::uint8_t(std::lround(mixed([&](const BatchVertex& v) { return v.tint.*channel; })));
            };
            // A place in a texture is rounded to 1/256 of a texel.
            const auto texel = [&](float Vec2::* axis) {
                return int(mixed([&](const BatchVertex& v) { return v.texel.*axis; }) + 1.0 / 512);
            };
            return modulate(textured ? art.at(texel(&Vec2::x), texel(&Vec2::y)) : colors::white,
                            {level(&Rgba8::r), level(&Rgba8::g), level(&Rgba8::b)});
        });
        const auto draw = [&] { textured ? batch.drawTriangles(texture, {corners}) : batch.drawTriangles({corners}); };
        EXPECT_TRUE(
            samePicture(render({.sampler = SamplerState::PointClamp}, draw, Image{size}), expected, exact.resampled()))
            << "round " << round;
    }
}

TEST_P(Meshes, EdgesFollowTheTopLeftRule) {
    const auto drawn = [&](Point a, Point b, Point c) {
        return render({}, [&] { batch.drawTriangles({{{a}, {b}, {c}}}); });
    };
    const auto where = [&](auto covers) {
        return painted(canvas, [&](int x, int y) { return covers(x, y) ? colors::white : colors::transparent; });
    };
    const Image upper = where([](int x, int y) { return x >= 2 && y >= 3 && x + y < 15; });
    EXPECT_TRUE(samePicture(drawn({2.5, 3.5}, {12.5, 3.5}, {2.5, 13.5}), upper));
    EXPECT_TRUE(samePicture(drawn({12.5, 3.5}, {2.5, 3.5}, {2.5, 13.5}), upper));
    EXPECT_TRUE(samePicture(drawn({12.5, 13.5}, {12.5, 3.5}, {2.5, 13.5}),
                            where([](int x, int y) { return x < 12 && y < 13 && x + y >= 15; })));
}

TEST_P(Meshes, AMeshHasNoCracksOrDoubledPixels) {
    constexpr PixelSize size{150, 100};
    constexpr std::uint32_t side = 14;
    const Transform tilt = Transform::perspective(0.002, -0.008).then(Transform::rotation(31)).about({75, 50});
    std::mt19937 random{1};
    // The outermost vertices are moved just outside the target, and then far enough to be clipped.
    for (const double margin : {400.0, 3e4, 1e7}) {
        for (const double grid : {0.5, 1e-4}) {
            Vertices vertices;
            std::vector<std::uint32_t> indices;
            for (std::uint32_t i = 0; i < side * side; ++i) {
                const auto place = [&](std::uint32_t n, double cell) {
                    if (n == 0 || n == side - 1) return n == 0 ? -margin : margin;
                    const bool inner = i % side > 1 && i % side < side - 2 && i / side > 1 && i / side < side - 2;
                    return std::round((n + (inner ? random() % 400 / 1000.0 : 0)) * cell / grid) * grid;
                };
                vertices.push_back({.position = {place(i % side, 11), place(i / side, 7)}, .tint = veil});
                if (i % side + 1 < side && i / side + 1 < side)
                    indices.insert(indices.end(), {i, i + 1, i + side, i + 1, i + side, i + side + 1});
            }
            for (const Transform& transform : {Transform{}, Transform::rotation(45), tilt}) {
                if (transform == tilt && margin < 1e7) continue;
                const Image drawn =
                    render({.transform = transform}, [&] { batch.drawTriangles({vertices, indices}); }, Image{size});
                EXPECT_TRUE(samePicture(drawn, Image{size, veil})) << margin << ' ' << grid << ' ' << transform.m[0];
            }
        }
    }
}

TEST_P(Meshes, AQuadDrawsWhatASpriteDoes) {
    const Texture2D texture{device, noise({8, 6}, 3)};
    const Image under = noise(canvas, 4);
    constexpr SamplerState mirror{TextureFilter::Linear, TextureAddressMode::Mirror, TextureAddressMode::Wrap};
    for (const SamplerState& sampler :
         {SamplerState::PointClamp, SamplerState::PointWrap, SamplerState::LinearClamp, mirror}) {
        for (const BlendState& blend : {BlendState::AlphaBlend, BlendState::NonPremultiplied, BlendState::Additive}) {
            for (const double scale : {0.5, 1.0, 2.0, 4.0}) {
                // A sprite is nudged off ties by 1/1024 of a pixel, which at half size moves a filter's weight.
                if (scale < 1 && sampler.filter == TextureFilter::Linear) continue;
                const BatchOptions options{.blend = blend, .sampler = sampler};
                const SpriteOptions sprite{{3, 2}, IntRect{-2, -3, 14, 10}, {}, {200, 150, 99, 220}, 1, 0,
                                           {},     {scale, scale}};
                const BatchTriangles quad = quadOf({3, 2, 14 * scale, 10 * scale}, {-2, -3, 14, 10}, sprite.tint);
                EXPECT_TRUE(samePicture(render(
                                            options, [&] { batch.drawTriangles(texture, quad); }, under),
                                        render(options, [&] { batch.draw(texture, sprite); }, under)));
            }
        }
    }
}

TEST_P(Meshes, SamplingStaysInTheSourceOfATextureOrAnAtlas) {
    Renderer renderer{device, ViewportResolution{8, 8}};
    const std::uint8_t indices[] = {0, 1, 2, 0, 0, 0, 0, 0};
    const AtlasManifest sheet = renderer.uploadAtlas(indices, {4, 2}, {{2, 2}});
    const std::array colors{blue, red, green};
    const Texture2D texture{device, Image{{4, 2}, {blue, red, green, blue, blue, blue, blue, blue}}};
    const Image stripes = painted(canvas, [](int x, int) { return x % 2 == 0 ? red : green; });
    BatchTriangles quad = quadOf(Rect::of(canvas), Rect::of(canvas));
    for (const SpriteArt& art : {SpriteArt{texture}, SpriteArt{sheet, renderer.uploadPalette(colors)}}) {
        quad.source = IntRect{1, 0, 2, 1};
        EXPECT_TRUE(samePicture(render({.sampler = SamplerState::PointWrap}, [&] { batch.drawTriangles(art, quad); }),
                                stripes));
        for (const IntRect outside : {IntRect{3, 0, 2, 1}, IntRect{}}) {
            quad.source = outside;
            render({}, [&] { EXPECT_THROW(batch.drawTriangles(art, quad), std::invalid_argument); });
        }
    }
}

TEST_P(Meshes, ShrunkTrianglesReadTheNearestMipLevel) {
    Texture2D texture{device, Image{{16, 16}, red}, {.levels = 3}};
    texture.setData(Image{{8, 8}, green}, {}, 1);
    texture.setData(pattern({4, 4}), {}, 2);
    const auto at = [&](double side) {
        return render({}, [&] { batch.drawTriangles(texture, quadOf({0, 0, side, side}, {0, 0, 16, 16})); });
    };
    EXPECT_EQ(at(14).at(2, 2), red);
    EXPECT_EQ(at(9).at(2, 2), green);
    EXPECT_TRUE(samePicture(at(4), pasted(Image{canvas}, pattern({4, 4}), {})));
}

TEST_P(Meshes, TexelsAreInPerspectiveUpToTheHorizon) {
    constexpr PixelSize size{160, 120};
    // Each texel's colour is its place, so a level of difference is a texel of slip.
    const Texture2D texture{
        device, painted({256, 256}, [](int x, int y) { return Rgba8{std::uint8_t(x), std::uint8_t(y), 0}; })};
    // The floor passes behind the eye at y = 200.
    const Transform floor = Transform::perspective(0, -0.005).then(Transform::translation(80, 40));
    const Rect area{-128, -20, 256, 256};
    const Image expected = painted(size, [&](int x, int y) {
        const Point at = floor.inverse()->apply({x + 0.5, y + 0.5});
        return area.contains(at) ? Rgba8{std::uint8_t(at.x - area.x), std::uint8_t(at.y - area.y), 0}
                                 : colors::transparent;
    });
    BatchTriangles quad = quadOf(area, {0, 0, 256, 256});
    quad.transform = floor;
    const Image drawn =
        render({.sampler = SamplerState::PointClamp}, [&] { batch.drawTriangles(texture, quad); }, Image{size});
    EXPECT_TRUE(samePicture(drawn, expected, Tolerance{1}));
}

TEST_P(Meshes, FollowTheViewportAndTheScissor) {
    const Image art = pattern(canvas);
    const Texture2D texture{device, art};
    const Image drawn = render({}, [&] {
        device.setViewport({4, 3, 20, 20});
        device.setScissor(IntRect{9, 0, 30, 12});
        batch.drawTriangles(texture, quadOf(Rect::of(canvas), Rect::of(canvas)));
    });
    EXPECT_TRUE(samePicture(drawn, pasted(Image{canvas}, art.view().cropped({5, 0, 15, 9}), {9, 3})));
}

TEST_P(Meshes, AreSortedAmongSprites) {
    const Texture2D first = dot(red), second = dot(green);
    // Column n shows the last drawn of the items from n on.
    const auto columns = [&](SpriteSortMode sort) {
        const Image drawn = render({.sort = sort}, [&] {
            const auto mesh = [](double width, float depth, Rgba8 tint = colors::white) {
                BatchTriangles quad = quadOf({0, 0, width, 1}, {}, tint);
                quad.depth = depth;
                return quad;
            };
            batch.drawTriangles(first, mesh(4, 1));
            batch.drawTriangles(mesh(3, 3, blue));
            batch.draw(second, {.size = Vec2{2, 1}, .depth = 2});
            batch.drawTriangles(first, mesh(1, 0));
        });
        return std::array{drawn.at(0, 0), drawn.at(1, 0), drawn.at(2, 0), drawn.at(3, 0)};
    };
    EXPECT_EQ(columns(SpriteSortMode::Deferred), (std::array{red, green, blue, red}));
    EXPECT_EQ(columns(SpriteSortMode::Immediate), (std::array{red, green, blue, red}));
    EXPECT_EQ(columns(SpriteSortMode::BackToFront), (std::array{red, red, red, red}));
    EXPECT_EQ(columns(SpriteSortMode::FrontToBack), (std::array{blue, blue, blue, red}));
    EXPECT_EQ(columns(SpriteSortMode::Texture), (std::array{green, green, blue, red}));
}

TEST_P(Meshes, AreLeftAloneByEffectsAndOutliveTheirTexture) {
    const Image drawn = render({.effects = {{.kind = ScreenSpaceEffectKind::ColorFill, .fill = blue}}}, [&] {
        batch.drawTriangles(dot(red), quadOf({0, 0, 2, 1}));
        batch.draw(dot(green));
    });
    EXPECT_EQ(drawn.at(0, 0), blue);
    EXPECT_EQ(drawn.at(1, 0), red);
}

TEST_P(Meshes, WrongArgumentsDrawNothing) {
    const Items<BatchVertex> good{{{0, 0}}, {{20, 0}}, {{0, 20}}};
    const auto then = [&](const BatchVertex& last) {
        return Vertices{good[0], good[1], good[2], good[0], good[1], last};
    };
    const Image drawn = render({}, [&] {
        EXPECT_THROW(batch.drawTriangles({good, {0, 1, 2, 0, 1, 3}}), std::invalid_argument);
        EXPECT_THROW(batch.drawTriangles({good, {0, 1, 2, 0}}), std::invalid_argument);
        EXPECT_THROW(batch.drawTriangles({{good[0], good[1]}}), std::invalid_argument);
        EXPECT_THROW(batch.drawTriangles({then({{NAN, 0}})}), std::invalid_argument);
        EXPECT_THROW(batch.drawTriangles({then({{}, {0, INFINITY}})}), std::invalid_argument);
        EXPECT_THROW(batch.drawTriangles({then({{}, {3e6, 0}})}), std::invalid_argument);
        EXPECT_THROW(batch.drawTriangles({.vertices = good, .transform = Transform::scale(NAN)}),
                     std::invalid_argument);
        EXPECT_THROW(batch.drawTriangles({.vertices = good, .depth = NAN}), std::invalid_argument);
        EXPECT_THROW(batch.drawTriangles(Texture2D{}, {good}), std::invalid_argument);
        batch.drawTriangles({});
        batch.drawTriangles({good, {0, 1, 1}});
        batch.drawTriangles({.vertices = good, .transform = Transform::scale(1e308)});
    });
    EXPECT_TRUE(samePicture(drawn, Image{canvas}));
    EXPECT_THROW(batch.drawTriangles({good}), std::logic_error);

    RenderTarget2D target{device, canvas};
    device.setRenderTarget(&target);
    render({}, [&] { EXPECT_THROW(batch.drawTriangles(target, {good}), std::logic_error); });
}

TEST_P(MeshSupport, Direct2DRefusesByNameAndTheBatchGoesOn) {
    std::string refusal;
    const Image drawn = render({}, [&] {
        batch.drawRectangle({0, 0, 1, 1}, {red});
        refusal = refusalOf([&] { batch.drawTriangles(quadOf({1, 0, 1, 1})); });
    });
    const bool refuses = GetParam() == BackendKind::Direct2D;
    EXPECT_EQ(refusal.find("triangles") != std::string::npos, refuses);
    EXPECT_EQ(drawn.at(0, 0), red);
    EXPECT_EQ(drawn.at(1, 0), refuses ? colors::transparent : colors::white);
}

}  // namespace
}  // namespace weft::test
