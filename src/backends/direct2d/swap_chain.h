#pragma once

#include "backends/direct2d/device.h"
// After the rest of Windows' headers, which com.h configures.
#include <dxgi1_2.h>

namespace weft::detail::direct2d {

/// A window's flip-sequential swap chain, which follows the size of its client area in pixels.
class SwapChain {
public:
    /// Throws std::invalid_argument if `window` is not one, and Error if it has a swap chain already.
    SwapChain(const Device& device, HWND window);
    ~SwapChain();
    SwapChain(const SwapChain&) = delete;
    SwapChain& operator=(const SwapChain&) = delete;

    /// Empty while the window is minimised or hidden.
    PixelSize clientSize() const;
    /// The buffer to draw into next, resized first if it is not `size`.
    ID2D1Bitmap1* buffer(PixelSize size);
    /// Returns false if nothing of the window can be seen.
    bool present(int interval);

private:
    const Device& device_;
    HWND window_;
    ComPtr<IDXGISwapChain1> chain_;
    Bitmap buffer_;
    PixelSize size_;
    UINT windowDpi_ = 0;
};

}  // namespace weft::detail::direct2d
