// Library: weft::render
#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace weft {

namespace detail {

/// Whether any of the game is built without NDEBUG. Asking at run time keeps every definition in Weft's headers the
/// same in the game and in the library, however each was built.
inline bool isDebugGame = false;
/// Sets the library's own `isDebugGame`, which in a DLL is another variable. Returns true.
bool noteDebugGame();
#if !defined(NDEBUG) && !defined(WEFT_BUILDING_LIBRARY)
inline const bool debugGameNoted = isDebugGame = noteDebugGame();
#endif

/// Keeps a key's text, for messages.
void rememberKey(std::uint64_t value, std::string_view name);

}  // namespace detail

/// Says which layer, sprite or region is the same one from frame to frame. Eight bytes; it keeps no text, but in a
/// debug build of a game Weft remembers the text, and names keys in its messages.
class Key {
public:
    /// No key.
    constexpr Key() = default;
    /// From a literal or a string. Empty text is no key.
    template <std::convertible_to<std::string_view> Text>
    constexpr Key(const Text& name) : value_{hash(name)} {
        if (!std::is_constant_evaluated() && detail::isDebugGame) detail::rememberKey(value_, name);
    }
    constexpr Key(std::integral auto number) : Key{Key{}, number} {}
    /// One of a family: `Key{"bullet", i}`.
    constexpr Key(Key family, std::integral auto number)
        : value_{mix(mix(family.value_ + 0x9e3779b97f4a7c15) + static_cast<std::uint64_t>(number))} {}

    constexpr explicit operator bool() const { return value_ != 0; }
    /// Well mixed, so any of its bits can index a table.
    constexpr std::uint64_t value() const { return value_; }
    friend constexpr auto operator<=>(Key, Key) = default;

private:
    static constexpr std::uint64_t mix(std::uint64_t v) {
        v = (v ^ v >> 32) * 0xd6e8feb86659fd93;
        return v ^ v >> 32;
    }
    static constexpr std::uint64_t hash(std::string_view name) {
        std::uint64_t v = 0;
        for (const char c : name) v = mix(v + 0x100 + static_cast<unsigned char>(c));
        return v;
    }

    std::uint64_t value_ = 0;
};

/// What to do when two layers share a key or a `z`.
enum class LayerKeyCollisionPolicy : std::uint8_t {
    /// Throw std::invalid_argument.
    Throw,
    /// Warn once, and draw them in the order given.
    WarnAndResolve,
};

/// What renderers and engines start with. It follows the build of the game, not of Weft.
#ifdef NDEBUG
constexpr LayerKeyCollisionPolicy defaultCollisionPolicy = LayerKeyCollisionPolicy::WarnAndResolve;
#else
constexpr LayerKeyCollisionPolicy defaultCollisionPolicy = LayerKeyCollisionPolicy::Throw;
#endif

namespace detail {

/// `defaultCollisionPolicy` as the game sees it. That constant differs between builds, so no definition may name it.
inline LayerKeyCollisionPolicy gameCollisionPolicy() {
    return isDebugGame ? LayerKeyCollisionPolicy::Throw : LayerKeyCollisionPolicy::WarnAndResolve;
}

}  // namespace detail

}  // namespace weft
