#include "core/hash.h"

#define XXH_INLINE_ALL
#ifdef __EMSCRIPTEN__
// xxHash would include it inside extern "C".
#include <emscripten.h>
#endif
#include <xxhash.h>

namespace weft::detail {

std::uint64_t hashBytes(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace weft::detail
