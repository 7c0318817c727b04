#include "device/device_use.h"

#include "core/text.h"

namespace weft::detail {

void DeviceUse::enter(DeviceUsers& users) {
    thread_local const char thisThread = 0;
    const void* found = nullptr;
    if (users.inside.compare_exchange_strong(found, &thisThread)) {
        entered_ = &users;
    } else if (found != &thisThread && !users.warned.exchange(true)) {
        warn(
            "two threads are using one GraphicsDevice at the same time, which may crash; a device and its "
            "renderers, batches and textures serve one thread at a time");
    }
}

}  // namespace weft::detail
