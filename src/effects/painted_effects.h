// A lone fill, outline or glow on small art is cheaper for the host to paint, while the art is in its cache, than to
// send through several passes. Some need not even that, and change colour for nothing: an opaque fill is the art's
// silhouette, tinted; the outline of a cut-out is a tinted ring round it; and some back ends fill a cut-out as they
// draw it. Every back end shows the same pixels.
#pragma once

#include <weft/effect.h>

#include "device/pass_list.h"
#include "device/piece_cache.h"
#include "effects/painting.h"

namespace weft::detail {

class PaintedEffects {
public:
    explicit PaintedEffects(PassList& passes)
        : passes_{passes},
          silhouettes_{passes.core(), seam::TextureUse::Art},
          pictures_{passes.core(), seam::TextureUse::Target} {}

    /// How far the effects spread past `art`. Nothing unless they are one to paint, or a fill and an outline; nor if
    /// any changes nothing or is wrong.
    static std::optional<int> spillOf(std::span<const Effect> effects, PixelSize art);

    void begin();
    /// Points a quad that shows Art at the result, and may change its tint. False if there is no room for that.
    bool apply(const Effect& effect, int spill, seam::Quad& quad);
    /// Draws effects that have an outline as two quads, if those give the same pixels. `quad` has no warp, and stands
    /// at the outline's corner. It becomes the art, with any fill; the ring is returned, placed from the art's corner.
    std::optional<seam::Quad> splitRing(std::span<const Effect> effects, seam::Quad& quad, int scale);
    /// Sends the new results.
    void end();

private:
    /// A patch's pixels as they show. Results go by its hashes, and so outlast an edit to other art in its atlas.
    struct Look {
        seam::Patch patch{};
        /// `TextureTable::artVersion` when it was last known to be right.
        std::uint64_t checkedAt = 0;
        std::uint64_t colorHash = 0, alphaHash = 0;
        bool cutOut = false;
        std::vector<Rgba8> pixels{};
    };

    const Look& lookOf(const seam::Patch& patch);
    void read(const seam::Patch& patch, Look& look) const;
    seam::Patch silhouetteOf(const Look& look);
    seam::Patch pictureOf(const Look& look, const Effect& effect, int spill);

    PassList& passes_;
    /// The first has white silhouettes and rings, to be tinted.
    PieceCache silhouettes_, pictures_;
    std::vector<Look> looks_;
    PaintingRoom room_;
};

}  // namespace weft::detail
