#pragma once

#include <weft/shape.h>

#include "device/device_core.h"

namespace weft::detail {

/// A curve's signed distance, sampled on a square grid.
struct CurveMask {
    seam::TextureId texture{};
    PixelSize samples{};
    /// Where the first sample is, and how far apart they are.
    Point corner{};
    double spacing = 1;
    /// The texture's sixteen bits span the distances from `-range` to `range`.
    double range = 1;
    /// Of the curve itself.
    Rect bounds{};
};

class CurveMasks {
public:
    /// `core` must outlive it.
    explicit CurveMasks(DeviceCore& core) : core_{core} {}
    ~CurveMasks();
    CurveMasks(const CurveMasks&) = delete;
    CurveMasks& operator=(const CurveMasks&) = delete;

    /// Each of these throws std::invalid_argument for a wrong argument or handle.
    CurveMaskId bake(const Curve& curve, double padding, int resolution);
    void release(CurveMaskId id);
    const CurveMask& at(CurveMaskId id) const { return masks_.at(id); }

private:
    DeviceCore& core_;
    SlotTable<CurveMaskId, CurveMask> masks_{"curve mask"};
};

}  // namespace weft::detail
