#include <weft/log.h>

#include <cstdio>
#include <mutex>
#include <utility>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

std::recursive_mutex logMutex;
LogHandler logHandler;

}  // namespace

LogHandler setLogHandler(LogHandler handler) {
    const std::lock_guard lock{logMutex};
    return std::exchange(logHandler, std::move(handler));
}

void detail::warn(std::string_view message) {
    const std::string line = printable(message);
    const std::lock_guard lock{logMutex};
    if (logHandler) {
        logHandler(line);
    } else {
        std::fprintf(stderr, "weft: %s\n", line.c_str());
    }
}

}  // namespace weft
