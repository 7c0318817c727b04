#include <mpg123.h>
#include <weft/error.h>

#include "core/text.h"
#include "formats/mp3/frame_decoder.h"

namespace weft::detail {

struct Mp3FrameDecoder::Library {
    std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> handle{mpg123_new(nullptr, nullptr), mpg123_delete};
};

Mp3FrameDecoder::Mp3FrameDecoder() : library_{std::make_unique<Library>()} {
    constexpr long flags = MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_IGNORE_INFOFRAME | MPG123_NO_READAHEAD;
    if (!library_->handle) throw std::bad_alloc{};
    mpg123_param(library_->handle.get(), MPG123_FLAGS, flags, 0);
}

Mp3FrameDecoder::~Mp3FrameDecoder() = default;

void Mp3FrameDecoder::restart() {
    mpg123_handle* handle = library_->handle.get();
    if (mpg123_open_feed(handle) != MPG123_OK) fail<Error>("mpg123 did not start: ", mpg123_strerror(handle));
}

std::span<const float> Mp3FrameDecoder::decode(std::span<const std::uint8_t> frame) {
    mpg123_handle* handle = library_->handle.get();
    unsigned char* samples = nullptr;
    std::size_t bytes = 0;
    int status = mpg123_feed(handle, frame.data(), frame.size());
    if (status == MPG123_OK) status = mpg123_decode_frame(handle, nullptr, &samples, &bytes);
    if (status == MPG123_NEW_FORMAT) status = mpg123_decode_frame(handle, nullptr, &samples, &bytes);
    return {reinterpret_cast<const float*>(samples), status == MPG123_OK ? bytes / sizeof(float) : 0};
}

}  // namespace weft::detail
