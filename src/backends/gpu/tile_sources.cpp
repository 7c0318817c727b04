#include "backends/gpu/tile_sources.h"

namespace weft::gpu {

Source TileSources::sourceOf(const seam::Patch& patch) const {
    // An index into a palette of no colours is a hole.
    if (patch.texture == seam::TextureId::None) return {.storage = AsIndex8};
    const TableEntry pixels = textures_.entry(patch.texture), colors = textures_.entry(patch.palette);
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
    return {pixels.address + corner, steps.x, steps.y, pixels.storage, colors.address, colors.stride, pixels.holeIndex};
}

TileSources::Resolved TileSources::resolve(const seam::Retained<seam::Patch>& patches) {
    Kept& kept = kept_[patches.buffer];
    if (patches.buffer != seam::BufferId::None && kept.patchesVersion == patches.version &&
        kept.tableVersion == textures_.tableVersion() && kept.sources.size() == patches.items.size()) {
        return kept.resolved;
    }
    kept.sources.resize(patches.items.size());
    std::ranges::transform(patches.items, kept.sources.begin(), [&](const auto& patch) { return sourceOf(patch); });
    kept.patchesVersion = patches.version;
    kept.tableVersion = textures_.tableVersion();
    kept.resolved = {{kept.sources, patches.buffer, kept.resolved.sources.version + 1},
                     std::ranges::all_of(kept.sources, [](const Source& one) { return one.storage == AsIndex8; })};
    return kept.resolved;
}

}  // namespace weft::gpu
