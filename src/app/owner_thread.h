#pragma once

#include <atomic>
#include <thread>

#include "core/text.h"
#include "device/debug_game.h"

namespace weft::detail {

/// The thread that made an engine, which alone may use it.
class OwnerThread {
public:
    /// In a debug build, warns the first time that it is called from another.
    void check() const {
        if (!makesDebugChecks() || std::this_thread::get_id() == id_ || warned_.exchange(true)) return;
        warn("a GameEngine is being used from another thread than the one that made it, which may crash");
    }

private:
    std::thread::id id_ = std::this_thread::get_id();
    mutable std::atomic<bool> warned_{false};
};

}  // namespace weft::detail
