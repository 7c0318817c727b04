#include "support/heap.h"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocations, liveBytes;

#ifdef _WIN32
void* newBlock(std::size_t size, std::size_t alignment) { return _aligned_malloc(size, alignment); }
std::size_t sizeOfBlock(void* block) { return _aligned_msize(block, alignof(std::max_align_t), 0); }
void freeBlock(void* block) { _aligned_free(block); }
#else
void* newBlock(std::size_t size, std::size_t alignment) {
    void* block = nullptr;
    return posix_memalign(&block, alignment, size) == 0 ? block : nullptr;
}
std::size_t sizeOfBlock(void* block) { return malloc_usable_size(block); }
void freeBlock(void* block) { std::free(block); }
#endif

void* allocate(std::size_t size, std::align_val_t alignment) noexcept {
    void* block = newBlock(size, std::max(std::size_t(alignment), alignof(std::max_align_t)));
    if (block == nullptr) return nullptr;
    ++allocations;
    liveBytes += sizeOfBlock(block);
    return block;
}

void* allocateOrThrow(std::size_t size, std::align_val_t alignment) {
    if (void* block = allocate(size, alignment)) return block;
    throw std::bad_alloc{};
}

void release(void* block) noexcept {
    if (block != nullptr) liveBytes -= sizeOfBlock(block);
    freeBlock(block);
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
