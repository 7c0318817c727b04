// The parts of Tty that are the same on every system.
#include <algorithm>

#include "app/terminal/tty.h"
#include "core/text.h"

namespace weft::detail::terminal {

void Tty::holdWarnings(bool wouldShow) {
    constexpr std::size_t mostHeld = 100;
    previousLog_ = setLogHandler([this](std::string_view line) {
        if (heldWarnings_.size() < mostHeld) heldWarnings_.emplace_back(line);
    });
    // A game's own handler, or a redirected log, does not spoil the picture.
    if (previousLog_ || !wouldShow) setLogHandler(previousLog_);
}

void Tty::releaseWarnings() {
    setLogHandler(previousLog_);
    for (const std::string& line : heldWarnings_) warn(line);
}

PixelSize Tty::usableSize(PixelSize reported) {
    if (reported.empty()) return {80, 24};
    return {std::min(reported.width, 2048), std::min(reported.height, 1024)};
}

}  // namespace weft::detail::terminal
