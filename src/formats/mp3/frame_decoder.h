// The part of MP3 that a library does: mpg123 or miniaudio, as WEFT_MP3_DECODER says. Tags, lengths and seeking stay
// outside it, so that both give the same frames and the same errors.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace weft::detail {

class Mp3FrameDecoder {
public:
    Mp3FrameDecoder();
    ~Mp3FrameDecoder();
    Mp3FrameDecoder(const Mp3FrameDecoder&) = delete;
    Mp3FrameDecoder& operator=(const Mp3FrameDecoder&) = delete;

    /// Forgets the frames before.
    void restart();
    /// The interleaved samples of one whole frame, until the next call. There may be none, as when the frame needs
    /// bytes of earlier ones that were not given.
    std::span<const float> decode(std::span<const std::uint8_t> frame);

private:
    struct Library;
    std::unique_ptr<Library> library_;
};

}  // namespace weft::detail
