#include <weft/actions.h>
#include <weft/settings.h>

#include <algorithm>
#include <stdexcept>

#include "app/buttons.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

std::string settingFor(std::string_view action) { return text("bindings.", action); }

/// Nothing if the player chose nothing, or only names that are not buttons: a slip must not leave an action dead.
std::optional<std::vector<Button>> savedButtons(const SettingsManager& settings, std::string_view action) {
    const auto names = settings.find<std::vector<std::string>>(settingFor(action));
    if (!names) return std::nullopt;
    std::vector<Button> buttons;
    for (const std::string& name : *names) {
        if (const std::optional<Button> button = parseButton(name)) {
            buttons.push_back(*button);
        } else {
            warn(text("setting \"", settingFor(action), "\": \"", name, "\" is not a button"));
        }
    }
    if (buttons.empty() && !names->empty()) return std::nullopt;
    return buttons;
}

}  // namespace

ActionMap::ActionMap(SettingsManager* settings) : settings_{settings} {
    using enum Button;
    define("left", {Left, A, PadLeft, PadLeftStickLeft});
    define("right", {Right, D, PadRight, PadLeftStickRight});
    define("up", {Up, W, PadUp, PadLeftStickUp});
    define("down", {Down, S, PadDown, PadLeftStickDown});
}

void ActionMap::define(std::string_view action, std::vector<Button> defaults) {
    std::ranges::for_each(defaults, checkButton);
    if (const auto known = std::ranges::find(actions_, action, &Action::name); known != actions_.end()) {
        known->defaults = std::move(defaults);
        return;
    }
    actions_.push_back(
        {std::string{action}, std::move(defaults), settings_ ? savedButtons(*settings_, action) : std::nullopt});
}

void ActionMap::rebind(std::string_view action, std::vector<Button> buttons) {
    Action& rebound = actions_[indexOf(action)];
    std::vector<std::string> saved(buttons.size());
    std::ranges::transform(buttons, saved.begin(), buttonName);
    if (settings_) settings_->set(settingFor(action), saved);
    rebound.chosen = std::move(buttons);
}

void ActionMap::reset(std::string_view action) {
    Action& found = actions_[indexOf(action)];
    if (settings_) settings_->remove(settingFor(action));
    found.chosen.reset();
}

std::span<const Button> ActionMap::buttons(std::string_view action) const {
    const Action& found = actions_[indexOf(action)];
    return found.chosen ? *found.chosen : found.defaults;
}

std::vector<std::string> ActionMap::names() const {
    std::vector<std::string> all(actions_.size());
    std::ranges::transform(actions_, all.begin(), &Action::name);
    return all;
}

std::size_t ActionMap::indexOf(std::string_view action) const {
    const auto found = std::ranges::find(actions_, action, &Action::name);
    if (found == actions_.end()) fail<std::invalid_argument>("no action named \"", action, "\" has been defined");
    return found - actions_.begin();
}

}  // namespace weft
