#pragma once

#include <weft/sprite_batch.h>

#include <string>

namespace weft::detail {

/// A message from the engine, shown for a few seconds along the foot of the window. A player sees no log.
class Notice {
public:
    void show(std::string message) {
        message_ = std::move(message);
        secondsLeft_ = 5;
    }
    void age(double seconds) { secondsLeft_ -= seconds; }
    bool showing() const { return secondsLeft_ > 0; }

    /// In units of `scale` pixels.
    void draw(SpriteBatch& batch, PixelSize window, int scale) const {
        constexpr int margin = 3;
        const int columns = std::max(1, window.width / scale - 2 * margin);
        TextOptions options{.wrapWidth = static_cast<float>(columns), .scale = static_cast<float>(scale)};
        const double height = batch.font().measure(message_, options).y + 2.0 * margin * scale;
        batch.drawRectangle({0, window.height - height, 1.0 * window.width, height}, {.color = {120, 20, 20, 230}});
        options.position = {margin * scale, window.height - height + margin * scale};
        batch.drawText(message_, options);
    }

private:
    std::string message_;
    double secondsLeft_ = 0;
};

}  // namespace weft::detail
