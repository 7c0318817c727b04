// All that the engine asks of a window, a terminal or a test.
#pragma once

#include <weft/engine_config.h>
#include <weft/input.h>

#include <memory>

#include "app/owner_thread.h"

namespace weft::detail {

struct DisplayState {
    /// In the desktop's units.
    PixelSize size{};
    PixelSize pixels{};
    /// The most pixels that a window could have; empty if there is no limit.
    PixelSize usablePixels{};
    /// The pixels that no notch or rounded corner covers; empty if that is all of them.
    IntRect safeArea{};
    double scale = 1;
    double refreshHz = 0;
    bool fullscreen = false;
    bool visible = true;
    bool focused = true;
};

class Display {
public:
    virtual ~Display() = default;

    virtual DisplayKind kind() const = 0;
    /// Where a back end presents. The display must outlive it.
    virtual BackendOptions target() = 0;
    /// Says where the player's input goes, before any `poll`. A window's also arrives when another window polls.
    virtual void connect(Input& /*input*/) {}
    /// Hands over what has happened and brings `state` up to date. Returns an exit code if the user asked to quit.
    virtual std::optional<int> poll() = 0;
    const DisplayState& state() const { return state_; }

    virtual void resize(PixelSize /*size*/) {}
    /// Says what the viewport measures at scale 1, for a display that may have to shrink it.
    virtual void setPictureSize(PixelSize /*size*/) {}
    virtual void setFullscreen(bool /*on*/) {}
    virtual void setTitle(const std::string& /*title*/) {}
    /// It is square, with straight alpha.
    virtual void setIcon(ImageView /*icon*/) {}
    virtual void setCursorVisible(bool /*visible*/) {}
    virtual void setTextInput(bool /*on*/) {}
    /// False if no gamepad can.
    virtual bool rumble(const RumbleOptions& /*options*/) { return false; }
    /// The system decides when frames run, and may end the game between any two with no word: a browser does.
    virtual bool drivesGame() const { return false; }
    /// If it does, lets the system run until it wants the next frame.
    virtual void waitForNextFrame() {}
    /// What was last shown, if it is kept.
    virtual const Image* picture() const { return nullptr; }

    const OwnerThread owner{};

protected:
    DisplayState state_;
};

/// The display that `config` or the environment names. Throws Error if it cannot be opened.
std::unique_ptr<Display> openDisplay(const EngineConfig& config);

/// What `viewport` measures on screen at `scale`.
PixelSize shownSize(PixelSize viewport, double pixelAspect, int scale = 1);
/// The scale that a window gets when `wanted`, which may be 0, is asked for.
int chooseWindowScale(const DisplayState& state, PixelSize picture, int wanted);
/// The window size that has this many pixels.
PixelSize sizeForPixels(const DisplayState& state, PixelSize pixels);

}  // namespace weft::detail
