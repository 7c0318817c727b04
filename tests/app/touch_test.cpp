#include <weft/touch_controls.h>

#include "app/engine_kit.h"
#include "app/headless_display.h"
#include "app/sdl_input.h"
#include "app/touch/layout.h"
#include "support/backends.h"
#include "support/heap.h"
#include "support/pictures.h"

namespace weft::test {
namespace {

using enum TouchPhase;

class Touches : public testing::Test {
protected:
    /// The picture is enlarged four times, between bars.
    Touches() { input.setView({100, 50}, {20, 10, 400, 200}); }

    std::span<const TouchPoint> tick(std::initializer_list<TouchEvent> events = {}) {
        for (const TouchEvent& event : events) input.applyTouch(event);
        input.startTick(1.0 / 60);
        return input.touches();
    }
    /// Each finger's ID, then whether it began, ended and was canceled.
    std::string after(std::initializer_list<TouchEvent> events = {}) {
        std::string seen;
        for (const TouchPoint& touch : tick(events)) {
            seen += std::to_string(touch.id) + (touch.began ? "b" : "") + (touch.ended ? "e" : "") +
                    (touch.canceled ? "c" : "") + ' ';
        }
        return seen;
    }

    ActionMap actions;
    Input input{actions};
};

TEST_F(Touches, EachIsSeenToBeginAndEndOnce) {
    EXPECT_EQ(after({{Down, 7}, {Down, 3}}), "1b 2b ");
    EXPECT_EQ(after(), "1 2 ");
    EXPECT_EQ(after({{Up, 7}, {Down, 7}, {Up, 7}, {Down, 7}}), "1e 2 3be 4b ") << "one number, three touches";
    EXPECT_EQ(after({{Canceled, 3}, {Moved, 9}, {Up, 9}}), "2ec 4 ");
    input.apply(FocusLostEvent{});
    EXPECT_EQ(after({{Moved, 7}}), "4ec ");
    EXPECT_EQ(after({{Moved, 7}, {Up, 7}}), "") << "it stays released though it is still on the glass";
    EXPECT_THROW(input.applyTouch({Down, 1, {NAN, 0}}), std::invalid_argument);
    EXPECT_THROW(input.applyTouch({TouchPhase{4}}), std::invalid_argument);
}

TEST_F(Touches, HaveViewportAndWindowPlaces) {
    TouchPoint touch = tick({{Down, 1, {60, 30}, true}, {Moved, 1, {62, 50}, true}})[0];
    EXPECT_EQ(touch.start, Point(10, 5));
    EXPECT_EQ(touch.position, Point(10.5, 10));
    EXPECT_EQ(touch.delta, Point(0.5, 5));
    EXPECT_EQ(tick()[0].delta, Point());
    touch = tick({{Moved, 1, {50, 50}}, {Moved, 1, {-2, 20}}, {Up, 1}})[0];
    EXPECT_EQ(touch.delta, Point(-12.5, 10));
    EXPECT_EQ(touch.inWindow, Point(12, 90));
    EXPECT_EQ(touch.start, Point(10, 5));
}

TEST_F(Touches, TheFirstIsTheMouse) {
    tick({{Down, 1, {5, 6}}, {Down, 2, {50, 6}}});
    EXPECT_TRUE(input.pressed(Button::MouseLeft) && input.usingTouch());
    EXPECT_EQ(input.mouse(), IntPoint(5, 6));
    tick({{Moved, 1, {8, 6}}, {Up, 1}});
    EXPECT_TRUE(input.released(Button::MouseLeft));
    EXPECT_EQ(input.mouseDelta(), Point(3, 0));
    tick({{Down, 3, {70, 9}}, {Up, 3}});
    EXPECT_TRUE(input.pressed(Button::MouseLeft) && input.released(Button::MouseLeft));
    EXPECT_EQ(input.mouse(), IntPoint(70, 9));
    EXPECT_EQ(input.mouseDelta(), Point());
    tick({{.finger = 4, .actsAsMouse = false}});
    EXPECT_FALSE(input.held(Button::MouseLeft));
}

TEST_F(Touches, ComeFromSdlsFingerEvents) {
    const detail::ScopedHint driver{SDL_HINT_VIDEO_DRIVER, "dummy"};
    const detail::SdlSubsystem video{SDL_INIT_VIDEO};
    ASSERT_TRUE(video);
    detail::SdlInput sdl{input};
    const auto send = [&](SDL_EventType type, SDL_TouchID screen, float x = 0.5F, float y = 0.5F) {
        SDL_Event event{.type = type};
        event.tfinger.touchID = screen;
        event.tfinger.fingerID = 1;
        event.tfinger.x = x;
        event.tfinger.y = y;
        sdl.translate(event, {.density = {2, 2}, .pixels = {440, 220}});
    };
    SDL_Event click{.type = SDL_EVENT_MOUSE_BUTTON_DOWN};
    click.button.which = SDL_TOUCH_MOUSEID;
    click.button.button = SDL_BUTTON_LEFT;
    click.button.down = true;
    sdl.translate(click, {});
    send(SDL_EVENT_FINGER_DOWN, SDL_PEN_TOUCHID);
    EXPECT_EQ(after(), "");
    EXPECT_FALSE(input.held(Button::MouseLeft));
    send(SDL_EVENT_FINGER_DOWN, 5);
    send(SDL_EVENT_FINGER_DOWN, 6);
    send(SDL_EVENT_FINGER_MOTION, 6, 0.25F, 1);
    ASSERT_EQ(after(), "1b 2b ") << "two screens may use one number";
    EXPECT_EQ(input.touches()[0].position, Point(50, 25));
    EXPECT_EQ(input.touches()[1].inWindow, Point(110, 220));
    send(SDL_EVENT_FINGER_UP, 5);
    send(SDL_EVENT_FINGER_CANCELED, 6);
    EXPECT_EQ(after(), "1e 2ec ");
}

TEST_F(Touches, ComeFromTheMouseOnRequest) {
    const Variable request{"WEFT_TOUCH", "mouse"};
    detail::SdlInput sdl{input};
    const auto send = [&](SDL_EventType type, float x) {
        SDL_Event event{.type = type};
        event.button.button = SDL_BUTTON_LEFT;
        event.button.down = type == SDL_EVENT_MOUSE_BUTTON_DOWN;
        (type == SDL_EVENT_MOUSE_MOTION ? event.motion.x : event.button.x) = x;
        sdl.translate(event, {.density = {2, 2}});
        return after();
    };
    EXPECT_EQ(send(SDL_EVENT_MOUSE_MOTION, 10), "");
    EXPECT_EQ(send(SDL_EVENT_MOUSE_BUTTON_DOWN, 20), "1b ");
    EXPECT_EQ(send(SDL_EVENT_MOUSE_MOTION, 30), "1 ");
    EXPECT_EQ(input.touches()[0].position.x, 10);
    EXPECT_EQ(send(SDL_EVENT_MOUSE_BUTTON_UP, 30), "1e ");
}

TEST(TouchScripts, PlayInOrderFromCallsOrWords) {
    GameEngine engine{headlessConfig()};
    std::string seen;
    engine.onUpdate([&](const Input& input) {
        for (const TouchPoint& touch : input.touches()) {
            seen += std::to_string(static_cast<int>(touch.position.x)) + (touch.canceled ? "c "
                                                                          : touch.ended  ? "e "
                                                                                         : " ");
        }
        seen += '|';
    });
    engine.play(InputScript::parse("touch 0 1 1; touch 1 2 2; wait 1; touch 0 3 3; lift 1; wait 9; lift 0"));
    engine.runTicks(2);
    engine.play(InputScript{}.wait(1).touch(0, {4, 4}).send(FocusLostEvent{}).touch(1, {5, 5}));
    engine.runTicks(2);
    engine.play(InputScript{}.lift(1));
    engine.runTicks(2);
    EXPECT_EQ(seen, "1 2 |3 2e |3c |4c 5 |5e ||");
    for (const char* wrong : {"touch 1 2", "lift", "lift 1 2"}) {
        EXPECT_THROW(InputScript::parse(wrong), std::invalid_argument) << wrong;
    }
}

class Phone final : public detail::HeadlessDisplay {
public:
    Phone() : HeadlessDisplay{{844, 390}} {}
    detail::DisplayState& edit() { return state_; }
};

class OnScreenControls : public BackendTest {
protected:
    // By the sizes in docs/input.md.
    static constexpr Point pad{88, 302}, a{792, 283}, b{726, 321}, pause{804, 40}, sky{400, 100};

    OnScreenControls() {
        for (const char* action : {"jump", "fire", "pause"}) engine.actions().define(action, {});
        engine.onDraw([](FrameDrawState& frame) { frame.background = rgb(0x4060a0); });
        setTouchControls(engine, controls);
    }

    static TouchEvent at(int finger, Point place) { return {Down, static_cast<std::uint64_t>(finger), place, true}; }
    /// The actions that are pressed (+), released (-) or only held.
    std::string after(std::initializer_list<TouchEvent> events = {}) {
        for (const TouchEvent& event : events) input.applyTouch(event);
        engine.update(1.0 / 60);
        std::string seen;
        for (const std::string& name : engine.actions().names()) {
            if (!input.held(name) && !input.released(name)) continue;
            seen += name + (input.pressed(name) ? "+" : "") + (input.released(name) ? "-" : "") + ' ';
        }
        return seen;
    }
    Image shown() {
        engine.render();
        engine.present();
        return engine.window().capture();
    }

    Phone* phone = new Phone;
    GameEngine engine{(useTestDrivers(), EngineConfig{.viewport = {211, 97}, .backend = GetParam(), .threads = 1}),
                      std::unique_ptr<Phone>{phone}};
    Input& input = engine.input();
    TouchControls controls{.buttons = {{"jump", "A"}, {"fire"}}, .menuButtons = {{"pause"}}};
};
WEFT_ON_EACH_BACKEND(OnScreenControls);

TEST_P(OnScreenControls, PressActionsUnderSeveralThumbs) {
    EXPECT_EQ(after({at(1, pad + Point{40, 0}), at(2, a)}), "right+ jump+ ");
    EXPECT_TRUE(input.held("jump", 0) && !input.held("jump", 1));
    EXPECT_EQ(input.direction(), Vec2(1, 0));
    EXPECT_TRUE(input.touches().empty() && !input.held(Button::MouseLeft));
    EXPECT_EQ(after({at(3, sky)}), "right jump ");
    EXPECT_TRUE(input.touches().size() == 1 && input.pressed(Button::MouseLeft));
    EXPECT_EQ(after({{Up, 2}, at(2, a), at(4, pause), {Up, 4}}), "right jump+- pause+- ") << "between two ticks";
    input.apply(FocusLostEvent{});
    EXPECT_EQ(after(), "right- jump- ");
    EXPECT_EQ(after({at(1, sky), at(1, a)}), "") << "a drag of the game's stays the game's";
    EXPECT_EQ(after({at(1, b)}), "");
}

TEST_P(OnScreenControls, FollowAThumbThatSlides) {
    EXPECT_EQ(after({at(1, a)}), "jump+ ");
    EXPECT_EQ(after({at(1, (a + b) / 2)}), "jump fire+ ");
    EXPECT_EQ(after({at(1, b)}), "jump- fire ");
    EXPECT_EQ(after({at(1, sky)}), "fire- ");
    EXPECT_EQ(after({at(1, pad + Point{-40, -19})}), "left+ ");
    EXPECT_EQ(after({at(1, pad + Point{-40, -40})}), "left up+ ");
    EXPECT_EQ(after({at(1, pad + Point{5, 5})}), "left- up- ");
    EXPECT_EQ(after({at(1, pad + Point{300, 0})}), "right+ ") << "off the rim it still steers";
    EXPECT_EQ(after({at(1, b)}), "right- fire+ ");
    EXPECT_EQ(after({at(1, b + Point{1, 1}), {Up, 1}}), "fire- ");
}

TEST_P(OnScreenControls, AStickIsAnalog) {
    setTouchControls(engine, {.directions = TouchDirections::Stick});
    // 0.6 of its travel is half way from the dead zone's edge to the rim.
    after({at(1, pad + Point{0.36, 0.48} * 0.6 * 68)});
    EXPECT_NEAR(input.direction().x, 0.3, 1e-5);
    EXPECT_NEAR(input.direction().y, 0.4, 1e-5);
    after({at(1, pad + Point{0, -1e300})});
    EXPECT_EQ(input.direction(), Vec2(0, -1));
}

TEST_P(OnScreenControls, AreReplacedUnderAThumb) {
    after({at(1, pad + Point{40, 0}), at(2, pause)});
    setTouchControls(engine, controls);
    EXPECT_EQ(after(), "right pause ");
    setTouchControls(engine, {.menuButtons = {{"fire"}}});
    EXPECT_EQ(after(), "right pause- ");
    setTouchControls(engine, {.directions = TouchDirections::None});
    EXPECT_EQ(after(), "right- ");
    for (const TouchControls& wrong : {TouchControls{.buttons = {{"jmup"}}},
                                       {.buttons = {7, {"jump"}}},
                                       {.menuButtons = {5, {"jump"}}},
                                       {.size = NAN},
                                       {.opacity = 2}}) {
        EXPECT_THROW(setTouchControls(engine, wrong), std::invalid_argument);
    }
}

TEST_P(OnScreenControls, ShowFromATouchUntilAKey) {
    after();
    const Image bare = shown();
    EXPECT_EQ(boundsOf(bare, rgb(0x4060a0)), engine.window().pictureArea());
    after({at(1, sky), {Up, 1}});
    after();
    const Image idle = shown();
    after({at(1, b)});
    const Image pressed = shown();
    // 70% of a fill that is 70% black, and of one that is 95% white.
    const auto blueAt = [](const Image& image, Point p) {
        return image.at(static_cast<int>(p.x), static_cast<int>(p.y) + 24).b;
    };
    EXPECT_NEAR(blueAt(idle, b), 160 * (1 - 0.7 * 0.7) + 6, 2);
    EXPECT_NEAR(blueAt(pressed, b), 160 + 95 * 0.7 * 0.95, 2);
    EXPECT_EQ(blueAt(pressed, a), blueAt(idle, a));
    input.apply(ButtonEvent{Button::Space});
    after({{Up, 1}});
    input.apply(ButtonEvent{Button::Enter});
    after();
    EXPECT_TRUE(samePicture(shown(), bare));
}

TEST_P(OnScreenControls, FollowTheDisplayScaleAndKeepOutOfANotch) {
    phone->edit() = {.size = {844, 390}, .pixels = {1688, 780}, .safeArea = {100, 0, 1588, 780}, .scale = 2};
    EXPECT_EQ(after({at(1, 2 * pad + Point{100, 0}), at(2, 2 * a)}), "jump+ ");
    EXPECT_EQ(after({at(1, 2 * pad + Point{100, 30})}), "down+ jump ");
}

TEST(TouchLayouts, FitAnyWindowAndNeverOverlap) {
    for (const IntRect area : {IntRect{0, 0, 1170, 2532}, {141, 0, 2250, 1107}, {0, 0, 320, 180}, {0, 0, 4000, 300}}) {
        for (std::size_t count = 0; count <= 6; ++count) {
            const TouchControls controls{.buttons = {count, {"a"}}, .menuButtons = {count % 5, {"b"}}, .size = 1.5};
            detail::TouchLayout layout = detail::layOutTouchControls(controls, area, 3);
            std::vector<detail::TouchDisc>& discs = layout.buttons;
            discs.push_back(layout.directions);
            ASSERT_EQ(discs.size(), count + count % 5 + 1);
            for (const detail::TouchDisc& disc : discs) {
                EXPECT_TRUE(area.contains(IntRect{disc.center.x, disc.center.y, 0, 0}.grown(disc.radius)));
                for (const detail::TouchDisc& other : discs) {
                    EXPECT_TRUE(&other == &disc ||
                                Point(other.center - disc.center).length() > other.radius + disc.radius);
                }
            }
        }
    }
}

TEST(TouchFrames, CostNothingUntilTouchedAndAllocateNothingOnceWarm) {
    GameEngine engine{headlessConfig({320, 180})};
    engine.runTicks(3);
    setTouchControls(engine, {.buttons = {{"up"}}});
    EXPECT_EQ(allocationsIn([&] { engine.runTicks(5); }), 0) << "the UI pass would need a picture";
    const auto play = [&] {
        for (const Point place : {Point{40, 100}, {280, 100}, {180, 5}}) {
            for (const TouchPhase phase : {Down, Up}) {
                engine.input().applyTouch({phase, 1, place});
                engine.runTicks(2);
            }
        }
    };
    play();
    EXPECT_EQ(allocationsIn(play), 0);
}

}  // namespace
}  // namespace weft::test
