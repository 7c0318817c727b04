#pragma once

#include <atomic>

namespace weft::detail {

/// The greatest number noted so far, by any thread; 0 at first. Noting one that is no greater is a plain load.
class Greatest {
public:
    Greatest() = default;
    Greatest(const Greatest& other) noexcept : value_{other.value()} {}
    Greatest& operator=(const Greatest& other) noexcept {  // NOLINT(bugprone-unhandled-self-assignment)
        value_ = other.value();
        return *this;
    }
    ~Greatest() = default;

    int value() const { return value_.load(std::memory_order_relaxed); }
    void note(int number) {
        for (int known = value(); known < number;) {
            if (value_.compare_exchange_weak(known, number, std::memory_order_relaxed)) return;
        }
    }

private:
    std::atomic<int> value_ = 0;
};

}  // namespace weft::detail
