// What the player did, one simulation tick at a time.
// Library: weft::app
#pragma once

#include <weft/actions.h>
#include <weft/geometry.h>

#include <array>
#include <concepts>
#include <variant>

namespace weft {

namespace detail {
class TouchOverlay;
}  // namespace detail

/// Each player has one gamepad. Player 0 also has the keyboard and the mouse.
inline constexpr int maxPlayers = 8;
inline constexpr int anyPlayer = -1;

/// A button went down (1), came up (0) or moved between; before any dead zone.
struct ButtonEvent {
    Button button = Button::Space;
    float value = 1;
    /// Whose gamepad; unused for keys and the mouse.
    int player = 0;
};

struct MouseEvent {
    /// In viewport pixels, or in the window's own pixels if `inWindowPixels`.
    Point position{};
    bool inWindowPixels = false;
};

struct MouseLeftWindowEvent {};

struct WheelEvent {
    Vec2 notches{};
};

struct TextEvent {
    /// One Unicode character.
    char32_t character = 0;
};

struct GamepadEvent {
    int player = 0;
    bool connected = true;
};

/// Releases every key, mouse button and finger, whose own releases would go to another window.
struct FocusLostEvent {};

using InputEvent =
    std::variant<ButtonEvent, MouseEvent, MouseLeftWindowEvent, WheelEvent, TextEvent, GamepadEvent, FocusLostEvent>;

enum class TouchPhase : std::uint8_t {
    /// Puts the finger down, or moves it if it is down already.
    Down,
    /// Ignored unless the finger is down.
    Moved,
    /// This and the next end it where it last was.
    Up,
    Canceled,
};

/// A finger on a touch screen, for `Input::applyTouch`.
struct TouchEvent {
    TouchPhase phase = TouchPhase::Down;
    /// Any number that no other finger on the screen has.
    std::uint64_t finger = 0;
    /// In viewport pixels, or in the window's own pixels if `inWindowPixels`.
    Point position{};
    bool inWindowPixels = false;
    /// It moves the mouse and holds MouseLeft, unless another finger is doing so.
    bool actsAsMouse = true;
};

/// One finger, as a tick sees it.
struct TouchPoint {
    /// The same from landing to lifting, and never used again. The first is 1.
    std::uint64_t id = 0;
    /// Where it is, where it landed, and how far it has moved since the last tick: in viewport pixels, with fractions.
    /// It may be outside the picture.
    Point position{}, start{}, delta{};
    /// Where it is in the window's own pixels, as the UI pass draws.
    Point inWindow{};
    /// This is its first tick, or its last. A tap between two ticks is both.
    bool began = false, ended = false;
    /// It ended because the system took it or the window lost the focus, so it is no tap.
    bool canceled = false;
};

/// A gamepad's two motors, each from 0 to 1.
struct RumbleOptions {
    /// The heavy, slow one.
    float low = 1;
    float high = 1;
    /// Up to 60. 0 stops it.
    double seconds = 0.2;
    int player = anyPlayer;
};

/// A button, or the name of an action. It does not copy the name.
struct Control {
    constexpr Control(Button one) : button{one} {}
    template <std::convertible_to<std::string_view> Text>
    constexpr Control(const Text& name) : action{name} {}

    std::optional<Button> button{};
    std::string_view action{};
};

/// Events wait for the next tick, so none is lost or seen twice however many ticks a frame runs. An unknown action or
/// player throws std::invalid_argument.
class Input {
public:
    /// `actions` must outlive this.
    explicit Input(const ActionMap& actions);

    /// It went down since the last tick.
    bool pressed(Control control, int player = anyPlayer) const;
    /// It is down, or was pressed and released since the last tick.
    bool held(Control control, int player = anyPlayer) const;
    /// It came up since the last tick.
    bool released(Control control, int player = anyPlayer) const;
    /// For menus: true when pressed, then 12 times a second once it has been held for 0.4 s.
    bool repeated(Control control, int player = anyPlayer) const;
    /// From 0 to 1. Sticks and triggers rise from 0 at the edge of the dead zone.
    float value(Control control, int player = anyPlayer) const;
    /// "right" less "left", and "down" less "up": each from -1 to 1.
    Vec2 direction(int player = anyPlayer) const;
    /// Any one button that was pressed, for "press a key" prompts.
    std::optional<Button> anyPressed(int player = anyPlayer) const;

    /// The viewport pixel under the mouse; nothing if it is outside the picture.
    std::optional<IntPoint> mouse() const;
    /// In viewport pixels, with fractions; it may be outside the picture.
    Point mousePosition() const { return mouse_; }
    /// In the window's own pixels, as the UI pass draws.
    Point mouseInWindow() const;
    /// Viewport pixels moved since the last tick.
    Point mouseDelta() const { return mouseDelta_; }
    /// Notches turned since the last tick; y is positive away from the player.
    Vec2 wheel() const { return wheel_; }
    /// UTF-8 typed since the last tick, while `Window::textInput` is on.
    std::string_view text() const { return text_; }
    /// The fingers that are down or have lifted since the last tick, oldest first; not those on the touch controls.
    /// Valid until the next tick.
    std::span<const TouchPoint> touches() const { return touches_; }
    /// True from a touch until a key or a gamepad's button is pressed.
    bool usingTouch() const { return usingTouch_; }
    /// How long this tick lasts.
    double seconds() const { return seconds_; }

    bool gamepadConnected(int player) const;
    /// In a stick's direction from its centre, and along a trigger; from 0 to below 1. It starts at 0.2.
    float deadZone() const { return deadZone_; }
    void deadZone(float share);

    // ---- For whoever runs the loop. GameEngine calls these.

    /// These two throw std::invalid_argument for a number out of range.
    void apply(const InputEvent& event);
    void applyTouch(const TouchEvent& event);
    /// Says where in the window's pixels the viewport is shown.
    void setView(PixelSize viewport, IntRect shownAt);
    /// Makes the events so far the next tick's, which lasts `seconds`.
    void startTick(double seconds);

private:
    friend detail::TouchOverlay;

    struct State {
        float raw = 0, value = 0;
        bool down = false, pressed = false, released = false, repeated = false;
        /// It was down on the last tick, and has not come up since.
        bool stayedDown = false;
        double heldSeconds = 0;

        void set(float to);
        /// Returns what a tick of `seconds` sees, after one that saw `last`, and forgets the edges.
        State take(const State& last, double seconds);
        void merge(const State& other);
    };
    struct Finger {
        enum class Use : std::uint8_t { Game, Buttons, Directions, Nothing };

        std::uint64_t id = 0;
        TouchEvent first{}, last{};
        /// In viewport pixels, once a tick has seen it.
        std::optional<Point> seenAt{};
        Use use = Use::Game;

        bool ended() const { return last.phase >= TouchPhase::Up; }
    };
    /// The touch controls press actions and not buttons, so rebinding leaves them alone.
    struct TouchAction {
        std::string name{};
        State next{}, now{};
    };
    static constexpr int padButtons = buttonCount - static_cast<int>(Button::PadSouth);
    using States = std::array<State, buttonCount + (maxPlayers - 1) * padButtons>;

    static std::size_t slotOf(Button button, int player);
    /// The states of all its buttons as one.
    State combined(Control control, int player) const;
    Vec2 pastDeadZone(Vec2 stick) const;
    Point inViewport(Point position, bool inWindowPixels) const;
    Point inWindow(Point viewportPixel) const;
    void addTouchAction(std::string_view name);
    void startTouches();
    void moveMouseWith(const Finger& finger);
    void setValue(Button button, int player, float value);
    void releaseAll(Button first, Button last, int player);
    void on(const ButtonEvent& event);
    void on(const MouseEvent& event);
    void on(MouseLeftWindowEvent);
    void on(const WheelEvent& event);
    void on(const TextEvent& event);
    void on(const GamepadEvent& event);
    void on(FocusLostEvent);

    const ActionMap* actions_;
    float deadZone_ = 0.2F;
    double seconds_ = 0;
    PixelSize viewport_{1, 1};
    IntRect shownAt_{0, 0, 1, 1};

    /// What the next tick will see.
    struct Pending {
        States states{};
        std::array<bool, maxPlayers> connected{};
        MouseEvent mouse{};
        bool mouseOverWindow = false;
        Vec2 wheel{};
        std::string text{};
    } next_;

    States states_{};
    std::array<bool, maxPlayers> connected_{};
    Point mouse_, mouseDelta_;
    bool mouseOverWindow_ = false;
    Vec2 wheel_;
    std::string text_;

    std::vector<Finger> fingers_;
    std::vector<TouchPoint> touches_;
    std::vector<TouchAction> touchActions_;
    std::uint64_t lastTouchId_ = 0;
    /// The finger that is the mouse; 0 for none.
    std::uint64_t mouseTouchId_ = 0;
    bool usingTouch_ = false;
};

}  // namespace weft
