// Sprites are drawn from stamps: small copies made on first use, already coloured, turned, enlarged and classified.
// Palettes, flips and scale then cost nothing for each pixel, and one set of loops serves every kind of art.
#pragma once

#include <bit>
#include <cstring>

#include "backends/cpu/source.h"
#include "core/arena.h"

namespace weft::detail::cpu {

/// Rows that one word of a column mask, and so one band, can hold.
inline constexpr int maskRows = 32;
/// The widest vector, in pixels. Buffers that are read or written by whole vectors are padded by this much.
inline constexpr int widestVector = 16;
/// Past this many pixels, a copy would cost more than it saves, and the patch is read where it lies.
inline constexpr int largestStamp = 256 * 256;

struct Stamp {
    Source source{};
    /// What is left to enlarge it by.
    int magnify = 1;
    Opacity opacity = Opacity::Translucent;
    /// Outside this, in enlarged pixels, it is all zero.
    IntRect bounds{};
    /// Which pixels are opaque; null if it is not a copy. Bit b of word x in strip s is pixel (x, (s - 1) * 32 + b).
    /// A strip is `source.stepY` words long, and the first and last are zero.
    const std::uint32_t* columnMasks = nullptr;
};

class StampCache {
public:
    explicit StampCache(const Textures& textures) : textures_{textures}, entries_(1024) {}

    /// Stamps given out earlier may go.
    void beginPass();

    const Stamp& find(const seam::Patch& patch, int scale) {
        const Key key = keyOf(patch, scale);
        const Entry& entry = entries_[slotOf(key)];
        if (entry.stamp != nullptr && entry.checkedAt == textures_.edits()) return *entry.stamp;
        return refresh(patch, scale);
    }

    /// A stamp that reads the texture where it lies. It lasts for this pass.
    const Stamp& inPlace(const seam::Patch& patch, int scale);

private:
    struct Key {
        std::uint64_t low = 0, high = 0;
        friend bool operator==(Key, Key) = default;
    };
    struct Entry {
        Key key{};
        Stamp* stamp = nullptr;
        /// The edit count at which it was last known to be right.
        std::uint64_t checkedAt = 0;
    };

    static Key keyOf(seam::Patch patch, int scale) {
        Key key = std::bit_cast<Key>(patch);
        key.high ^= static_cast<std::uint64_t>(scale) << 40;
        return key;
    }

    /// The key's slot, or the empty one where it belongs.
    std::size_t slotOf(Key key) const {
        const std::size_t mask = entries_.size() - 1;
        const std::uint64_t mixed = key.low * 0x9e3779b97f4a7c15 + key.high * 0xd6e8feb86659fd93;
        std::size_t slot = ((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> 40) & mask;
        while (entries_[slot].key != key && entries_[slot].stamp != nullptr) slot = (slot + 1) & mask;
        return slot;
    }

    const Stamp& refresh(const seam::Patch& patch, int scale);
    Stamp* allocate(PixelSize size);
    void grow();

    const Textures& textures_;
    /// Open addressing, at most a quarter full.
    std::vector<Entry> entries_;
    std::size_t count_ = 0;
    Arena copies_;
    Arena forThisPass_;
};

}  // namespace weft::detail::cpu
