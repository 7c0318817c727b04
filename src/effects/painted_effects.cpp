#include "effects/painted_effects.h"

#include "effects/fields.h"
#include "effects/kinds.h"

namespace weft::detail {
namespace {

/// Larger art is worth its passes, which a GPU or several threads share.
constexpr int longestPaintedArt = 96;
constexpr float widestPaintedGlow = 32;
constexpr int lookBits = 11;

/// The light that one texel of a halo's field gives along an axis, from `reach` pixels before its first pixel.
void writeResponse(const Blur& blur, int reach, std::span<float> response) {
    const int cell = blur.cell();
    const auto weight = [&](int texel) { return std::abs(texel) <= blur.taps() ? blur.weights()[std::abs(texel)] : 0; };
    for (int x = -reach; x < cell + reach; ++x) {
        const float at = (static_cast<float>(x) + 0.5F) / static_cast<float>(cell) - 0.5F;
        const int texel = static_cast<int>(at + 64) - 64;
        const float part = at - static_cast<float>(texel);
        response[x + reach] = (weight(texel) * (1 - part) + weight(texel + 1) * part) / static_cast<float>(cell);
    }
}

bool isOpaqueFill(const Effect& effect) {
    return effect.kind == ScreenSpaceEffectKind::ColorFill && effect.fill.a == 255 && effect.fillIntensity == 1;
}

std::optional<int> spillOfOne(const Effect& effect, PixelSize art) {
    using enum ScreenSpaceEffectKind;
    const bool glows = effect.kind == Glow && effect.threshold == 0 && effect.radius <= widestPaintedGlow;
    const bool suits = effect.kind == ColorFill || ((glows || effect.kind == Outline) && effect.edge == Edge::Blank);
    if (!suits || effect.scope != EffectScope::Layer || art.empty()) return std::nullopt;
    if (std::max(art.width, art.height) > longestPaintedArt || isIdentity(effect)) return std::nullopt;
    try {
        checkEffect(effect);
    } catch (const std::invalid_argument&) {
        // Making its step will say where it is.
        return std::nullopt;
    }
    return glows ? Blur::of(effect.radius).spill() : effect.kind == Outline ? static_cast<int>(effect.radius) : 0;
}

}  // namespace

std::optional<int> PaintedEffects::spillOf(std::span<const Effect> effects, PixelSize art) {
    using enum ScreenSpaceEffectKind;
    if (effects.size() == 1) return spillOfOne(effects[0], art);
    if (effects.size() != 2) return std::nullopt;
    if (effects[0].kind == ColorFill && effects[1].kind == Outline && spillOfOne(effects[0], art))
        return spillOfOne(effects[1], art);
    if (effects[0].kind == Outline && isOpaqueFill(effects[1]) && spillOfOne(effects[1], art))
        return spillOfOne(effects[0], art);
    return std::nullopt;
}

void PaintedEffects::begin() {
    silhouettes_.beginRound(passes_.round());
    pictures_.beginRound(passes_.round());
}

void PaintedEffects::end() {
    silhouettes_.upload();
    pictures_.upload();
}

bool PaintedEffects::apply(const Effect& effect, int spill, seam::Quad& quad) {
    const Look& look = lookOf(quad.patch);
    if (effect.kind == ScreenSpaceEffectKind::ColorFill && effect.fillIntensity == 1 && effect.fill.a != 255 &&
        look.cutOut && quad.tint == colors::white && quad.warp == 0 && passes_.core().capabilities().fillsCutOuts) {
        quad.patch.orientation |= seam::Filled;
        quad.tint = effect.fill;
        return true;
    }
    // Two tints would round a soft edge twice, where one that stands for both rounds it once.
    const bool tints = isOpaqueFill(effect) && (look.cutOut || quad.tint == colors::white);
    const seam::Patch result = tints ? silhouetteOf(look) : pictureOf(look, effect, spill);
    if (result.texture == seam::TextureId::None) return false;
    quad.patch = result;
    if (tints) quad.tint = quad.tint == colors::white ? effect.fill : modulate(effect.fill, quad.tint);
    return true;
}

std::optional<seam::Quad> PaintedEffects::splitRing(std::span<const Effect> effects, seam::Quad& quad, int scale) {
    const bool fillsFirst = effects[0].kind == ScreenSpaceEffectKind::ColorFill;
    const Effect& effect = fillsFirst ? effects.back() : effects[0];
    // A radius that is not round is probably on its way to another, and its ring would not be used again.
    const auto quarters = static_cast<int>(4 * effect.radius);
    if (effect.kind != ScreenSpaceEffectKind::Outline || effect.fillIntensity != 1 ||
        static_cast<float>(quarters) != 4 * effect.radius) {
        return std::nullopt;
    }
    const Look& look = lookOf(quad.patch);
    if (!look.cutOut) return std::nullopt;
    const PixelSize size = quad.patch.size();
    const int spill = quarters / 4;
    seam::Patch ring = silhouettes_.find(look.alphaHash + quarters);
    if (ring.texture == seam::TextureId::None) {
        ring = silhouettes_.add(look.alphaHash + quarters, IntRect::of(size).grown(spill).size());
        if (ring.texture == seam::TextureId::None) return std::nullopt;
        const ImageView art{look.pixels.data(), size.width, size.height};
        paint({.art = art, .spill = spill, .color = {1, 1, 1, 1}, .withoutArt = true, .outline = effect.radius}, room_,
              silhouettes_.pixelsOf(ring));
    }
    // A fill that comes after the outline colours that too.
    const Rgba8 color = effects.back().fill;
    const Rgba8 tint = modulate(premultiplied({color.r, color.g, color.b, effect.fill.a}), quad.tint);
    if (effects.size() > 1 && !apply(effects[fillsFirst ? 0 : 1], 0, quad)) return std::nullopt;
    quad.x += spill * scale;
    quad.y += spill * scale;
    return seam::Quad{ring, -spill * scale, -spill * scale, tint};
}

const PaintedEffects::Look& PaintedEffects::lookOf(const seam::Patch& patch) {
    if (looks_.empty()) looks_.resize((1 << lookBits) + 1);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(patch);
    const std::uint64_t mixed = low * 0x9e3779b97f4a7c15 + high * 0xd6e8feb86659fd93;
    Look* look = &looks_[static_cast<std::size_t>((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> (64 - lookBits))];
    const TextureTable& textures = passes_.core().textures();
    // Of two places, a new look takes the one that has waited longer.
    if (look->patch != patch && (look[1].patch == patch || look[1].checkedAt < look->checkedAt)) ++look;
    if (look->patch != patch ||
        (look->checkedAt != textures.artVersion() &&
         look->checkedAt < std::max(textures.version(patch.texture), textures.version(patch.palette)))) {
        read(patch, *look);
    }
    look->checkedAt = textures.artVersion();
    return *look;
}

void PaintedEffects::read(const seam::Patch& patch, Look& look) const {
    const TextureTable& textures = passes_.core().textures();
    const seam::TextureDesc& desc = textures.describe(patch.texture);
    const std::span<const std::byte> texels = textures.bytes(patch.texture);
    const auto palette = patch.palette != seam::TextureId::None ? textures.bytes(patch.palette) : texels.first(0);
    const PixelSize size = patch.size();
    look.pixels.resize(static_cast<std::size_t>(size.area()));

    int start = patch.y * desc.size.width + patch.x, stepX = 1, stepY = desc.size.width;
    if ((patch.orientation & seam::SwapAxes) != 0) std::swap(stepX, stepY);
    if ((patch.orientation & seam::MirrorX) != 0) start += (size.width - 1) * std::exchange(stepX, -stepX);
    if ((patch.orientation & seam::MirrorY) != 0) start += (size.height - 1) * std::exchange(stepY, -stepY);
    const auto wordAt = [](std::span<const std::byte> bytes, std::size_t index) {
        std::uint32_t word = 0;
        if (index < bytes.size() / 4) std::memcpy(&word, &bytes[4 * index], 4);
        return word;
    };
    std::array<std::uint8_t, std::size_t{longestPaintedArt} * longestPaintedArt> alphas;
    std::size_t next = 0;
    look.cutOut = true;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0, at = start + y * stepY; x < size.width; ++x, at += stepX) {
            const bool narrow = desc.format == seam::PixelFormat::Index8 && !texels.empty();
            std::uint32_t word = narrow ? std::to_integer<std::uint32_t>(texels[at]) : wordAt(texels, at);
            if (desc.format != seam::PixelFormat::Rgba8) word = word == desc.holeIndex ? 0 : wordAt(palette, word);
            const Rgba8 color = look.pixels[next] = std::bit_cast<Rgba8>(word);
            alphas[next++] = color.a;
            look.cutOut &= color.a == 0 || color.a == 255;
        }
    }
    look.patch = patch;
    look.colorHash = hashBytes(std::as_bytes(std::span{look.pixels}), size.width);
    look.alphaHash = hashBytes(std::as_bytes(std::span{alphas}.first(next)), size.width);
}

seam::Patch PaintedEffects::silhouetteOf(const Look& look) {
    seam::Patch result = silhouettes_.find(look.alphaHash);
    if (result.texture != seam::TextureId::None) return result;
    result = silhouettes_.add(look.alphaHash, look.patch.size());
    if (result.texture == seam::TextureId::None) return result;
    const ImageSpan out = silhouettes_.pixelsOf(result);
    for (int i = 0; const Rgba8 color : look.pixels) {
        out.at(i % out.width, i / out.width) = {color.a, color.a, color.a, color.a};
        ++i;
    }
    return result;
}

seam::Patch PaintedEffects::pictureOf(const Look& look, const Effect& effect, int spill) {
    const PixelSize size = look.patch.size();
    Painting painting{.art = {look.pixels.data(), size.width, size.height}, .spill = spill, .color = paintOf(effect)};
    const bool glows = effect.kind == ScreenSpaceEffectKind::Glow;
    if (glows) {
        const float strength = strengthOf(effect);
        const Vec3 light{painting.color.x * strength, painting.color.y * strength, painting.color.z * strength};
        painting.color = {light.x, light.y, light.z, std::max({light.x, light.y, light.z})};
    } else if (effect.kind == ScreenSpaceEffectKind::ColorFill) {
        painting.colorKept = 1 - std::exchange(painting.color.w, 0.0F);
    } else {
        painting.outline = effect.radius;
    }
    const auto [r, g, b, a] = painting.color;
    const std::array settings{r, g, b, a, painting.colorKept, painting.outline, glows ? effect.radius : 0};
    const std::uint64_t key = hashBytes(std::as_bytes(std::span<const float>{settings}), look.colorHash);
    passes_.dependOn(key);

    seam::Patch result = pictures_.find(key);
    if (result.texture != seam::TextureId::None) return result;
    result = pictures_.add(key, IntRect::of(size).grown(spill).size());
    if (result.texture == seam::TextureId::None) return result;
    std::array<float, 4 * static_cast<std::size_t>(widestPaintedGlow)> response;
    if (glows) {
        const Blur blur = Blur::of(effect.radius);
        painting.cell = blur.cell();
        painting.reach = blur.taps() * blur.cell() + blur.cell() / 2;
        writeResponse(blur, painting.reach, response);
        painting.response = response.data();
    }
    paint(painting, room_, pictures_.pixelsOf(result));
    return result;
}

}  // namespace weft::detail
