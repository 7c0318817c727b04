#include "support/heap.h"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocations, liveBytes;

void* allocate(std::size_t size, std::align_val_t alignment) noexcept {
    void* block = nullptr;
    if (posix_memalign(&block, std::max(std::size_t(alignment), alignof(std::max_align_t)), size) != 0) return nullptr;
    ++allocations;
    liveBytes += malloc_usable_size(block);
    return block;
}

void* allocateOrThrow(std::size_t size, std::align_val_t alignment) {
    if (void* block = allocate(size, alignment)) return block;
    throw std::bad_alloc{};
}

void release(void* block) noexcept {
    if (block != nullptr) liveBytes -= malloc_usable_size(block);
    std::free(block);
}

}  // namespace

std::size_t weft::test::allocationCount() { return allocations; }
std::size_t weft::test::liveHeapBytes() { return liveBytes; }

// Every form is replaced, since a sanitizer's own would not pair with these.
void* operator new(std::size_t size) { return allocateOrThrow(size, {}); }
void* operator new[](std::size_t size) { return allocateOrThrow(size, {}); }
void* operator new(std::size_t size, std::align_val_t alignment) { return allocateOrThrow(size, alignment); }
void* operator new[](std::size_t size, std::align_val_t alignment) { return allocateOrThrow(size, alignment); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return allocate(size, {}); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return allocate(size, {}); }
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    return allocate(size, alignment);
}
void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t) noexcept { release(block); }
void operator delete[](void* block, std::size_t) noexcept { release(block); }
void operator delete(void* block, std::align_val_t) noexcept { release(block); }
void operator delete[](void* block, std::align_val_t) noexcept { release(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { release(block); }
void operator delete[](void* block, std::size_t, std::align_val_t) noexcept { release(block); }
void operator delete(void* block, std::align_val_t, const std::nothrow_t&) noexcept { release(block); }
