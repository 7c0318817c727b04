#pragma once

#include <cstring>

#include "device/device_core.h"

namespace weft::detail {

/// Owns a buffer id at the seam.
class OwnedBuffer {
public:
    explicit OwnedBuffer(DeviceCore& core) : core_{core}, id_{core.createBuffer()} {}
    ~OwnedBuffer() { core_.releaseBuffer(id_); }
    OwnedBuffer(const OwnedBuffer&) = delete;
    OwnedBuffer& operator=(const OwnedBuffer&) = delete;

    seam::BufferId id() const { return id_; }

private:
    DeviceCore& core_;
    seam::BufferId id_;
};

/// A list that is built afresh each time, and gets a new version only if it comes out different. `T` has no padding.
template <class T>
class RetainedList {
public:
    explicit RetainedList(DeviceCore& core) : buffer_{core} {}

    /// Room to build up to `count` items in. What it held is kept.
    std::span<T> draft(std::size_t count) {
        // Both lists grow together, or the frame after a list grew would allocate again.
        if (draft_.size() < count) draft_.resize(count);
        if (items_.size() < count) items_.resize(count);
        return std::span{draft_}.first(count);
    }

    /// Takes the draft's first `count` items. Returns whether they differ from the last ones.
    bool commit(std::size_t count) {
        if (version_ != 0 && count == count_ &&
            (count == 0 || std::memcmp(draft_.data(), items_.data(), count * sizeof(T)) == 0))
            return false;
        items_.swap(draft_);
        count_ = count;
        ++version_;
        return true;
    }

    seam::Retained<T> retained() const { return {std::span{items_}.first(count_), buffer_.id(), version_}; }

private:
    OwnedBuffer buffer_;
    std::vector<T> items_, draft_;
    std::size_t count_ = 0;
    std::uint64_t version_ = 0;
};

}  // namespace weft::detail
