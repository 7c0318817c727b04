// `weft ascii`, in a pipe and on a terminal.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <weft/ascii.h>
#include <weft/png.h>

#include <fstream>

#include "batch/suite.h"
#include "support/child.h"

namespace weft::test {
namespace {

class AsciiCommand : public testing::Test {
protected:
    AsciiCommand() {
        savePng(folder / "flag.png",
                Image{{3, 2}, {red, colors::white, {255, 255, 255, 0}, blue, colors::white, {255, 255, 255, 0}}});
    }

    Child started(std::vector<std::string> words, ChildOptions options = {}) const {
        words.insert(words.begin(), {(binaryDir() / "bin/weft").string(), "ascii"});
        options.folder = folder.path();
        return Child{words, options};
    }
    std::string piped(const std::vector<std::string>& words, int status = 0) const {
        Child child = started(words);
        EXPECT_EQ(child.wait(), status);
        return child.output();
    }
    /// On a terminal three columns wide.
    std::string shown(const std::vector<std::string>& words, const std::string& noColor = "") const {
        const int master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
        grantpt(master);
        unlockpt(master);
        const int held = open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC);
        const winsize size{24, 3, 0, 0};
        ioctl(master, TIOCSWINSZ, &size);
        Child child =
            started(words, {.environment = {"NO_COLOR=" + noColor, "TERM=xterm"}, .terminal = ptsname(master)});
        std::string output;
        eventually([&] {
            for (char byte = 0; read(master, &byte, 1) == 1;) output += byte;
            return output.ends_with('\n');
        });
        EXPECT_EQ(child.wait(), 0);
        close(held);
        close(master);
        return output;
    }

    ScratchDir folder;
};

TEST_F(AsciiCommand, APipeGetsPlainTextOfTheWidthAskedFor) {
    EXPECT_EQ(piped({"flag.png", "--columns", "6"}), "--@@  \n..@@  \n");
    EXPECT_EQ(piped({"flag.png", "--columns", "3", "--mode", "blocks"}), "░█ \n");
    EXPECT_EQ(piped({"flag.png", "--columns", "3", "--background", "#ffffff"}), ":@@\n");
    EXPECT_EQ(piped({"flag.png"}).size(), 81U * 27);
}

TEST_F(AsciiCommand, ATerminalGetsItsWidthAndColourUnlessThatIsTurnedOff) {
    EXPECT_EQ(shown({"flag.png"}),
              "\x1b[38;2;127;0;127m\x1b[48;2;31;0;31m:\x1b[38;2;255;255;255m\x1b[48;2;63;63;63m@"
              "\x1b[38;2;0;0;0m\x1b[48;2;0;0;0m \x1b[0m\r\n");
    EXPECT_TRUE(shown({"flag.png", "--mode", "blocks"}).starts_with("\x1b[38;2;255;0;0m\x1b[48;2;0;0;255m▀"));
    EXPECT_EQ(shown({"flag.png"}, "1"), ":@ \r\n");
    EXPECT_EQ(shown({"flag.png", "--mode", "blackwhite"}), ":@ \r\n");
}

TEST_F(AsciiCommand, AMapOfSeveralBlocksIsAveragedAsOnePicture) {
    const Image art = enlarged(pattern({11, 3}), 100);
    savePng(folder / "art.png", art);
    std::ofstream{folder / "wide.tmx"}
        << R"(<map orientation="orthogonal" width="11" height="3" tilewidth="100" tileheight="100">
        <imagelayer name="art"><image source="art.png"/></imagelayer></map>)";
    std::string expected;
    for (const AsciiCell& cell : fitAscii(art, {37, 5}).cells) {
        expected += cell.character();
        if (expected.size() % 38 == 37) expected += '\n';
    }
    EXPECT_EQ(piped({"wide.tmx", "--columns", "37"}), expected);
}

TEST_F(AsciiCommand, WrongUseIsOneLineThatNamesTheCause) {
    savePng(folder / "thread.png", Image{{1, 9000}});
    EXPECT_TRUE(piped({"flag.png", "--columns", "0"}, 2).starts_with("weft: --columns: "));
    EXPECT_TRUE(piped({"flag.png", "--mode", "sepia"}, 2).starts_with("weft: --mode: "));
    EXPECT_TRUE(piped({"absent.png"}, 1).starts_with("weft: absent.png: "));
    EXPECT_TRUE(piped({"thread.png"}, 1).ends_with("give fewer --columns\n"));
}

}  // namespace
}  // namespace weft::test
