// The Direct2D device, the Direct3D 11 device that hosts it, and bitmaps. Every context and bitmap is at 96 DPI, so one
// unit is one pixel. Bitmaps hold BGRA; the swap to and from RGBA happens here and nowhere else.
#pragma once

#include <weft/image.h>

#include <string>

#include "backends/direct2d/diagnostics.h"

namespace weft::detail::direct2d {

inline constexpr float dpi = 96;

class Device {
public:
    /// Uses the default adapter, or WARP if that does not start. Throws Error if neither does.
    explicit Device(bool debug);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    ID3D11Device* host() const { return host_.Get(); }
    ComPtr<IDXGIAdapter> adapter() const;
    std::string name() const;
    int maxBitmapSize() const;
    /// It draws with no antialiasing.
    ID2D1DeviceContext* context() const { return context_.Get(); }

    /// A bitmap to draw from.
    Bitmap makeBitmap(ImageView pixels) const;
    /// A bitmap to draw into and from, with unknown contents.
    Bitmap makeTarget(PixelSize size) const;
    /// A swap chain's buffer as a target.
    Bitmap wrap(IDXGISurface* surface) const;
    static void write(ID2D1Bitmap1* bitmap, IntPoint at, ImageView pixels);
    static void copy(ID2D1Bitmap1* from, IntRect area, ID2D1Bitmap1* to);
    /// Waits for what has been drawn.
    void read(ID2D1Bitmap1* bitmap, IntPoint at, ImageSpan out) const;

    /// Waits for all that has been drawn.
    void finish() const;
    /// Makes Direct3D let go of what has been released, which it otherwise puts off.
    void releaseUnused() const;
    void logDebugMessages() const { report_.drain(); }

private:
    Bitmap make(PixelSize size, D2D1_BITMAP_OPTIONS options, const void* bgra = nullptr) const;

    ComPtr<ID3D11Device> host_;
    DebugReport report_;
    ComPtr<ID3D11DeviceContext> immediate_;
    ComPtr<ID2D1Device> device_;
    ComPtr<ID2D1DeviceContext> context_;
};

}  // namespace weft::detail::direct2d
