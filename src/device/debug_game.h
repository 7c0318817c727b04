// What Weft does only for a game's debug build.
#pragma once

#include <weft/key.h>

#include <string>

namespace weft::detail {

/// Whether to make the checks that cost time: in a debug build of the game or of Weft.
bool makesDebugChecks();

/// A key as the game wrote it: "hero", 7, or {"bullet", 7}. Empty for text that was not remembered.
std::string nameOf(Key key);

/// " with key " and that, or nothing.
inline std::string withKey(Key key) {
    const std::string name = nameOf(key);
    return name.empty() ? name : " with key " + name;
}

}  // namespace weft::detail
