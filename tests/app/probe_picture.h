#pragma once

#include <weft/image.h>

#include "support/places.h"

namespace weft::test {

inline std::string probeGame() { return binaryDir() / "bin" / "probe_game"; }

/// What probe_game.cpp should show, worked out with no renderer.
struct ProbePicture {
    PixelSize window{64, 36};
    IntPoint player{8, 8};
    IntPoint mark{};
    /// Bytes of text.
    int typed = 0;

    Image draw() const {
        Image image{window, colors::black};
        const int scale = std::min(window.width / 64, window.height / 36);
        const IntPoint corner{(window.width - 64 * scale) / 2, (window.height - 36 * scale) / 2};
        const auto fill = [&](IntRect area, Rgba8 color) {
            for (int y = area.y; y < area.bottom(); ++y)
                std::ranges::fill(image.span().row(y).subspan(area.x, area.width), color);
        };
        const auto scaled = [&](IntPoint at, int width, int height) {
            return IntRect{at.x * scale, at.y * scale, width * scale, height * scale}.moved(corner);
        };
        fill(scaled({}, 64, 36), {20, 40, 160});
        fill(scaled(player, 4, 4), colors::white);
        fill(scaled(mark, 1, 1), {255, 0, 0});
        fill(scaled({0, 35}, typed, 1), {0, 255, 0});
        fill({window.width - 3, window.height - 3, 3, 3}, {255, 0, 255});
        return image;
    }
};

}  // namespace weft::test
