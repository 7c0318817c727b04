#include "backends/gpu/device.h"

#include <SDL3/SDL_version.h>

#include <algorithm>
#include <utility>

#include "backends/gpu/vulkan_adapter.h"

#ifdef SDL_PLATFORM_LINUX
#include <dlfcn.h>
#endif

namespace weft::detail::gpu {
namespace {

/// On a Linux server, SDL would go on to take over the console.
bool mayHaveDisplay() {
#ifdef SDL_PLATFORM_LINUX
    return !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty();
#else
    return true;
#endif
}

SdlSubsystem startAnyVideo() {
    // The usual driver comes first: a window that the game opens later will share it.
    if (SdlSubsystem desktop = mayHaveDisplay() ? startDesktopVideo() : SdlSubsystem{}) return desktop;
    const ScopedHint driver{SDL_HINT_VIDEO_DRIVER, "offscreen"};
    return checked<Error>(SdlSubsystem{SDL_INIT_VIDEO}, "start");
}

/// Vulkan unloads a driver with its last instance, and NVIDIA's can be loaded only about ten times in one process.
void keepDriverLoaded() {
#ifdef SDL_PLATFORM_LINUX
    for (const char* driver : {"libGLX_nvidia.so.0", "libEGL_nvidia.so.0"}) {
        dlopen(driver, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
#endif
}

SDL_GPUDevice* createDevice(SDL_GPUShaderFormat formats, bool debug, [[maybe_unused]] bool hardwareOnly) {
    const std::pair<const char*, bool> settings[] = {
        {SDL_PROP_GPU_DEVICE_CREATE_SHADERS_SPIRV_BOOLEAN, (formats & SDL_GPU_SHADERFORMAT_SPIRV) != 0},
        {SDL_PROP_GPU_DEVICE_CREATE_SHADERS_DXIL_BOOLEAN, (formats & SDL_GPU_SHADERFORMAT_DXIL) != 0},
        {SDL_PROP_GPU_DEVICE_CREATE_SHADERS_MSL_BOOLEAN, (formats & SDL_GPU_SHADERFORMAT_MSL) != 0},
        {SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN, debug},
#if SDL_VERSION_ATLEAST(3, 4, 0)
        {SDL_PROP_GPU_DEVICE_CREATE_VERBOSE_BOOLEAN, false},
        {SDL_PROP_GPU_DEVICE_CREATE_VULKAN_REQUIRE_HARDWARE_ACCELERATION_BOOLEAN, hardwareOnly},
        // Nothing here uses these, and asking for them would rule out some drivers.
        {SDL_PROP_GPU_DEVICE_CREATE_FEATURE_CLIP_DISTANCE_BOOLEAN, false},
        {SDL_PROP_GPU_DEVICE_CREATE_FEATURE_DEPTH_CLAMPING_BOOLEAN, false},
        {SDL_PROP_GPU_DEVICE_CREATE_FEATURE_INDIRECT_DRAW_FIRST_INSTANCE_BOOLEAN, false},
        {SDL_PROP_GPU_DEVICE_CREATE_FEATURE_ANISOTROPY_BOOLEAN, false},
#endif
    };
    const SDL_PropertiesID properties = SDL_CreateProperties();
    for (const auto& [name, value] : settings) SDL_SetBooleanProperty(properties, name, value);
    SDL_GPUDevice* device = SDL_CreateGPUDeviceWithProperties(properties);
    SDL_DestroyProperties(properties);
    keepDriverLoaded();
    return checked<Error>(device, "start");
}

}  // namespace

std::string_view adapterOf([[maybe_unused]] SDL_GPUDevice* device) {
#if SDL_VERSION_ATLEAST(3, 4, 0)
    return SDL_GetStringProperty(SDL_GetGPUDeviceProperties(device), SDL_PROP_GPU_DEVICE_NAME_STRING, "GPU");
#else
    return bestVulkanAdapter();
#endif
}

bool isSoftwareAdapter(std::string_view name) {
    // The first two are WARP. A layer such as Dozen, Venus or vkd3d has the name of what it runs on inside its own.
    constexpr std::string_view marks[] = {
        "Microsoft Basic Render", "Microsoft Basic Display", "llvmpipe", "lavapipe", "SwiftShader", "Software"};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return name.find(mark) != name.npos; });
}

void Device::Destroy::operator()(SDL_GPUDevice* device) const {
    const std::lock_guard lock{processMutex()};
    SDL_DestroyGPUDevice(device);
}

Device::Device(const BackendOptions& options, SDL_GPUShaderFormat formats, bool hardwareOnly)
    : device_{options.gpuDevice}, window_{options.window} {
    // SDL keeps Vulkan's entry points, and the count of their users, in plain globals.
    const std::lock_guard lock{processMutex()};
    if (device_ == nullptr) {
        video_ = startAnyVideo();
        own_.reset(createDevice(formats, options.debug, hardwareOnly));
        device_ = own_.get();
        // SDL leaves out software adapters only on Vulkan. On Direct3D 12 it takes the first, and tells only its name.
        if (hardwareOnly && isSoftwareAdapter(adapterOf(device_))) {
            fail<Error>("the GPU failed to start: ", adapterOf(device_), " is not hardware");
        }
    } else if ((SDL_GetGPUShaderFormats(device_) & formats) == 0) {
        fail<NotSupported>("this build of Weft has no shaders for SDL's ", SDL_GetGPUDeviceDriver(device_), " driver");
    }
    // A game that has claimed the window keeps its claim: SDL 3.4 counts them, and 3.2 takes only one.
    claims_ =
        window_ != nullptr && (SDL_VERSION_ATLEAST(3, 4, 0) ||
                               SDL_GetGPUSwapchainTextureFormat(device_, window_) == SDL_GPU_TEXTUREFORMAT_INVALID);
    if (claims_) checked<Error>(SDL_ClaimWindowForGPUDevice(device_, window_), "use the window");
}

Device::~Device() {
    for (SDL_GPUFence*& fence : inFlight_) await(fence);
    const std::lock_guard lock{processMutex()};
    if (claims_) SDL_ReleaseWindowFromGPUDevice(device_, window_);
}

std::string Device::name() const { return text(adapterOf(device_), " on ", SDL_GetGPUDeviceDriver(device_)); }

Commands Device::begin() const {
    return Commands{checked<DeviceLost>(SDL_AcquireGPUCommandBuffer(device_), "begin its commands")};
}

void Device::submit(Commands commands) {
    SDL_GPUFence* fence =
        checked<DeviceLost>(SDL_SubmitGPUCommandBufferAndAcquireFence(commands.release()), "take its commands");
    std::swap(fence, inFlight_[submissions_++ % inFlight_.size()]);
    checked<DeviceLost>(await(fence), "finish a frame");
}

void Device::finish() {
    for (SDL_GPUFence*& fence : inFlight_) checked<DeviceLost>(await(fence), "finish a frame");
}

bool Device::await(SDL_GPUFence*& fence) noexcept {
    if (fence == nullptr) return true;
    const bool done = SDL_WaitForGPUFences(device_, true, &fence, 1);
    SDL_ReleaseGPUFence(device_, std::exchange(fence, nullptr));
    return done;
}

}  // namespace weft::detail::gpu
