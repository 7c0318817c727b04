// Library: weft::app
#pragma once

#include <weft/engine_config.h>

namespace weft {

namespace detail {
class Display;
}  // namespace detail

class Renderer;

/// What an engine shows its game on. A request is the system's to grant, and shows in the getters once it has; a
/// terminal ignores those that it cannot meet.
class Window {
public:
    /// Whether a real window could be opened here. If not, a terminal or headless engine still works.
    static bool available();

    /// Never Auto.
    DisplayKind kind() const;

    /// In the desktop's units.
    PixelSize size() const;
    /// Throws std::invalid_argument for an empty size, or one past `limits::textureSize`.
    void size(PixelSize size);
    /// In real pixels: the size that everything is drawn and laid out for.
    PixelSize drawableSize() const;
    /// Sizes the window as `Enhancements::windowScale` does, and returns the scale chosen. Throws std::invalid_argument
    /// for a negative one.
    int scale(int scale);
    /// Where the viewport is shown, in real pixels.
    IntRect pictureArea() const;

    bool fullscreen() const;
    void fullscreen(bool on);
    void title(const std::string& title);
    /// For the title bar and the task bar, with straight alpha. Small art is enlarged by a whole factor, so that it
    /// stays crisp. Throws std::invalid_argument unless each side is from 1 to 1024.
    void icon(ImageView picture);
    void cursorVisible(bool visible);
    /// Turns on `Input::text`, and with it the system's input method or on-screen keyboard.
    void textInput(bool on);

    /// How much larger than at 96 DPI the user wants text and controls, in real pixels.
    double displayScale() const;
    /// 0 if unknown.
    double refreshHz() const;
    /// False while it is minimised or wholly covered.
    bool visible() const;
    bool focused() const;

    /// What a headless window last showed, bars and UI included. Throws NotSupported for any other.
    Image capture() const;

    /// For Weft's own use: GameEngine makes the window.
    Window(detail::Display& display, const Renderer& renderer) : display_{&display}, renderer_{&renderer} {}

private:
    detail::Display& display() const;

    detail::Display* display_;
    const Renderer* renderer_;
};

}  // namespace weft
