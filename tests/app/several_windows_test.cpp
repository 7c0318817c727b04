// Engines that share a process and a real X server.
#include <SDL3/SDL.h>

#include <csignal>
#include <future>
#include <list>

#include "app/engine_kit.h"
#include "app/virtual_gamepad.h"
#include "backends/sdl_system.h"
#include "support/backends.h"
#include "support/child.h"

namespace weft::test {
namespace {

class SeveralWindows : public testing::Test {
protected:
    void SetUp() override {
        WEFT_NEEDS(Desktop::available(), "Xvfb, xdotool or ImageMagick");
        useTestDrivers();
        for (const std::string& line : desktop.emplace().environment()) {
            // The driver is left for Weft to choose.
            const std::string name = line.substr(0, line.find('='));
            if (name != "SDL_VIDEO_DRIVER") variables_.emplace_back(name, line.substr(name.size() + 1));
        }
        variables_.emplace_back("WAYLAND_DISPLAY", "");
        variables_.emplace_back("XDG_RUNTIME_DIR", "");
    }

    static EngineConfig windowed(const char* title) {
        return {.title = title,
                .viewport = {64, 36},
                .backend = BackendKind::Cpu,
                .enhancements = {.windowScale = 2},
                .threads = 1};
    }
    static SDL_WindowID idOf(std::string_view title) {
        const std::unique_ptr<SDL_Window* [], void (*)(void*)> all { SDL_GetWindows(nullptr), SDL_free };
        SDL_Window** window = all.get();
        while (SDL_GetWindowTitle(*window) != title) ++window;
        return SDL_GetWindowID(*window);
    }
    static void push(SDL_EventType type, SDL_WindowID window = 0) {
        SDL_Event event{.type = type};
        event.window.windowID = window;
        SDL_PushEvent(&event);
    }
    /// The input of one tick, after any events.
    static const Input& tick(GameEngine& engine) {
        engine.handleEvents();
        engine.update(1.0 / 60);
        return engine.input();
    }

    std::optional<Desktop> desktop;

private:
    std::list<Variable> variables_;
};

TEST_F(SeveralWindows, GetTheirOwnEventsWhicheverReadsTheQueue) {
    GameEngine reader{windowed("reader")}, idle{windowed("idle")};
    idle.window().textInput(true);
    desktop->attach("^idle$");
    desktop->xdotool("mousemove --window WINDOW 9 9 click 1 key q windowsize WINDOW 200 100");
    ASSERT_TRUE(eventually([&] {
        EXPECT_EQ(tick(reader).anyPressed(), std::nullopt);
        return idle.window().size() == PixelSize{200, 100};
    }));
    EXPECT_EQ(reader.window().size(), (PixelSize{128, 72}));
    const Input& input = tick(idle);
    EXPECT_TRUE(input.pressed(Button::Q) && input.pressed(Button::MouseLeft));
    EXPECT_EQ(input.text(), "q");
}

TEST_F(SeveralWindows, CloseOneAtATimeAndQuitTogether) {
    GameEngine first{windowed("first")}, second{windowed("second")}, third{windowed("third")};
    push(SDL_EVENT_WINDOW_CLOSE_REQUESTED, idOf("second"));
    EXPECT_TRUE(first.runTicks(1));
    EXPECT_FALSE(second.runTicks(1));
    std::raise(SIGINT);
    EXPECT_FALSE(first.runTicks(1));
    EXPECT_FALSE(third.runTicks(1));
}

TEST_F(SeveralWindows, OneGoesOnWhenTheOtherHasGone) {
    auto first = std::make_unique<GameEngine>(windowed("first"));
    GameEngine second{windowed("second")};
    push(SDL_EVENT_WINDOW_CLOSE_REQUESTED, idOf("first"));
    first.reset();
    second.onDraw([](FrameDrawState& frame) { frame.background = colors::white; });
    desktop->attach("^second$");
    EXPECT_TRUE(
        eventually([&] { return second.runTicks(1) && desktop->screenshot() == Image{{128, 72}, colors::white}; }));
    push(SDL_EVENT_QUIT);
    EXPECT_FALSE(second.runTicks(1));
}

TEST_F(SeveralWindows, ShareTheGamepadsAndTheFocusedOneIsPlayed) {
    GameEngine first{windowed("first")};
    const VirtualGamepad pad;
    tick(first);
    GameEngine second{windowed("second")};
    EXPECT_TRUE(tick(second).gamepadConnected(0)) << "though the first engine heard it announced";
    desktop->attach("^second$");
    ASSERT_TRUE(eventually([&] { return tick(first), second.window().focused(); }));
    SDL_SetJoystickVirtualButton(pad.joystick(), SDL_GAMEPAD_BUTTON_EAST, true);
    EXPECT_FALSE(tick(first).held(Button::PadEast));
    EXPECT_TRUE(tick(second).pressed(Button::PadEast));
}

TEST_F(SeveralWindows, AGamepadRumblesUntilItsTimeIsUpOrTheEngineEnds) {
    std::optional<GameEngine> engine{windowed("first")};
    EXPECT_FALSE(engine->rumble());
    const detail::SdlSubsystem outlastsTheEngine{SDL_INIT_GAMEPAD};
    VirtualGamepad one, two;
    tick(*engine);
    EXPECT_TRUE(engine->rumble({.low = 1, .high = 0.2F, .seconds = 60, .player = 1}));
    EXPECT_EQ(one.motors, std::pair(0, 0));
    EXPECT_EQ(two.motors, std::pair(65535, 13107));
    EXPECT_FALSE(engine->rumble({.player = 2}));
    engine->rumble({.seconds = 0});
    EXPECT_EQ(two.motors, std::pair(0, 0));
    engine->rumble({.seconds = 1e-5});
    EXPECT_EQ(one.motors, std::pair(65535, 65535));
    EXPECT_TRUE(eventually([&] { return tick(*engine), one.motors == std::pair(0, 0); }));
    for (const RumbleOptions wrong :
         {RumbleOptions{.low = 2}, {.high = NAN}, {.seconds = -1}, {.player = maxPlayers}}) {
        EXPECT_THROW(engine->rumble(wrong), std::invalid_argument);
    }
    engine->rumble({.seconds = 60});
    engine.reset();
    EXPECT_EQ(one.motors, std::pair(0, 0));
}

TEST_F(SeveralWindows, ATouchReachesOnlyItsOwn) {
    GameEngine other{windowed("other")}, touched{windowed("touched")};
    // The server has no touch screen, so SDL makes fingers of the mouse. X11's start-up would undo this.
    const detail::ScopedHint touches{SDL_HINT_MOUSE_TOUCH_EVENTS, "1"};
    desktop->attach("^touched$");
    desktop->xdotool("mousemove --window WINDOW 32 18 mousedown 1 mousemove --window WINDOW 64 36 mouseup 1 key q");
    TouchPoint last;
    ASSERT_TRUE(eventually([&] {
        EXPECT_TRUE(tick(other).touches().empty());
        for (const TouchPoint& touch : tick(touched).touches()) last = touch;
        return last.ended;
    }));
    EXPECT_EQ(last.start, Point(16, 9));
    EXPECT_EQ(last.inWindow, Point(64, 36));
}

TEST_F(SeveralWindows, EachHasItsOwnCursor) {
    GameEngine hiding{windowed("hiding")}, showing{windowed("showing")};
    desktop->attach("^showing$");
    desktop->xdotool("windowmove WINDOW 300 0");
    desktop->attach("^hiding$");
    hiding.window().cursorVisible(false);
    for (const bool overShowing : {false, true, false}) {
        desktop->xdotool(overShowing ? "mousemove 310 10" : "mousemove 10 10");
        EXPECT_TRUE(eventually([&] { return tick(hiding), SDL_CursorVisible() == overShowing; }));
    }
}

TEST_F(SeveralWindows, AreRefusedOnASecondThread) {
    GameEngine first{windowed("first")};
    auto second = std::async(std::launch::async, [] { GameEngine{windowed("second")}.runTicks(1); });
    EXPECT_THROW(second.get(), std::logic_error);
    EXPECT_TRUE(first.runTicks(1));
}

TEST_F(SeveralWindows, LeaveNoHintSignalHandlerOrScreenSaverBehind) {
    const auto catchesCtrlC = [] {
        struct sigaction action{};
        sigaction(SIGINT, nullptr, &action);
        return action.sa_handler != SIG_DFL;
    };
    std::signal(SIGINT, SIG_DFL);
    // On the GPU, this one starts SDL's video and outlasts the window.
    GameEngine headless{{.backend = builtBackends().back(), .display = DisplayKind::Headless}};
    EXPECT_TRUE(Window::available());
    EXPECT_FALSE(catchesCtrlC());
    {
        GameEngine engine{windowed("first")};
        engine.runTicks(1);
        EXPECT_TRUE(catchesCtrlC());
        EXPECT_FALSE(SDL_ScreenSaverEnabled());
        for (const char* hint : {SDL_HINT_VIDEO_DRIVER, SDL_HINT_FRAMEBUFFER_ACCELERATION, SDL_HINT_NO_SIGNAL_HANDLERS,
                                 SDL_HINT_VIDEO_ALLOW_SCREENSAVER}) {
            EXPECT_STREQ(SDL_GetHint(hint), SDL_getenv(hint)) << hint;
        }
    }
    EXPECT_FALSE(catchesCtrlC());
    EXPECT_TRUE(SDL_ScreenSaverEnabled());
    EXPECT_TRUE(headless.runTicks(1));
}

}  // namespace
}  // namespace weft::test
