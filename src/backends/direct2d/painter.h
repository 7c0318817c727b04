// Every drawing call that the back end makes. The probe draws through here too, so it tests the very calls it vouches
// for.
#pragma once

#include "backends/direct2d/device.h"
#include "backends/direct2d/operators.h"
#include "backends/direct2d/placement.h"
#include "backends/direct2d/resample.h"

namespace weft::detail::direct2d {

/// A placed bitmap. `placement.toTexels` leads to positions in it.
struct Picture {
    Bitmap bitmap;
    Placement placement;
    float opacity = 1;
};

class Painter {
public:
    explicit Painter(const Device& device);

    /// Calls `draw` with `target` bound, and throws what Direct2D then has to say. Calls may nest.
    void paint(ID2D1Bitmap1* target, const auto& draw) {
        ID2D1Bitmap1* outer = target_;
        try {
            check(bind(target), "draw");
            draw();
        } catch (...) {
            bind(outer);
            throw;
        }
        check(bind(outer), "draw");
    }

    /// Sets the whole target to a premultiplied colour.
    void clear(Rgba8 color);
    /// Makes `pixels` transparent.
    void erase(IntRect pixels);
    /// Draws with an operator's own call: a primitive blend for over and copy, or else a composite mode.
    void draw(const Picture& picture, const Operator& blend = *sourceOver);
    /// `area` of a bitmap, inked by the built-in effects. Null if the runtime has not registered them.
    Bitmap decorated(ID2D1Bitmap1* bitmap, IntRect area, Ink ink);

private:
    /// Returns how drawing to the last target went.
    HRESULT bind(ID2D1Bitmap1* target);
    void clipped(IntRect pixels, const auto& draw);
    void fill(const Picture& picture);
    /// Combines `image`, whose (0, 0) lies at the corner of `pixels`, with them.
    void composite(ID2D1Image* image, IntRect pixels, D2D1_COMPOSITE_MODE mode);
    /// Null if the runtime has not registered it.
    ComPtr<ID2D1Effect> effect(REFCLSID id) const;

    const Device& device_;
    ID2D1DeviceContext* context_;
    ComPtr<ID2D1BitmapBrush1> brush_;
    ID2D1Bitmap1* target_ = nullptr;
};

}  // namespace weft::detail::direct2d
