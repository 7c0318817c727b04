// Actions, input and scripts, with no engine.
#include "../check.h"

namespace released {

CASE(actionMaps) {
    ActionMap actions;
    CHECK(actions.names() == std::vector<std::string>{"left", "right", "up", "down"});
    CHECK(std::ranges::is_permutation(actions.buttons("up"),
                                      std::array{Button::Up, Button::W, Button::PadUp, Button::PadLeftStickUp}));
    actions.define("jump", {Button::Space, Button::PadSouth});
    actions.rebind("jump", {Button::Z});
    CHECK(actions.buttons("jump").size() == 1 && actions.buttons("jump")[0] == Button::Z);
    actions.reset("jump");
    CHECK(actions.buttons("jump").size() == 2);
    CHECK_THROWS(std::invalid_argument, actions.buttons("fly"));
    CHECK(Control{Button::Z}.button == Button::Z && Control{"jump"}.action == "jump");
}

CASE(keys) {
    const ActionMap actions;
    Input input{actions};
    input.apply(ButtonEvent{Button::D});
    CHECK(!input.held(Button::D));
    input.startTick(0.25);
    CHECK(input.pressed(Button::D) && input.held("right") && input.repeated(std::string{"right"}) &&
          !input.released("right"));
    CHECK(input.value("right") == 1 && input.direction() == Vec2{1, 0} && input.anyPressed() == Button::D &&
          input.seconds() == 0.25);
    input.startTick(0.25);
    CHECK(!input.pressed(Button::D) && input.held(Button::D) && !input.repeated(Button::D) && !input.anyPressed());
    input.startTick(0.25);
    CHECK(input.repeated(Button::D));
    input.apply(FocusLostEvent{});
    input.apply(TextEvent{U'é'});
    input.startTick(0.25);
    CHECK(input.released(Button::D) && !input.held(Button::D) && input.text() == "é");
    CHECK_THROWS(std::invalid_argument, input.held("fly"));
}

CASE(gamepads) {
    const ActionMap actions;
    Input input{actions};
    CHECK(input.deadZone() == 0.2F);
    input.deadZone(0.5F);
    input.apply(GamepadEvent{1});
    input.apply(ButtonEvent{Button::PadSouth, 1, 1});
    input.apply(ButtonEvent{.button = Button::PadLeftStickDown, .value = 0.75F, .player = 1});
    input.startTick(0.25);
    CHECK(input.gamepadConnected(1) && !input.gamepadConnected(0) && input.held(Button::PadSouth, anyPlayer));
    CHECK(input.pressed(Button::PadSouth, 1) && input.repeated(Button::PadSouth, 1) &&
          !input.held(Button::PadSouth, 0));
    CHECK(isAbout(input.value("down", 1), 0.5) && isAbout(input.direction(1), {0, 0.5}) && !input.anyPressed(0));
    input.apply(GamepadEvent{1, false});
    input.startTick(0.25);
    CHECK(input.released(Button::PadSouth, 1) && !input.gamepadConnected(1));
}

CASE(theMouse) {
    const ActionMap actions;
    Input input{actions};
    input.setView({16, 12}, {10, 0, 32, 24});
    input.apply(MouseEvent{{15, 8}, true});
    input.apply(WheelEvent{{0, 2}});
    input.startTick(0.25);
    CHECK(input.mouse() == IntPoint{2, 4} && input.mousePosition() == Point{2.5, 4} &&
          input.mouseInWindow() == Point{15, 8});
    CHECK(input.wheel() == Vec2{0, 2});
    input.apply(MouseEvent{{4, 4}});
    input.startTick(0.25);
    CHECK(input.mouseDelta() == Point{1.5, 0} && input.wheel() == Vec2{});
    input.apply(MouseLeftWindowEvent{});
    input.startTick(0.25);
    CHECK(!input.mouse());
}

CASE(inputScripts) {
    InputScript built;
    built.hold(Button::Right, 30)
        .tap(Button::Space)
        .wait(5)
        .press(Button::A)
        .release(Button::A)
        .moveMouse({10, 20})
        .type("A");
    const InputScript parsed =
        InputScript::parse("hold Right 30; tap Space\nwait 5; press A; release A; move 10 20; type A");
    for (const InputScript& script : {built, parsed}) {
        const std::span<const InputScript::Step> steps = script.steps();
        CHECK(script.length() == 36 && steps.size() == 8 && steps[1].tick == 30 && steps[3].tick == 31);
        CHECK(std::get<ButtonEvent>(steps[5].event).value == 0 &&
              std::get<MouseEvent>(steps[6].event).position == Point{10, 20});
    }

    InputScript pad;
    pad.press(Button::PadUp, 2)
        .release(Button::PadUp, 2)
        .hold(Button::PadUp, 3, 2)
        .tap(Button::PadUp, 2)
        .send(ButtonEvent{Button::PadUp, 1, 2});
    CHECK(pad.length() == 4 && pad.steps().size() == 7);
    for (const InputScript::Step& step : pad.steps()) CHECK(std::get<ButtonEvent>(step.event).player == 2);
    CHECK_THROWS(std::invalid_argument, InputScript::parse("dance wildly"));
}

}  // namespace released
