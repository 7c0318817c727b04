// Real windows on a real X server, judged by what the server shows.
#include <weft/png.h>

#include "app/probe_picture.h"
#include "core/files.h"
#include "support/backends.h"
#include "support/child.h"
#include "support/pictures.h"

namespace weft::test {

using namespace detail;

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

    testing::AssertionResult shows(const Image& expected, int ignoredRows = 0) {
        Image shown;
        eventually([&] {
            const Image all = desktop->screenshot();
            shown = Image{all.view().cropped({0, 0, all.width(), std::max(0, all.height() - ignoredRows)})};
            return shown == expected || !program->running();
        });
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

#ifdef WEFT_TEST_COMMAND

/// 40x30, with no two pixels alike.
Image gradient(int blue) {
    Image image{{40, 30}};
    for (int i = 0; i < 40 * 30; ++i) image.pixels()[i] = rgb((i % 40 * 6) << 16 | (i / 40 * 8) << 8 | blue);
    return image;
}

TEST_P(RealWindow, ViewPansZoomsAndReloads) {
    const ScratchDir scratch;
    const std::filesystem::path file = scratch / "art.png";
    Image art = gradient(0);
    savePng(file, art);
    launch({binaryDir() / "bin" / "weft", "view", file, "--background", "#000040"}, "^art.png");
    const auto showsAt = [&](int zoom, IntPoint corner) {
        Image expected{{400, 310}, rgb(0x000040)};  // The status line is below this.
        const IntRect placed{corner.x, corner.y, 40 * zoom, 30 * zoom};
        const IntRect seen = placed.intersected(IntRect::of(expected.size()));
        copyPixels(enlarged(art, zoom).view().cropped(seen.moved(-corner)), expected.span().cropped(seen));
        return shows(expected, 20);
    };

    desktop->xdotool("windowsize WINDOW 400 330");
    ASSERT_TRUE(showsAt(8, {40, 45}));
    desktop->xdotool("mousemove --window WINDOW 100 105 mousedown 1 key equal");
    ASSERT_TRUE(showsAt(12, {-40, -15}));
    desktop->xdotool("mousemove --window WINDOW 164 141");
    ASSERT_TRUE(showsAt(12, {24, 21}));
    desktop->xdotool("mouseup 1 mousemove --window WINDOW 144 141");
    ASSERT_TRUE(showsAt(12, {24, 21}));
    desktop->xdotool("click 5");
    ASSERT_TRUE(showsAt(8, {64, 61})) << "the wheel zooms about the mouse";

    replaceFile(file, std::span<const std::uint8_t>{encodePng(art)}.first(60));
    ASSERT_TRUE(eventually([&] { return program->output().ends_with('\n'); }));
    ASSERT_TRUE(showsAt(8, {64, 61})) << "a half-written file keeps the old picture";
    savePng(file, art = gradient(200));
    ASSERT_TRUE(showsAt(8, {64, 61}));

    desktop->xdotool("key 0");
    ASSERT_TRUE(showsAt(8, {40, 45}));
    desktop->xdotool("key q");
    EXPECT_EQ(program->wait(), 0);
    EXPECT_EQ(std::ranges::count(program->output(), '\n'), 1) << program->output();
}

#endif

TEST(NoDesktop, IsAnErrorThatSaysWhatToDo) {
    Child game{{probeGame()}, {.environment = {"WEFT_DISPLAY=window", "SDL_VIDEO_DRIVER=dummy"}}};
    EXPECT_NE(game.wait(), 0);
    EXPECT_NE(game.output().find("WEFT_DISPLAY=terminal"), std::string::npos) << game.output();
}

}  // namespace
}  // namespace weft::test
