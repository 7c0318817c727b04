// Small pictures that are made from other things, kept on a few pages and known by a hash of what they were made from.
// A full cache gives up one page at a time: the one that has lately served least.
#pragma once

#include <vector>

#include "device/device_core.h"

namespace weft::detail {

class PieceCache {
public:
    static constexpr int pageSide = 512;
    /// A row of `add`'s pixels may be written this far past its end.
    static constexpr int rowSlack = 16;

    /// `core` must outlive it. Art suits pieces that last, since a back end prepares it; a target suits any.
    PieceCache(DeviceCore& core, seam::TextureUse use) : core_{core}, use_{use} {}
    ~PieceCache();
    PieceCache(const PieceCache&) = delete;
    PieceCache& operator=(const PieceCache&) = delete;

    /// What `find` and `add` give stays as it is until this is called with another number.
    void beginRound(std::uint64_t round);
    /// Forgets every piece. Call it only when nothing that it gave is still to be drawn.
    void clear();

    /// The patch has no texture if the piece is not here.
    seam::Patch find(std::uint64_t key);
    /// Room for a piece, to be drawn into. It has no texture if there is none to be had in this round.
    seam::Patch add(std::uint64_t key, PixelSize size);
    /// Where the host is to write all the pixels of the piece that was added last.
    ImageSpan pixelsOf(const seam::Patch& added);
    /// Sends what the host has written.
    void upload();

private:
    struct Page {
        seam::TextureId texture{};
        /// Differs each time that the page is emptied.
        std::uint32_t filling = 0;
        /// The pixels that were added or found in this round, and found in this round and the last.
        int used = 0, found = 0, foundBefore = 0;
    };
    struct Entry {
        std::uint64_t key = 0;
        seam::Patch patch{};
        std::uint32_t filling = 0;
        std::uint16_t page = 0, round = 0;
    };

    /// The entries in which a key may be.
    std::span<Entry> placesOf(std::uint64_t key);
    bool isLive(const Entry& entry) const { return entry.filling != 0 && pages_[entry.page].filling == entry.filling; }
    void fillNext(std::size_t page);
    /// False if every page that it may have is in use.
    bool turnPage();

    DeviceCore& core_;
    seam::TextureUse use_;
    std::vector<Entry> entries_;
    std::vector<Page> pages_;
    std::uint64_t round_ = 0, generation_ = 0;
    std::uint32_t fillings_ = 0;
    int added_ = 0;
    /// Pieces are laid along the page's shelves. This is the part of the last one that is taken.
    std::size_t page_ = 0;
    IntRect shelf_{};
    /// The host's pixels for that shelf, and where those that have not been sent start.
    std::vector<Rgba8> strip_;
    std::optional<int> unsent_;
};

}  // namespace weft::detail
