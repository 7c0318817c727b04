#include "menu.h"

namespace wick {

void drawLabel(SpriteBatch& batch, std::string_view text, Point at, Rgba8 color, TextAlign align) {
    batch.drawText(text, {.position = at, .color = color, .align = align, .shadow = rgb(0x1A1226)});
}

void drawIcon(SpriteBatch& batch, const Game& game, std::string_view tag, Point at) {
    Sprite icon{.position = at};
    Animation{game.icons, tag}.apply(icon);
    batch.draw(icon.atlas, {.position = at, .source = icon.source});
}

void drawPanel(SpriteBatch& batch, const Game& game, const Rect& area) {
    batch.drawNineSlice(game.panel.atlas(), {.area = area, .border = {5, 5, 5, 5}});
}

void Menu::update(const Input& input) {
    if (input.repeated("down")) selected_ = (selected_ + 1) % items_.size();
    if (input.repeated("up")) selected_ = (selected_ + items_.size() - 1) % items_.size();
    if (input.repeated("down") || input.repeated("up")) game_->sounds.play("cursor");
    const Item& item = items_[selected_];
    const bool tapped = input.usingTouch() && input.pressed("jump");
    if (input.pressed("choose") || tapped || (item.option && (input.pressed("left") || input.pressed("right")))) {
        game_->sounds.play("choose");
        item.choose();
    }
}

void Menu::draw(SpriteBatch& batch, Point center, int width) const {
    constexpr int rowHeight = 12, margin = 8;
    const int headingHeight = heading_.empty() ? 0 : rowHeight + 4;
    const double height = static_cast<double>(items_.size()) * rowHeight + headingHeight + 2 * margin;
    const Rect area{center.x - width / 2.0, center.y - height / 2, static_cast<double>(width), height};
    drawPanel(batch, *game_, area);
    drawLabel(batch, heading_, {center.x, area.y + margin}, gold, TextAlign::Center);

    double y = area.y + margin + headingHeight;
    for (const Item& item : items_) {
        const bool selected = &item == &items_[selected_];
        if (selected) drawIcon(batch, *game_, "cursor", {area.x + 6 + (game_->engine.ticks() % 40 < 20 ? 0 : 1), y});
        drawLabel(batch, item.label, {area.x + 20, y}, selected ? cream : lilac);
        if (item.option) {
            const bool on = game_->enabled(*item.option);
            drawLabel(batch, on ? "On" : "Off", {area.right() - 12, y}, on ? gold : lilac, TextAlign::Right);
        }
        y += rowHeight;
    }
}

}  // namespace wick
