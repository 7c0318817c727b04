// What maps and sheets share in order to outlast an edit to their files. Each remembers what the game has asked of it,
// and a reload that lacks any of that is put off. What the game first asks for after it has gone is served from an
// earlier version, with a warning.
#pragma once

#include <weft/error.h>

#include <filesystem>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "core/files.h"
#include "core/text.h"

namespace weft::detail {

/// Thrown by a reload whose files are sound, but lack something that the game uses.
struct ReloadPutOff : FileError {
    /// `read` is every file that the reload read. The first names it in the message.
    ReloadPutOff(std::string_view cause, const std::vector<std::filesystem::path>& read)
        : FileError{text(pathText(read.front()), ": ", cause)},
          files{std::make_shared<const std::vector<std::filesystem::path>>(read)} {}

    std::shared_ptr<const std::vector<std::filesystem::path>> files;
};

/// A set that const functions can add to, from any thread.
template <class T>
class LockedSet {
public:
    /// Returns whether it is new. It allocates only then.
    bool add(const auto& item) {
        const std::lock_guard lock{mutex_};
        return !items_.contains(item) && items_.emplace(item).second;
    }
    bool contains(const auto& item) const {
        const std::lock_guard lock{mutex_};
        return items_.contains(item);
    }
    std::vector<T> all() const {
        const std::lock_guard lock{mutex_};
        return {items_.begin(), items_.end()};
    }

private:
    mutable std::mutex mutex_;
    std::set<T, std::less<>> items_;
};

using NameSet = LockedSet<std::string>;

/// Logs `message` unless it is among those `given` before.
inline void warnOnce(NameSet& given, std::string_view message) {
    if (given.add(message)) warn(message);
}

}  // namespace weft::detail
