#include "device/debug_game.h"

#include <bit>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/text.h"

namespace weft::detail {
namespace {

struct KeyNames {
    /// A game that makes up keys for ever must not fill the memory.
    static constexpr std::size_t most = 1 << 16;
    std::mutex mutex;
    std::unordered_map<std::uint64_t, std::string> byValue;
};

/// Never destroyed, since a game's globals may make keys at any time.
KeyNames& keyNames() {
    static KeyNames& names = *new KeyNames;
    return names;
}

/// Undoes the mixing that ends the making of a numbered key.
std::uint64_t unmixed(Key key) {
    constexpr std::uint64_t inverse = 0xcfee444d8b59a89b;
    static_assert(inverse * 0xd6e8feb86659fd93 == 1);
    const std::uint64_t product = (key.value() ^ key.value() >> 32) * inverse;
    return product ^ product >> 32;
}

/// The number of `key` in the family whose member 0 is `first`. For another family's key, the difference is noise.
std::optional<std::int64_t> numberIn(Key first, Key key) {
    const auto number = static_cast<std::int64_t>(unmixed(key) - unmixed(first));
    return number >= INT32_MIN && number <= UINT32_MAX ? std::optional{number} : std::nullopt;
}

}  // namespace

bool noteDebugGame() { return isDebugGame = true; }

bool makesDebugChecks() {
#ifdef NDEBUG
    return isDebugGame;
#else
    return true;
#endif
}

void rememberKey(std::uint64_t value, std::string_view name) {
    KeyNames& names = keyNames();
    const std::lock_guard lock{names.mutex};
    if (names.byValue.contains(value)) return;
    if (names.byValue.size() == KeyNames::most) names.byValue.clear();
    names.byValue.emplace(value, name);
}

std::string nameOf(Key key) {
    if (!key) return {};
    if (const auto number = numberIn(Key{0}, key)) return text(*number);
    KeyNames& names = keyNames();
    const std::lock_guard lock{names.mutex};
    if (const auto found = names.byValue.find(key.value()); found != names.byValue.end()) {
        return text('"', printable(found->second), '"');
    }
    for (const auto& [value, name] : names.byValue) {
        const auto number = numberIn(Key{std::bit_cast<Key>(value), 0}, key);
        if (number) return text("{\"", printable(name), "\", ", *number, '}');
    }
    return {};
}

}  // namespace weft::detail
