#include <weft/error.h>
#include <weft/settings.h>

#include <cmath>
#include <csignal>
#include <fstream>

#include "app/engine_kit.h"
#include "core/files.h"
#include "support/places.h"

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace weft {

using namespace detail;

namespace {

namespace fs = std::filesystem;

std::string contents(const fs::path& file) {
    const std::vector<std::uint8_t> bytes = readFile(file);
    return {bytes.begin(), bytes.end()};
}

class Settings : public testing::Test {
protected:
    SettingsManager open(const std::string& json) const {
        std::ofstream{file, std::ios::binary} << json;
        return SettingsManager{file};
    }

    test::ScratchDir scratch;
    fs::path file = scratch / "settings.json";
    test::WarningLog warnings;
};

enum class Level : std::uint8_t { Easy, Hard };

TEST_F(Settings, KeepEveryTypeAcrossRuns) {
    const fs::path deep = scratch / "new" / "settings.json";
    SettingsManager first{deep};
    first.set("on", true);
    first.set("big", -(std::int64_t{1} << 60) - 1);
    first.set("volume", 0.1F);
    first.set("name", "Zoë");
    first.set("level", Level::Hard);
    EXPECT_TRUE(first.changed());
    first.save();
    EXPECT_FALSE(first.changed());

    const SettingsManager second{deep};
    EXPECT_TRUE(second.get("on", false));
    EXPECT_EQ(second.find<std::int64_t>("big"), -(std::int64_t{1} << 60) - 1);
    EXPECT_EQ(second.get("volume", 1.0F), 0.1F);
    EXPECT_EQ(second.get("name", ""), "Zoë");
    EXPECT_EQ(second.get("level", Level::Easy), Level::Hard);
    EXPECT_EQ(second.get("absent", 7), 7);
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Settings, KeepListsOfNumbers) {
    SettingsManager first{file};
    first.set("scores", std::vector<std::int64_t>{INT64_MAX, -3});
    first.set("volumes", std::vector{0.1F, 1.0F});
    first.set("none", std::vector<int>{});
    EXPECT_THROW(first.set("volumes", std::vector<double>{1, INFINITY}), std::invalid_argument);
    EXPECT_THROW(first.set("scores", std::vector{UINT64_MAX}), std::invalid_argument);
    first.save();
    EXPECT_NE(contents(file).find("\"version\": 1,"), std::string::npos);

    const SettingsManager second{file};
    EXPECT_EQ(second.find<std::vector<std::int64_t>>("scores"), (std::vector<std::int64_t>{INT64_MAX, -3}));
    EXPECT_EQ(second.find<std::vector<float>>("volumes"), (std::vector{0.1F, 1.0F}));
    EXPECT_EQ(second.get("none", std::vector{1.5}), std::vector<double>{});
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Settings, AListWithAWrongItemGivesTheDefault) {
    const SettingsManager settings =
        open(R"({"settings": {"a": [1, 2.0], "half": [1, 2.5], "word": [1, "2"], "one": 1, "huge": [1, 256]}})");
    const std::vector<std::uint8_t> fallback{9};
    EXPECT_EQ(settings.get("a", fallback), (std::vector<std::uint8_t>{1, 2}));
    for (const char* name : {"half", "word", "one", "huge"}) {
        EXPECT_EQ(settings.get(name, fallback), fallback);
        EXPECT_TRUE(warnings.saidOnce(name[1] == 'u' ? "out of range" : "is not a list of whole numbers"));
    }
}

TEST_F(Settings, KeepWhatALaterVersionWrote) {
    SettingsManager settings = open(R"({"version": 9, "cloud": [1], "settings": {"mod": {"a": null}, "scale": 2}})");
    settings.set("scale", 3);
    settings.save();
    std::string saved = contents(file);
    std::erase_if(saved, [](char c) { return c <= ' '; });
    EXPECT_EQ(saved, R"({"version":9,"cloud":[1],"settings":{"mod":{"a":null},"scale":3}})");
}

TEST_F(Settings, ReadAFileAsEditorsSaveIt) {
    const SettingsManager settings = open("\xef\xbb\xbf{\r\n// mine\r\n\"settings\": {\"scale\": 3.0}}\r\n");
    EXPECT_EQ(settings.get("scale", 1), 3);
    EXPECT_EQ(settings.problem(), "");
}

TEST_F(Settings, AWrongValueGivesTheDefaultAndOneWarning) {
    SettingsManager settings = open(R"({"settings": {"word": "3", "half": 2.5, "huge": 3000000000, "minus": -1}})");
    for (int twice = 0; twice < 2; ++twice) {
        for (const char* name : {"word", "half", "huge"}) EXPECT_EQ(settings.get(name, 1), 1) << name;
        EXPECT_EQ(settings.get("minus", std::size_t{1}), 1);
    }
    ASSERT_EQ(warnings.size(), 4);
    EXPECT_NE(warnings[0].find("\"word\" is not a whole number"), std::string::npos) << warnings[0];
    EXPECT_THROW(settings.set("volume", NAN), std::invalid_argument);
    EXPECT_THROW(settings.set("name", "\xff"), std::invalid_argument);
    EXPECT_THROW(settings.set("seed", UINT64_MAX), std::invalid_argument);
    EXPECT_FALSE(settings.changed());
}

TEST_F(Settings, EachDamagedFileIsKeptAsideAndReported) {
    const std::string damaged[] = {R"({"settings": {"scale": 3)", "", "[]", std::string(100'000, '[')};
    const char* asides[] = {".damaged", ".damaged-2", ".damaged-3", ".damaged-4"};
    for (int i = 0; i < 4; ++i) {
        SettingsManager settings = open(damaged[i]);
        EXPECT_EQ(settings.get("scale", 1), 1);
        EXPECT_NE(settings.problem().find(asides[i]), std::string::npos) << settings.problem();
        EXPECT_EQ(warnings.back(), settings.problem());
        settings.save();
    }
    for (int i = 0; i < 4; ++i) EXPECT_EQ(contents(file.string() + asides[i]), damaged[i]);
}

TEST_F(Settings, AFailedSaveSaysSoAndKeepsTheChange) {
    open("{\"settings\": {}}");
    SettingsManager settings{file / "inside-a-file.json"};
    settings.set("scale", 2);
    EXPECT_THROW(settings.save(), FileError);
    EXPECT_TRUE(settings.changed());
}

// NOLINTBEGIN(bugprone-use-after-move)
TEST_F(Settings, ThrowOnceMovedFromUntilAssigned) {
    SettingsManager settings{file};
    SettingsManager taken = std::move(settings);
    const std::function<void()> calls[] = {[&] { settings.get("a", 1); }, [&] { settings.set("a", 1); },
                                           [&] { settings.remove("a"); }, [&] { settings.changed(); },
                                           [&] { settings.save(); },      [&] { settings.file(); },
                                           [&] { settings.problem(); }};
    for (const auto& call : calls) EXPECT_THROW(call(), std::logic_error);
    settings = std::move(taken);
    EXPECT_EQ(settings.file(), file);
}
// NOLINTEND(bugprone-use-after-move)

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)

/// Runs `act` in a process of its own, calls `meanwhile` with its id, and returns the signal that ended it, or 0.
int endOf(const std::function<void()>& act, const std::function<void(pid_t)>& meanwhile = [](pid_t) {}) {
    const pid_t child = fork();
    if (child == 0) {
        act();
        _exit(0);
    }
    if (child < 0) return -1;
    meanwhile(child);
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

TEST_F(Settings, ASaveThatDiesAtAnyByteLeavesTheOldFile) {
    const std::string old = R"({"settings": {"name": "old"}})";
    SettingsManager settings = open(old);
    settings.set("name", "new");
    const auto saveUpTo = [&](rlim_t bytes) {
        return endOf([&] {
            std::signal(SIGXFSZ, [](int) { raise(SIGKILL); });
            const rlimit size{bytes, bytes};
            setrlimit(RLIMIT_FSIZE, &size);
            settings.save();
        });
    };
    rlim_t bytes = 0;
    for (; saveUpTo(bytes) == SIGKILL; ++bytes) ASSERT_EQ(contents(file), old) << "after " << bytes << " bytes";
    EXPECT_EQ(SettingsManager{file}.get("name", ""), "new");
    EXPECT_EQ(bytes, fs::file_size(file));
}

TEST_F(Settings, ASaveKilledAtAnyMomentLeavesAWholeFile) {
    const std::string names[] = {std::string(9000, 'a'), std::string(20'000, 'b')};
    SettingsManager settings{file};
    settings.set("name", names[0]);
    settings.save();
    const auto saveForEver = [&] {
        for (unsigned turn = 1;; ++turn) {
            settings.set("name", names[turn % 2]);
            settings.save();
        }
    };
    for (int attempt = 0; attempt < 100; ++attempt) {
        const auto killSoon = [&](pid_t child) {
            usleep(attempt * 61);
            kill(child, SIGKILL);
        };
        ASSERT_EQ(endOf(saveForEver, killSoon), SIGKILL);
        const std::string name = SettingsManager{file}.get("name", "");
        ASSERT_TRUE(name == names[0] || name == names[1]) << "attempt " << attempt;
    }
}

#endif

}  // namespace
}  // namespace weft
