#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

namespace weft {

/// Says which layer, sprite or region is the same one from frame to frame. Eight bytes; it keeps no text.
class Key {
public:
    /// No key.
    constexpr Key() = default;
    /// From a literal or a string. Empty text is no key.
    template <std::convertible_to<std::string_view> Text>
    constexpr Key(const Text& name) : value_{hash(name)} {}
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

/// It follows the build of the game, not of Weft.
#ifdef NDEBUG
constexpr LayerKeyCollisionPolicy defaultCollisionPolicy = LayerKeyCollisionPolicy::WarnAndResolve;
#else
constexpr LayerKeyCollisionPolicy defaultCollisionPolicy = LayerKeyCollisionPolicy::Throw;
#endif

}  // namespace weft
