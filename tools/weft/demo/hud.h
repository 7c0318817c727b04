#pragma once

#include <weft/sprite_batch.h>

namespace weft::demo {

/// What the bars above and below the picture say.
struct Captions {
    int page = 0;
    int pageCount = 0;
    std::string_view title{};
    std::string_view summary{};
    std::string_view variation{};
    std::string_view backend{};
    std::string_view status{};
    bool paused = false;
};

/// Text over the window. It is smaller than the picture's pixels would allow, and no effect touches it.
class Hud {
public:
    /// `picture` is where the viewport is shown, in the window's pixels.
    Hud(SpriteBatch& batch, IntRect picture);

    IntRect picture() const { return picture_; }
    /// In the window's pixels.
    void fill(IntRect area, Rgba8 color);
    /// These two are placed in viewport pixels: a label by the middle of its top, a tag by its bottom left.
    void label(std::string_view text, Point at, float alpha = 1);
    void tag(std::string_view text, Point at);
    void bars(const Captions& captions);

private:
    IntPoint toWindow(Point at) const;
    int widthOf(std::string_view text);
    /// Returns where the text ends.
    int write(std::string_view text, IntPoint at, Rgba8 color);
    void topBar(const Captions& captions);
    void bottomBar(const Captions& captions);

    SpriteBatch& batch_;
    IntRect picture_;
    /// Pixels of the window to a pixel of the font.
    int unit_;
};

}  // namespace weft::demo
