#include <SDL3/SDL_init.h>
#include <gtest/gtest.h>
#include <weft/input_script.h>
#include <weft/settings.h>
#include <weft/viewport.h>

#include "app/sdl_input.h"
#include "app/virtual_gamepad.h"

namespace weft {

using namespace detail;

namespace {

using enum Button;

class InputTest : public testing::Test {
protected:
    void tick(std::initializer_list<InputEvent> events = {}) {
        for (const InputEvent& event : events) input.apply(event);
        input.startTick(1.0 / 60);
    }
    /// Pressed, held and released, as "PH-" and the like.
    std::string stateOf(Control control) const {
        return {input.pressed(control) ? 'P' : '-', input.held(control) ? 'H' : '-',
                input.released(control) ? 'R' : '-'};
    }

    SettingsManager settings;
    ActionMap actions{&settings};
    Input input{actions};
};

TEST_F(InputTest, ReportsEachEdgeOnOneTick) {
    tick({ButtonEvent{Space, 1}});
    EXPECT_EQ(stateOf(Space), "PH-");
    tick({ButtonEvent{Space, 1}});
    EXPECT_EQ(stateOf(Space), "-H-") << "the system's auto-repeat is no press";
    tick({ButtonEvent{Space, 0}});
    EXPECT_EQ(stateOf(Space), "--R");
    tick({ButtonEvent{Space, 1}, ButtonEvent{Space, 0}});
    EXPECT_EQ(stateOf(Space), "PHR");
    EXPECT_EQ(input.anyPressed(), Space);
    tick();
    EXPECT_EQ(stateOf(Space), "---");
}

TEST_F(InputTest, AnActionIsHeldWhileAnyOfItsButtonsIs) {
    tick({ButtonEvent{Left, 1}});
    EXPECT_EQ(stateOf("left"), "PH-");
    tick({ButtonEvent{A, 1}});
    EXPECT_EQ(stateOf("left"), "-H-");
    tick({ButtonEvent{Left, 0}, ButtonEvent{S, 1}});
    EXPECT_EQ(stateOf("left"), "-H-");
    EXPECT_EQ(input.direction(), Vec2(-1, 1));
    tick({FocusLostEvent{}});
    EXPECT_EQ(stateOf("left"), "--R");
    EXPECT_THROW(input.held("jmup"), std::invalid_argument);
}

TEST_F(InputTest, RepeatsForMenus) {
    std::vector<int> repeats;
    for (int i = 0; i < 40; ++i) {
        tick({ButtonEvent{Down, 1}});
        if (input.repeated("down")) repeats.push_back(i);
    }
    EXPECT_EQ(repeats, (std::vector{0, 24, 29, 34, 39}));
}

TEST_F(InputTest, ASticksDeadZoneIsRound) {
    tick({ButtonEvent{PadLeftStickRight, 0.12F}, ButtonEvent{PadLeftStickDown, 0.15F}});
    EXPECT_EQ(input.direction(), Vec2());
    // 0.6 from the centre is half way from the dead zone's edge to the rim.
    tick({ButtonEvent{PadLeftStickRight, 0.36F}, ButtonEvent{PadLeftStickDown, 0.48F}});
    EXPECT_NEAR(input.direction().x, 0.3, 1e-6);
    EXPECT_NEAR(input.direction().y, 0.4, 1e-6);
    EXPECT_THROW(input.deadZone(1), std::invalid_argument);
    EXPECT_THROW(input.apply(ButtonEvent{PadSouth, 1, maxPlayers}), std::invalid_argument);
    EXPECT_THROW(input.apply(MouseEvent{{NAN, 0}}), std::invalid_argument);
}

TEST_F(InputTest, MapsTheMouseAtHighDensity) {
    SdlInput sdl{input};
    input.setView({320, 180}, presentationRect({1400, 800}, {320, 180}, FitMode::Integer));
    const auto pixelAt = [&](float x, float y) {
        SDL_Event event{.type = SDL_EVENT_MOUSE_MOTION};
        event.motion.x = x;
        event.motion.y = y;
        sdl.translate(event, {.density = {2, 2}});
        tick();
        return input.mouse();
    };
    EXPECT_EQ(pixelAt(30, 20), IntPoint(0, 0));
    EXPECT_EQ(pixelAt(669.5, 379.5), IntPoint(319, 179));
    EXPECT_EQ(input.mouseDelta(), Point(319.75, 179.75));
    EXPECT_EQ(pixelAt(29.5, 20), std::nullopt);
    EXPECT_EQ(pixelAt(670, 379.5), std::nullopt);
    EXPECT_EQ(input.mouseInWindow(), Point(1340, 759));
}

TEST_F(InputTest, GamepadsComeAndGo) {
    SdlInput sdl{input};
    const auto pump = [&] {
        for (SDL_Event event; SDL_PollEvent(&event);) sdl.translate(event, {});
        tick();
    };
    pump();
    int first = 0;  // Real gamepads may be plugged in.
    while (input.gamepadConnected(first)) ++first;

    std::optional<test::VirtualGamepad> one{std::in_place};
    const test::VirtualGamepad two;
    pump();
    ASSERT_TRUE(input.gamepadConnected(first + 1));

    SDL_SetJoystickVirtualButton(one->joystick(), SDL_GAMEPAD_BUTTON_EAST, true);
    SDL_SetJoystickVirtualAxis(two.joystick(), SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    pump();
    EXPECT_TRUE(input.pressed(PadEast, first));
    EXPECT_FALSE(input.held(PadEast, first + 1));
    EXPECT_EQ(input.direction(first + 1), Vec2(0, -1));

    one.reset();
    pump();
    EXPECT_FALSE(input.gamepadConnected(first));
    EXPECT_EQ(stateOf(PadEast), "--R");
    EXPECT_TRUE(input.held("up", first + 1)) << "the second player keeps their number";

    const test::VirtualGamepad three;
    pump();
    EXPECT_TRUE(input.gamepadConnected(first));
}

TEST_F(InputTest, TextAndTheWheelLastOneTick) {
    tick({TextEvent{U'é'}, TextEvent{U'!'}, WheelEvent{{0, 1}}, WheelEvent{{0, 2}}});
    EXPECT_EQ(input.text(), "é!");
    EXPECT_EQ(input.wheel(), Vec2(0, 3));
    tick();
    EXPECT_EQ(input.text(), "");
    EXPECT_EQ(input.wheel(), Vec2());
}

TEST_F(InputTest, APlayersBindingsOutliveTheMap) {
    actions.define("jump", {Space});
    actions.rebind("jump", {Z, PadSouth});
    ActionMap later{&settings};
    later.define("jump", {Space});
    EXPECT_TRUE(std::ranges::equal(later.buttons("jump"), std::vector{Z, PadSouth}));
    later.reset("jump");
    EXPECT_TRUE(std::ranges::equal(later.buttons("jump"), std::vector{Space}));
    EXPECT_FALSE(settings.find<std::vector<std::string>>("bindings.jump"));
}

TEST(Buttons, NamesAreDistinctAndReadBack) {
    for (int i = 0; i < buttonCount; ++i) EXPECT_EQ(parseButton(buttonName(Button(i))), Button(i));
    EXPECT_EQ(parseButton("leftshift"), LeftShift);
    EXPECT_EQ(buttonName(PadLeftStickUp), "PadLeftStickUp");
    EXPECT_EQ(parseButton("Any"), std::nullopt);
}

TEST(InputScripts, AreReadFromWords) {
    const InputScript script = InputScript::parse(" hold right 30 ;\r\nmove -3  4;; wait 2; type a b ");
    EXPECT_EQ(script.length(), 32);
    ASSERT_EQ(script.steps().size(), 6);
    EXPECT_EQ(script.steps()[1].tick, 30);
    EXPECT_EQ(std::get<ButtonEvent>(script.steps()[1].event).button, Right);
    EXPECT_EQ(std::get<MouseEvent>(script.steps()[2].event).position, Point(-3, 4));
    EXPECT_EQ(std::get<TextEvent>(script.steps()[5].event).character, U'b');
    for (const char* wrong :
         {"jump", "tap", "tap Any", "hold A", "wait -1", "wait 1.5", "wait 1 2", "wait 99999999999"}) {
        EXPECT_THROW(InputScript::parse(wrong), std::invalid_argument) << wrong;
    }
}

}  // namespace
}  // namespace weft
