// The vector code of draw passes. Each entry runs the version for the best instruction set that the processor has.
#pragma once

#include "backends/cpu/stamp_cache.h"
#include "backends/cpu/tile_sheet.h"

namespace weft::detail::cpu {

/// The blendings that have loops of their own. Add is the blend mode, and Additive the blend state. Weighted is any
/// other pair of equations whose factors are Weights.
enum class BlendKind : std::uint8_t { Copy, Over, Add, Additive, Weighted, General };

/// A blend factor. For each byte of a pixel, it is a byte of the source or of the destination, or 0, and may then be
/// inverted.
struct Weight {
    static constexpr std::uint32_t none = 0x80;

    /// Each byte is the number of the byte to take, or `none`.
    std::uint32_t ofSource = 0, ofDestination = 0;
    std::uint32_t inverted = 0;
};

/// A colour's equation and an alpha's.
struct Weighting {
    Weight source{}, destination{};
    /// Masks of the bytes whose function is not Add, by function.
    std::uint32_t subtract = 0, reverseSubtract = 0, min = 0, max = 0;
    /// The destination's factors are both One.
    bool keepsDestination = false;
};

/// What the items of one draw share.
struct PreparedDraw {
    seam::Blending blending{};
    BlendKind kind = BlendKind::Over;
    /// If the kind is Weighted.
    Weighting weighting{};
    const seam::QuadBatch* batch = nullptr;
    const seam::TileMap* map = nullptr;
    const seam::TriangleBatch* mesh = nullptr;
    /// A map's tiles; null if it has one patch, which is then the item's stamp.
    const TileSheet* sheet = nullptr;
    /// The map can be drawn cell by cell, not pixel by pixel.
    bool byCells = false;
};

/// A quad, a tile map, a triangle or some boxes, ready to draw.
struct Item {
    const Stamp* stamp;
    /// Null unless it is a warped quad.
    const seam::Warp* warp;
    /// Where the stamp's or the warp's (0, 0) is. A triangle's `x` is its place in its batch. Boxes are `y` of their
    /// batch's, from number `x` on.
    std::int32_t x, y;
    Rgba8 tint;
    std::uint32_t draw;
};

/// An item's entry in a band's list. It says enough that a hidden item is never read.
struct BandEntry {
    enum Trait : std::uint32_t {
        /// Each pixel is either replaced or left alone, and there is a loop that draws it front to back.
        Occludes = 1,
        /// A nearest, affine warp that stays inside a true-colour stamp, under a blend that a blank pixel leaves alone:
        /// the common turned sprite.
        NearestWarp = 2,
        /// A copied stamp, with no warp and nothing left to enlarge, blended source-over or additively: the common
        /// sprite.
        SimpleStamp = 4,
        /// As NearestWarp, but filtered, and clamped if it reaches the stamp's edge: a sprite batch's default.
        LinearWarp = 8,
        /// In place of SimpleStamp, for a translucent stamp that has `seeThrough`, blended source-over with no tint.
        Soft = 16,
    };

    static constexpr int traitBits = 5;

    bool has(Trait trait) const { return (bits & trait) != 0; }

    /// The item's index, above its traits.
    std::uint32_t bits;
    /// The columns to draw.
    std::int16_t left, right;
    /// A bit for each row of the band to draw.
    std::uint32_t rows;
};

/// Up to `maskRows` rows of the target, which one thread draws from start to finish.
struct Band {
    const Textures* textures;
    Level target;
    int top, bottom;
    std::optional<Rgba8> clear;
    const PreparedDraw* draws;
    const Item* items;
    /// The items that touch these rows, in order.
    std::span<const BandEntry> order;
    /// Two rows of this thread's own, each a vector longer than the target's.
    std::uint32_t* staging;
    std::uint32_t* coverage;
    /// Pixels that this thread will probably draw next, to be fetched into the cache meanwhile.
    std::span<const std::uint32_t> upcoming;

    const Item& itemOf(const BandEntry& entry) const { return items[entry.bits >> BandEntry::traitBits]; }
    IntRect areaOf(const BandEntry& entry) const {
        return IntRect::fromEdges(entry.left, top + std::countr_zero(entry.rows), entry.right,
                                  top + static_cast<int>(std::bit_width(entry.rows)));
    }
};

void drawBand(const Band& band);

/// Where and how a copy of a patch is written.
struct CopyJob {
    int scale = 1;
    std::uint32_t* out = nullptr;
    int stride = 0;
    /// A block of the palette has 2 to this power entries.
    int blockShift = 0;
    /// If not empty, the copy is already right but for the pixels that show these palette entries.
    int firstEntry = 0, endEntry = 0;
    /// The copy's, if it is known beforehand.
    std::optional<Opacity> opacity{};
};

struct CopyResult {
    Opacity opacity;
    /// As in CopyState, if the whole copy was written.
    std::uint32_t paletteBlocks;
};

/// Writes `source` as rows of colours.
CopyResult writeCopy(const Source& source, const CopyJob& job);
/// Writes the column masks of a stamp's pixels, and returns its bounds.
IntRect traceStamp(const Source& pixels, std::uint32_t* masks);

/// Where x86's gather instructions are used in place of plain loads. The pixels are the same either way.
struct Gathers {
    /// For indices in a register, which plain loads would first have to store.
    bool single = true;
    /// For indices that are listed in memory.
    bool listed = false;
};
inline Gathers gathers;

/// Sets `gathers`, the first time that it is called. A gather's cost differs greatly between processors, and between
/// microcode versions of one, so both ways are timed. It takes about a tenth of a millisecond.
void chooseGathers();

/// The instruction set in use.
const char* instructionSet();

}  // namespace weft::detail::cpu
