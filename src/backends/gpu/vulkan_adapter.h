// SDL 3.2, which cross builds have, does not name its adapter, so Vulkan is asked.
#pragma once

#include <string>

namespace weft::detail::gpu {

/// The name of the one that SDL would choose. SDL's video subsystem must be running at the first call.
const std::string& bestVulkanAdapter();

}  // namespace weft::detail::gpu
