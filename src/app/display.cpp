#include "app/display.h"

#include <weft/error.h>
#include <weft/limits.h>

#include "app/headless_display.h"
#include "app/terminal/terminal_display.h"
#include "app/window_display.h"
#include "core/environment.h"
#include "core/text.h"

namespace weft::detail {
namespace {

DisplayKind kindFromEnvironment() {
    const std::string name = environment("WEFT_DISPLAY");
    if (name.empty() || sameIgnoringCase(name, "window")) return DisplayKind::Window;
    if (sameIgnoringCase(name, "terminal")) return DisplayKind::Terminal;
    if (sameIgnoringCase(name, "ascii")) return DisplayKind::TerminalAscii;
    if (sameIgnoringCase(name, "headless")) return DisplayKind::Headless;
    fail<Error>("WEFT_DISPLAY is \"", printable(name), "\"; it must be window, terminal, ascii or headless");
}

}  // namespace

std::unique_ptr<Display> openDisplay(const EngineConfig& config) {
    const DisplayKind kind = config.display == DisplayKind::Auto ? kindFromEnvironment() : config.display;
    const PixelSize picture = shownSize(config.viewport.size(), config.enhancements.pixelAspect);
    if (kind == DisplayKind::Window) return openWindow(config);
    if (kind == DisplayKind::Headless) return std::make_unique<HeadlessDisplay>(picture);
    return openTerminal(kind, picture);
}

PixelSize shownSize(PixelSize viewport, double pixelAspect, int scale) {
    return {static_cast<int>(std::ceil(viewport.width * scale * pixelAspect - 1e-6)), viewport.height * scale};
}

int chooseWindowScale(const DisplayState& state, PixelSize picture, int wanted) {
    const PixelSize usable =
        state.usablePixels.empty() ? PixelSize{limits::textureSize, limits::textureSize} : state.usablePixels;
    if (wanted == 0) {
        if (state.usablePixels.empty()) return 1;
        return fitWindowScale(picture, {usable.width * 3 / 4, usable.height * 3 / 4}, limits::textureSize);
    }
    return fitWindowScale(picture, usable, wanted);
}

PixelSize sizeForPixels(const DisplayState& state, PixelSize pixels) {
    const double density = state.size.empty() ? 1 : static_cast<double>(state.pixels.width) / state.size.width;
    return {static_cast<int>(std::ceil(pixels.width / density)), static_cast<int>(std::ceil(pixels.height / density))};
}

}  // namespace weft::detail
