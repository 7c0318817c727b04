#pragma once

#include <weft/key.h>

#include <unordered_map>

namespace weft::detail {

/// What is remembered of each layer between frames. A layer that has been gone for a while is forgotten.
template <class Value>
class KeyedMemory {
public:
    /// The key's value, made from `arguments` if it has none. It does not move.
    Value& at(Key key, auto&... arguments) {
        Entry& entry = entries_.try_emplace(key.value(), arguments...).first->second;
        entry.lastUsed = frame_;
        ++used_;
        return entry.value;
    }

    void forEach(const auto& visit) {
        for (auto& [key, entry] : entries_) visit(entry.value);
    }

    void nextFrame() {
        // A layer that blinks, or is in one of several views, keeps its memory; keys that never return must not pile
        // up.
        const std::uint64_t patience = entries_.size() > 2 * used_ + 32 ? 8 : 600;
        std::erase_if(entries_, [&](const auto& entry) { return frame_ - entry.second.lastUsed >= patience; });
        ++frame_;
        used_ = 0;
    }

private:
    struct Entry {
        explicit Entry(auto&... arguments) : value{arguments...} {}
        Value value;
        std::uint64_t lastUsed = 0;
    };

    std::unordered_map<std::uint64_t, Entry> entries_;
    std::uint64_t frame_ = 0;
    std::size_t used_ = 0;
};

}  // namespace weft::detail
