// The SDL_GPU device, the window it presents to, and the life of a command buffer.
#pragma once

#include <SDL3/SDL_gpu.h>
#include <weft/backend.h>
#include <weft/error.h>

#include <array>
#include <memory>
#include <string>

#include "backends/sdl_system.h"
#include "core/text.h"

namespace weft::detail::gpu {

/// Returns `result`, or throws with SDL's reason if it is null or false. SDL reports a lost device only by failing, so
/// submitting and waiting throw DeviceLost; making a resource throws Error, since memory may simply have run out.
template <class Exception, class Result>
Result checked(Result result, const char* doing) {
    if (!result) fail<Exception>("the GPU failed to ", doing, ": ", SDL_GetError());
    return result;
}

/// An SDL_GPU resource. SDL keeps it alive past its release until submitted commands are done with it.
template <class T, void (*Release)(SDL_GPUDevice*, T*)>
class Owned {
public:
    Owned() = default;
    /// Throws Error if `made` is null.
    Owned(SDL_GPUDevice* device, T* made, const char* doing) : held_{checked<Error>(made, doing), Releaser{device}} {}
    T* get() const { return held_.get(); }

private:
    struct Releaser {
        SDL_GPUDevice* device;
        void operator()(T* resource) const { Release(device, resource); }
    };
    std::unique_ptr<T, Releaser> held_;
};

using OwnedTexture = Owned<SDL_GPUTexture, SDL_ReleaseGPUTexture>;
using OwnedTransfer = Owned<SDL_GPUTransferBuffer, SDL_ReleaseGPUTransferBuffer>;

/// A command buffer that is cancelled unless it is submitted.
struct CancelCommands {
    void operator()(SDL_GPUCommandBuffer* commands) const { SDL_CancelGPUCommandBuffer(commands); }
};
using Commands = std::unique_ptr<SDL_GPUCommandBuffer, CancelCommands>;

std::string_view adapterOf(SDL_GPUDevice* device);
/// Whether the adapter of that name draws on the processor.
bool isSoftwareAdapter(std::string_view name);

/// Any number of threads may make and destroy their own at once.
class Device {
public:
    /// Makes a device that takes one of `formats`, or adopts the one in `options`. Throws Error if none starts.
    Device(const BackendOptions& options, SDL_GPUShaderFormat formats, bool hardwareOnly);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    SDL_GPUDevice* get() const { return device_; }
    /// Null if there is none.
    SDL_Window* window() const { return window_; }
    /// The adapter and the driver.
    std::string name() const;

    Commands begin() const;
    /// Waits if the GPU is far behind, so that a loop with no display to pace it cannot queue work without bound.
    void submit(Commands commands);
    /// Waits for all that was submitted.
    void finish();
    std::uint64_t submissions() const { return submissions_; }

private:
    struct Destroy {
        void operator()(SDL_GPUDevice* device) const;
    };

    bool await(SDL_GPUFence*& fence) noexcept;

    /// It loads Vulkan, so a device of Weft's own needs it.
    SdlSubsystem video_;
    std::unique_ptr<SDL_GPUDevice, Destroy> own_;
    SDL_GPUDevice* device_;
    SDL_Window* window_;
    bool claims_ = false;
    /// A frame is two submissions, to draw and to present.
    std::array<SDL_GPUFence*, 4> inFlight_{};
    std::uint64_t submissions_ = 0;
};

}  // namespace weft::detail::gpu
