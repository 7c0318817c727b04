// A finger that lands on a control belongs to the controls until it lifts, and presses whichever it is over. One that
// slides off the d-pad or the stick goes on steering, until it meets a button.
#include <weft/touch_controls.h>

#include "app/engine_state.h"
#include "app/touch/art.h"
#include "core/text.h"

namespace weft {
namespace detail {

class TouchOverlay final : public InputOverlay {
public:
    TouchOverlay(Input& input, GraphicsDevice& device, const DisplayState& display)
        : input_{input}, device_{device}, display_{display} {}

    void configure(const TouchControls& controls);

    void beforeTick() override;
    bool showing() const override {
        return input_.usingTouch() && (controls_.directions != TouchDirections::None || !buttons_.empty());
    }
    void draw(SpriteBatch& batch) override;

private:
    using Finger = Input::Finger;
    using Use = Finger::Use;

    struct ButtonState {
        TouchButton button;
        bool pressed = false;
    };

    void followDisplay();
    Point placeOf(const TouchEvent& event) const {
        return input_.inWindow(input_.inViewport(event.position, event.inWindowPixels));
    }
    /// Sets the actions as they were at one moment. `eventOf` gives a finger's event then, or null if it was not down.
    void press(const auto& eventOf);
    void pressAt(Finger& finger, Point place);
    float valueOf(std::string_view action) const;

    Input& input_;
    GraphicsDevice& device_;
    const DisplayState& display_;
    TouchControls controls_{.directions = TouchDirections::None};
    /// In the order of the layout's.
    std::vector<ButtonState> buttons_;
    /// Before a stick's dead zone.
    Vec2 direction_;

    TouchLayout layout_;
    /// Empty until the layout is first needed, and after `configure`.
    std::optional<TouchArt> art_;
    std::pair<IntRect, double> laidOutFor_;
};

void TouchOverlay::configure(const TouchControls& controls) {
    if (controls == controls_) return;
    controls_ = controls;
    art_.reset();
    buttons_.clear();
    for (const auto* list : {&controls.buttons, &controls.menuButtons}) {
        for (const TouchButton& button : *list) {
            buttons_.push_back({button});
            input_.addTouchAction(button.action);
        }
    }
    for (const char* action : {"left", "right", "up", "down"}) input_.addTouchAction(action);
    // The thumb that opened a menu must not press what the menu puts under it.
    for (Finger& finger : input_.fingers_) {
        if (finger.use == Use::Buttons) finger.use = Use::Nothing;
    }
}

void TouchOverlay::followDisplay() {
    const IntRect area = display_.safeArea.empty() ? IntRect::of(display_.pixels) : display_.safeArea;
    if (art_ && laidOutFor_ == std::pair{area, display_.scale}) return;
    laidOutFor_ = {area, display_.scale};
    layout_ = layOutTouchControls(controls_, area, display_.scale);
    art_.emplace(device_, layout_.unit, controls_.opacity);
}

void TouchOverlay::pressAt(Finger& finger, Point place) {
    bool onButton = false;
    for (std::size_t i = 0; i < buttons_.size(); ++i) {
        if (layout_.buttons[i].reaches(place)) onButton = buttons_[i].pressed = true;
    }
    if (onButton) {
        finger.use = Use::Buttons;
    } else if (layout_.directions.reaches(place)) {
        finger.use = Use::Directions;
    }
    if (finger.use != Use::Directions || controls_.directions == TouchDirections::None) return;
    const Vec2 offset = layout_.directions.offsetTo(place);
    direction_ = controls_.directions == TouchDirections::DPad ? dPadDirection(offset) : stickTilt(offset);
}

float TouchOverlay::valueOf(std::string_view action) const {
    for (const auto& [button, pressed] : buttons_) {
        if (pressed && button.action == action) return 1;
    }
    const Vec2 way = controls_.directions == TouchDirections::Stick ? input_.pastDeadZone(direction_) : direction_;
    if (action == "left" || action == "right") return std::max(0.0F, action == "left" ? -way.x : way.x);
    if (action == "up" || action == "down") return std::max(0.0F, action == "up" ? -way.y : way.y);
    return 0;
}

void TouchOverlay::press(const auto& eventOf) {
    direction_ = {};
    for (ButtonState& state : buttons_) state.pressed = false;
    for (Finger& finger : input_.fingers_) {
        // The game's fingers are tried only where they land.
        const TouchEvent* event = finger.use != Use::Nothing ? eventOf(finger) : nullptr;
        if (event == &finger.first || (event != nullptr && finger.use != Use::Game)) pressAt(finger, placeOf(*event));
    }
    for (Input::TouchAction& action : input_.touchActions_) action.next.set(valueOf(action.name));
}

void TouchOverlay::beforeTick() {
    if (input_.fingers_.empty()) return;
    followDisplay();
    // Since the last tick, old fingers moved, some lifted, new ones landed, and those moved or lifted. Going through
    // these in turn gives a tap between two ticks both its press and its release.
    press([](const Finger& f) { return f.seenAt ? &f.last : nullptr; });
    press([](const Finger& f) { return f.seenAt && !f.ended() ? &f.last : nullptr; });
    press([](const Finger& f) { return !f.seenAt ? &f.first : f.ended() ? nullptr : &f.last; });
    press([](const Finger& f) { return f.ended() ? nullptr : &f.last; });
}

void TouchOverlay::draw(SpriteBatch& batch) {
    followDisplay();
    if (controls_.directions == TouchDirections::DPad) art_->drawDPad(batch, layout_.directions, direction_);
    if (controls_.directions == TouchDirections::Stick) art_->drawStick(batch, layout_.directions, direction_);
    for (std::size_t i = 0; i < buttons_.size(); ++i) {
        const auto& [button, pressed] = buttons_[i];
        art_->drawButton(batch, layout_.buttons[i], button.label.empty() ? button.action : button.label, pressed);
    }
}

namespace {

void checkTouchControls(const TouchControls& controls, const ActionMap& actions) {
    const auto checkRange = [](const char* what, double value, double least, double most) {
        if (value >= least && value <= most) return;
        fail<std::invalid_argument>("the touch controls' ", what, " is ", value, "; it must be from ", least, " to ",
                                    most);
    };
    checkRange("kind of directions", static_cast<int>(controls.directions), 0,
               static_cast<int>(TouchDirections::Stick));
    checkRange("number of buttons", controls.buttons.size(), 0, mostTouchButtons);
    checkRange("number of menu buttons", controls.menuButtons.size(), 0, mostTouchMenuButtons);
    checkRange("size", controls.size, 0.25, 4);
    checkRange("opacity", controls.opacity, 0, 1);
    for (const TouchButton& button : controls.buttons) actions.buttons(button.action);
    for (const TouchButton& button : controls.menuButtons) actions.buttons(button.action);
}

}  // namespace
}  // namespace detail

void setTouchControls(GameEngine& engine, const TouchControls& controls) {
    GameEngine::State& state = engine.state();
    detail::checkTouchControls(controls, state.actions);
    std::unique_ptr<detail::InputOverlay>& overlay = state.painter.touchControls;
    if (!overlay) overlay = std::make_unique<detail::TouchOverlay>(state.input, state.device, state.display->state());
    static_cast<detail::TouchOverlay&>(*overlay).configure(controls);
}

}  // namespace weft
