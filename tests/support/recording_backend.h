// A back end that writes down what it is asked to do. It draws nothing, unless it wraps a real one.
#pragma once

#include <map>
#include <vector>

#include "device/device_core.h"

namespace weft::test {

using namespace detail;

/// Shared by every back end that one device makes, so it must outlive the device.
struct Recording {
    struct Upload {
        seam::TextureId texture;
        int level;
        IntRect area;
    };
    struct Present {
        seam::TextureId image;
        IntRect area;
        seam::Scaling scaling;
    };

    /// What a back end that wraps nothing reports.
    seam::Capabilities capabilities{.hardware = "recording", .maxTextureSize = 16384};
    PixelSize screen{};
    /// How many of the next calls throw DeviceLost, and how many of the next back ends fail to start.
    int losses = 0;
    int failedStarts = 0;
    /// Shaders that the wrapped back end is given in place of others.
    std::map<const ShaderVariants*, const ShaderVariants*> standIns{};

    /// Deep copies: what they point to lasts until `forget`.
    std::vector<seam::Pass> passes{};
    std::vector<Upload> uploads{};
    std::vector<Present> presents{};
    int executes = 0;
    int readbacks = 0;

    /// What the current back end holds.
    std::map<seam::TextureId, seam::TextureDesc> textures{};
    std::optional<int> presentInterval{};
    int backendsMade = 0;
    std::vector<std::shared_ptr<const void>> kept{};

    void loseNextCall() { losses = 1; }
    /// Empties the lists of passes, uploads and presents, and zeroes the two counts beside them.
    void forget();
};

/// Makes back ends that record into `recording`, and pass each call on to one made by `inner` if that is given.
BackendMaker recordingBackend(Recording& recording, BackendMaker inner = {});
GraphicsDevice recordingDevice(Recording& recording, BackendMaker inner = {});

}  // namespace weft::test
