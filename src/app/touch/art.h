#pragma once

#include <weft/sprite_batch.h>

#include <map>

#include "app/touch/layout.h"

namespace weft::detail {

/// Draws touch controls with smooth edges. Each shape is painted at its exact size when it is first needed.
class TouchArt {
public:
    /// `unit` is as in TouchLayout.
    TouchArt(GraphicsDevice& device, double unit, float opacity) : device_{device}, unit_{unit}, opacity_{opacity} {}

    void drawButton(SpriteBatch& batch, TouchDisc disc, std::string_view label, bool pressed);
    void drawDPad(SpriteBatch& batch, TouchDisc disc, Vec2 direction);
    void drawStick(SpriteBatch& batch, TouchDisc disc, Vec2 tilt);

private:
    enum class Shape { Disc, PressedDisc, Arrow, PressedArrow };

    void draw(SpriteBatch& batch, Shape shape, TouchDisc disc, int quarterTurns = 0);
    Image paint(Shape shape, int radius) const;

    GraphicsDevice& device_;
    double unit_;
    float opacity_;
    std::map<std::pair<Shape, int>, Texture2D> textures_;
};

}  // namespace weft::detail
