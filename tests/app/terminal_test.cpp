#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <set>

#include "app/probe_picture.h"
#include "app/terminal/key_decoder.h"
#include "core/text.h"
#include "support/child.h"
#include "support/pictures.h"

namespace weft::test {

using namespace detail;

namespace {

/// As much of a terminal as it takes to see what a program has put on it.
class Emulator {
public:
    void resize(PixelSize cells) {
        pixels = Image{{cells.width, cells.height * 2}};
        rows.assign(cells.height, std::string(cells.width, '?'));
    }

    void feed(std::string_view bytes) {
        all += bytes;
        while (const std::size_t used = step(std::string_view{all}.substr(next_))) next_ += used;
    }

    std::string all;
    Image pixels;
    std::vector<std::string> rows;
    /// The private modes that are on. A cursor and wrapping are, at first.
    std::set<int> modes{7, 25};
    int cellsPainted = 0;

private:
    std::size_t step(std::string_view bytes) {
        if (bytes.starts_with("\x1b[")) {
            const std::size_t end = bytes.find_first_not_of("0123456789;?<>", 2);
            if (end == std::string_view::npos) return 0;
            control(std::string{bytes.substr(2, end - 2)}, bytes[end]);
            return end + 1;
        }
        const bool block = bytes.starts_with("▀");
        if (bytes.empty() || bytes == "\x1b" || (bytes[0] == '\xe2' && !block)) return 0;
        if ((block || bytes[0] >= ' ') && cursor_.x < pixels.width() && cursor_.y < std::ssize(rows)) {
            pixels.at(cursor_.x, cursor_.y * 2) = pens_[block ? 38 : 48];
            pixels.at(cursor_.x, cursor_.y * 2 + 1) = pens_[48];
            rows[cursor_.y][cursor_.x++] = bytes[0];
            ++cellsPainted;
        }
        return block ? 3 : 1;
    }

    void control(const std::string& parameters, char final) {
        std::vector<int> n{0};
        for (const char c : parameters) {
            if (c == ';') n.push_back(0);
            if (c >= '0' && c <= '9') n.back() = n.back() * 10 + (c - '0');
        }
        if (final == 'H') cursor_ = {n.at(1) - 1, n[0] - 1};
        if (final == 'C') cursor_.x += n[0];
        if (final == 'h') modes.insert(n[0]);
        if (final == 'l') modes.erase(n[0]);
        if (final == 'm' && n.size() == 5) pens_[n[0]] = rgb(n[2] << 16 | n[3] << 8 | n[4]);
    }

    std::size_t next_ = 0;
    IntPoint cursor_;
    std::map<int, Rgba8> pens_;
};

class PseudoTerminal : public testing::Test {
protected:
    PseudoTerminal() {
        grantpt(master_);
        unlockpt(master_);
        // Held open, so that its settings can be read after the game has gone.
        device_ = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
        resize({64, 18});
    }
    ~PseudoTerminal() override {
        close(master_);
        game.reset();
        close(device_);
    }

    void launch(const char* display = "terminal", const char* noColor = "") {
        game.emplace(
            std::vector{program},
            ChildOptions{.environment = {std::string{"WEFT_DISPLAY="} + display, std::string{"NO_COLOR="} + noColor,
                                         "WEFT_BACKEND=cpu", "XDG_DATA_HOME=" + home_.path().string()},
                         .terminal = ptsname(master_)});
    }
    void resize(PixelSize cells) {
        const winsize size{static_cast<unsigned short>(cells.height), static_cast<unsigned short>(cells.width), 0, 0};
        ioctl(master_, TIOCSWINSZ, &size);
        screen.resize(cells);
    }
    void type(std::string_view keys) const { ASSERT_EQ(write(master_, keys.data(), keys.size()), std::ssize(keys)); }
    bool readUntil(const std::function<bool()>& condition) {
        return eventually([&] {
            char buffer[4096];
            for (ssize_t count = 0; (count = read(master_, buffer, sizeof buffer)) > 0;)
                screen.feed({buffer, buffer + count});
            return condition();
        });
    }
    testing::AssertionResult shows(const ProbePicture& expected) {
        readUntil([&] { return screen.pixels == expected.draw(); });
        return samePicture(screen.pixels, expected.draw());
    }
    void hang() {
        screen.resize({64, 18});
        launch();
        ASSERT_TRUE(shows({}));
        const std::size_t before = screen.all.size();
        type("\x1b[17~");
        ASSERT_TRUE(readUntil([&] { return screen.all.find("hangs", before) != std::string::npos; }));
    }
    void dropUnreadKeys() const { tcflush(device_, TCIFLUSH); }
    bool isRestored() const {
        termios now{};
        tcgetattr(device_, &now);
        return (now.c_lflag & ECHO) != 0 && (now.c_lflag & ICANON) != 0 && screen.modes == std::set{7, 25};
    }
    /// The game's status, once it has ended and given the terminal back.
    int finish() {
        EXPECT_TRUE(readUntil([&] { return !game->running() && isRestored(); }));
        return game->wait();
    }

    std::string program = probeGame();
    Emulator screen;
    std::optional<Child> game;

private:
    ScratchDir home_;
    int master_ = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    int device_ = -1;
};

TEST_F(PseudoTerminal, ShowsExactColorsAndRedrawsOnlyWhatChanged) {
    launch();
    ASSERT_TRUE(shows({}));
    EXPECT_FALSE(isRestored());
    EXPECT_EQ(std::exchange(screen.cellsPainted, 0), 64 * 18);

    type("\x1b[C");
    ASSERT_TRUE(shows({.player = {12, 8}}));
    EXPECT_EQ(screen.cellsPainted, 2 * 4 * 2);

    type("é\x1b[<0;31;6M\x1b[<0;31;6m");
    ASSERT_TRUE(shows({.player = {12, 8}, .mark = {30, 11}, .typed = 2}));
    resize({140, 40});
    ASSERT_TRUE(shows({.window = {140, 80}, .player = {12, 8}, .mark = {30, 11}, .typed = 2}));
    type("\x1b");
    EXPECT_EQ(finish(), 7);
}

TEST_F(PseudoTerminal, ShrinksThePictureToFit) {
    resize({32, 9});
    launch();
    ASSERT_TRUE(readUntil([&] { return screen.cellsPainted == 32 * 9; }));
    EXPECT_EQ(screen.pixels.at(5, 5), colors::white);
    EXPECT_EQ(screen.pixels.at(6, 5), (Rgba8{20, 40, 160}));
}

TEST_F(PseudoTerminal, ShowsPlainAsciiUnderNoColor) {
    launch("ascii", "1");
    ASSERT_TRUE(readUntil([&] { return screen.cellsPainted == 64 * 18; }));
    EXPECT_EQ(screen.rows[4].substr(0, 14), "::::::::@@@@::");
    EXPECT_EQ(screen.all.find(";2;"), std::string::npos);
}

TEST_F(PseudoTerminal, IsRestoredHoweverTheGameEnds) {
    const std::pair<std::function<void()>, int> endings[] = {
        {[&] { type("\x03"); }, 128 + SIGINT},           {[&] { type("\x1b[99;5u"); }, 128 + SIGINT},
        {[&] { game->signal(SIGTERM); }, 128 + SIGTERM}, {[&] { game->signal(SIGQUIT); }, -SIGQUIT},
        {[&] { type("\x1b[15~"); }, -SIGABRT},
    };
    for (const auto& [end, status] : endings) {
        screen.resize({64, 18});
        launch();
        ASSERT_TRUE(shows({}));
        end();
        EXPECT_EQ(finish(), status);
    }
    EXPECT_TRUE(
        readUntil([&] { return screen.all.find("the probe threw", screen.all.rfind("?1049l")) != std::string::npos; }));
}

TEST_F(PseudoTerminal, AHungGameIsStoppedByKeysUnderEitherProtocol) {
    // With Caps Lock and Num Lock on; on a Russian keyboard; and Ctrl and the backslash.
    const std::pair<std::string_view, int> keys[] = {{"\x03", -SIGINT},
                                                     {"\x1b[99;5u\x1b[99;5:3u", -SIGINT},
                                                     {"\x1b[99;197u", -SIGINT},
                                                     {"\x1b[1089::99;5u", -SIGINT},
                                                     {"\x1b[92;5u", -SIGQUIT}};
    for (const auto& [key, status] : keys) {
        hang();
        // Two signals that come together count as one, so it is pressed until it works.
        EXPECT_TRUE(readUntil([&] { return isRestored() || (type(key), false); })) << printable(key);
        EXPECT_EQ(finish(), status) << printable(key);
        dropUnreadKeys();
    }
    hang();
    type("\x1b[122;5u");
    EXPECT_TRUE(readUntil([&] { return isRestored(); })) << "Ctrl-Z";
    game->signal(SIGKILL);
}

TEST_F(PseudoTerminal, OnePressOfCtrlCIsOneSignal) {
    launch();
    ASSERT_TRUE(shows({}));
    type("\x1b[?31u\x1b[99;6u\x1b[99;5:3u\x1b[99u\x1b[C");
    ASSERT_TRUE(shows({.player = {12, 8}})) << "Ctrl-Shift-C, a release and a plain C stop nothing";
    type("\x1b[99;5u\x1b[99;5:3u");
    EXPECT_EQ(finish(), 128 + SIGINT);
}

TEST_F(PseudoTerminal, IsGivenBackWhileTheGameIsSuspended) {
    launch();
    ASSERT_TRUE(shows({}));
    type("\x1a");
    ASSERT_TRUE(readUntil([&] { return isRestored(); }));
    screen.resize({64, 18});
    // It may not have stopped yet.
    EXPECT_TRUE(readUntil([&] { return game->signal(SIGCONT), !isRestored(); }));
    EXPECT_TRUE(shows({}));
}

TEST_F(PseudoTerminal, RunsThePlatformer) {
    const auto showsHearts = [&] {
        constexpr IntPoint middles[] = {{8, 8}, {18, 8}, {28, 8}};
        return std::ranges::all_of(middles, [&](IntPoint at) {
            const Rgba8 pixel = screen.pixels.at(at.x, at.y);
            return pixel.r > 2 * std::max(pixel.g, pixel.b);
        });
    };
    program = binaryDir() / "bin" / "wick";
    resize({320, 90});
    launch();
    ASSERT_TRUE(readUntil([&] { return screen.cellsPainted >= 320 * 90; }));
    EXPECT_FALSE(showsHearts());
    type("\r");
    EXPECT_TRUE(readUntil(showsHearts));
    type("\x03");
    EXPECT_EQ(finish(), 128 + SIGINT);
}

class TerminalKeys : public testing::Test {
protected:
    const Input& at(double seconds, std::string_view bytes = {}) {
        decoder_.decode(bytes, seconds, input_);
        input_.startTick(1.0 / 60);
        return input_;
    }

private:
    ActionMap actions_;
    Input input_{actions_};
    terminal::KeyDecoder decoder_;
};

TEST_F(TerminalKeys, AreReadWhereverTheBytesAreCut) {
    const std::pair<std::string_view, Button> keys[] = {{"\x1b[A", Button::Up},         {"\x1bOD", Button::Left},
                                                        {"\x1b[1;5B", Button::Down},    {"\x1b[3~", Button::Delete},
                                                        {"\x1bOP", Button::F1},         {"\x1b[24~", Button::F12},
                                                        {"\r", Button::Enter},          {"Q", Button::Q},
                                                        {"?", Button::Slash},           {"\x1b[6~", Button::PageDown},
                                                        {"\x1b[999;7y ", Button::Space}};
    double now = 0;
    for (const auto& [bytes, key] : keys) {
        for (std::size_t cut = 0; cut < bytes.size(); ++cut) {
            EXPECT_EQ(at(++now, bytes.substr(0, cut)).anyPressed(), std::nullopt) << buttonName(key);
            EXPECT_EQ(at(now + 0.016, bytes.substr(cut)).anyPressed(), key) << buttonName(key);
        }
    }
}

TEST_F(TerminalKeys, AreHeldWhileTheyRepeat) {
    EXPECT_TRUE(at(0, "d").pressed("right"));
    for (int i = 1; i < 30; ++i) {
        const Input& input = at(i / 30.0, "d");
        EXPECT_TRUE(input.held("right") && !input.pressed("right"));
    }
    EXPECT_TRUE(at(1, " ").held("right"));
    EXPECT_TRUE(at(1.5).held("right")) << "a jump ends the repeats, but not the run";
    EXPECT_EQ(at(1.6, "a").direction(), Vec2(-1, 0));
    EXPECT_EQ(at(2).direction(), Vec2());
}

TEST_F(TerminalKeys, AreExactUnderTheKittyProtocol) {
    EXPECT_TRUE(at(0, "\x1b[?31u\x1b[122::119u").pressed(Button::W)) << "Z on a French keyboard is in W's place";
    EXPECT_TRUE(at(60).held(Button::W));
    EXPECT_TRUE(at(61, "\x1b[122::119;1:3u").released(Button::W));
}

}  // namespace
}  // namespace weft::test
