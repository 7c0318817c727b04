// A draw pass is prepared once, on the calling thread: every quad is clipped, given its stamp and binned. The target is
// then drawn in bands that stay in the cache. A band belongs to one thread, so pixels need no locks.
#pragma once

#include <map>

#include "backends/cpu/kernels.h"
#include "core/thread_pool.h"

namespace weft::detail::cpu {

class DrawPassRunner {
public:
    DrawPassRunner(const Textures& textures, ThreadPool& pool) : textures_{textures}, pool_{pool} {}

    void run(const seam::DrawPass& pass);
    void releaseBuffer(seam::BufferId id);

    const Copier& copier() const { return copier_; }

private:
    void prepare(const seam::QuadBatch& batch, std::uint32_t draw);
    void prepare(const seam::TileMap& map, std::uint32_t draw);
    void prepare(const seam::TriangleBatch& batch, std::uint32_t draw);
    void prepareBoxes(const seam::QuadBatch& batch, std::uint32_t draw);
    const TileSheet& sheetFor(const seam::TileMap& map, bool byCells);
    void bin(int bands);
    bool isWorthThreads() const;

    const Textures& textures_;
    ThreadPool& pool_;
    Copier copier_{textures_};
    StampCache stamps_{copier_};
    /// By patch buffer and scale; with no buffer, by a count within the pass.
    std::map<std::pair<seam::BufferId, int>, TileSheet> sheets_;
    int looseSheets_ = 0;

    Arena arena_;
    std::span<PreparedDraw> draws_;
    /// Filled as draws are prepared. A copy in a local variable stays in registers.
    struct ItemList {
        /// What binning needs of an item.
        struct Extent {
            std::uint32_t ticketBits;
            std::int16_t left, right;
            std::uint16_t firstRow, lastRow;
        };

        Item* items;
        Extent* extents;
        std::size_t count;

        /// Where the next item is written.
        Item& next() const { return items[count]; }
        /// Keeps that item, cut to these edges, unless nothing is left of it.
        void keep(int left, int top, int right, int bottom, std::uint32_t traits);
    } list_{};
    /// The pass's work beyond its items' areas.
    std::int64_t extraPixels_ = 0;
    std::span<std::uint32_t> binEnds_;
    std::span<BandEntry> binned_;
};

}  // namespace weft::detail::cpu
