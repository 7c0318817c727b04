#include "backends/gpu/vulkan_adapter.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>
// After Vulkan's header, so that SDL uses its types.
#include <SDL3/SDL_vulkan.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace weft::detail::gpu {
namespace {

template <class Function>
Function vulkanFunction(VkInstance instance, const char* name) {
    const auto find = reinterpret_cast<PFN_vkGetInstanceProcAddr>(SDL_Vulkan_GetVkGetInstanceProcAddr());
    return reinterpret_cast<Function>(find(instance, name));
}

std::vector<VkPhysicalDeviceProperties> vulkanAdapters() {
    VkInstanceCreateInfo wanted{};
    wanted.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO;
    VkInstance instance = nullptr;
    if (vulkanFunction<PFN_vkCreateInstance>(nullptr, "vkCreateInstance")(&wanted, nullptr, &instance) != VK_SUCCESS) {
        return {};
    }
    VkPhysicalDevice devices[16];
    auto count = static_cast<std::uint32_t>(std::size(devices));
    const auto list = vulkanFunction<PFN_vkEnumeratePhysicalDevices>(instance, "vkEnumeratePhysicalDevices");
    const auto describe = vulkanFunction<PFN_vkGetPhysicalDeviceProperties>(instance, "vkGetPhysicalDeviceProperties");
    if (list(instance, &count, devices) < VK_SUCCESS) count = 0;
    std::vector<VkPhysicalDeviceProperties> adapters(count);
    for (std::uint32_t i = 0; i < count; ++i) describe(devices[i], &adapters[i]);
    vulkanFunction<PFN_vkDestroyInstance>(instance, "vkDestroyInstance")(instance, nullptr);
    return adapters;
}

std::string findBestVulkanAdapter() {
    if (!SDL_Vulkan_LoadLibrary(nullptr)) return "GPU";
    const std::vector<VkPhysicalDeviceProperties> adapters = vulkanAdapters();
    SDL_Vulkan_UnloadLibrary();
    for (const VkPhysicalDeviceType type :
         {VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
          VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_CPU}) {
        const auto found = std::ranges::find(adapters, type, &VkPhysicalDeviceProperties::deviceType);
        if (found != adapters.end()) return found->deviceName;
    }
    return "GPU";
}

}  // namespace

const std::string& bestVulkanAdapter() {
    static const std::string best = findBestVulkanAdapter();
    return best;
}

}  // namespace weft::detail::gpu
