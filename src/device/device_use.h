// The threading rule, checked in debug builds: a device and all that was made from it serve one thread at a time.
#pragma once

#include <atomic>

#include "device/debug_game.h"

namespace weft::detail {

/// Which thread is inside a call on a device.
struct DeviceUsers {
    const bool checked = makesDebugChecks();
    /// The address of something that each thread has its own of; null for none.
    std::atomic<const void*> inside{nullptr};
    std::atomic<bool> warned{false};
};

/// Marks the device as in use while it lives, and warns, once, if another thread is using it too. Uses nest.
class DeviceUse {
public:
    explicit DeviceUse(DeviceUsers& users) {
        if (users.checked) [[unlikely]] {
            enter(users);
        }
    }
    ~DeviceUse() {
        if (entered_ != nullptr) [[unlikely]] {
            entered_->inside = nullptr;
        }
    }
    DeviceUse(const DeviceUse&) = delete;
    DeviceUse& operator=(const DeviceUse&) = delete;

private:
    void enter(DeviceUsers& users);

    /// Set only in the outermost use.
    DeviceUsers* entered_ = nullptr;
};

}  // namespace weft::detail
