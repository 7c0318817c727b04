#include "support/random_scene.h"

#include <bit>
#include <cstring>

#include "core/text.h"
#include "seam/triangle.h"
#include "seam/warp.h"
#include "support/pictures.h"
#include "support/reference_backend.h"

namespace weft::test {

using namespace detail;

using namespace seam;

namespace {

/// No texture is smaller than the largest patch.
constexpr int largestPatch = 40;

PixelSize levelSize(const TextureDesc& desc, int level) {
    return {std::max(1, desc.size.width >> level), std::max(1, desc.size.height >> level)};
}

std::size_t stepsIn(const Draw& draw) {
    if (const auto* mesh = std::get_if<TriangleBatch>(&draw)) return mesh->triangles.size();
    const auto* batch = std::get_if<QuadBatch>(&draw);
    return batch != nullptr ? batch->count : 1;
}

int number(auto value) { return static_cast<int>(value); }

std::string colorText(Rgba8 c) { return text(+c.r, '/', +c.g, '/', +c.b, '/', +c.a); }

std::string equationText(BlendEquation e) {
    return text(number(e.source), '/', number(e.destination), '/', number(e.function));
}

}  // namespace

RandomScene::RandomScene(const Recipe& recipe, unsigned seed) : recipe_{recipe}, random_{seed} {
    addTextures();
    background_ = color(recipe.translucent && oneIn(2) ? Alpha::Soft : Alpha::Opaque);
    for (int batches = recipe.batches, maps = recipe.maps; batches + maps > 0;) {
        const bool quads = between(1, batches + maps) <= batches;
        --(quads ? batches : maps);
        draws_.push_back(quads ? Draw{batch()} : Draw{tileMap()});
    }
    for (int i = 0; i < recipe.meshes; ++i) {
        const int place = between(0, number(draws_.size()));
        draws_.emplace(draws_.begin() + place, mesh());
    }
}

Rgba8 RandomScene::color(Alpha alpha) {
    auto straight = std::bit_cast<Rgba8>(static_cast<std::uint32_t>(random_()));
    if (alpha != Alpha::Soft || oneIn(3)) straight.a = alpha != Alpha::Opaque && oneIn(3) ? 0 : 255;
    return premultiplied(straight);
}

Rgba8 RandomScene::tint() {
    if (!recipe_.translucent) return oneIn(5) ? color(Alpha::Opaque) : colors::white;
    if (oneIn(2)) return colors::white;
    // A sprite batch may give a tint that is brighter than its alpha, which adds light.
    const bool adds = recipe_.blends != Recipe::Blends::Modes && oneIn(4);
    Rgba8 chosen = color(Alpha::Soft);
    if (adds) chosen.a = oneIn(2) ? 0 : chosen.a / 2;
    return chosen;
}

IntRect RandomScene::clip() {
    const auto [width, height] = recipe_.size;
    if (!oneIn(3)) return IntRect::of(recipe_.size);
    return {between(0, width / 3), between(0, height / 3), between(1, width - width / 3),
            between(1, height - height / 3)};
}

Blending RandomScene::blending() {
    switch (recipe_.blends) {
    case Recipe::Blends::Over: return {};
    case Recipe::Blends::Copy: return oneIn(3) ? Blending{} : Blending::copy();
    case Recipe::Blends::Modes: return {.mode = upTo(BlendMode::HalfSubtract)};
    case Recipe::Blends::Equations: break;
    }
    const auto equation = [&] {
        return BlendEquation{upTo(Blend::SourceAlphaSaturation), upTo(Blend::SourceAlphaSaturation),
                             oneIn(2) ? BlendFunction::Add : upTo(BlendFunction::Max)};
    };
    if (oneIn(6)) return {.straightAlpha = true};
    constexpr BlendEquation additive{Blend::SourceAlpha, Blend::One};
    if (oneIn(6)) return {.color = additive, .alpha = additive};
    Blending made{.color = equation(), .alpha = equation(), .straightAlpha = oneIn(4)};
    // Most real states that subtract leave the destination whole.
    if (made.color.function != BlendFunction::Add && made.color.source < made.color.destination)
        made.color.destination = made.alpha.destination = Blend::One;
    return made;
}

Transform RandomScene::placement(PixelSize extent) {
    // One draw a statement, or in braces, so that a seed means the same scene under every compiler.
    Point stretch{real(0.5, 3), real(0.5, 3)};
    if (oneIn(4)) stretch.x = -stretch.x;
    const double degrees = oneIn(3) ? 0 : real(0, 360);
    const double tilt = oneIn(4) ? real(-0.02, 0.02) : 0;
    const Point place{real(0, recipe_.size.width), real(0, recipe_.size.height)};
    return Transform::translation(-extent.width / 2.0, -extent.height / 2.0)
        .then(Transform::scale(stretch.x, stretch.y))
        .then(Transform::rotation(degrees))
        .then(Transform::perspective(0, tilt))
        .then(Transform::translation(place));
}

/// Takes `centre` to about `shown`. The last term keeps pixel centres off ties.
Projection RandomScene::exactProjection(Point centre, Point shown) {
    const bool turned = !oneIn(3);
    const auto step = [&] { return (oneIn(4) ? -1 : 1) * 1.0 / 16; };
    Projection m{0, 0, 0, 0, 0, 0, 0, 0, 1};
    for (const int row : {0, 1}) {
        double along = step(), across = turned ? step() : 0;
        along *= between(3, 28);
        across *= between(0, 20);
        if (row == 1) std::swap(along, across);
        const double offset = (row == 0 ? shown.x : shown.y) - along * centre.x - across * centre.y;
        m[row * 3] = static_cast<float>(along);
        m[row * 3 + 1] = static_cast<float>(across);
        m[row * 3 + 2] = static_cast<float>(offset + between(0, 63) / 64.0 + 1.0 / 1024);
    }
    return m;
}

void RandomScene::addTexture(const TextureDesc& desc, Alpha alpha) {
    Texture texture{static_cast<TextureId>(textures_.size() + 2), desc, {}};
    const int bytes = bytesPerPixel(desc.format);
    // Opaque indices stay inside the shortest palette; the others run past most.
    const int highest = alpha == Alpha::Opaque ? 11 : desc.format == PixelFormat::Index8 ? between(15, 255) : 700;
    for (int level = 0; level < desc.levels; ++level) {
        auto& pixels = texture.levels.emplace_back(levelSize(desc, level).area() * bytes);
        std::uint32_t word = 0;
        for (std::size_t at = 0; at < pixels.size(); at += bytes) {
            // Short runs of one value give span loops whole vectors of holes and of solid texels.
            if (at == 0 || at / bytes / 64 % 3 != 0 || oneIn(24)) {
                word = desc.format == PixelFormat::Rgba8 ? std::bit_cast<std::uint32_t>(color(alpha))
                                                         : between(0, oneIn(2) ? 11 : highest);
            }
            pixels[at] = static_cast<std::uint8_t>(word);
            if (bytes > 1) std::memcpy(&pixels[at], &word, sizeof word);
        }
    }
    textures_.push_back(std::move(texture));
}

void RandomScene::addTextures() {
    const Alpha softest = recipe_.translucent ? Alpha::Soft : Alpha::CutOut;
    for (const int colors : {12, 16, 32, 64, 256, 600}) {
        addTexture({.size = {colors, 1}}, oneIn(2) ? Alpha::Opaque : softest);
    }
    palettes_ = textures_.size();
    const auto size = [&] { return PixelSize{between(largestPatch, 90), between(largestPatch, 60)}; };
    for (const Alpha alpha : {Alpha::Opaque, Alpha::CutOut, softest}) {
        const auto hole = alpha == Alpha::CutOut ? std::optional<std::uint32_t>{between(0, 3)} : std::nullopt;
        addTexture({.size = size()}, alpha);
        addTexture({.size = size(), .format = PixelFormat::Index8, .holeIndex = hole}, alpha);
        addTexture({.size = size(), .format = PixelFormat::Index32, .holeIndex = hole}, alpha);
        addTexture({.size = size(), .use = alpha == Alpha::CutOut ? TextureUse::Target : TextureUse::Image}, alpha);
    }
    if (!recipe_.filtered) return;
    const PixelSize withMips = recipe_.warps == Recipe::Warps::Exact ? PixelSize{64, 64} : size();
    addTexture({.size = withMips, .use = TextureUse::Image, .levels = 6}, softest);
    addTexture({.size = withMips, .use = TextureUse::Image, .levels = 3}, Alpha::Opaque);
}

const RandomScene::Texture& RandomScene::source(bool artOnly) {
    for (;;) {
        const Texture& texture = textures_[between(number(palettes_), number(textures_.size()) - 1)];
        const bool plain = texture.desc.format == PixelFormat::Rgba8 && texture.desc.use != TextureUse::Target;
        if (recipe_.spritesOnly && !plain) continue;
        if (!artOnly || texture.desc.use == TextureUse::Art) return texture;
    }
}

Patch RandomScene::patch(const Texture& texture, PixelSize shown) {
    const auto narrow = [](int v) { return static_cast<std::uint16_t>(v); };
    const PixelSize whole = texture.desc.size;
    Patch made{.texture = texture.id, .width = narrow(whole.width), .height = narrow(whole.height)};
    if (texture.desc.levels > 1 && shown.empty()) return made;
    if (shown.empty()) shown = oneIn(3) ? PixelSize{16, 16} : PixelSize{between(1, largestPatch), between(1, 24)};
    if (texture.desc.format != PixelFormat::Rgba8) made.palette = textures_[between(0, number(palettes_) - 1)].id;
    made.orientation = oneIn(3) ? 0 : between(0, 7);
    if ((made.orientation & SwapAxes) != 0) std::swap(shown.width, shown.height);
    made.width = narrow(shown.width);
    made.height = narrow(shown.height);
    made.x = narrow(between(0, whole.width - shown.width));
    made.y = narrow(between(0, whole.height - shown.height));
    return made;
}

bool RandomScene::warp(Quad& quad, Warp& warp, const Texture& texture, const QuadBatch& batch) {
    warp = {.extent = quad.patch.size()};
    if (oneIn(3)) {
        warp.origin = {between(-50, 20), between(-50, 20)};
        warp.extent = {between(1, 60), between(1, 60)};
    }
    warp.addressU = upTo(Address::Mirror);
    warp.addressV = upTo(Address::Mirror);
    if (recipe_.filtered && !oneIn(4)) warp.filter = Filter::Linear;
    warp.level = static_cast<std::uint8_t>(between(0, texture.desc.levels - 1));
    if (warp.level + 1 < texture.desc.levels && oneIn(2)) warp.nextLevelWeight = between(0, 256);
    if (recipe_.warps == Recipe::Warps::Any) {
        return warpQuad(quad, warp, placement(warp.extent), batch.clip, batch.block);
    }
    quad.x = quad.x / batch.block * batch.block;
    quad.y = quad.y / batch.block * batch.block;
    warp.bounds = {between(1, 70 / batch.block) * batch.block, between(1, 50 / batch.block) * batch.block};
    warp.projection = exactProjection({warp.bounds.width / 2, warp.bounds.height / 2},
                                      {warp.extent.width / 2, warp.extent.height / 2});
    return true;
}

QuadBatch RandomScene::batch() {
    // The first and last quads are not the batch's, and must not be drawn.
    const auto quads = arena_.allocate<Quad>(recipe_.quadsInBatch + 2);
    const auto warps = arena_.allocate<Warp>(quads.size());
    QuadBatch made{.quads = {quads}, .first = 1, .count = quads.size() - 2, .clip = clip(), .blending = blending()};
    made.scale = oneIn(3) ? between(2, 5) : 1;
    made.block = oneIn(2) && !recipe_.spritesOnly ? made.scale : 1;
    const bool artOnly = oneIn(2);
    std::uint32_t warpCount = 0;
    for (Quad& quad : quads) {
        const Texture& texture = source(artOnly);
        quad = {patch(texture, {}), between(-30, recipe_.size.width), between(-30, recipe_.size.height), tint()};
        if (recipe_.warps == Recipe::Warps::None || oneIn(6)) continue;
        if (warp(quad, warps[warpCount], texture, made)) quad.warp = ++warpCount;
    }
    made.warps = {warps.first(warpCount)};
    return made;
}

TileWarp RandomScene::tileWarp(int scale) {
    TileWarp made{.fraction = {between(0, 7) / 8.0, between(0, 7) / 8.0}, .block = oneIn(2) ? scale : 1};
    if (oneIn(2)) made.footprint = {between(20, 90), between(20, 90)};
    made.stretch = oneIn(2);
    made.projection = recipe_.warps == Recipe::Warps::Any
                          ? projectionFrom(placement({64, 64}).inverse().value(), {})
                          : exactProjection({recipe_.size.width / 2, recipe_.size.height / 2}, {32, 32});
    return made;
}

TileMap RandomScene::tileMap() {
    constexpr PixelSize usualTiles[] = {{8, 8}, {8, 8}, {16, 16}, {32, 32}};
    TileMap map{.size = {between(1, 24), between(1, 16)},
                .tileSize = oneIn(3) ? PixelSize{between(1, 21), between(1, 21)} : usualTiles[between(0, 3)],
                .wrapX = upTo(TileWrap::Blank),
                .wrapY = upTo(TileWrap::Blank),
                .clip = clip(),
                .scale = oneIn(3) ? between(2, 4) : 1,
                .tint = tint(),
                .blend = blending().mode};
    if (recipe_.pictures) map.size = {1, 1};
    const auto patches = arena_.allocate<Patch>(recipe_.pictures || oneIn(5) ? 1 : between(2, 40));
    for (Patch& one : patches) one = patch(source(patches.size() > 1), map.tileSize);
    if (patches.size() > 2) patches[1] = {};
    const auto cells = arena_.allocate<std::uint32_t>(map.size.area());
    for (std::uint32_t& cell : cells) cell = oneIn(4) ? 0 : between(1, number(patches.size()));
    map.cells = {cells};
    map.patches = {patches};

    const auto scroll = [&](TileWrap wrap) {
        return wrap == TileWrap::Repeat && oneIn(3) ? between(-(1 << 29), 1 << 29) : between(-60, 60);
    };
    map.scroll = {scroll(map.wrapX), scroll(map.wrapY)};
    const auto lines = [&](int pixels) {
        const auto offsets = arena_.allocate<std::int32_t>(oneIn(3) ? (pixels + map.scale - 1) / map.scale : 0);
        for (std::int32_t& offset : offsets) offset = between(-40, 40);
        return offsets;
    };
    map.rowScroll = lines(map.clip.bottom());
    map.columnScroll = lines(map.clip.right());
    if (recipe_.warps != Recipe::Warps::None) map.warp = tileWarp(map.scale);
    return map;
}

bool RandomScene::triangle(Triangle& made, IntRect clip) {
    made = {};
    if (!oneIn(5)) {
        const Texture& texture = source(false);
        made.patch = patch(texture, {});
        made.patch.orientation = Upright;
        made.level = static_cast<std::uint8_t>(between(0, texture.desc.levels - 1));
    }
    if (recipe_.filtered && !oneIn(4)) made.filter = Filter::Linear;
    if (oneIn(3)) made.addressU = upTo(Address::Mirror);
    if (oneIn(3)) made.addressV = upTo(Address::Mirror);

    // Corners on a coarse grid put many centres exactly on edges.
    const double grid = oneIn(2) ? 0.5 : oneIn(2) ? 4.5 : 1.0 / subpixels;
    const double texelReach = oneIn(8) ? cornerTexelReach : 50;
    const Point middle{real(0, recipe_.size.width), real(0, recipe_.size.height)};
    std::array<TriangleCorner, 3> corners;
    for (TriangleCorner& corner : corners) {
        const double reach = oneIn(12) ? cornerReach - 1000 : oneIn(3) ? 90 : 12;
        const Point at = middle + Point{real(-reach, reach), real(-reach, reach)};
        const auto [r, g, b, a] = tint();
        corner = {Point{std::round(at.x / grid), std::round(at.y / grid)} * grid,
                  {real(-texelReach / 4, texelReach), real(-texelReach / 4, texelReach)},
                  {1.0 * r, 1.0 * g, 1.0 * b, 1.0 * a}};
    }
    if (oneIn(8)) corners[2].at = (corners[0].at + corners[1].at) / 2 + Point{real(-1, 1), real(-0.1, 0.1)};
    if (oneIn(3)) corners[1].tint = corners[2].tint = corners[0].tint;
    if (oneIn(6)) corners[1].texel = corners[2].texel = corners[0].texel;
    return setUpTriangle(made, corners[0], corners[1], corners[2], clip);
}

TriangleBatch RandomScene::mesh() {
    const auto triangles = arena_.allocate<Triangle>(recipe_.quadsInBatch);
    const TriangleBatch made{triangles, clip(), blending()};
    for (std::size_t count = 0; count < triangles.size();) count += triangle(triangles[count], made.clip) ? 1 : 0;
    return made;
}

std::size_t RandomScene::steps() const {
    std::size_t total = 0;
    for (const Draw& draw : draws_) total += stepsIn(draw);
    return total;
}

std::vector<Draw> RandomScene::firstSteps(std::size_t steps) const {
    std::vector<Draw> draws;
    while (steps > 0) {
        Draw& draw = draws.emplace_back(draws_[draws.size()]);
        if (auto* batch = std::get_if<QuadBatch>(&draw)) batch->count = std::min(batch->count, steps);
        if (auto* mesh = std::get_if<TriangleBatch>(&draw))
            mesh->triangles = mesh->triangles.first(std::min(mesh->triangles.size(), steps));
        steps -= stepsIn(draw);
    }
    return draws;
}

Image RandomScene::draw(Backend& backend, std::size_t steps, bool keepTextures) const {
    backend.createTexture(target, {.size = recipe_.size, .use = TextureUse::Target});
    for (const auto& [id, desc, levels] : textures_) {
        backend.createTexture(id, desc);
        for (int level = 0; level < desc.levels; ++level) {
            const PixelSize size = levelSize(desc, level);
            backend.updateTexture(id, level, IntRect::of(size), levels[level].data(),
                                  size.width * bytesPerPixel(desc.format));
        }
    }
    const std::vector<Draw> draws = firstSteps(steps);
    const Pass passes[] = {DrawPass{target, background_, draws}};
    Image picture{recipe_.size};
    backend.executeInto(passes, target, picture);
    if (keepTextures) return picture;
    for (const Texture& texture : textures_) backend.releaseTexture(texture.id);
    backend.releaseTexture(target);
    return picture;
}

std::string RandomScene::describe(std::size_t step) const {
    const Draw last = firstSteps(step + 1).back();
    if (const auto* map = std::get_if<TileMap>(&last)) {
        return text("a map of ", map->size, " tiles of ", map->tileSize, ", wrap ", number(map->wrapX), '/',
                    number(map->wrapY), ", scroll ", map->scroll.x, '/', map->scroll.y, ", scale ", map->scale, ", ",
                    map->rowScroll.size(), " row and ", map->columnScroll.size(), " column scrolls, clip ", map->clip,
                    ", tint ", colorText(map->tint), ", mode ", number(map->blend),
                    map->warp ? text(", warped, footprint ", map->warp->footprint, ", stretch ",
                                     number(map->warp->stretch), ", block ", map->warp->block)
                              : "");
    }
    if (const auto* mesh = std::get_if<TriangleBatch>(&last)) {
        const Triangle& one = mesh->triangles.back();
        const auto place = [](IntPoint at) { return text(at.x / 256.0, '/', at.y / 256.0, ", "); };
        return text("a triangle of ", place(one.first), place(one.second), place(one.third), "bounds ", one.bounds(),
                    ", texture ", number(one.patch.texture), ", filter ", number(one.filter), ", address ",
                    number(one.addressU), '/', number(one.addressV), ", level ", +one.level, ", equations ",
                    equationText(mesh->blending.color), " and ", equationText(mesh->blending.alpha));
    }
    const auto& batch = std::get<QuadBatch>(last);
    const Quad& quad = batch.quads.items[batch.first + batch.count - 1];
    const TextureDesc& desc = textures_[number(quad.patch.texture) - 2].desc;
    std::string plain =
        text("a quad of ", IntRect{quad.x, quad.y, quad.patch.width, quad.patch.height}, ", format ",
             number(desc.format), ", use ", number(desc.use), ", orientation ", quad.patch.orientation, ", scale ",
             batch.scale, ", tint ", colorText(quad.tint), ", mode ", number(batch.blending.mode), ", equations ",
             equationText(batch.blending.color), " and ", equationText(batch.blending.alpha));
    if (quad.warp == 0) return plain;
    const Warp& warp = batch.warps.items[quad.warp - 1];
    return text(plain, ", warped to ", warp.bounds, ", block ", batch.block, ", filter ", number(warp.filter),
                ", address ", number(warp.addressU), '/', number(warp.addressV), ", level ", +warp.level, " + ",
                warp.nextLevelWeight, "/256");
}

ReferencePicture::ReferencePicture(const Recipe& recipe, unsigned seed)
    : seed_{seed}, scene_{recipe, seed}, whole_{expect(scene_.steps())} {}

ReferencePicture::Expected ReferencePicture::expect(std::size_t steps) const {
    ReferenceBackend reference;
    reference.countsFilters = scene_.recipe().driverFilters;
    return {scene_.draw(reference, steps, true), reference.blendCounts(RandomScene::target)};
}

testing::AssertionResult ReferencePicture::compare(Backend& backend, std::size_t steps,
                                                   const Expected& expected) const {
    const Tolerance allowed = blends(backend.capabilities().kind == BackendKind::Cpu, expected.blends);
    return samePicture(scene_.draw(backend, steps), expected.picture,
                       scene_.recipe().warps == Recipe::Warps::Any ? allowed.resampled() : allowed);
}

testing::AssertionResult ReferencePicture::matches(Backend& backend) const {
    if (compare(backend, scene_.steps(), whole_)) return testing::AssertionSuccess();
    std::size_t good = 0, bad = scene_.steps();
    while (bad - good > 1) {
        const std::size_t middle = (good + bad) / 2;
        (compare(backend, middle, expect(middle)) ? good : bad) = middle;
    }
    return testing::AssertionFailure() << text(backend.capabilities().hardware, ", seed ", seed_, ", step ", good, ": ",
                                               scene_.describe(good), '\n',
                                               compare(backend, bad, expect(bad)).message());
}

Image noisePicture(PixelSize size, unsigned seed) {
    std::mt19937 random{seed};
    Image picture{size};
    for (Rgba8& pixel : picture.pixels()) pixel = rgb(static_cast<std::uint32_t>(random()));
    return picture;
}

}  // namespace weft::test
