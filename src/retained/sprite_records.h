// The store's sprites as a back end keeps them, for one compose scale. Snapping is done here, in double precision, so
// that the back end only adds whole pixels and small fractions.
#pragma once

#include "compose/retained_list.h"
#include "retained/sprite_store.h"
#include "seam/kept_sprites.h"

namespace weft::detail::retained {

class SpriteRecords {
public:
    SpriteRecords(DeviceCore& core, int scale)
        : core_{core}, scale_{scale}, looks_{core}, pixels_{core}, motions_{core} {}

    /// Returns whether any record changed.
    bool update(const SpriteStore& store);
    seam::Retained<seam::SpriteLook> looks() const { return looks_.retained(); }
    seam::Retained<IntPoint> pixels() const { return pixels_.retained(); }
    seam::Retained<seam::SpriteMotion> motions() const { return motions_.retained(); }

private:
    template <class Record>
    struct List {
        explicit List(DeviceCore& core) : buffer{core} {}
        seam::Retained<Record> retained() const {
            return {.items = items, .buffer = buffer.id(), .version = version, .pageVersions = pageVersions};
        }
        /// Starts an update.
        void open(const SpriteStore& store);
        /// Takes the records of the page that starts at `first`, if they differ. Threads may offer different pages.
        void offer(std::size_t first, std::span<const Record> made);
        /// Returns whether any of `pages` was taken.
        bool close(std::span<const std::uint32_t> pages);

        OwnedBuffer buffer;
        std::vector<Record> items;
        std::vector<std::uint64_t> pageVersions;
        std::uint64_t version = 0;
        /// How many items there were before this update.
        std::size_t known = 0;
    };

    /// Calls `make(first, count)` for each page whose `part` has changed. That offers its records to `lists`.
    bool update(const SpriteStore& store, SpriteStore::Changes SpriteStore::Page::* part, const auto& make,
                auto&... lists);

    DeviceCore& core_;
    int scale_;
    /// The store's version when they were last brought up to date.
    std::uint64_t seen_ = 0;
    List<seam::SpriteLook> looks_;
    List<IntPoint> pixels_;
    List<seam::SpriteMotion> motions_;
    std::vector<std::uint32_t> duePages_;
};

}  // namespace weft::detail::retained
