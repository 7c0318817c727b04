#include "backends/direct2d/com.h"

#include <weft/error.h>

#include <cstdio>

#include "core/text.h"

namespace weft::detail::direct2d {
namespace {

bool isDeviceLoss(HRESULT result) {
    return result == static_cast<HRESULT>(D2DERR_RECREATE_TARGET) || result == DXGI_ERROR_DEVICE_REMOVED ||
           result == DXGI_ERROR_DEVICE_RESET || result == DXGI_ERROR_DEVICE_HUNG ||
           result == DXGI_ERROR_DRIVER_INTERNAL_ERROR;
}

}  // namespace

void check(HRESULT result, const char* doing) {
    if (SUCCEEDED(result)) return;
    char code[16];
    std::snprintf(code, sizeof code, "0x%08lX", static_cast<unsigned long>(result));
    if (isDeviceLoss(result)) fail<DeviceLost>("Direct2D lost its device while trying to ", doing, " (", code, ')');
    fail<Error>("Direct2D failed to ", doing, " (", code, ')');
}

}  // namespace weft::detail::direct2d
