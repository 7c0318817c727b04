// Library: weft::formats
#pragma once

#include <functional>
#include <string_view>

namespace weft {

/// Receives one warning, as a line with no line end.
using LogHandler = std::function<void(std::string_view)>;

/// Sends Weft's warnings to `handler`, or to standard error if it is empty. Returns the handler that was set before.
LogHandler setLogHandler(LogHandler handler);

}  // namespace weft
