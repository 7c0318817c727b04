// Holds a device's back end, and replaces it when it is lost.
#pragma once

#include <weft/error.h>
#include <weft/graphics_device.h>

#include <functional>
#include <memory>

#include "seam/backend.h"

namespace weft::detail {

using BackendMaker = std::function<std::unique_ptr<seam::Backend>()>;

class Recovery {
public:
    /// Whoever knows what the old back end held.
    class Owner {
    public:
        virtual void refill(seam::Backend& fresh) = 0;
        /// The game's handler has heard of the reset.
        virtual void afterReset() = 0;

    protected:
        ~Owner() = default;
    };

    /// `make` is called now, and again after each loss.
    Recovery(BackendMaker make, Owner& owner) : make_{std::move(make)}, owner_{owner}, backend_{make_()} {}

    /// Returns `call(backend)`, which is run once more, on a new back end, if it meets a loss.
    auto retrying(const auto& call) {
        if (backend_) {
            try {
                return call(*backend_);
            } catch (const DeviceLost&) {
                backend_.reset();
            }
        }
        recover();
        try {
            return call(*backend_);
        } catch (const DeviceLost&) {
            backend_.reset();
            throw;
        }
    }

    /// For calls that must not throw: a loss is left for the next `retrying` to recover from.
    void ifAlive(const auto& call) noexcept {
        try {
            if (backend_) call(*backend_);
        } catch (const Error&) {
            backend_.reset();
        }
    }

    /// Throws the back end away, and makes another.
    void simulateLoss();

    /// Grows with each recovery, after which every target is transparent.
    std::uint64_t generation() const { return generation_; }

    void onEvent(std::function<void(DeviceEvent)> handler) { handler_ = std::move(handler); }
    bool inEventHandler() const { return handlersRunning_ > 0; }

private:
    void recover();
    void report(DeviceEvent event);

    BackendMaker make_;
    Owner& owner_;
    /// Null from a loss until recovery succeeds.
    std::unique_ptr<seam::Backend> backend_;
    std::uint64_t generation_ = 0;
    std::function<void(DeviceEvent)> handler_;
    bool lossReported_ = false, resettingReported_ = false;
    int handlersRunning_ = 0;
};

}  // namespace weft::detail
