#include <weft/error.h>
#include <weft/limits.h>
#include <weft/renderer.h>
#include <weft/window.h>

#include "app/display.h"
#include "app/resize.h"
#include "app/window_display.h"
#include "core/text.h"

namespace weft {

using namespace detail;

Display& Window::display() const {
    display_->owner.check();
    return *display_;
}

bool Window::available() { return windowsAvailable(); }
DisplayKind Window::kind() const { return display().kind(); }
PixelSize Window::size() const { return display().state().size; }
PixelSize Window::drawableSize() const { return display().state().pixels; }
bool Window::fullscreen() const { return display().state().fullscreen; }
double Window::displayScale() const { return display().state().scale; }
double Window::refreshHz() const { return display().state().refreshHz; }
bool Window::visible() const { return display().state().visible; }
bool Window::focused() const { return display().state().focused; }

void Window::fullscreen(bool on) { display().setFullscreen(on); }
void Window::title(const std::string& title) { display().setTitle(title); }
void Window::cursorVisible(bool visible) { display().setCursorVisible(visible); }
void Window::textInput(bool on) { display().setTextInput(on); }

void Window::icon(ImageView picture) {
    // A desktop blurs what it enlarges, and stretches what is not square.
    constexpr int leastShown = 128, largest = 1024;
    const int side = std::max(picture.width, picture.height);
    if (picture.size().empty() || picture.pixels == nullptr || side > largest) {
        fail<std::invalid_argument>("an icon needs pixels, from 1 to ", largest, " a side; this one is ",
                                    picture.size());
    }
    const int scale = (leastShown + side - 1) / side;
    Image square{{side * scale, side * scale}};
    const IntRect middle{(side - picture.width) * scale / 2, (side - picture.height) * scale / 2, picture.width * scale,
                         picture.height * scale};
    resizeNearest(picture, square.span().cropped(middle));
    display().setIcon(square);
}

void Window::size(PixelSize size) {
    if (size.empty() || std::max(size.width, size.height) > limits::textureSize) {
        fail<std::invalid_argument>("a window cannot be ", size, "; each side is from 1 to ", limits::textureSize);
    }
    display().resize(size);
}

int Window::scale(int scale) {
    if (scale < 0) fail<std::invalid_argument>("a window cannot have the scale ", scale);
    const PixelSize viewport = renderer_->viewport().size();
    const double aspect = renderer_->pixelAspect();
    const int chosen = chooseWindowScale(display().state(), shownSize(viewport, aspect), scale);
    size(sizeForPixels(display().state(), shownSize(viewport, aspect, chosen)));
    return chosen;
}

IntRect Window::pictureArea() const {
    return presentationRect(drawableSize(), renderer_->viewport().size(), renderer_->fitMode(),
                            renderer_->pixelAspect());
}

Image Window::capture() const {
    const Image* picture = display().picture();
    if (picture == nullptr) throw NotSupported{"only a headless window can be captured; use GameEngine::screenshot"};
    return *picture;
}

}  // namespace weft
