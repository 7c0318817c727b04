#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "core/text.h"

namespace weft::detail {

/// A generation from 1 to 65535. The whole process draws on one sequence, so tables do not share handles.
std::uint32_t nextHandleGeneration();

/// Values reached by handles that hold a slot in their low 16 bits and a generation in their high 16.
template <class Id, class Value>
class SlotTable {
public:
    /// `noun` names a value in messages.
    explicit SlotTable(const char* noun) : noun_{noun} {}

    Id add(Value value) {
        if (free_.empty() && (resting_.size() >= restingSlots || slots_.size() > slotMask)) {
            free_.assign(resting_.rbegin(), resting_.rend());
            resting_.clear();
        }
        if (free_.empty()) {
            if (slots_.size() > slotMask) fail<std::invalid_argument>("past the limit of 65536 ", noun_, " handles");
            free_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const Id id{nextHandleGeneration() << 16 | free_.back()};
        slots_[free_.back()] = {id, std::move(value)};
        free_.pop_back();
        return id;
    }

    /// `id` must be live.
    void remove(Id id) {
        slots_[id.value & slotMask] = {};
        resting_.push_back(id.value & slotMask);
    }

    const Value* find(Id id) const {
        const std::size_t index = id.value & slotMask;
        return id && index < slots_.size() && slots_[index].id == id ? &slots_[index].value : nullptr;
    }

    /// Throws std::invalid_argument unless `id` is live.
    const Value& at(Id id) const {
        const Value* value = find(id);
        if (value == nullptr) failUnknown(id);
        return *value;
    }
    Value& at(Id id) { return const_cast<Value&>(static_cast<const SlotTable&>(*this).at(id)); }

    /// Calls `visit(id, value)` for each; it may remove any.
    void forEach(auto visit) {
        for (Slot& slot : slots_) {
            if (slot.id) visit(slot.id, slot.value);
        }
    }

private:
    static constexpr std::uint32_t slotMask = 0xffff;
    /// Freed slots wait until there are this many, then take turns. One slot alone repeats a handle in 65,535 uses.
    static constexpr std::size_t restingSlots = 64;
    struct Slot {
        Id id{};
        Value value{};
    };

    [[noreturn]] void failUnknown(Id id) const {
        if (!id) fail<std::invalid_argument>("no ", noun_, " was given");
        fail<std::invalid_argument>("the ", noun_, " was released or belongs to another device");
    }

    const char* noun_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_, resting_;
};

}  // namespace weft::detail
