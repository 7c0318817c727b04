// Library: weft::app
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace weft {

namespace detail {
template <class T>
inline constexpr bool isNumberList = false;
template <class Number>
inline constexpr bool isNumberList<std::vector<Number>> = std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>;
}  // namespace detail

/// What a setting can be.
template <class T>
concept Setting = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, std::string> ||
                  std::same_as<T, std::vector<std::string>> || detail::isNumberList<T>;

/// A player's options, by name, in a JSON file. Whatever else the file holds is kept. One that was moved from throws
/// std::logic_error.
class SettingsManager {
public:
    /// Settings with no file: `save` does nothing.
    SettingsManager();
    /// Reads `file` if there is one. A damaged file is renamed, reported by a warning and by `problem`, and leaves
    /// every setting at its default.
    explicit SettingsManager(std::filesystem::path file);
    ~SettingsManager();
    SettingsManager(SettingsManager&&) noexcept;
    SettingsManager& operator=(SettingsManager&&) noexcept;

    /// settings.json in the game's folder among the user's preferences, which is made. Throws Error if there is none.
    static std::filesystem::path userFile(std::string_view organization, std::string_view application);

    /// Nothing if the setting is absent, or is not a `T`, which warns once.
    template <Setting T>
    std::optional<T> find(std::string_view name) const {
        if constexpr (std::is_enum_v<T>) {
            const auto number = find<std::underlying_type_t<T>>(name);
            return number ? std::optional{static_cast<T>(*number)} : std::nullopt;
        } else if constexpr (detail::isNumberList<T>) {
            using Number = typename T::value_type;
            Value value = std::vector<Stored<Number>>{};
            if (!read(name, value)) return std::nullopt;
            T numbers;
            for (const Stored<Number> stored : std::get<std::vector<Stored<Number>>>(value)) {
                if (!fits<Number>(stored)) return warnOnce(name, "has a number that is out of range"), std::nullopt;
                numbers.push_back(static_cast<Number>(stored));
            }
            return numbers;
        } else {
            Value value = Stored<T>{};
            if (!read(name, value)) return std::nullopt;
            Stored<T>& stored = std::get<Stored<T>>(value);
            if constexpr (std::is_arithmetic_v<T>) {
                if (!fits<T>(stored)) return warnOnce(name, "is out of range"), std::nullopt;
            }
            return static_cast<T>(std::move(stored));
        }
    }
    template <Setting T>
    T get(std::string_view name, T fallback) const {
        return find<T>(name).value_or(std::move(fallback));
    }
    std::string get(std::string_view name, const char* fallback) const;

    /// Changes the setting in memory. Throws std::invalid_argument for a number that is not finite or passes a signed
    /// 64 bits, and for text that is not UTF-8.
    template <Setting T>
    void set(std::string_view name, T value) {
        if constexpr (detail::isNumberList<T>) {
            std::vector<Stored<typename T::value_type>> numbers(value.size());
            for (std::size_t i = 0; i < value.size(); ++i) numbers[i] = toStored(value[i]);
            write(name, std::move(numbers));
        } else {
            write(name, toStored(std::move(value)));
        }
    }
    void set(std::string_view name, const char* value);
    void remove(std::string_view name);

    /// Whether anything differs from what was last read or saved.
    bool changed() const;
    /// Replaces the file in one step: a crash leaves the old one or the new one. What others have saved to it meanwhile
    /// stays, unless it was changed here too. Throws FileError.
    void save();

    const std::filesystem::path& file() const;
    /// Why the file could not be read, and where it is now, to tell the player; empty if all was well.
    const std::string& problem() const;

private:
    using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<std::string>,
                               std::vector<std::int64_t>, std::vector<double>>;
    template <class T>
    using Stored =
        std::conditional_t<std::is_floating_point_v<T>, double,
                           std::conditional_t<std::is_class_v<T> || std::is_same_v<T, bool>, T, std::int64_t>>;

    template <class T>
    static Stored<T> toStored(T value) {
        if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(std::int64_t)) {
            if (!std::in_range<std::int64_t>(value)) throw std::invalid_argument{"a setting cannot pass 2^63 - 1"};
        }
        return static_cast<Stored<T>>(std::move(value));
    }
    template <class T>
    static bool fits(Stored<T> stored) {
        if constexpr (std::is_floating_point_v<T>) {
            return stored >= std::numeric_limits<T>::lowest() && stored <= std::numeric_limits<T>::max();
        } else {
            return static_cast<Stored<T>>(static_cast<T>(stored)) == stored &&
                   (std::is_signed_v<T> || std::int64_t{stored} >= 0);
        }
    }

    /// Reads the type that `value` holds.
    bool read(std::string_view name, Value& value) const;
    void write(std::string_view name, const Value& value);
    void warnOnce(std::string_view name, std::string_view fault) const;

    struct State;
    State& state() const;

    std::unique_ptr<State> state_;
};

}  // namespace weft
