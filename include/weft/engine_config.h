// Library: weft::app
#pragma once

#include <weft/backend.h>
#include <weft/key.h>
#include <weft/viewport.h>

#include <filesystem>
#include <string>

namespace weft {

class Clock;

/// What a game is shown on.
enum class DisplayKind : std::uint8_t {
    /// The one that the variable WEFT_DISPLAY names; else a window.
    Auto,
    Window,
    /// True-colour half blocks, two pixels to a character cell. Under NO_COLOR, as TerminalAscii with no colour.
    Terminal,
    /// One ASCII character for each cell.
    TerminalAscii,
    /// Nothing: every frame is one tick and takes no real time. For tests and servers.
    Headless,
};

/// How the picture is shown. Each can be changed later, through `window()`, `renderer()` or the engine.
struct Enhancements {
    /// The window has this many real pixels to a viewport pixel, or fewer if that would not fit the desktop. 0 is the
    /// most that fit in three quarters of it.
    int windowScale = 0;
    bool fullscreen = false;
    SamplingMode sampling = SamplingMode::Nearest;
    FitMode fit = FitMode::Integer;
    /// A viewport pixel's width over its height on screen.
    double pixelAspect = 1;
    bool vsync = true;
};

struct EngineConfig {
    /// The window's title.
    std::string title = "Weft";
    ViewportResolution viewport = ViewportResolution::GameBoyColor;
    /// Simulation ticks a second.
    double tickRate = 60;
    BackendKind backend = BackendKind::Auto;
    DisplayKind display = DisplayKind::Auto;
    Enhancements enhancements{};
    /// Eases layers and sprites between ticks, by key.
    bool interpolation = true;
    EvaluationGrid evaluationGrid = EvaluationGrid::Viewport;
    LayerKeyCollisionPolicy layerCollisions = detail::gameCollisionPolicy();
    bool resizable = true;

    /// These two name the game's folder among the user's preferences. `application` is `title` if left out.
    std::string organization{};
    std::string application{};
    /// Keeps the settings here instead. Without it, a headless engine neither reads nor writes any.
    std::filesystem::path settingsFile{};

    /// F11 and Alt+Enter switch to fullscreen and back.
    bool fullscreenKeys = true;
    /// F3 shows statistics, F12 saves a screenshot, and F10 starts and ends a GIF, in the working folder.
    bool debugKeys = false;

    /// Threads for the CPU back end; 0 is one for each processor, up to 16.
    int threads = 0;
    /// Turns on the GPU driver's validation.
    bool debugDevice = false;
    /// Stands in for the real clock. It must outlive the engine.
    Clock* clock = nullptr;

    /// Makes `config` what a GameEngine with no arguments uses, and seeds Renderer's defaults from it. Every
    /// GameEngine does this as it is made, and again when it runs after another engine of its thread.
    static void setActive(const EngineConfig& config);
    static const EngineConfig& active();
};

}  // namespace weft
