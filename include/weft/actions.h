// Library: weft::app
#pragma once

#include <weft/button.h>

#include <span>
#include <string>
#include <vector>

namespace weft {

class SettingsManager;

/// Names for what a player can do, and the buttons that do it. It starts with "left", "right", "up" and "down" on the
/// arrows, WASD, the d-pad and the left stick. A name that was never defined throws std::invalid_argument.
class ActionMap {
public:
    /// With `settings`, which must outlive this, the player's choices are kept there as "bindings.NAME".
    explicit ActionMap(SettingsManager* settings = nullptr);

    /// Adds an action, or changes its defaults. Buttons that the player has chosen take their place.
    void define(std::string_view action, std::vector<Button> defaults);
    /// Records the player's choice, which may be no button at all.
    void rebind(std::string_view action, std::vector<Button> buttons);
    /// Forgets the player's choice.
    void reset(std::string_view action);

    /// Valid until the map next changes.
    std::span<const Button> buttons(std::string_view action) const;
    /// In the order defined.
    std::vector<std::string> names() const;

private:
    struct Action {
        std::string name;
        std::vector<Button> defaults;
        std::optional<std::vector<Button>> chosen;
    };

    std::size_t indexOf(std::string_view action) const;

    SettingsManager* settings_;
    std::vector<Action> actions_;
};

}  // namespace weft
