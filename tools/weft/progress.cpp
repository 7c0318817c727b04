#include "progress.h"

#include <csignal>
#include <cstdio>
#include <stdexcept>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace weft::cli {
namespace {

volatile std::sig_atomic_t stopSignal = 0;

/// A signal that the caller chose to ignore stays ignored.
void handleStops(void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM}) {
        if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
    }
}

}  // namespace

Progress::Progress(std::int64_t steps) : steps_{steps}, onTerminal_{isatty(fileno(stderr)) != 0} {
    handleStops([](int number) { stopSignal = number; });
}

Progress::~Progress() {
    if (percentShown_ >= 0) std::fputs("\r              \r", stderr);
    handleStops(SIG_DFL);
    if (stopSignal != 0) std::raise(stopSignal);
}

void Progress::step() {
    if (stopSignal != 0) throw std::runtime_error{"stopped"};
    const auto percent = static_cast<int>(++done_ * 100 / steps_);
    if (!onTerminal_ || steps_ == 1 || percent == percentShown_) return;
    std::fprintf(stderr, "\rrendering %3d%%", percentShown_ = percent);
}

}  // namespace weft::cli
