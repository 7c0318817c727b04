#include "device/recovery.h"

#include <utility>

#include "core/text.h"

namespace weft::detail {

void Recovery::simulateLoss() {
    backend_.reset();
    recover();
}

void Recovery::recover() {
    // Recovery may take several calls to succeed; it is still one loss.
    if (!std::exchange(lossReported_, true)) report(DeviceEvent::Lost);
    if (!backend_ && !std::exchange(resettingReported_, true)) report(DeviceEvent::Resetting);
    // A handler that used the device has recovered it already.
    if (backend_) return;
    std::unique_ptr<seam::Backend> fresh;
    try {
        fresh = make_();
        owner_.refill(*fresh);
    } catch (const Error& error) {
        fail<DeviceLost>("the graphics device was lost and did not come back: ", error.what());
    }
    backend_ = std::move(fresh);
    lossReported_ = resettingReported_ = false;
    ++generation_;
    report(DeviceEvent::Reset);
    owner_.afterReset();
    if (!backend_) throw DeviceLost{"the graphics device was lost again while it was being refilled"};
}

void Recovery::report(DeviceEvent event) {
    // A copy, since the handler may replace itself.
    const auto handler = handler_;
    if (!handler) return;
    ++handlersRunning_;
    try {
        handler(event);
    } catch (...) {
        --handlersRunning_;
        throw;
    }
    --handlersRunning_;
}

}  // namespace weft::detail
