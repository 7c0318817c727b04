// Where sprites land, which texels they show, how they blend and in what order.
#include <numbers>
#include <random>

#include "batch/suite.h"

namespace weft::test {
namespace {

constexpr BatchOptions point{.sampler = SamplerState::PointClamp};

int addressed(int texel, int size, TextureAddressMode mode) {
    if (mode == TextureAddressMode::Clamp) return std::clamp(texel, 0, size - 1);
    const int period = mode == TextureAddressMode::Wrap ? size : 2 * size;
    const int phase = (texel % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
}

Rgba8 channelwise(const auto& value) {
    const auto byte = [&](auto channel) {
        return std::uint8_t(std::clamp(std::floor(value(channel) + 0.5), 0.0, 255.0));
    };
    return {byte(&Rgba8::r), byte(&Rgba8::g), byte(&Rgba8::b), byte(&Rgba8::a)};
}

Rgba8 sampled(const Image& art, Point at, const SamplerState& sampler) {
    const auto texel = [&](double x, double y) {
        return art.at(addressed(int(std::floor(x)), art.width(), sampler.addressU),
                      addressed(int(std::floor(y)), art.height(), sampler.addressV));
    };
    if (sampler.filter == TextureFilter::Point) return texel(at.x, at.y);
    const Point p = at - Point{0.5, 0.5};
    return channelwise([&](auto c) {
        const auto row = [&](double y) {
            return std::lerp(texel(p.x, y).*c, texel(p.x + 1, y).*c, p.x - std::floor(p.x));
        };
        return std::lerp(row(p.y), row(p.y + 1), p.y - std::floor(p.y));
    });
}

/// Corner c of a sprite is at position + rotate((c - origin / sourceSize) * size). This solves that for each pixel.
Image expectedSprite(PixelSize canvas, const Image& art, const SpriteOptions& sprite, const BatchOptions& batch) {
    const IntRect source = sprite.source.value_or(IntRect::of(art.size()));
    const Vec2 size = sprite.size.value_or(Vec2{source.width, source.height});
    const Transform back = *batch.transform.inverse();
    const double sine = std::sin(double{sprite.rotation});
    const double cosine = std::cos(double{sprite.rotation});
    return painted(canvas, [&](int x, int y) {
        const Point d = back.apply({x + 0.5, y + 0.5}) - sprite.position;
        Point c{(d.x * cosine + d.y * sine) / (size.x * sprite.scale.x) + double{sprite.origin.x} / source.width,
                (d.y * cosine - d.x * sine) / (size.y * sprite.scale.y) + double{sprite.origin.y} / source.height};
        if (!Rect{0, 0, 1, 1}.contains(c)) return colors::transparent;
        if ((int(sprite.flip) & 1) != 0) c.x = 1 - c.x;
        if ((int(sprite.flip) & 2) != 0) c.y = 1 - c.y;
        return sampled(art, {source.x + c.x * source.width, source.y + c.y * source.height}, batch.sampler);
    });
}

class Sprites : public BatchTest {
protected:
    testing::AssertionResult followsFormula(const SpriteOptions& sprite, const BatchOptions& options = point,
                                            Tolerance tolerance = exact) {
        const Image expected = expectedSprite(canvas, art, sprite, options);
        if (inkBounds(expected).empty()) return testing::AssertionFailure() << "the sprite is out of view";
        return samePicture(render(options, texture, sprite), expected, tolerance);
    }

    Image art = pattern({7, 5});
    Texture2D texture{device, art};
};
WEFT_ON_EACH_BATCH_BACKEND(Sprites);

TEST_P(Sprites, WholePixelsAreCopiedExactlyByEitherFilter) {
    for (const SamplerState& sampler : {SamplerState::PointClamp, SamplerState::LinearClamp}) {
        for (const IntPoint at : {IntPoint{3, 2}, {-2, -1}, {28, 21}}) {
            EXPECT_TRUE(
                samePicture(render({.sampler = sampler}, texture, {.position = at}), pasted(Image{canvas}, art, at)));
        }
    }
}

TEST_P(Sprites, EdgesFollowTheTopLeftRule) {
    for (const auto& [position, first] : {std::pair{3.49, 3}, {3.5, 3}, {3.51, 4}, {-0.5, -1}, {-0.49, 0}}) {
        EXPECT_TRUE(samePicture(render(point, texture, {.position = {position, position}}),
                                pasted(Image{canvas}, art, {first, first})));
    }
}

TEST_P(Sprites, CropOriginFlipsAndScale) {
    for (int flip = 0; flip < 4; ++flip) {
        for (const Vec2 scale : {Vec2{1, 1}, {3, 3}, {2, 3}, {-2, 2}, {1, -1}, {-3, -2}}) {
            EXPECT_TRUE(followsFormula({.position = {15, 12},
                                        .source = IntRect{1, 2, 5, 3},
                                        .origin = {2, 1},
                                        .scale = scale,
                                        .flip = SpriteEffects(flip)}));
        }
    }
    EXPECT_TRUE(followsFormula({.position = {4, 4}, .size = Vec2{21, 10}, .origin = {1, 1}}));
}

TEST_P(Sprites, NegativeSourceSizesSampleBackwards) {
    EXPECT_TRUE(followsFormula({.position = {15, 12}, .source = IntRect{6, 4, -5, -3}}));
    const Image mirrored = render(point, texture, {.source = IntRect{7, 0, -7, 5}, .size = Vec2{7, 5}});
    EXPECT_TRUE(samePicture(mirrored, render(point, texture, {.flip = SpriteEffects::FlipHorizontally})));
    EXPECT_EQ(mirrored.at(0, 0), art.at(6, 0));
}

TEST_P(Sprites, QuarterTurnsAreClockwiseAndExact) {
    for (int turns = 1; turns < 4; ++turns) {
        const auto angle = static_cast<float>(turns * std::numbers::pi / 2);
        EXPECT_TRUE(followsFormula({.position = {15, 12}, .rotation = angle, .origin = {1, 2}, .scale = {2, 2}}));
    }
    const Image turned = render({}, texture, {.position = {10, 3}, .rotation = std::numbers::pi_v<float> / 2});
    EXPECT_EQ(turned.at(9, 9), art.at(6, 0));
}

TEST_P(Sprites, RandomPlacementsAndBatchTransforms) {
    std::mt19937 random{5};
    const auto between = [&](float low, float high) { return low + (high - low) * float(random() % 9973) / 9973; };
    for (int round = 0; round < 40; ++round) {
        BatchOptions options = point;
        options.transform =
            Transform::rotation(between(-40, 40)).then(Transform::skew(between(0, 0.4F), 0)).about({16, 12});
        EXPECT_TRUE(followsFormula({.position = {between(10, 20), between(8, 16)},
                                    .source = IntRect{1, 0, 6, 4},
                                    .rotation = between(-4, 4),
                                    .origin = {between(0, 5), between(0, 4)},
                                    .scale = {between(1, 4), between(-3, -1)},
                                    .flip = SpriteEffects(round % 4)},
                                   options, exact.resampled()))
            << round;
    }
    EXPECT_TRUE(followsFormula(
        {.position = {1e9 + 2, 3}},
        {.sampler = SamplerState::PointClamp, .transform = Transform::translation(-1e9, 1).then(Transform::scale(2))}));
}

TEST_P(Sprites, AddressModesApplyPastTheEdges) {
    using enum TextureAddressMode;
    for (const TextureAddressMode u : {Clamp, Wrap, Mirror}) {
        for (const TextureAddressMode v : {Clamp, Wrap, Mirror}) {
            const IntRect source{-9, -7, 28, 20};
            EXPECT_TRUE(
                followsFormula({.position = {1, 2}, .source = source}, {.sampler = {TextureFilter::Point, u, v}}));
            EXPECT_TRUE(followsFormula({.source = source, .scale = {2, 2}}, {.sampler = {TextureFilter::Linear, u, v}},
                                       filtered));
        }
    }
}

TEST_P(Sprites, LinearFilteringNeverSnaps) {
    EXPECT_TRUE(followsFormula({.position = {3.25, 2.75}}, {}, filtered));
    EXPECT_TRUE(followsFormula({.position = {2, 2}, .scale = {4, 4}}, {}, filtered));
}

TEST_P(Sprites, TransparentBlackLeavesNoDarkFringe) {
    const Texture2D edge{device, Image{{2, 1}, {colors::white, colors::transparent}}};
    const Image white{{16, 2}, colors::white};
    EXPECT_TRUE(samePicture(render({}, [&] { batch.draw(edge, {.size = Vec2{15, 2}}); }, white), white, blends(1)));
}

TEST_P(Sprites, ViewportMovesAndCutsAndScissorCuts) {
    device.setViewport({4, 3, 6, 10});
    EXPECT_TRUE(samePicture(render({}, texture, {.position = {1, -1}}),
                            pasted(Image{canvas}, art.view().cropped({0, 1, 5, 4}), {5, 3})));
    device.setScissor(IntRect{6, 0, 20, 5});
    EXPECT_TRUE(samePicture(render({}, texture, {.position = {1, -1}}),
                            pasted(Image{canvas}, art.view().cropped({1, 1, 4, 2}), {6, 3})));
    EXPECT_EQ(inkBounds(render({}, texture, {.position = {-9, -9}, .rotation = 0.1F, .scale = {9, 9}})),
              (IntRect{6, 3, 4, 2}));
    device.setScissor(IntRect{});
    EXPECT_TRUE(inkBounds(render({}, texture)).empty());
}

TEST_P(Sprites, DrawScaleEnlargesEverything) {
    device.setDrawScale(2);
    device.setViewport({1, 1, 15, 11});
    EXPECT_TRUE(
        samePicture(render(point, texture, {.position = {2, 1}}), pasted(Image{canvas}, enlarged(art, 2), {6, 4})));
}

TEST_P(Sprites, ExtremePlacementsAreSafe) {
    for (const SpriteOptions& unseen : {SpriteOptions{.position = {1e300, -1e300}},
                                        {.scale = {0, 1}},
                                        {.source = IntRect{}},
                                        {.scale = {1e-30, 1e-30}}}) {
        EXPECT_TRUE(inkBounds(render(point, texture, unseen)).empty());
    }
    EXPECT_TRUE(
        samePicture(render(point, texture, {.origin = {2.5, 1.5}, .scale = {1e4, 1e4}}), Image{canvas, art.at(2, 1)}));
}

// ---- Filters and mips

struct FilterCase {
    TextureFilter filter;
    bool minLinear, magLinear, mipLinear;
};

constexpr FilterCase filterCases[] = {
    {TextureFilter::Linear, true, true, true},
    {TextureFilter::Point, false, false, false},
    {TextureFilter::LinearMipPoint, true, true, false},
    {TextureFilter::PointMipLinear, false, false, true},
    {TextureFilter::MinLinearMagPointMipLinear, true, false, true},
    {TextureFilter::MinLinearMagPointMipPoint, true, false, false},
    {TextureFilter::MinPointMagLinearMipLinear, false, true, true},
    {TextureFilter::MinPointMagLinearMipPoint, false, true, false},
    {TextureFilter::Anisotropic, true, true, true},
};

class Filters : public BatchTest {
protected:
    /// A 16x16 texture whose given levels are each one colour.
    Texture2D chain(std::initializer_list<std::pair<int, Rgba8>> levels) {
        Texture2D texture{device, PixelSize{16, 16}, {.levels = 0}};
        for (const auto& [level, color] : levels) texture.setData(Image{texture.levelSize(level), color}, {}, level);
        return texture;
    }
    Image shrunk(const Texture2D& texture, TextureFilter filter, double detail) {
        const double scale = std::exp2(-detail);
        return Image{render({.sampler = {filter}}, texture, {.scale = {scale, scale}}).view().cropped({0, 0, 1, 1})};
    }
};
WEFT_ON_EACH_BATCH_BACKEND(Filters);

TEST_P(Filters, EachOfTheNineMinifiesAndMagnifiesAsNamed) {
    const Image art = pattern({6, 6});
    const Texture2D texture{device, art};
    for (const FilterCase& each : filterCases) {
        // Shrinking along one axis is enough to count as minified.
        for (const Vec2 scale : {Vec2{4, 4}, {4, 2.0 / 3}}) {
            const bool linear = scale.y < 1 ? each.minLinear : each.magLinear;
            const BatchOptions plain{.sampler = {linear ? TextureFilter::Linear : TextureFilter::Point}};
            Image actual;
            WEFT_UNLESS_REFUSED(actual = render({.sampler = {each.filter}}, texture, {.scale = scale}));
            EXPECT_TRUE(samePicture(actual, expectedSprite(canvas, art, {.scale = scale}, plain), filtered))
                << int(each.filter);
        }
    }
}

TEST_P(Filters, MipLevelsAreChosenOrMixed) {
    const Texture2D texture = chain({{0, red}, {1, green}, {2, blue}});
    for (const FilterCase& each : filterCases) {
        SCOPED_TRACE(int(each.filter));
        WEFT_UNLESS_REFUSED(shrunk(texture, each.filter, 1.25));
        EXPECT_EQ(shrunk(texture, each.filter, 0).at(0, 0), red);
        EXPECT_EQ(shrunk(texture, each.filter, 1).at(0, 0), green);
        EXPECT_TRUE(samePicture(shrunk(texture, each.filter, 1.25),
                                Image{{1, 1}, each.mipLinear ? Rgba8{0, 191, 64} : green}, filtered));
        EXPECT_TRUE(samePicture(shrunk(texture, each.filter, 1.75),
                                Image{{1, 1}, each.mipLinear ? Rgba8{0, 64, 191} : blue}, filtered));
    }
}

TEST_P(Filters, AnIncompleteChainFallsBackToTheNearestAuthoredLevel) {
    const Texture2D gappy = chain({{0, red}, {3, blue}});
    for (const TextureFilter filter : {TextureFilter::Linear, TextureFilter::Point}) {
        EXPECT_EQ(shrunk(gappy, filter, 1.2).at(0, 0), red);
        EXPECT_EQ(shrunk(gappy, filter, 2).at(0, 0), blue);
        EXPECT_EQ(shrunk(gappy, filter, 3.9).at(0, 0), blue);
    }
}

TEST_P(Filters, ACropShowsTheSamePartOfALevelAndLevelsSurviveLoss) {
    Texture2D texture = chain({{0, red}});
    const Image half = pattern({8, 8});
    texture.setData(half, {}, 1);
    device.simulateDeviceLoss();
    EXPECT_TRUE(samePicture(render(point, texture, {.source = IntRect{4, 2, 8, 12}, .scale = {0.5, 0.5}}),
                            pasted(Image{canvas}, half.view().cropped({2, 1, 4, 6}), {})));
}

// ---- Blending

double factor(Blend blend, Rgba8 s, Rgba8 d, std::uint8_t Rgba8::* c) {
    const int saturation = c == &Rgba8::a ? 255 : std::min<int>(s.a, 255 - d.a);
    const int inEnumOrder[] = {255, 0, s.*c, 255 - s.*c, s.a, 255 - s.a, d.*c, 255 - d.*c, d.a, 255 - d.a, saturation};
    return inEnumOrder[int(blend)] / 255.0;
}

Rgba8 blended(const BlendState& state, Rgba8 s, Rgba8 d) {
    return channelwise([&](auto c) {
        const BlendEquation& equation = c == &Rgba8::a ? state.alpha : state.color;
        const double from = s.*c * factor(equation.source, s, d, c);
        const double onto = d.*c * factor(equation.destination, s, d, c);
        const double inEnumOrder[] = {from + onto, from - onto, onto - from, double(std::min(s.*c, d.*c)),
                                      double(std::max(s.*c, d.*c))};
        return inEnumOrder[int(equation.function)];
    });
}

Rgba8 times(Rgba8 color, Rgba8 by) {
    return channelwise([&](auto c) { return color.*c * by.*c / 255.0; });
}

class Blends : public BatchTest {
protected:
    /// Draws `art`, from a texture or a render target, in the middle of `under`.
    testing::AssertionResult blendsAs(const BlendState& state, Rgba8 tint = colors::white, bool fromTarget = false) {
        const bool straightArt = state == BlendState::NonPremultiplied;
        Image art = noise({16, 12}, 1);
        if (straightArt) unpremultiply(art);
        Texture2D texture = fromTarget ? RenderTarget2D{device, art.size()} : Texture2D{device, art.size()};
        texture.setData(art);
        const Image under = noise({20, 16}, 2);
        const Image expected = painted(art.size(), [&](int x, int y) {
            Rgba8 texel = art.at(x, y);
            if (straightArt) texel = times(texel, {texel.a, texel.a, texel.a, 255});
            return blended(straightArt ? BlendState::AlphaBlend : state, times(texel, tint), under.at(x + 2, y + 2));
        });
        const auto draw = [&] { batch.draw(texture, {.position = {2, 2}, .tint = tint}); };
        const int roundings = 1 + int{straightArt} + int{tint != colors::white};
        return samePicture(render({.blend = state}, draw, under), pasted(under, expected, {2, 2}),
                           blends(countInside(under.size(), IntRect::of(art.size()).moved({2, 2}), roundings)));
    }
};
WEFT_ON_EACH_BATCH_BACKEND(Blends);

TEST_P(Blends, ThePresetsWithAndWithoutATint) {
    for (const BlendState& state : {BlendState::AlphaBlend, BlendState::NonPremultiplied, BlendState::Opaque}) {
        EXPECT_TRUE(blendsAs(state));
        EXPECT_TRUE(blendsAs(state, {200, 120, 40, 90}));
    }
}

TEST_P(Blends, ARenderTargetIsTintedAndPremultipliedAsATextureIs) {
    EXPECT_TRUE(blendsAs(BlendState::AlphaBlend, colors::white, true));
    for (const BlendState& state : {BlendState::AlphaBlend, BlendState::NonPremultiplied, BlendState::Opaque}) {
        WEFT_UNLESS_REFUSED(EXPECT_TRUE(blendsAs(state, {200, 120, 40, 90}, true)));
    }
}

TEST_P(Blends, PorterDuffOperatorsKeepTheirTextbookShares) {
    // Each keeps or drops the part that only the source covers and the part that only the destination does, and gives
    // the overlap to one of them, or to neither, or to both.
    struct Operator {
        BlendState state;
        int sourceOnly, destinationOnly, overlapToSource, overlapToDestination;
    };
    const Rgba8 s{153, 0, 0, 153};
    const Rgba8 d{0, 0, 51, 51};
    const Texture2D source = dot(s);
    for (const Operator& each : {Operator{BlendState::AlphaBlend, 1, 1, 1, 0},
                                 {BlendState::DestinationOver, 1, 1, 0, 1},
                                 {BlendState::SourceIn, 0, 0, 1, 0},
                                 {BlendState::DestinationIn, 0, 0, 0, 1},
                                 {BlendState::SourceOut, 1, 0, 0, 0},
                                 {BlendState::DestinationOut, 0, 1, 0, 0},
                                 {BlendState::SourceAtop, 0, 1, 1, 0},
                                 {BlendState::DestinationAtop, 1, 0, 0, 1},
                                 {BlendState::Xor, 1, 1, 0, 0},
                                 {BlendState::Plus, 1, 1, 1, 1}}) {
        const Rgba8 expected = channelwise([&](auto c) {
            return s.*c * (0.8 * each.sourceOnly + 0.2 * each.overlapToSource) +
                   d.*c * (0.4 * each.destinationOnly + 0.6 * each.overlapToDestination);
        });
        Image actual;
        WEFT_UNLESS_REFUSED(actual = render({.blend = each.state}, [&] { batch.draw(source); }, Image{{2, 1}, d}));
        EXPECT_TRUE(samePicture(actual, Image{{2, 1}, {expected, d}}, blends(std::array{1, 0})));
        EXPECT_TRUE(blendsAs(each.state));
    }
}

TEST_P(Blends, AdditiveAndOtherPairsAreDrawnExactlyOrRefused) {
    using enum Blend;
    for (const BlendState& state : {BlendState::Additive, BlendState::of(DestinationColor, Zero),
                                    BlendState::of(InverseDestinationColor, SourceColor),
                                    BlendState::of(SourceAlphaSaturation, InverseSourceColor),
                                    BlendState{{One, One, BlendFunction::ReverseSubtract}, {Zero, One}},
                                    BlendState{{One, One, BlendFunction::Min}, {One, One, BlendFunction::Max}},
                                    BlendState{{One, SourceAlpha, BlendFunction::Subtract}}}) {
        if (device.supportsCapability(GraphicsCapability::AdditiveBlending)) {
            EXPECT_TRUE(blendsAs(state));
        } else {
            EXPECT_THROW(batch.begin({.blend = state}), NotSupported);
        }
    }
}

TEST_P(Blends, OpacityFadesAndATintWithNoAlphaAdds) {
    const Texture2D texture = dot({100, 50, 0});
    const Image under{{1, 1}, Rgba8{20, 20, 200}};
    const auto over = [&](const SpriteOptions& sprite) {
        return render({}, [&] { batch.draw(texture, sprite); }, under);
    };
    EXPECT_TRUE(samePicture(over({.opacity = 0}), under));
    EXPECT_TRUE(samePicture(over({.opacity = 0.2F}), Image{{1, 1}, Rgba8{36, 26, 160}}, blends(2)));
    EXPECT_TRUE(samePicture(over({.tint = {255, 255, 255, 0}}), Image{{1, 1}, Rgba8{120, 70, 200}}, blends(1)));
}

TEST_P(Blends, HalfWhiteOverBlackIsTheSameThroughATransparentTarget) {
    const Texture2D white = dot({255, 255, 255, 128});
    const Image black{{1, 1}, colors::black};
    const Image grey{{1, 1}, Rgba8{128, 128, 128}};
    const BatchOptions straightArt{.blend = BlendState::NonPremultiplied};
    EXPECT_TRUE(samePicture(render(straightArt, [&] { batch.draw(white); }, black), grey, blends(1)));

    RenderTarget2D between{device, {1, 1}, {RenderTargetUsage::PreserveContents}};
    device.setRenderTarget(&between);
    render(straightArt, white);
    EXPECT_TRUE(samePicture(between.getData(), Image{{1, 1}, Rgba8{128, 128, 128, 128}}, blends(1)));
    EXPECT_TRUE(samePicture(render({}, [&] { batch.draw(between); }, black), grey, blends(2)));
}

// ---- Order

using Order = BatchTest;
WEFT_ON_EACH_BATCH_BACKEND(Order);

TEST_P(Order, EachSortModePutsItsOwnSpriteOnTop) {
    using enum SpriteSortMode;
    const Texture2D first{device, Image{{2, 1}, {red, colors::white}}};
    const Texture2D second = dot(green);
    const Texture2D third = dot(blue);
    const auto draws = [&] {
        batch.draw(first, {.source = IntRect{0, 0, 1, 1}, .depth = 7});
        batch.draw(second, {.depth = -2});
        batch.draw(third, {.depth = 0.5F});
        batch.draw(first, {.source = IntRect{1, 0, 1, 1}, .depth = -1});
    };
    for (const auto& [sort, top] : {std::pair{Deferred, colors::white},
                                    {Immediate, colors::white},
                                    {Texture, blue},
                                    {BackToFront, green},
                                    {FrontToBack, red}}) {
        EXPECT_EQ(render({.sort = sort}, draws).at(0, 0), top) << int(sort);
    }
}

TEST_P(Order, TheLaterOfTwoAtOneDepthWins) {
    const Texture2D loser = dot(red);
    const Texture2D winner = dot(green);
    const auto pairs = [&] {
        for (int pair = 0; pair < 500; ++pair) {
            const SpriteOptions both{.position = {pair % 25, pair / 25}, .depth = float(pair % 3)};
            batch.draw(loser, both);
            batch.draw(winner, both);
        }
    };
    for (const SpriteSortMode sort : {SpriteSortMode::BackToFront, SpriteSortMode::FrontToBack}) {
        EXPECT_TRUE(samePicture(render({.sort = sort}, pairs), pasted(Image{canvas}, Image{{25, 20}, green}, {})));
    }
}

TEST_P(Order, ImmediateDrawsAtOnceAndKeepsTheOldTexels) {
    for (const SpriteSortMode sort : {SpriteSortMode::Immediate, SpriteSortMode::Deferred}) {
        const bool immediate = sort == SpriteSortMode::Immediate;
        Texture2D texture = dot(red);
        const Image drawn = render({.sort = sort}, [&] {
            batch.draw(texture);
            texture.setData(Image{{1, 1}, green});
            batch.draw(texture, {.position = {1, 0}});
            EXPECT_EQ(device.getBackBufferData().at(1, 0), immediate ? green : colors::transparent);
        });
        EXPECT_EQ(drawn.at(0, 0), immediate ? red : green);
        EXPECT_EQ(drawn.at(1, 0), green);
    }
}

TEST_P(Order, ASpriteOutOfSightStillRanksItsTexture) {
    const Texture2D first = dot(red), second = dot(green);
    const Image drawn = render({.sort = SpriteSortMode::Texture}, [&] {
        batch.draw(first, {.position = {-50, 0}});
        batch.draw(second);
        batch.draw(first);
    });
    EXPECT_EQ(drawn.at(0, 0), green);
}

TEST_P(Order, ATargetMayBeUsedAgainInsideABatch) {
    RenderTarget2D scratch{device, {1, 1}};
    const Image drawn = render({}, [&] {
        RenderTarget2D* const outer = device.renderTarget();
        for (const int x : {0, 1}) {
            device.setRenderTarget(&scratch);
            batch.draw(dot(x == 0 ? red : green));
            device.setRenderTarget(outer);
            batch.draw(scratch, {.position = {x, 0}});
        }
    });
    EXPECT_EQ(drawn.at(0, 0), red);
    EXPECT_EQ(drawn.at(1, 0), green);
}

TEST_P(Order, ATextureMayGoBeforeTheBatchEnds) {
    const Image drawn = render({}, [&] {
        batch.draw(dot(red));
        batch.draw(dot(green), {.position = {1, 0}});
    });
    EXPECT_EQ(drawn.at(0, 0), red);
    EXPECT_EQ(drawn.at(1, 0), green);
}

TEST_P(Order, EachSpriteKeepsTheScissorThatItWasDrawnUnder) {
    const Texture2D texture{device, Image{canvas, red}};
    const Image drawn = render({}, [&] {
        device.setScissor(IntRect{0, 0, 2, 2});
        batch.draw(texture);
        device.setScissor(IntRect{5, 5, 2, 2});
        batch.draw(texture);
    });
    const Image square{{2, 2}, red};
    EXPECT_TRUE(samePicture(drawn, pasted(pasted(Image{canvas}, square, {}), square, {5, 5})));
}

}  // namespace
}  // namespace weft::test
