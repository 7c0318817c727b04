#include "backends/cpu/texture.h"

#include <cstring>

namespace weft::detail::cpu {

Texture::Texture(const seam::TextureDesc& desc, std::uint64_t now)
    : desc_{desc}, edits_{desc.use == seam::TextureUse::Target ? PixelSize{} : desc.size, now} {
    const int pixelBytes = seam::bytesPerPixel(desc.format);
    const int pixelsPerLine = static_cast<int>(sizeof(Line)) / std::min(pixelBytes, 4);
    std::size_t bytes = 0;
    for (int index = 0; index < desc.levels; ++index) {
        const PixelSize size{std::max(1, desc.size.width >> index), std::max(1, desc.size.height >> index)};
        // An odd number of lines to a row spreads a column of pixels over all the cache's sets.
        const std::ptrdiff_t lines = ((size.width + pixelsPerLine - 1) / pixelsPerLine) | 1;
        levels_.push_back({nullptr, size, lines * pixelsPerLine});
        bytes += levels_.back().stride * size.height * pixelBytes;
    }
    memory_.resize(bytes / sizeof(Line) + 2);
    auto* next = reinterpret_cast<std::byte*>(&memory_[1]);
    for (Level& level : levels_) {
        level.bytes = next;
        next += level.stride * level.size.height * pixelBytes;
    }
}

void Texture::update(int level, IntRect area, const void* pixels, std::ptrdiff_t pitch, std::uint64_t now) {
    const Level& texels = levels_[level];
    const int pixelBytes = seam::bytesPerPixel(desc_.format);
    for (int y = 0; y < area.height; ++y) {
        std::byte* to = texels.bytes + ((area.y + y) * texels.stride + area.x) * pixelBytes;
        const std::byte* from = static_cast<const std::byte*>(pixels) + y * pitch;
        if (level == 0) edits_.compare({area.x, area.y + y}, area.width, pixelBytes, to, from, now);
        std::memcpy(to, from, std::size_t(area.width) * pixelBytes);
    }
}

}  // namespace weft::detail::cpu
