#include <weft/input.h>

#include <stdexcept>
#include <utility>

#include "app/buttons.h"
#include "core/text.h"
#include "core/utf8.h"

namespace weft {

using namespace detail;

namespace {

// Apart, so that a stick resting near one of them does not chatter.
constexpr float pressLevel = 0.5F;
constexpr float releaseLevel = 0.35F;
constexpr double repeatDelay = 0.4;
constexpr double repeatsPerSecond = 12;

void checkFinite(const char* what, Point p) {
    if (!std::isfinite(p.x) || !std::isfinite(p.y)) fail<std::invalid_argument>(what, " is not finite");
}

float sharePast(float amount, float deadZone) { return std::clamp((amount - deadZone) / (1 - deadZone), 0.0F, 1.0F); }

double repeatsAfter(double seconds) {
    return std::max(-1.0, std::floor((seconds - repeatDelay) * repeatsPerSecond + 1e-6));
}

}  // namespace

void Input::State::set(float to) {
    const bool wasDown = std::exchange(down, to >= (down ? releaseLevel : pressLevel));
    pressed |= down && !wasDown;
    released |= !down && wasDown;
    value = to;
}

Input::State Input::State::take(const State& last, double seconds) {
    const double before = heldSeconds;
    stayedDown = last.down && !released;
    heldSeconds = stayedDown ? before + seconds : 0;
    repeated = pressed || repeatsAfter(heldSeconds) > repeatsAfter(before);
    State seen = *this;
    if (pressed && !down) seen.value = 1;
    pressed = released = false;
    return seen;
}

void Input::State::merge(const State& other) {
    value = std::max(value, other.value);
    down |= other.down;
    pressed |= other.pressed;
    released |= other.released;
    repeated |= other.repeated;
    stayedDown |= other.stayedDown;
}

Input::Input(const ActionMap& actions) : actions_{&actions} {}

std::size_t Input::slotOf(Button button, int player) {
    return static_cast<int>(button) + (isGamepadButton(button) ? player * padButtons : 0);
}

Input::State Input::combined(Control control, int player) const {
    if (control.button) checkButton(*control.button);
    const int first = player == anyPlayer ? 0 : checkedPlayer(player);
    const int last = player == anyPlayer ? maxPlayers - 1 : player;
    State all;
    for (const Button button : control.button ? std::span{&*control.button, 1} : actions_->buttons(control.action)) {
        for (int p = first; p <= (isGamepadButton(button) ? last : 0); ++p) {
            all.merge(states_[slotOf(button, p)]);
        }
    }
    for (const TouchAction& touched : touchActions_) {
        if (first == 0 && !control.button && touched.name == control.action) all.merge(touched.now);
    }
    return all;
}

bool Input::pressed(Control control, int player) const {
    const State state = combined(control, player);
    return state.pressed && !state.stayedDown;
}

bool Input::held(Control control, int player) const {
    const State state = combined(control, player);
    return state.down || state.pressed;
}

bool Input::released(Control control, int player) const {
    const State state = combined(control, player);
    // Released and pressed again between two ticks is both.
    return state.released && !state.stayedDown;
}

bool Input::repeated(Control control, int player) const { return combined(control, player).repeated; }

float Input::value(Control control, int player) const { return combined(control, player).value; }

Vec2 Input::direction(int player) const {
    return {value("right", player) - value("left", player), value("down", player) - value("up", player)};
}

std::optional<Button> Input::anyPressed(int player) const {
    for (int i = 0; i < buttonCount; ++i) {
        if (pressed(static_cast<Button>(i), player)) return static_cast<Button>(i);
    }
    return std::nullopt;
}

std::optional<IntPoint> Input::mouse() const {
    if (!mouseOverWindow_ || !Rect::of(viewport_).contains(mouse_)) return std::nullopt;
    return IntPoint{mouse_};
}

Point Input::mouseInWindow() const { return inWindow(mouse_); }

Point Input::inWindow(Point viewportPixel) const {
    return {shownAt_.x + viewportPixel.x * shownAt_.width / viewport_.width,
            shownAt_.y + viewportPixel.y * shownAt_.height / viewport_.height};
}

Point Input::inViewport(Point position, bool inWindowPixels) const {
    if (!inWindowPixels) return position;
    return {(position.x - shownAt_.x) * viewport_.width / shownAt_.width,
            (position.y - shownAt_.y) * viewport_.height / shownAt_.height};
}

void Input::addTouchAction(std::string_view name) {
    if (std::ranges::count(touchActions_, name, &TouchAction::name) == 0) touchActions_.push_back({std::string{name}});
}

bool Input::gamepadConnected(int player) const { return connected_[checkedPlayer(player)]; }

void Input::deadZone(float share) {
    if (!(share >= 0 && share < 1)) fail<std::invalid_argument>("a dead zone of ", share, " is not from 0 to below 1");
    deadZone_ = share;
}

void Input::setView(PixelSize viewport, IntRect shownAt) {
    if (viewport.empty() || shownAt.empty()) return;
    viewport_ = viewport;
    shownAt_ = shownAt;
}

void Input::startTick(double seconds) {
    if (!(seconds >= 0 && std::isfinite(seconds))) fail<std::invalid_argument>("a tick cannot last ", seconds, " s");
    seconds_ = seconds;
    const bool touched = !fingers_.empty();
    startTouches();
    for (std::size_t i = 0; i < states_.size(); ++i) {
        states_[i] = next_.states[i].take(states_[i], seconds);
        const bool mouseButton = i >= slotOf(Button::MouseLeft, 0) && i <= slotOf(Button::MouseForward, 0);
        if (states_[i].pressed && !mouseButton) usingTouch_ = false;
    }
    usingTouch_ |= touched;
    for (TouchAction& action : touchActions_) action.now = action.next.take(action.now, seconds);

    const Point position = inViewport(next_.mouse.position, next_.mouse.inWindowPixels);
    mouseDelta_ = mouseOverWindow_ ? position - mouse_ : Point{};
    mouse_ = position;
    mouseOverWindow_ = next_.mouseOverWindow;

    connected_ = next_.connected;
    wheel_ = std::exchange(next_.wheel, {});
    text_ = next_.text;
    next_.text.clear();
}

void Input::apply(const InputEvent& event) {
    std::visit([this](const auto& one) { on(one); }, event);
}

void Input::setValue(Button button, int player, float value) { next_.states[slotOf(button, player)].set(value); }

Vec2 Input::pastDeadZone(Vec2 stick) const {
    // A round dead zone keeps a stick's angle; one on each axis would pull it to the axes.
    const float length = stick.length();
    return length > 0 ? stick / length * sharePast(length, deadZone_) : stick;
}

void Input::releaseAll(Button first, Button last, int player) {
    for (Button button = first; button <= last; button = buttonAfter(button, 1)) {
        next_.states[slotOf(button, player)].raw = 0;
        setValue(button, player, 0);
    }
}

void Input::on(const ButtonEvent& event) {
    const auto [button, raw, player] = event;
    checkButton(button);
    if (!(raw >= 0 && raw <= 1)) fail<std::invalid_argument>(buttonName(button), " cannot have the value ", raw);
    next_.states[slotOf(button, checkedPlayer(player))].raw = raw;
    if (isGamepadButton(button)) next_.connected[player] = true;

    if (button < Button::PadLeftStickLeft) return setValue(button, player, raw);
    if (button >= Button::PadLeftTrigger) return setValue(button, player, sharePast(raw, deadZone_));

    const Button left = button < Button::PadRightStickLeft ? Button::PadLeftStickLeft : Button::PadRightStickLeft;
    const State* halves = &next_.states[slotOf(left, player)];
    const Vec2 stick = pastDeadZone({halves[1].raw - halves[0].raw, halves[3].raw - halves[2].raw});
    const float values[] = {-stick.x, stick.x, -stick.y, stick.y};
    for (int i = 0; i < 4; ++i) setValue(buttonAfter(left, i), player, std::max(0.0F, values[i]));
}

void Input::on(const MouseEvent& event) {
    checkFinite("the mouse position", event.position);
    next_.mouse = event;
    next_.mouseOverWindow = true;
}

void Input::on(MouseLeftWindowEvent) { next_.mouseOverWindow = false; }

void Input::on(const WheelEvent& event) {
    checkFinite("the wheel's turn", event.notches);
    next_.wheel += event.notches;
}

void Input::on(const TextEvent& event) { appendCharacter(next_.text, event.character); }

void Input::on(const GamepadEvent& event) {
    next_.connected[checkedPlayer(event.player)] = event.connected;
    if (!event.connected) releaseAll(Button::PadSouth, Button::PadRightTrigger, event.player);
}

void Input::on(FocusLostEvent) {
    releaseAll(Button::A, Button::MouseForward, 0);
    for (Finger& finger : fingers_) {
        if (!finger.ended()) finger.last.phase = TouchPhase::Canceled;
    }
}

}  // namespace weft
