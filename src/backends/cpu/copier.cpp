#include "backends/cpu/copier.h"

#include <bit>

#include "backends/cpu/kernels.h"

namespace weft::detail::cpu {

std::optional<Opacity> Copier::refresh(const seam::Patch& patch, int scale, CopyState& state, std::uint32_t* out,
                                       int stride) {
    const std::uint64_t since = std::exchange(state.checkedAt, textures_.edits());
    const EditMap& palette = textures_[patch.palette].edits();
    const bool whole = palette.createdAt() > since ||
                       textures_[patch.texture].edits().changed({patch.x, patch.y, patch.width, patch.height}, since);
    CopyJob job{.scale = scale, .out = out, .stride = stride, .blockShift = palette.blockShift().x};
    if (!whole) {
        const std::uint32_t blocks = palette.editedAt() > since ? changedBlocks(patch.palette, since) : 0;
        const std::uint32_t shown = blocks & state.paletteBlocks;
        if (shown == 0) return std::nullopt;
        job.firstEntry = std::countr_zero(shown) << job.blockShift;
        job.endEntry = static_cast<int>(std::bit_width(shown)) << job.blockShift;
    }
    const Source source = sourceOf(textures_, patch);
    if (!whole && (state.opacity == Opacity::Opaque || state.opacity == Opacity::CutOut)) {
        std::uint32_t common = UINT32_MAX;
        for (int i = job.firstEntry, end = std::min(job.endEntry, int(source.paletteSize)); i < end; ++i)
            common &= source.palette[i];
        if (common >> 24 == 255) job.opacity = state.opacity;
    }
    const CopyResult result = writeCopy(source, job);
    state.opacity = result.opacity;
    if (whole) state.paletteBlocks = result.paletteBlocks;
    ++writes_;
    return result.opacity;
}

std::uint32_t Copier::changedBlocks(seam::TextureId palette, std::uint64_t since) {
    const EditMap& edits = textures_[palette].edits();
    // No two textures are edited on the same tick, so the tick names the palette.
    if (last_.editedAt != edits.editedAt() || last_.since != since)
        last_ = {edits.editedAt(), since, edits.changedInRow(since)};
    return last_.blocks;
}

}  // namespace weft::detail::cpu
