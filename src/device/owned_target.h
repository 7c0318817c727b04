#pragma once

#include "device/device_core.h"

namespace weft::detail {

/// An Rgba8 target that is kept from frame to frame, and made again when it is wanted at another size.
class OwnedTarget {
public:
    /// `core` must outlive it.
    explicit OwnedTarget(DeviceCore& core) : core_{core} {}
    ~OwnedTarget() { adopt(seam::TextureId::None); }
    OwnedTarget(const OwnedTarget&) = delete;
    OwnedTarget& operator=(const OwnedTarget&) = delete;

    seam::TextureId sized(PixelSize size) {
        if (id_ == seam::TextureId::None || core_.textures().describe(id_).size != size) {
            adopt(core_.createTexture({.size = size, .use = seam::TextureUse::Target}));
        }
        return id_;
    }

private:
    void adopt(seam::TextureId id) {
        if (id_ != seam::TextureId::None) core_.releaseTexture(id_);
        id_ = id;
    }

    DeviceCore& core_;
    seam::TextureId id_{};
};

}  // namespace weft::detail
