// A window, input, a fixed-step loop and a renderer, ready to run a game.
// Library: weft::app
#pragma once

#include <weft/audio.h>
#include <weft/game_state.h>
#include <weft/hot_reload.h>
#include <weft/input_script.h>
#include <weft/renderer.h>
#include <weft/settings.h>
#include <weft/sprite_batch.h>
#include <weft/timestep.h>
#include <weft/window.h>

namespace weft {

struct TouchControls;
struct TransitionOptions;

/// One tick: `(const Input&)`, or `(const Input&, double seconds)`.
struct UpdateCallback {
    UpdateCallback() = default;
    template <std::invocable<const Input&> Function>
    UpdateCallback(Function function) : call{[function](const Input& input, double) mutable { function(input); }} {}
    template <std::invocable<const Input&, double> Function>
    UpdateCallback(Function function) : call{std::move(function)} {}

    std::function<void(const Input&, double)> call{};
};

/// One frame: `(FrameDrawState&)`, `(SpriteBatch&)` or `(FrameDrawState&, SpriteBatch&)`. The frame starts empty. The
/// batch has begun, samples nearest, and draws over the frame in viewport pixels.
struct DrawCallback {
    DrawCallback() = default;
    template <std::invocable<FrameDrawState&> Function>
    DrawCallback(Function function) : frame{std::move(function)} {}
    template <std::invocable<SpriteBatch&> Function>
    DrawCallback(Function function) : sprites{std::move(function)} {}
    /// The frame is not drawn yet, so this batch draws on a clear sheet that is then laid over it. For a blend state
    /// that must see the frame, such as Additive, give two functions.
    template <std::invocable<FrameDrawState&, SpriteBatch&> Function>
    DrawCallback(Function function) : both{std::move(function)} {}
    DrawCallback(std::function<void(FrameDrawState&)> drawFrame, std::function<void(SpriteBatch&)> drawSprites)
        : frame{std::move(drawFrame)}, sprites{std::move(drawSprites)} {}

    std::function<void(FrameDrawState&)> frame{};
    std::function<void(SpriteBatch&)> sprites{};
    std::function<void(FrameDrawState&, SpriteBatch&)> both{};
};

/// Use it on the thread that made it, which for one with a window is the main thread; a debug build warns otherwise. An
/// exception from a callback or a state passes through, and leaves the engine usable.
class GameEngine {
public:
    /// Throws Error if the display or the back end does not start, and std::invalid_argument for a wrong `config`.
    explicit GameEngine(const EngineConfig& config = EngineConfig::active());
    /// For Weft's own tests, which bring their own displays.
    GameEngine(const EngineConfig& config, std::unique_ptr<detail::Display> display);
    /// Ends the states and any recording, and saves the settings if they have changed.
    ~GameEngine();
    GameEngine(const GameEngine&) = delete;
    GameEngine& operator=(const GameEngine&) = delete;

    // ---- Running

    /// Sets the two callbacks, then runs.
    int run(UpdateCallback update, DrawCallback draw);
    /// Runs until `quit`, the window is closed, or the last state leaves a game that has no update or draw callback.
    /// Returns the exit code.
    int run();
    /// Runs frames for `count` more ticks, or fewer if the game quits. The last shows its tick exactly. Returns
    /// `running`.
    bool runTicks(std::uint64_t count);
    /// Runs no further tick, and makes `run` return after this frame.
    void quit(int exitCode = 0);
    bool running() const;

    /// Each of these five replaces its callback, and must not be called from it. Callbacks run before the states.
    void onUpdate(UpdateCallback update);
    void onDraw(DrawCallback draw);
    /// The UI pass: a batch that has begun, over the finished picture, in the window's real pixels.
    void onDrawUi(std::function<void(SpriteBatch&)> draw);
    /// The window's size, display scale, refresh rate or fullscreen state has changed.
    void onDisplayChange(std::function<void()> changed);
    /// The player is closing the window. Return false to go on, say to ask about saving, and `quit` later.
    void onCloseRequest(std::function<bool()> mayClose);

    // ---- The steps of `run`, for a game that writes its own loop round `timestep`

    void handleEvents();
    /// One tick. Throws std::invalid_argument unless `seconds` is finite and not negative.
    void update(double seconds);
    /// Has the game describe its frame.
    void render();
    /// Draws that frame, its sprites and the UI, and shows them. While the window is hidden, draws nothing.
    void present();

    // ---- Parts

    const EngineConfig& config() const;
    Window& window();
    GraphicsDevice& device();
    Renderer& renderer();
    TimestepManager& timestep();
    StateStack& states();
    SettingsManager& settings();
    ActionMap& actions();
    /// The first call opens the sound device. A headless engine, or one with no device, mixes by ticks instead.
    SoundMixer& audio();
    /// Polled between frames.
    HotReload& hotReload();
    /// The current tick's.
    Input& input();

    /// Ticks finished so far.
    std::uint64_t ticks() const;
    int getWidthInPixels() const;
    int getHeightInPixels() const;
    /// Takes effect at once and saves nothing. Where presenting cannot wait for the display, the limiter paces it.
    void setVSyncEnabled(bool enabled);
    bool isVSyncEnabled() const;
    /// Gives the timestep the window's refresh rate. `handleEvents` does so whenever that changes.
    void updateDisplayRefreshRate();
    /// A font for the UI pass, `options.size` high at a display scale of 1. It is rasterised again when that scale
    /// changes, so keep the reference and not a copy. It lasts as long as the engine, and the same arguments give the
    /// same font. Throws FileError.
    const Font& loadUiFont(const std::filesystem::path& file, const FontOptions& options = {});
    /// The same from a file's bytes, which it copies.
    const Font& loadUiFontFromMemory(std::span<const std::uint8_t> bytes, const FontOptions& options = {});
    /// Shakes a gamepad, or all of them, in place of any earlier rumble. False if none can. Throws
    /// std::invalid_argument for a number out of range.
    bool rumble(const RumbleOptions& options = {});

    // ---- Testing and capture

    /// Feeds `script` to the game from the next tick on, beside any real input. It replaces an unfinished script.
    void play(InputScript script);
    /// The last frame and its sprites, without the UI, at the scale it was composed at. Throws std::logic_error before
    /// the first frame.
    Image screenshot();
    /// Records every frame from now on as a GIF of the viewport, enlarged by `scale`. Throws FileError. A frame that
    /// cannot be written ends the recording, with a warning, and the game goes on.
    void startRecording(const std::filesystem::path& gif, int scale = 1);
    /// Puts the file in place, if any frame was recorded. Throws FileError, also if the recording ended early.
    void stopRecording();
    bool recording() const;
    /// Frame rate, frame times and the renderer's work, over the window.
    void showStatistics(bool shown);
    bool statisticsShown() const;

private:
    friend void setTouchControls(GameEngine& engine, const TouchControls& controls);
    friend bool playTransition(GameEngine& engine, const TransitionOptions& options, std::function<void()> change);
    friend bool transitionPlaying(const GameEngine& engine);

    struct State;
    State& state() const;

    std::unique_ptr<State> state_;
};

}  // namespace weft
