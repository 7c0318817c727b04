// The parts of a GameEngine. game_engine.cpp makes them, engine_loop.cpp runs them, and engine_capture.cpp saves what
// they draw.
#pragma once

#include <weft/game_engine.h>

#include "app/active_config.h"
#include "app/display.h"
#include "app/frame_painter.h"
#include "app/recorder.h"
#include "app/script_player.h"
#include "app/sound_output.h"
#include "app/ui_fonts.h"

namespace weft {

struct GameEngine::State {
    static constexpr std::uint64_t never = UINT64_MAX;

    /// Opens the display that `given` names, unless one has been `opened`.
    State(const EngineConfig& given, std::unique_ptr<detail::Display> opened);

    void followDisplay();
    void applyStateChanges();
    /// Warns of the first failure in a row, and goes on.
    void saveChangedSettings();
    void runFrame(GameEngine& engine, std::uint64_t untilTick);

    /// Acts on F10 and F12.
    void handleCaptureKeys();
    void beginRecording(const std::filesystem::path& gif, int scale);
    /// Puts any recording in place. Throws FileError.
    void endRecording();
    /// Starts the recording that WEFT_RECORD asks for.
    void recordFromEnvironment();
    /// Hands the frame that was just shown to the recording, and to WEFT_SCREENSHOT if it is the last.
    void captureFrame();
    /// Runs `save`. If that throws FileError, says that `what` was not saved, in the log and over the window.
    bool trySaving(const char* what, const auto& save);

    EngineConfig config;
    std::unique_ptr<detail::Display> display;
    /// The display as the game last heard of it.
    detail::DisplayState known = display->state();
    ManualClock headlessClock;
    TimestepManager timestep;
    GraphicsDevice device;
    Renderer renderer;
    Window window{*display, renderer};
    SettingsManager settings;
    ActionMap actions{&settings};
    Input input{actions};
    detail::ScriptPlayer script;
    HotReload hotReload{renderer};
    detail::UiFonts uiFonts{device};
    /// Null until the game asks for it.
    std::unique_ptr<detail::SoundOutput> sound;
    StateStack states;
    detail::FramePainter painter{renderer, states};
    UpdateCallback update;
    std::function<void()> displayChanged;
    std::function<bool()> mayClose;
    /// Set once nothing else can fail.
    std::optional<detail::ActiveConfig> active;

    std::uint64_t ticks = 0;
    std::uint64_t lastTick;
    std::optional<int> exitCode;
    bool settingsUnsavable = false;
    bool vsync = false;
    /// Presenting waits for the display.
    bool presentWaits = false;
    /// This frame shows its tick with no interpolation.
    bool exact = false;

    std::optional<detail::Recorder> recorder;
    /// The game called `startRecording`, and has not yet called `stopRecording`.
    bool gameRecords = false;
    /// Why that recording ended early, for `stopRecording` to throw.
    std::exception_ptr recordingFault;
    std::filesystem::path finalScreenshot;
};

}  // namespace weft
