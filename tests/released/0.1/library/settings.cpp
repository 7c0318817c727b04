// data/settings.json was saved by the release itself, from the values that are read back here.
#include "../check.h"

namespace released {

enum class Difficulty : std::uint8_t { Easy, Normal, Hard };
using Texts = std::vector<std::string>;

static_assert(Setting<bool> && Setting<float> && Setting<Difficulty> && Setting<std::string> && Setting<Texts>);

static void checkSavedSettings(SettingsManager& settings) {
    Warnings warnings;
    CHECK(settings.find<bool>("vsync") == false && settings.get("subtitles", false));
    CHECK(settings.get("lives", 0) == -3 && settings.find<std::uint8_t>("level") == 200);
    CHECK(settings.find<std::int64_t>("lowest") == INT64_MIN && settings.find<std::uint64_t>("highest") == INT64_MAX);
    CHECK(settings.get("volume", 0.0) == 0.8 && settings.get("gamma", 0.F) == 2.2F && settings.get("whole", 0.0) == 2);
    CHECK(settings.get("tiny", 0.0) == 1e-300 && settings.get("difficulty", Difficulty::Easy) == Difficulty::Hard);
    CHECK(settings.get("name", "") == "Zoë \"晴\" \\ 🎮\n" && settings.get("empty", std::string{"x"}).empty());
    CHECK(settings.find<Texts>("unlocked") == Texts{"cave", "", "tōwn"} && settings.find<Texts>("none") == Texts{});
    CHECK(settings.get("video.size/größe", 0) == 4 && settings.find<Button>("favourite") == Button::PadStart);

    ActionMap actions{&settings};
    for (const char* action : {"jump", "taunt", "everything"}) actions.define(action, {Button::Space});
    CHECK(std::ranges::equal(actions.buttons("jump"), std::array{Button::Z, Button::PadEast}) &&
          actions.buttons("taunt").empty());
    CHECK(std::ranges::equal(actions.buttons("left"), std::array{Button::Q}));
    const std::span<const Button> everything = actions.buttons("everything");
    CHECK(everything.size() == static_cast<std::size_t>(Button::PadRightTrigger) + 1);
    for (int number = 0; const Button button : everything) CHECK(static_cast<int>(button) == number++);
    CHECK(settings.problem().empty() && warnings.count == 0);
}

CASE(aSavedFileOpensWholeAndSurvivesASave) {
    fs::copy_file("settings.json", "player.json");
    SettingsManager settings{"player.json"};
    checkSavedSettings(settings);
    CHECK(!settings.changed() && settings.file() == "player.json");
    settings.set("added", 1);
    settings.save();

    GameEngine engine{{.settingsFile = "player.json"}};
    checkSavedSettings(engine.settings());
    CHECK(engine.settings().get("added", 0) == 1 && engine.actions().buttons("left")[0] == Button::Q);
}

CASE(changingSettings) {
    {
        GameEngine engine{{.settingsFile = "new.json"}};
        SettingsManager& settings = engine.settings();
        settings.set("name", "Ann");
        settings.set("title", std::string{"Dr"});
        settings.set("difficulty", Difficulty::Hard);
        settings.set<Texts>("unlocked", {"cave"});
        settings.set("volume", 0.5F);
        settings.set("gone", true);
        settings.remove("gone");
        engine.actions().rebind("up", {Button::K});
        CHECK(settings.changed());
        CHECK_THROWS(std::invalid_argument, settings.set("huge", UINT64_MAX));
    }
    const SettingsManager saved{"new.json"};
    CHECK(saved.get("name", "") == "Ann" && saved.get("title", "") == "Dr" && saved.get("difficulty", 0) == 2);
    CHECK(saved.get("unlocked", Texts{}) == Texts{"cave"} && saved.get("volume", 0.0) == 0.5 &&
          !saved.find<bool>("gone"));
    CHECK(saved.find<Texts>("bindings.up") == Texts{"K"});

    Warnings warnings;
    CHECK(saved.get("name", 7) == 7 && warnings.count == 1);
    fs::copy_file("tiles.png", "broken.json");
    CHECK(!SettingsManager{"broken.json"}.problem().empty() && fs::exists("broken.json.damaged"));
    SettingsManager unsaved;
    unsaved.save();
    CHECK(unsaved.file().empty());
}

// A game finds its old file only if the place stays the same. run.sh sets XDG_DATA_HOME.
CASE(whereSettingsAreKept) {
    const fs::path file = SettingsManager::userFile("Studio", "My Game");
    CHECK(fs::is_directory(file.parent_path()) && file.filename() == "settings.json");
#ifdef __linux__
    CHECK(fs::equivalent(file.parent_path(), "home/Studio/My Game"));
#endif
}

}  // namespace released
