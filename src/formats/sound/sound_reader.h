// Any sound file as one or two planes of floats, from any frame on.
#pragma once

#include <array>

#include "formats/sound/decoder.h"

namespace weft::detail {

struct SoundLayout {
    int rate = 0;
    /// 1 or 2.
    int channels = 0;
    std::int64_t frames = 0;
    /// A loop plays from `loopStart` up to `loopEnd`. It is never empty, unless the sound is.
    std::int64_t loopStart = 0, loopEnd = 0;
};

/// Left and right. Only the first is used for mono.
using SoundPlanes = std::array<float*, 2>;

/// It borrows `file` and `name`. Every call may throw FileError.
class SoundReader {
public:
    /// Tells the format by the bytes.
    SoundReader(std::span<const std::uint8_t> file, std::string_view name);

    const SoundLayout& layout() const { return layout_; }
    /// Looks for damage anywhere in the file, and warns of loop tags that were ignored.
    void verify();
    void seek(std::int64_t frame);
    /// The next `count` frames, which must not pass the layout's last. Every sample is finite.
    void read(SoundPlanes to, std::int64_t count);

private:
    void readLoopTags();

    std::string_view name_;
    std::unique_ptr<SoundDecoder> decoder_;
    SoundLayout layout_;
    std::string ignoredTag_;
    /// Decoded and not yet read.
    std::span<const float> pending_;
    /// Frames between where the decoder is and where it was asked to be.
    std::int64_t toSkip_ = 0;
};

/// `sample`, made safe to mix: what is absurd is clamped, and what is tiny enough to slow arithmetic down is 0.
float tamedSample(float sample);

}  // namespace weft::detail
