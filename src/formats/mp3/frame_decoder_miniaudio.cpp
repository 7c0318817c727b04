// miniaudio declares its MP3 frame decoder only with its implementation. All of that is private to this file, so that a
// game can have a miniaudio of its own.
#define MA_API [[maybe_unused]] static
#define MA_DR_MP3_FLOAT_OUTPUT
#define MA_DR_MP3_ONLY_MP3
#define MA_NO_DEVICE_IO
#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_FLAC
#define MA_NO_GENERATION
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_THREADING
#define MA_NO_WAV
#define MINIAUDIO_IMPLEMENTATION
#include <miniaudio.h>

#include <array>

#include "formats/mp3/frame_decoder.h"

namespace weft::detail {

struct Mp3FrameDecoder::Library {
    ma_dr_mp3dec decoder{};
    std::array<float, MA_DR_MP3_MAX_SAMPLES_PER_FRAME> samples{};
};

Mp3FrameDecoder::Mp3FrameDecoder() : library_{std::make_unique<Library>()} {}
Mp3FrameDecoder::~Mp3FrameDecoder() = default;

void Mp3FrameDecoder::restart() { ma_dr_mp3dec_init(&library_->decoder); }

std::span<const float> Mp3FrameDecoder::decode(std::span<const std::uint8_t> frame) {
    ma_dr_mp3dec_frame_info info{};
    float* samples = library_->samples.data();
    const int frames =
        ma_dr_mp3dec_decode_frame(&library_->decoder, frame.data(), static_cast<int>(frame.size()), samples, &info);
    return {samples, static_cast<std::size_t>(frames * info.channels)};
}

}  // namespace weft::detail
