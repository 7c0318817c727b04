// Calls the page that a game runs in. Its side is the object `page` of the scripts in cmake/web.
#pragma once

#include <weft/image.h>

#include <nlohmann/json.hpp>

namespace weft::detail::page {

using Json = nlohmann::ordered_json;

/// False under Node, where the library's tests run.
bool exists();
/// Calls `page.NAME(argument)`, and returns what it does. A call with no argument and no result allocates nothing.
Json call(const char* name, const Json& argument = {});
/// The same, with no argument and no result.
void tell(const char* name) noexcept;
/// Calls `page.NAME` with the pixels as an ImageData, which lasts only for the call, and their width.
void sendPixels(const char* name, ImageView pixels);

/// In milliseconds, less the time for which the game was held back.
double now();
/// These two put the game's whole stack aside while the browser runs.
void sleep(double milliseconds);
void waitForFrame();

}  // namespace weft::detail::page
