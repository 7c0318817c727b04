// A still frame is known by its plan, but with many effects planning is most of what a still frame costs. So once a
// frame has been skipped, the next is first compared by a digest of its bytes, which is quicker and less discerning.
#pragma once

#include "compose/layer_view.h"
#include "device/device_core.h"

namespace weft::detail {

/// Equal digests mean equal plans; unequal ones mean nothing, since addresses and padding count. There is none for a
/// frame that cannot be told from its bytes cheaply.
std::optional<std::uint64_t> digestOf(const FrameDrawState& frame, std::span<const LayerView> layers,
                                      const Stage& stage, DeviceCore& core);

}  // namespace weft::detail
