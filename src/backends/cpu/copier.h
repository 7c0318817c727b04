// Stamps and tiles are copies of patches. An edit costs a copy nothing unless it touches the copy's own texels or a
// palette entry that it shows, and a change to a few entries rewrites only their pixels.
#pragma once

#include <optional>

#include "backends/cpu/source.h"

namespace weft::detail::cpu {

/// What a copy depends on. A new one is out of date.
struct CopyState {
    /// The edit count at which it was last known to be right.
    std::uint64_t checkedAt = 0;
    /// The blocks of its palette that it shows, a bit for each.
    std::uint32_t paletteBlocks = 0;
    Opacity opacity = Opacity::Empty;
};

class Copier {
public:
    explicit Copier(const Textures& textures) : textures_{textures} {}

    const Textures& textures() const { return textures_; }

    /// Brings the copy at `out` up to date, and gives its opacity if it had to be written. A vector past the end of
    /// each row must be there to read and write back.
    std::optional<Opacity> refresh(const seam::Patch& patch, int scale, CopyState& state, std::uint32_t* out,
                                   int stride);

    /// How many times a copy has been written, whole or in part.
    std::uint64_t writes() const { return writes_; }

private:
    std::uint32_t changedBlocks(seam::TextureId palette, std::uint64_t since);

    const Textures& textures_;
    /// The last answer of `changedBlocks`, which the next copy will probably want too.
    struct {
        std::uint64_t editedAt = 0, since = 0;
        std::uint32_t blocks = 0;
    } last_;
    std::uint64_t writes_ = 0;
};

}  // namespace weft::detail::cpu
