#include "backends/cpu/stamp_cache.h"

#include "backends/cpu/kernels.h"

namespace weft::detail::cpu {
namespace {

/// Past this, the cache starts afresh between passes. Within a pass it stops growing at twice this.
constexpr std::size_t budgetBytes = std::size_t{48} << 20;

int stripsFor(int height) { return (height + maskRows - 1) / maskRows + 2; }

}  // namespace

void StampCache::beginPass() {
    forThisPass_.reset();
    if (copies_.size() < budgetBytes) return;
    copies_.reset();
    std::ranges::fill(entries_, Entry{});
    count_ = 0;
}

const Stamp& StampCache::inPlace(const seam::Patch& patch, int scale) {
    const PixelSize size = patch.size();
    const Stamp stamp{.source = sourceOf(textures_, patch),
                      .magnify = scale,
                      .bounds = {0, 0, size.width * scale, size.height * scale}};
    return forThisPass_.copy(std::span{&stamp, 1})[0];
}

const Stamp& StampCache::refresh(const seam::Patch& patch, int scale) {
    const PixelSize size{patch.size().width * scale, patch.size().height * scale};
    // A target changes without an edit.
    if (size.area() > largestStamp || size.empty() || textures_[patch.texture].desc().use == seam::TextureUse::Target) {
        return inPlace(patch, scale);
    }
    if (count_ * 4 >= entries_.size()) grow();
    const Key key = keyOf(patch, scale);
    Entry& entry = entries_[slotOf(key)];
    if (entry.stamp == nullptr) {
        if (copies_.size() > 2 * budgetBytes) return inPlace(patch, scale);
        entry = {key, allocate(size), 0};
        ++count_;
    }
    if (entry.checkedAt < editedAt(textures_, patch)) fillStamp(sourceOf(textures_, patch), scale, *entry.stamp);
    entry.checkedAt = textures_.edits();
    return *entry.stamp;
}

Stamp* StampCache::allocate(PixelSize size) {
    const int stride = size.width <= 8 ? 8 : (size.width + widestVector - 1) / widestVector * widestVector;
    const std::size_t pixels = std::size_t(stride) * size.height;
    const auto words = copies_.allocate<std::uint32_t>(pixels + stride * stripsFor(size.height) + widestVector);
    std::ranges::fill(words, 0);
    const Stamp stamp{
        .source = {.texels = reinterpret_cast<const std::byte*>(words.data()), .stepY = stride, .size = size},
        .columnMasks = words.data() + pixels};
    return copies_.copy(std::span{&stamp, 1}).data();
}

void StampCache::grow() {
    const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(entries_.size() * 2));
    for (const Entry& entry : old) {
        if (entry.stamp != nullptr) entries_[slotOf(entry.key)] = entry;
    }
}

}  // namespace weft::detail::cpu
