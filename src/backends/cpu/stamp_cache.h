// Sprites are drawn from stamps: small copies made on first use, already coloured, turned, enlarged and classified.
// Palettes, flips and scale then cost nothing for each pixel, and one set of loops serves every kind of art.
//
// Stamps fill a ring of pages. Once it is full, art with no stamp is read where it lies, and the oldest page is emptied
// before the next pass.
#pragma once

#include <bit>
#include <cstring>

#include "backends/cpu/copier.h"
#include "core/arena.h"

namespace weft::detail::cpu {

/// Rows that one word of a column mask, and so one band, can hold.
inline constexpr int maskRows = 32;
/// The widest vector, in pixels. Buffers that are read or written by whole vectors are padded by this much.
inline constexpr int widestVector = 16;
/// Past this many pixels, a copy would cost more than it saves, and the patch is read where it lies.
inline constexpr int largestStamp = 256 * 256;
/// Past this many, fetching an enlarged copy from memory costs more than enlarging a plain one as it is drawn.
inline constexpr int largestEnlargedStamp = 128 * 128;

/// What preparing a quad reads comes first, so that it is in one cache line.
struct Stamp {
    /// Outside this, in enlarged pixels, it is all zero.
    IntRect bounds{};
    /// Which pixels are opaque; null if it is not a copy. Bit b of word x in strip s is pixel (x, (s - 1) * 32 + b).
    /// A strip is `source.stepY` words long, and the first and last are zero.
    const std::uint32_t* columnMasks = nullptr;
    Opacity opacity = Opacity::Translucent;
    /// Its patch is `seam::Filled`.
    bool filled = false;
    /// Its `BandEntry` traits when it is blended source-over with no tint.
    std::uint8_t plainTraits = 0;
    /// What is left to enlarge it by.
    int magnify = 1;
    /// If not null and the stamp is translucent: how much of the target shows through each pixel, as `overBy` takes it.
    /// It is laid out as the pixels are.
    std::uint16_t* seeThrough = nullptr;
    Source source{};
    /// Where its mips are, if it has any.
    seam::TextureId texture{};
};

class StampCache {
public:
    static constexpr std::size_t pageBytes = std::size_t{2} << 20;

    explicit StampCache(Copier& copier, std::size_t mostPages = 48)
        : copier_{copier}, textures_{copier.textures()}, entries_(1024), mostPages_{mostPages} {}

    /// Stamps given out earlier may go.
    void beginPass();

    const Stamp& find(const seam::Patch& patch, int scale) {
        const Key key = keyOf(patch, scale);
        const Entry& entry = entries_[slotOf(key)];
        if (entry.checkedAt == textures_.edits()) return entry.kept->stamp;
        return refresh(patch, scale);
    }

    /// A stamp that reads the texture where it lies. It lasts for this pass.
    const Stamp& inPlace(const seam::Patch& patch, int scale);

private:
    struct Key {
        std::uint64_t low = 0, high = 0;
        friend bool operator==(Key, Key) = default;
    };
    /// It lies in a page, just before its pixels and their column masks.
    struct Kept {
        Stamp stamp;
        CopyState state;
        std::uint32_t* pixels;
        Key key;
        const Kept* older;
    };
    struct Entry {
        Key key{};
        Kept* kept = nullptr;
        /// The edit count at which it was last known to be right, which is never 0.
        std::uint64_t checkedAt = 0;
    };
    struct alignas(64) Line {
        std::byte bytes[64];
    };
    struct Page {
        std::unique_ptr<Line[]> lines;
        Kept* newest = nullptr;
    };
    static constexpr std::size_t pageLines = pageBytes / sizeof(Line);

    static Key keyOf(seam::Patch patch, int scale) {
        Key key = std::bit_cast<Key>(patch);
        key.high ^= static_cast<std::uint64_t>(scale) << 40;
        return key;
    }

    std::size_t homeOf(Key key) const {
        const std::uint64_t mixed = key.low * 0x9e3779b97f4a7c15 + key.high * 0xd6e8feb86659fd93;
        return ((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> 40) & (entries_.size() - 1);
    }

    /// The key's slot, or the empty one where it belongs.
    std::size_t slotOf(Key key) const {
        std::size_t slot = homeOf(key);
        while (entries_[slot].key != key && entries_[slot].kept != nullptr) slot = (slot + 1) & (entries_.size() - 1);
        return slot;
    }

    const Stamp& refresh(const seam::Patch& patch, int scale);
    /// Finds all that a stamp says about its pixels, once they have been written.
    void trace(Kept& kept);
    /// Each gives null if there is no room.
    Kept* allocate(Key key, seam::TextureId texture, PixelSize size);
    Line* takeLines(std::size_t bytes);
    void forget(Key key);
    void grow();

    Copier& copier_;
    const Textures& textures_;
    /// Open addressing, at most a quarter full.
    std::vector<Entry> entries_;
    std::size_t count_ = 0;
    std::vector<Page> pages_;
    std::size_t mostPages_;
    /// The page that is being filled, and how many of its lines are taken.
    std::size_t current_ = 0, used_ = pageLines;
    /// A stamp found no room in this pass.
    bool starved_ = false;
    Arena forThisPass_;
};

}  // namespace weft::detail::cpu
