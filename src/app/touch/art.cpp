#include "app/touch/art.h"

#include <numbers>

namespace weft::detail {
namespace {

/// The distance to an equilateral triangle with rounded corners, which points to the right and lies within `radius`.
double distanceToArrow(Point p, double radius) {
    const double rounding = radius / 5, reach = radius - rounding;
    const Point tip{reach, 0}, corner{-reach / 2, reach * std::numbers::sqrt3 / 2};
    // It is its own mirror image, so two edges do: the back, and one side.
    const Point q{p.x, std::abs(p.y)};
    const auto toEdge = [&](Point from, Point to) {
        const Point along = to - from, offset = q - from;
        const double share = (offset.x * along.x + offset.y * along.y) / (along.x * along.x + along.y * along.y);
        return (offset - along * std::clamp(share, 0.0, 1.0)).length();
    };
    const bool inside = q.x > corner.x && q.y * std::numbers::sqrt3 < tip.x - q.x;
    return (inside ? -1 : 1) * std::min(toEdge(tip, corner), toEdge(corner, {corner.x, 0})) - rounding;
}

}  // namespace

Image TouchArt::paint(Shape shape, int radius) const {
    // Dark inside a white rim, so that it shows over any picture.
    struct Fill {
        double grey, alpha;
    };
    constexpr Fill fills[] = {{0.05, 0.7}, {1, 0.95}, {1, 0.2}, {1, 1}};
    const Fill fill = fills[static_cast<int>(shape)];
    const double rimWidth = std::max(1.0, 2 * unit_);

    Image image{{2 * radius, 2 * radius}};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Point p{x + 0.5 - radius, y + 0.5 - radius};
            const double distance = shape < Shape::Arrow ? p.length() - radius : distanceToArrow(p, radius);
            const double inner = std::clamp(0.5 - distance - rimWidth, 0.0, 1.0);
            const double rim = std::clamp(0.5 - distance, 0.0, 1.0) - inner;
            const auto byte = [](double share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
            const std::uint8_t grey = byte(rim + inner * fill.alpha * fill.grey);
            image.at(x, y) = {grey, grey, grey, byte(rim + inner * fill.alpha)};
        }
    }
    return image;
}

void TouchArt::draw(SpriteBatch& batch, Shape shape, TouchDisc disc, int quarterTurns) {
    Texture2D& texture = textures_[{shape, disc.radius}];
    if (!texture) texture = Texture2D{device_, paint(shape, disc.radius)};
    batch.draw(texture, {.position = disc.center,
                         .opacity = opacity_,
                         .rotation = static_cast<float>(quarterTurns * std::numbers::pi / 2),
                         .origin = {disc.radius, disc.radius}});
}

void TouchArt::drawButton(SpriteBatch& batch, TouchDisc disc, std::string_view label, bool pressed) {
    draw(batch, pressed ? Shape::PressedDisc : Shape::Disc, disc);
    // The largest whole scale at which the label's corners stay inside. It is centred on its capitals.
    constexpr int capitalHeight = 7;
    const Font& font = batch.font();
    const Vec2 size = font.measure(label);
    const float scale = std::max(1.0F, std::floor(disc.radius * std::min(1.6F / size.length(), 0.8F / capitalHeight)));
    const double above = font.ascent() - capitalHeight / 2.0 + (size.y - font.lineHeight()) / 2;
    const std::uint8_t grey = pressed ? 20 : 255;
    batch.drawText(label, {.position = disc.center - IntPoint{Point{(size.x - 1) / 2, above} * scale},
                           .color = {grey, grey, grey, static_cast<std::uint8_t>(std::lround(255 * opacity_))},
                           .align = TextAlign::Center,
                           .wrapWidth = size.x,
                           .scale = scale});
}

void TouchArt::drawDPad(SpriteBatch& batch, TouchDisc disc, Vec2 direction) {
    draw(batch, Shape::Disc, disc);
    constexpr IntPoint ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int turn = 0; turn < 4; ++turn) {
        const IntPoint way = ways[turn];
        const bool pressed = direction.x * way.x + direction.y * way.y > 0;
        const TouchDisc arrow{disc.center + way * (disc.radius * 11 / 20), std::max(1, disc.radius * 3 / 10)};
        draw(batch, pressed ? Shape::PressedArrow : Shape::Arrow, arrow, turn);
    }
}

void TouchArt::drawStick(SpriteBatch& batch, TouchDisc disc, Vec2 tilt) {
    draw(batch, Shape::Disc, disc);
    const TouchDisc knob{disc.center + IntPoint{tilt * (stickTravel * disc.radius)}, std::max(1, disc.radius * 9 / 20)};
    draw(batch, tilt == Vec2{} ? Shape::Disc : Shape::PressedDisc, knob);
}

}  // namespace weft::detail
