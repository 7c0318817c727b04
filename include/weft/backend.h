// Choosing a back end, and telling it where finished frames go.
// Library: weft::render
#pragma once

#include <weft/image.h>

#include <functional>
#include <optional>
#include <string_view>

struct SDL_GPUDevice;
struct SDL_Window;

namespace weft {

/// A back end asked for by name is never swapped for another.
enum class BackendKind : std::uint8_t {
    /// The one that the variable WEFT_BACKEND names; else a hardware GPU that starts; else the CPU.
    Auto,
    Cpu,
    Gpu,
    Direct2D,
};

/// "auto", "cpu", "gpu" or "direct2d".
std::string_view backendName(BackendKind kind);
/// The reverse of `backendName`, in any letter case.
std::optional<BackendKind> parseBackendKind(std::string_view name);

/// A screen that is handed finished pixels: a window's surface, a terminal, a video encoder.
struct PixelScreen {
    /// Its size in pixels now; empty while it is hidden.
    std::function<PixelSize()> size{};
    /// Shows one opaque picture of that size. The pixels last only for the call.
    std::function<void(ImageView)> show{};
    /// Optional. Asks it to show a picture every `interval` refreshes (0: at once); returns whether it will.
    std::function<bool(int interval)> setPresentInterval{};
};

/// Leave all of it out for a device with no window.
struct BackendOptions {
    /// Threads that the CPU back end and depth scenes are drawn with; 0 is one for each processor, up to 16.
    int threads = 0;
    /// Where the CPU back end presents. The GPU back end presents here too if it has no `window`.
    PixelScreen screen{};
    /// The window that the GPU back end presents to.
    SDL_Window* window = nullptr;
    /// A game's own device for the GPU back end to use. It must outlive Weft's.
    SDL_GPUDevice* gpuDevice = nullptr;
    /// The HWND that the Direct2D back end presents to.
    void* nativeWindow = nullptr;
    /// Turns on the driver's validation.
    bool debug = false;
};

}  // namespace weft
