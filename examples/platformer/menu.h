// The interface's parts: text, icons, panels and a list to choose from.
#pragma once

#include <weft/sprite_batch.h>

#include "game.h"

namespace wick {

inline constexpr Rgba8 cream = rgb(0xFFF1D8), gold = rgb(0xFFC860), lilac = rgb(0xC0ADBB);

void drawLabel(SpriteBatch& batch, std::string_view text, Point at, Rgba8 color, TextAlign align = TextAlign::Left);
/// The icon with this tag, from its top left.
void drawIcon(SpriteBatch& batch, const Game& game, std::string_view tag, Point at);
void drawPanel(SpriteBatch& batch, const Game& game, const Rect& area);

class Menu {
public:
    struct Item {
        std::string_view label;
        std::function<void()> choose;
        /// Shown beside the label, if this item is a switch.
        const Option* option = nullptr;
    };

    Menu(const Game& game, std::string_view heading, std::vector<Item> items)
        : game_{&game}, heading_{heading}, items_{std::move(items)} {}

    void update(const Input& input);
    /// In a panel about `center`.
    void draw(SpriteBatch& batch, Point center, int width) const;

private:
    const Game* game_;
    std::string_view heading_;
    std::vector<Item> items_;
    std::size_t selected_ = 0;
};

}  // namespace wick
