// Real windows on a real X server, judged by what the server shows.
#include <weft/png.h>

#include "app/probe_picture.h"
#include "support/backends.h"
#include "support/child.h"
#include "support/pictures.h"

namespace weft::test {
namespace {

class RealWindow : public BackendTest {
protected:
    void SetUp() override {
        WEFT_NEEDS(Desktop::available(), "Xvfb, xdotool or ImageMagick");
        useTestDrivers();
        desktop.emplace();
    }

    void launch(const std::vector<std::string>& command, const std::string& title) {
        std::vector<std::string> environment = desktop->environment();
        environment.push_back("WEFT_BACKEND=" + std::string{backendName(GetParam())});
        program.emplace(command, ChildOptions{environment});
        desktop->attach(title);
    }

    testing::AssertionResult shows(const Image& expected) {
        Image shown;
        eventually([&] { return (shown = desktop->screenshot()) == expected || !program->running(); });
        return samePicture(shown, expected) << '\n' << program->output();
    }

    std::optional<Desktop> desktop;
    std::optional<Child> program;
};
WEFT_ON_EACH_BACKEND(RealWindow);

TEST_P(RealWindow, IsResizedAndTakesKeysTextAndClicks) {
    launch({probeGame()}, "^probe$");
    ProbePicture expected{.window = {256, 144}};
    ASSERT_TRUE(shows(expected.draw()));

    desktop->xdotool("key Right Down type hi");
    expected.player = {12, 12};
    expected.typed = 2;
    ASSERT_TRUE(shows(expected.draw()));

    desktop->xdotool("windowsize WINDOW 410 300");
    expected.window = {410, 300};
    ASSERT_TRUE(shows(expected.draw()));

    // The picture is now at (13, 42), six times enlarged.
    desktop->xdotool("mousemove --window WINDOW 318 162 click 1");
    expected.mark = {50, 20};
    ASSERT_TRUE(shows(expected.draw()));

    desktop->xdotool("mousemove --window WINDOW 12 162 click 1 key Right windowsize WINDOW 130 200");
    expected.window = {130, 200};
    expected.player.x = 16;
    ASSERT_TRUE(shows(expected.draw())) << "a click on the bars is no click on the picture";

    desktop->xdotool("key Escape");
    EXPECT_EQ(program->wait(), 7);
    EXPECT_EQ(program->output(), "");
}

TEST(NoDesktop, IsAnErrorThatSaysWhatToDo) {
    Child game{{probeGame()}, {.environment = {"WEFT_DISPLAY=window", "SDL_VIDEO_DRIVER=dummy"}}};
    EXPECT_NE(game.wait(), 0);
    EXPECT_NE(game.output().find("WEFT_DISPLAY=terminal"), std::string::npos) << game.output();
}

}  // namespace
}  // namespace weft::test
