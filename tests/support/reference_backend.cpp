#include "support/reference_backend.h"

#include <weft/error.h>

#include <bit>
#include <cstring>

#include "core/text.h"

namespace weft::test {

using namespace detail;

namespace {

using namespace seam;
using Channels = std::array<double, 4>;

Channels unit(Rgba8 c) { return {c.r / 255.0, c.g / 255.0, c.b / 255.0, c.a / 255.0}; }

/// Results are multiples of 1/510 of a level, so the small term settles ties and nothing else.
Rgba8 rounded(const Channels& c) {
    const auto level = [](double v) { return static_cast<std::uint8_t>(std::clamp(v, 0.0, 1.0) * 255 + 0.5 + 1e-6); };
    return {level(c[0]), level(c[1]), level(c[2]), level(c[3])};
}

Rgba8 product(Rgba8 a, Rgba8 b) {
    const Channels x = unit(a), y = unit(b);
    return rounded({x[0] * y[0], x[1] * y[1], x[2] * y[2], x[3] * y[3]});
}

/// Sa Da B(D / Da, S / Sa), multiplied out so that it also holds where an alpha is zero.
double overlap(BlendMode mode, double s, double sa, double d, double da) {
    switch (mode) {
    case BlendMode::Normal: return da * s;
    case BlendMode::Add: return sa * d + da * s;
    case BlendMode::Subtract: return sa * d - da * s;
    case BlendMode::Multiply: return d * s;
    case BlendMode::Screen: return sa * da - (da - d) * (sa - s);
    case BlendMode::Half: return (sa * d + da * s) / 2;
    case BlendMode::HalfSubtract: return (sa * d - da * s) / 2;
    }
    return 0;
}

double factor(Blend blend, const Channels& s, const Channels& d, int channel) {
    switch (blend) {
    case Blend::One: return 1;
    case Blend::Zero: return 0;
    case Blend::SourceColor: return s[channel];
    case Blend::InverseSourceColor: return 1 - s[channel];
    case Blend::SourceAlpha: return s[3];
    case Blend::InverseSourceAlpha: return 1 - s[3];
    case Blend::DestinationColor: return d[channel];
    case Blend::InverseDestinationColor: return 1 - d[channel];
    case Blend::DestinationAlpha: return d[3];
    case Blend::InverseDestinationAlpha: return 1 - d[3];
    case Blend::SourceAlphaSaturation: return channel == 3 ? 1 : std::min(s[3], 1 - d[3]);
    }
    return 0;
}

double solve(BlendEquation equation, const Channels& s, const Channels& d, int channel) {
    const double source = s[channel] * factor(equation.source, s, d, channel);
    const double destination = d[channel] * factor(equation.destination, s, d, channel);
    switch (equation.function) {
    case BlendFunction::Add: return source + destination;
    case BlendFunction::Subtract: return source - destination;
    case BlendFunction::ReverseSubtract: return destination - source;
    case BlendFunction::Min: return std::min(s[channel], d[channel]);
    case BlendFunction::Max: return std::max(s[channel], d[channel]);
    }
    return 0;
}

int floorOf(double v) { return static_cast<int>(std::floor(v)); }
int modulo(int value, int period) { return (value % period + period) % period; }

/// `weight` of `b`, out of 256.
Rgba8 mixed(Rgba8 a, Rgba8 b, int weight) {
    const auto mix = [weight](int from, int to) {
        return static_cast<std::uint8_t>((from * (256 - weight) + to * weight + 128) / 256);
    };
    return {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)};
}

/// Weighs the four texels round `at`, along x and then along y. `sharpness` narrows the ramp between two.
Rgba8 bilinear(Point at, const auto& fetch, Point sharpness = {1, 1}) {
    const int left = floorOf(at.x - 0.5), top = floorOf(at.y - 0.5);
    const auto weight = [](double pastCentre, double steepness) {
        return floorOf(std::clamp((pastCentre - 0.5) * steepness + 0.5, 0.0, 1.0) * 256 + 0.5);
    };
    const int across = weight(at.x - 0.5 - left, sharpness.x);
    return mixed(mixed(fetch(left, top), fetch(left + 1, top), across),
                 mixed(fetch(left, top + 1), fetch(left + 1, top + 1), across), weight(at.y - 0.5 - top, sharpness.y));
}

int addressed(int texel, int size, Address address) {
    if (address == Address::Clamp) return std::clamp(texel, 0, size - 1);
    if (address == Address::Wrap) return modulo(texel, size);
    const int folded = modulo(texel, 2 * size);
    return folded < size ? folded : 2 * size - 1 - folded;
}

std::optional<int> wrapped(int pixel, int size, TileWrap wrap) {
    if (wrap == TileWrap::Blank && (pixel < 0 || pixel >= size)) return std::nullopt;
    return addressed(pixel, size, wrap == TileWrap::Repeat ? Address::Wrap : Address::Clamp);
}

PixelSize levelSize(PixelSize size, int level) {
    return {std::max(1, size.width >> level), std::max(1, size.height >> level)};
}

Point blockCentre(IntPoint pixel, int block) {
    return {pixel.x - pixel.x % block + block / 2.0, pixel.y - pixel.y % block + block / 2.0};
}

std::optional<Point> projected(const Projection& m, Point p) {
    const double w = m[6] * p.x + m[7] * p.y + m[8];
    if (w <= 0) return std::nullopt;
    return Point{m[0] * p.x + m[1] * p.y + m[2], m[3] * p.x + m[4] * p.y + m[5]} / w;
}

template <class T>
const T& itemAt(std::span<const T> items, std::size_t index) {
    if (index >= items.size()) fail<std::out_of_range>("item ", index, " of ", items.size());
    return items[index];
}

void forEachPixel(IntRect area, const auto& visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) visit(IntPoint{x, y});
    }
}

std::size_t indexOf(IntPoint at, PixelSize size) {
    if (!IntRect::of(size).contains(at)) fail<std::out_of_range>('(', at.x, ", ", at.y, ") is outside ", size);
    return std::size_t(at.y) * size.width + at.x;
}

/// The pixel of the unwrapped map that `pixel` of the target shows.
std::optional<IntPoint> mapPixel(const TileMap& map, IntPoint pixel) {
    const Point line{map.rowScroll.empty() ? 0 : itemAt(map.rowScroll, pixel.y / map.scale),
                     map.columnScroll.empty() ? 0 : itemAt(map.columnScroll, pixel.x / map.scale)};
    const auto whole = [](Point p) { return IntPoint{floorOf(p.x), floorOf(p.y)}; };
    if (!map.warp) return whole((Point{pixel + map.scroll} + line) / map.scale);

    const TileWarp& warp = *map.warp;
    std::optional<Point> at = projected(warp.projection, blockCentre(pixel, warp.block));
    if (!at || std::abs(at->x) > TileWarp::reach || std::abs(at->y) > TileWarp::reach) return std::nullopt;
    if (!warp.footprint.empty() && warp.stretch) {
        at = Point{std::clamp(at->x, 0.5, warp.footprint.width - 0.5),
                   std::clamp(at->y, 0.5, warp.footprint.height - 0.5)};
    }
    if (!warp.footprint.empty() && !Rect::of(warp.footprint).contains(*at)) return std::nullopt;
    return map.scroll + whole(*at + Point{warp.fraction} + line / map.scale);
}

/// A centre on an edge is inside if one a little to its right is, or failing that one a very little below.
bool covers(const Triangle& triangle, IntPoint pixel) {
    const std::array corners{triangle.first, triangle.second, triangle.third};
    int turns = 0;
    for (int i = 0; i < 3; ++i) {
        const IntPoint edge = corners[(i + 1) % 3] - corners[i], to = pixel * 256 + IntPoint{128, 128} - corners[i];
        const std::int64_t cross = std::int64_t{edge.x} * to.y - std::int64_t{edge.y} * to.x;
        turns += (cross != 0 ? cross : edge.y != 0 ? -edge.y : edge.x) > 0 ? 1 : -1;
    }
    return std::abs(turns) == 3;
}

int valueAt(const Ramp& ramp, IntPoint pixel) {
    return static_cast<int>(ramp.start + unsigned(pixel.x) * ramp.perX + unsigned(pixel.y) * ramp.perY);
}

}  // namespace

Rgba8 referenceBlend(Rgba8 source, Rgba8 destination, const Blending& blending) {
    const Channels s = unit(source), d = unit(destination);
    Channels result{};
    for (int c = 0; c < 4; ++c) {
        if (blending.mode == BlendMode::Normal) {
            result[c] = solve(c == 3 ? blending.alpha : blending.color, s, d, c);
        } else {
            const BlendMode mode = c == 3 ? BlendMode::Normal : blending.mode;
            result[c] = (1 - d[3]) * s[c] + (1 - s[3]) * d[c] + overlap(mode, s[c], s[3], d[c], d[3]);
        }
    }
    return rounded(result);
}

Image referencePresentation(ImageView image, PixelSize screen, IntRect area, Scaling scaling) {
    const auto fetch = [&](int x, int y) {
        return image.at(std::clamp(x, 0, image.width - 1), std::clamp(y, 0, image.height - 1));
    };
    Point sharpness{1, 1};
    if (scaling == Scaling::Sharp) {
        sharpness = {std::max(1.0, 1.0 * area.width / image.width), std::max(1.0, 1.0 * area.height / image.height)};
    }
    Image shown{screen, colors::black};
    forEachPixel(area.intersected(IntRect::of(screen)), [&](IntPoint p) {
        const Point at{(p.x - area.x + 0.5) * image.width / area.width,
                       (p.y - area.y + 0.5) * image.height / area.height};
        const Rgba8 c =
            scaling == Scaling::Nearest ? fetch(floorOf(at.x), floorOf(at.y)) : bilinear(at, fetch, sharpness);
        shown.at(p.x, p.y) = {c.r, c.g, c.b};
    });
    return shown;
}

void ReferenceBackend::createTexture(TextureId id, const TextureDesc& desc) {
    Texture& texture = textures_[id] = {desc, {}, std::vector<int>(desc.size.area())};
    for (int level = 0; level < desc.levels; ++level) texture.levels.emplace_back(levelSize(desc.size, level).area());
}

void ReferenceBackend::updateTexture(TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) {
    Texture& texture = textures_.at(id);
    const int bytes = bytesPerPixel(texture.desc.format);
    forEachPixel(IntRect::of(area.size()), [&](IntPoint p) {
        const auto* from = static_cast<const std::uint8_t*>(pixels) + p.y * pitch + p.x * bytes;
        std::uint32_t word = *from;
        if (bytes > 1) std::memcpy(&word, from, sizeof word);
        texture.levels.at(level)[indexOf(area.position() + p, levelSize(texture.desc.size, level))] = word;
    });
}

void ReferenceBackend::readTexture(TextureId id, IntPoint at, ImageSpan out) {
    const Texture& texture = textures_.at(id);
    forEachPixel(IntRect::of(out.size()), [&](IntPoint p) {
        out.at(p.x, p.y) = std::bit_cast<Rgba8>(texture.levels[0][indexOf(at + p, texture.desc.size)]);
    });
}

void ReferenceBackend::createShader(ShaderId /*id*/, const ShaderVariants& variants) {
    fail<NotSupported>("the scalar reference cannot run the shader ", variants.name);
}

void ReferenceBackend::execute(std::span<const Pass> passes) {
    for (const Pass& any : passes) {
        const auto& pass = std::get<DrawPass>(any);
        Texture& target = textures_.at(pass.target);
        if (pass.clear) {
            std::ranges::fill(target.levels[0], std::bit_cast<std::uint32_t>(*pass.clear));
            std::ranges::fill(target.blends, 0);
        }
        for (const Draw& one : pass.draws) std::visit([&](const auto& typed) { draw(target, typed); }, one);
    }
}

bool ReferenceBackend::present(TextureId image, IntRect area, Scaling scaling) {
    if (screenSize().empty()) return false;
    Image pixels{textures_.at(image).desc.size};
    readTexture(image, {}, pixels);
    screen_.show(referencePresentation(pixels, screenSize(), area, scaling));
    return true;
}

Rgba8 ReferenceBackend::texel(const Patch& patch, IntPoint shown, int level) const {
    if ((patch.orientation & MirrorX) != 0) shown.x = patch.size().width - 1 - shown.x;
    if ((patch.orientation & MirrorY) != 0) shown.y = patch.size().height - 1 - shown.y;
    if ((patch.orientation & SwapAxes) != 0) std::swap(shown.x, shown.y);
    const Texture& texture = textures_.at(patch.texture);
    const std::uint32_t word =
        texture.levels.at(level)[indexOf(shown + IntPoint{patch.x, patch.y}, levelSize(texture.desc.size, level))];
    if (texture.desc.format == PixelFormat::Rgba8) return std::bit_cast<Rgba8>(word);
    const std::vector<std::uint32_t>& palette = textures_.at(patch.palette).levels[0];
    const bool hole = word == texture.desc.holeIndex || word >= palette.size();
    return hole ? colors::transparent : std::bit_cast<Rgba8>(palette[word]);
}

Rgba8 ReferenceBackend::sample(const Patch& patch, const Warp& warp, Point at, int level) const {
    const PixelSize full = patch.size(), size = levelSize(full, level);
    const auto fetch = [&](int x, int y) {
        return texel(patch, {addressed(x, size.width, warp.addressU), addressed(y, size.height, warp.addressV)}, level);
    };
    at = {at.x * size.width / full.width, at.y * size.height / full.height};
    return warp.filter == Filter::Nearest ? fetch(floorOf(at.x), floorOf(at.y)) : bilinear(at, fetch);
}

std::optional<Rgba8> ReferenceBackend::warpedTexel(const Patch& patch, const Warp& warp, Point centre) const {
    const std::optional<Point> inside = projected(warp.projection, centre);
    if (!inside || !Rect::of(warp.extent).contains(*inside)) return std::nullopt;
    const Point at = Point{warp.origin} + *inside;
    const Rgba8 color = sample(patch, warp, at, warp.level);
    if (warp.nextLevelWeight == 0) return color;
    return mixed(color, sample(patch, warp, at, warp.level + 1), static_cast<int>(warp.nextLevelWeight));
}

std::optional<Rgba8> ReferenceBackend::tileTexel(const TileMap& map, IntPoint pixel) const {
    const std::optional<IntPoint> at = mapPixel(map, pixel);
    if (!at) return std::nullopt;
    const auto [tileWidth, tileHeight] = map.tileSize;
    const std::optional<int> x = wrapped(at->x, map.size.width * tileWidth, map.wrapX);
    const std::optional<int> y = wrapped(at->y, map.size.height * tileHeight, map.wrapY);
    if (!x || !y) return std::nullopt;
    const std::uint32_t cell = itemAt(map.cells.items, indexOf({*x / tileWidth, *y / tileHeight}, map.size));
    if (cell == 0) return std::nullopt;
    const Patch& patch = itemAt(map.patches.items, cell - 1);
    if (patch.texture == TextureId::None) return std::nullopt;
    return texel(patch, {*x % tileWidth, *y % tileHeight});
}

void ReferenceBackend::draw(Texture& target, const QuadBatch& batch) const {
    for (std::size_t i = batch.first; i < batch.first + batch.count; ++i) {
        const Quad& quad = itemAt(batch.quads.items, i);
        const Warp* warp = quad.warp != 0 ? &itemAt(batch.warps.items, quad.warp - 1) : nullptr;
        const PixelSize art = quad.patch.size();
        const PixelSize size = warp ? warp->bounds : PixelSize{art.width * batch.scale, art.height * batch.scale};
        const IntPoint corner{quad.x, quad.y};
        forEachPixel(IntRect{quad.x, quad.y, size.width, size.height}.intersected(batch.clip), [&](IntPoint p) {
            const std::optional<Rgba8> color =
                warp ? warpedTexel(quad.patch, *warp, blockCentre(p, batch.block) - corner)
                     : texel(quad.patch, (p - corner) / batch.scale);
            if (!color) return;
            plot(target, p, *color, quad.tint, batch.blending);
            if (countsFilters && warp && warp->filter != Filter::Nearest) ++target.blends[indexOf(p, target.desc.size)];
        });
    }
}

void ReferenceBackend::draw(Texture& target, const TileMap& map) const {
    forEachPixel(map.clip, [&](IntPoint p) {
        if (const std::optional<Rgba8> color = tileTexel(map, p))
            plot(target, p, *color, map.tint, {.mode = map.blend});
    });
}

void ReferenceBackend::draw(Texture& target, const TriangleBatch& batch) const {
    for (const Triangle& triangle : batch.triangles) {
        if (!batch.clip.contains(triangle.bounds())) throw std::out_of_range{"a triangle passes its batch's clip"};
        const PixelSize size = levelSize(triangle.patch.size(), triangle.level);
        const auto fetch = [&](int x, int y) {
            if (triangle.patch.texture == TextureId::None) return colors::white;
            return texel(triangle.patch,
                         {addressed(x, size.width, triangle.addressU), addressed(y, size.height, triangle.addressV)},
                         triangle.level);
        };
        forEachPixel(triangle.bounds(), [&](IntPoint p) {
            if (!covers(triangle, p)) return;
            const auto place = [&](const Ramp& ramp) { return (valueAt(ramp, p) >> triangle.texelShift) / 256.0; };
            const auto channel = [&](const Ramp& ramp) {
                return static_cast<std::uint8_t>(std::clamp(valueAt(ramp, p) >> 16, 0, 255));
            };
            const Point at{place(triangle.u), place(triangle.v)};
            plot(target, p,
                 triangle.filter == Filter::Nearest ? fetch(floorOf(at.x), floorOf(at.y)) : bilinear(at, fetch),
                 {channel(triangle.red), channel(triangle.green), channel(triangle.blue), channel(triangle.alpha)},
                 batch.blending);
        });
    }
}

void ReferenceBackend::plot(Texture& target, IntPoint pixel, Rgba8 color, Rgba8 tint, const Blending& blending) {
    if (blending.straightAlpha) color = product(color, {color.a, color.a, color.a, 255});
    color = product(color, tint);
    const std::size_t index = indexOf(pixel, target.desc.size);
    std::uint32_t& word = target.levels[0][index];
    word = std::bit_cast<std::uint32_t>(referenceBlend(color, std::bit_cast<Rgba8>(word), blending));

    const bool over = blending == Blending{};
    if (blending == Blending::copy() || (over && color.a == 255)) {
        target.blends[index] = 0;
    } else if (!over || color != colors::transparent) {
        ++target.blends[index];
    }
}

}  // namespace weft::test
