// Collects one frame's passes, the data that they point to and the scratch textures that they use. All of it is reused
// from frame to frame, so a warm frame allocates nothing.
#pragma once

#include <vector>

#include "core/arena.h"
#include "device/device_core.h"

namespace weft::detail {

class PassList {
public:
    /// `core` must outlive the list.
    explicit PassList(DeviceCore& core) : core_{core} {}
    ~PassList();
    PassList(const PassList&) = delete;
    PassList& operator=(const PassList&) = delete;

    DeviceCore& core() const { return core_; }
    /// Memory that lasts until `reset`, for what passes point to.
    Arena& arena() { return arena_; }

    /// Starts a pass that fills `target` with a premultiplied colour.
    void clear(seam::TextureId target, Rgba8 color);
    /// Joins the last pass if that draws to `target` too.
    void draw(seam::TextureId target, const seam::Draw& draw);
    /// Replaces pixels of `target`, from `at`, with `area` of the Rgba8 texture `source`.
    void copy(seam::TextureId source, IntRect area, seam::TextureId target, IntPoint at);
    void shade(const seam::ShaderPass& pass);

    /// A target of exactly this size with unknown contents, until `recycle` or `reset`. Round up a size that varies.
    seam::TextureId scratch(PixelSize size, seam::PixelFormat format = seam::PixelFormat::Rgba8);
    /// Lets later passes of this frame use the texture. Does nothing if it is not a scratch texture.
    void recycle(seam::TextureId id);
    /// Nothing is recycled until `reset`, so that any draw can be made again later in the list.
    void keepScratch() { keepsScratch_ = true; }

    std::size_t drawCount() const { return draws_.size(); }
    /// Says that the picture depends on something that the passes do not show, such as what a cache holds.
    void dependOn(std::uint64_t hash) {
        dependencies_ = (dependencies_ ^ dependencies_ >> 29) * 0x9e3779b97f4a7c15 + hash;
    }
    std::uint64_t dependencies() const { return dependencies_; }
    /// Says that the passes from number `first` on only make what `dependOn` has named. A list that finds it in a
    /// cache, and so lacks them, draws the same picture.
    void markAsPreparation(std::size_t first) { preparations_.emplace_back(first, size()); }
    bool isPreparation(std::size_t pass) const;

    std::size_t size() const { return passes_.size(); }
    /// Counts the calls of `reset`.
    std::uint64_t round() const { return round_; }
    /// Valid until the list changes.
    std::span<const seam::Pass> passes();
    /// Empties the list, and frees scratch textures that have long been idle. Only a call that `ages` them counts.
    void reset(bool ages = true);

private:
    struct Scratch {
        seam::TextureId id;
        bool taken;
        int idleFrames;
    };

    DeviceCore& core_;
    Arena arena_;
    std::vector<seam::Pass> passes_;
    std::vector<seam::Draw> draws_;
    /// For each pass, where its draws end in `draws_`.
    std::vector<std::size_t> drawEnds_;
    std::vector<Scratch> scratch_;
    bool keepsScratch_ = false;
    std::vector<std::pair<std::size_t, std::size_t>> preparations_;
    std::uint64_t dependencies_ = 0, round_ = 0;
};

}  // namespace weft::detail
