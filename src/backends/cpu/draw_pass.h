// A draw pass is prepared once, on the calling thread: every quad is clipped, given its stamp and binned. The target is
// then drawn in bands that stay in the cache. A band belongs to one thread, so pixels need no locks.
#pragma once

#include <map>

#include "backends/cpu/kernels.h"
#include "core/thread_pool.h"

namespace weft::cpu {

class DrawPassRunner {
public:
    DrawPassRunner(const Textures& textures, ThreadPool& pool) : textures_{textures}, pool_{pool}, stamps_{textures} {}

    void run(const seam::DrawPass& pass);
    void releaseBuffer(seam::BufferId id);

private:
    void prepare(const seam::QuadBatch& batch, std::uint32_t draw);
    void prepare(const seam::TileMap& map, std::uint32_t draw);
    const TileSheet& sheetFor(const seam::TileMap& map, bool byCells);
    /// Adds `item`, cut to `area`, unless that is empty.
    void add(Item item, IntRect area);
    void bin(int bands);

    const Textures& textures_;
    ThreadPool& pool_;
    StampCache stamps_;
    /// By patch buffer and scale; with no buffer, by a count within the pass.
    std::map<std::pair<seam::BufferId, int>, TileSheet> sheets_;
    int looseSheets_ = 0;

    Arena arena_;
    std::span<PreparedDraw> draws_;
    std::span<Item> items_;
    std::size_t itemCount_ = 0;
    std::int64_t pixelsToDraw_ = 0;
    std::span<std::uint32_t> binEnds_;
    std::span<std::uint32_t> binned_;
};

}  // namespace weft::cpu
