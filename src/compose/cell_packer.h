// Keeps a tile layer in the seam's form: four bytes to a cell, which lead to a short list of the distinct ones. Handles
// are then checked, and tiles animated, once for each distinct cell and not for each cell.
#pragma once

#include <weft/frame.h>

#include "compose/retained_list.h"

namespace weft::detail {

class CellPacker {
public:
    explicit CellPacker(DeviceCore& core) : core_{core}, buffer_{core}, patches_{core} {}

    /// Brings the packed cells up to date, at least those in `seen` (as `seam::cellsInView` gives it). Returns whether
    /// any changed.
    bool update(const TileContent& content, IntRect seen);
    seam::Retained<std::uint32_t> cells() const {
        return {packed_, buffer_.id(), version_, changedBegin_, changedEnd_};
    }

    /// Throws std::invalid_argument if a cell in use is wrong.
    seam::Retained<seam::Patch> patches(const TileContent& content);

private:
    /// A distinct cell, and how many cells are like it.
    struct Look {
        TileCell cell;
        std::size_t uses;
    };

    void restart(const TileContent& content);
    void pack(const TileCell* cells, std::size_t begin, std::size_t end);
    void packInView(const TileCell* cells, IntRect seen);
    void packIfChanged(const TileCell* cells, std::size_t begin, std::size_t count);
    std::uint32_t lookOf(const TileCell& cell);
    std::size_t slotOf(const TileCell& cell) const;
    /// Marks the patches stale if any of their own art has been replaced or released.
    void followArt();
    seam::Patch patchOf(TileCell cell, PixelSize tileSize);

    DeviceCore& core_;
    OwnedBuffer buffer_;
    std::vector<std::uint32_t> packed_;
    int columns_ = 0;
    const TileCell* address_ = nullptr;
    std::optional<std::uint64_t> gameVersion_;
    std::uint64_t heldEdits_ = 0;
    /// The last update left no cell unchecked, in view or not.
    bool allPacked_ = false;
    std::uint64_t version_ = 0;
    std::size_t changedBegin_ = 0, changedEnd_ = 0;
    std::size_t dirtyBegin_ = SIZE_MAX, dirtyEnd_ = 0;

    /// By packed value; the first is the empty cell.
    std::vector<Look> looks_;
    /// Finds looks, by open addressing.
    std::vector<std::uint32_t> index_;

    RetainedList<seam::Patch> patches_;
    bool patchesStale_ = true;
    /// What the patches were resolved from, and the layout version at which they were last known to be right.
    std::vector<std::pair<AtlasId, PaletteId>> art_;
    std::uint64_t artLayout_ = 0;
    PixelSize tileSize_;
    std::uint64_t substitutions_ = 0;
    std::vector<TileSubstitution> sortedSubstitutions_;
};

}  // namespace weft::detail
