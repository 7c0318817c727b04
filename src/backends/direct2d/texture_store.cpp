#include "backends/direct2d/texture_store.h"

#include <weft/error.h>

#include <bit>

namespace weft::detail::direct2d {
namespace {

using seam::TextureId;

/// In texels. A game that tints with ever new colours starts the copies afresh at this point.
constexpr std::int64_t copiesBudget = 8 << 20;
/// What a bitmap costs however small it is.
constexpr std::int64_t leastCost = 4096;

}  // namespace

void TextureStore::create(TextureId id, const seam::TextureDesc& desc) {
    if (desc.format == seam::PixelFormat::RgbaFloat) throw NotSupported{"Direct2D has no float targets"};
    Texture texture{desc, {}, std::vector<Bitmap>(desc.levels)};
    if (texture.isTarget()) {
        texture.bitmaps[0] = device_.makeTarget(desc.size);
        painter_.paint(texture.bitmaps[0].Get(), [&] { painter_.clear(colors::transparent); });
    } else if (desc.format == seam::PixelFormat::Rgba8) {
        for (int level = 0; level < desc.levels; ++level) {
            texture.levels.emplace_back(
                PixelSize{std::max(1, desc.size.width >> level), std::max(1, desc.size.height >> level)});
        }
    }
    const auto index = static_cast<std::size_t>(id);
    if (index >= textures_.size()) textures_.resize(index + 1);
    textures_[index] = std::move(texture);
}

void TextureStore::update(TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) {
    Texture& texture = textures_[static_cast<std::size_t>(id)];
    if (texture.desc.format != seam::PixelFormat::Rgba8 || area.empty()) return;
    // Row by row, because the pitch need not be a whole number of pixels.
    Image given{area.size()};
    for (int y = 0; y < area.height; ++y) {
        const auto* row = reinterpret_cast<const Rgba8*>(static_cast<const std::byte*>(pixels) + y * pitch);
        std::copy_n(row, area.width, &given.at(0, y));
    }
    if (texture.bitmaps[level] != nullptr) Device::write(texture.bitmaps[level].Get(), area.position(), given);
    if (!texture.isTarget()) copyPixels(given, texture.levels[level].span().cropped(area));
    dropCopies(id);
}

void TextureStore::release(TextureId id) {
    dropCopies(id);
    textures_[static_cast<std::size_t>(id)] = {};
}

ID2D1Bitmap1* TextureStore::edit(TextureId id) {
    dropCopies(id);
    return (*this)[id].bitmaps[0].Get();
}

Picture TextureStore::picture(TextureId id, int level, Placement placement, Ink ink) {
    const IntRect area = placement.texels;
    const Texture& texture = (*this)[id];
    const PixelSize size = texture.isTarget() ? texture.desc.size : texture.levels[level].size();
    // A brush addresses at its bitmap's edges. On a turned edge, rounding could reach a neighbour in an atlas.
    const bool edgesMatter = area.size() != size && (placement.turned || !staysInside(placement));
    if (ink != Ink{} || edgesMatter) return {inkedCopy(id, level, area, ink), placement};
    placement.toTexels = placement.toTexels.then(Transform::translation(area.position()));
    return {whole(id, level), placement};
}

const Bitmap& TextureStore::whole(TextureId id, int level) {
    Texture& texture = textures_[static_cast<std::size_t>(id)];
    if (texture.bitmaps[level] == nullptr) texture.bitmaps[level] = device_.makeBitmap(texture.levels[level]);
    return texture.bitmaps[level];
}

const Bitmap& TextureStore::inkedCopy(TextureId id, int level, IntRect area, Ink ink) {
    const CopyKey key{id,
                      level,
                      {area.x, area.y, area.width, area.height},
                      std::bit_cast<std::uint32_t>(ink.tint),
                      ink.straightAlpha};
    if (const auto found = copies_.find(key); found != copies_.end()) return found->second.bitmap;

    const Texture& texture = (*this)[id];
    const Copy copy{texture.isTarget() ? painter_.decorated(texture.bitmaps[0].Get(), area, ink)
                                       : device_.makeBitmap(inked(texture.levels[level].view().cropped(area), ink)),
                    std::max(area.size().area(), leastCost)};
    if (copiesCost_ + copy.cost > copiesBudget) {
        copies_.clear();
        copiesCost_ = 0;
    }
    copiesCost_ += copy.cost;
    return copies_.emplace(key, copy).first->second.bitmap;
}

void TextureStore::dropCopies(TextureId id) {
    auto copy = copies_.lower_bound({id, -1, {}, 0, false});
    for (; copy != copies_.end() && std::get<TextureId>(copy->first) == id; copy = copies_.erase(copy)) {
        copiesCost_ -= copy->second.cost;
    }
}

}  // namespace weft::detail::direct2d
