#pragma once

#include "backends/gpu/transfers.h"

namespace weft::detail::gpu {

/// A storage buffer of words with a copy in host memory. The copy makes growing, zeroing and byte-sized updates plain
/// writes, and many of them one upload.
class MirroredBuffer {
public:
    explicit MirroredBuffer(SDL_GPUDevice* device) : buffer_{device} {}

    std::size_t size() const { return words_.size(); }
    std::span<const std::uint32_t> words() const { return words_; }
    /// Words to change; the buffer grows to hold them. Throws Error, and changes nothing, if it cannot.
    std::span<std::uint32_t> edit(std::size_t first, std::size_t count);
    /// Queues what has changed.
    void upload(Uploads& uploads);
    const Buffer& buffer() const { return buffer_; }

private:
    struct Range {
        std::size_t begin, end;
    };

    Buffer buffer_;
    std::vector<std::uint32_t> words_;
    std::vector<Range> changed_;
};

/// Hands out zeroed ranges of a mirrored buffer, first fit.
class Heap : public MirroredBuffer {
public:
    using MirroredBuffer::MirroredBuffer;

    /// Returns the first word.
    std::size_t allocate(std::size_t count);
    void release(std::size_t first, std::size_t count);

private:
    struct Gap {
        std::size_t first, count;
    };

    /// In order, never touching. The last has no end.
    std::vector<Gap> gaps_{{0, SIZE_MAX / 2}};
};

}  // namespace weft::detail::gpu
