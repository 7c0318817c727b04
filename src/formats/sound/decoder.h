// What the decoder of each sound format gives. A frame is one sample of every channel.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// How much of one channel of a surround file goes to each side of a stereo mix.
struct Speaker {
    float left = 0, right = 0;
};

/// The weights of ITU-R BS.775.
namespace speaker {
inline constexpr float halfPower = 0.70710678F;
inline constexpr Speaker left{1, 0}, right{0, 1}, centre{halfPower, halfPower}, lowFrequency{0, 0};
inline constexpr Speaker rearLeft{halfPower, 0}, rearRight{0, halfPower}, rearCentre{0.5F, 0.5F};
}  // namespace speaker

/// What a file says of itself. SoundReader checks it.
struct SoundHeader {
    std::int64_t rate = 0;
    int channels = 0;
    std::int64_t frames = 0;
    /// One for each channel, if there are more than two.
    std::vector<Speaker> speakers;
    /// As NAME=value. A WAV file's loop is given as such tags too.
    std::vector<std::string> tags;
};

/// It borrows the file's bytes and its name. Every call may throw FileError.
class SoundDecoder {
public:
    SoundDecoder() = default;
    virtual ~SoundDecoder() = default;
    SoundDecoder(const SoundDecoder&) = delete;
    SoundDecoder& operator=(const SoundDecoder&) = delete;

    /// Looks through the whole file for damage that opening it would miss. Seek afterwards.
    virtual void verify() {}
    /// Goes to `frame` or to one a little before, which it returns. That may be negative.
    virtual std::int64_t seek(std::int64_t frame) = 0;
    /// Some more frames, interleaved, which last until the next call. None at the end.
    virtual std::span<const float> next() = 0;

    SoundHeader header;
};

inline bool startsWith(std::span<const std::uint8_t> bytes, std::string_view magic) {
    return std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()}.starts_with(magic);
}

std::unique_ptr<SoundDecoder> openWav(std::span<const std::uint8_t> file, std::string_view name);
std::unique_ptr<SoundDecoder> openVorbis(std::span<const std::uint8_t> file, std::string_view name);
/// Null if `file` has no MP3 frames near its start.
std::unique_ptr<SoundDecoder> openMp3(std::span<const std::uint8_t> file, std::string_view name);

/// Throws FileError for a rate or a number of channels that is past the limits.
void checkSoundFormat(const SoundHeader& header, std::string_view name);

}  // namespace weft::detail
