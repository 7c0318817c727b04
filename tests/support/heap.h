// Watches the heap by replacing operator new. A test that uses this links `weft_test_heap`.
#pragma once

#include <cstddef>

namespace weft::test {

/// Calls of operator new so far, on all threads.
std::size_t allocationCount();
/// Bytes given out by operator new and not yet deleted.
std::size_t liveHeapBytes();

/// How many allocations `work` makes.
std::size_t allocationsIn(const auto& work) {
    const std::size_t before = allocationCount();
    work();
    return allocationCount() - before;
}

}  // namespace weft::test
