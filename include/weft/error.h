// What Weft throws. A caller's mistake is std::invalid_argument or std::logic_error; the rest is under Error.
// A call that throws changes nothing.
// Library: weft::formats
#pragma once

#include <stdexcept>

namespace weft {

/// A file, a device or the system failed. The message is one line that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file is missing, damaged or past a limit. The message starts with its path.
class FileError : public Error {
public:
    using Error::Error;
};

/// The back end cannot do what was asked. The message names the feature.
class NotSupported : public Error {
public:
    using Error::Error;
};

/// The graphics device went away. Weft recovers by itself; this escapes only when recovery fails too.
class DeviceLost : public Error {
public:
    using Error::Error;
};

}  // namespace weft
