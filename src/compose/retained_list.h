#pragma once

#include "core/change_tracking.h"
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

/// A tracked list that a back end may keep a copy of.
template <class T>
class RetainedList : public TrackedList<T> {
public:
    explicit RetainedList(DeviceCore& core) : buffer_{core} {}

    seam::Retained<T> retained() const { return {this->items(), buffer_.id(), this->version()}; }

private:
    OwnedBuffer buffer_;
};

}  // namespace weft::detail
