#include "backends/gpu/tile_sources.h"

#include <bit>

namespace weft::detail::gpu {

Rgba8 colorAt(const Source& source, IntPoint shown, std::span<const std::uint32_t> heap) {
    const std::uint32_t at = source.address + shown.x * source.steps.x + shown.y * source.steps.y;
    if (source.storage == AsColors) return std::bit_cast<Rgba8>(heap[at]);
    if (source.paletteLength == 0) return colors::transparent;
    const std::uint32_t index =
        source.storage == AsIndex8 ? std::to_integer<std::uint32_t>(std::as_bytes(heap)[at]) : heap[at];
    if (index >= source.paletteLength || index == source.holeIndex) return colors::transparent;
    return std::bit_cast<Rgba8>(heap[source.paletteAddress + index]);
}

Source sourceOf(const seam::Patch& patch, const TextureStore& textures) {
    // An index into a palette of no colours is a hole.
    if (patch.texture == seam::TextureId::None) return {.storage = AsIndex8};
    const TableEntry pixels = textures.entry(patch.texture), colors = textures.entry(patch.palette);
    IntPoint steps{1, pixels.stride};
    int corner = patch.x * steps.x + patch.y * steps.y;
    if ((patch.orientation & seam::SwapAxes) != 0) std::swap(steps.x, steps.y);
    const auto mirror = [&](seam::Orientation bit, int& step, int length) {
        if ((patch.orientation & bit) == 0) return;
        corner += (length - 1) * step;
        step = -step;
    };
    mirror(seam::MirrorX, steps.x, patch.size().width);
    mirror(seam::MirrorY, steps.y, patch.size().height);
    return {pixels.address + corner, steps, pixels.storage, colors.address, colors.stride, pixels.holeIndex};
}

TileSources::Resolved TileSources::resolve(const seam::Retained<seam::Patch>& patches) {
    Kept& kept = kept_[patches.buffer];
    if (patches.buffer != seam::BufferId::None && kept.patchesVersion == patches.version &&
        kept.tableVersion == textures_.tableVersion() && kept.sources.size() == patches.items.size()) {
        return kept.resolved;
    }
    kept.sources.resize(patches.items.size());
    std::ranges::transform(patches.items, kept.sources.begin(),
                           [&](const auto& patch) { return sourceOf(patch, textures_); });
    kept.patchesVersion = patches.version;
    kept.tableVersion = textures_.tableVersion();
    kept.resolved = {{kept.sources, patches.buffer, kept.resolved.sources.version + 1},
                     std::ranges::all_of(kept.sources, [](const Source& one) { return one.storage == AsIndex8; })};
    return kept.resolved;
}

}  // namespace weft::detail::gpu
