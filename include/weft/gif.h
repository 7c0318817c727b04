// Library: weft::formats
#pragma once

#include <weft/image.h>

#include <filesystem>
#include <memory>

namespace weft {

struct GifOptions {
    /// How many times it plays, up to 65536; 0 is for ever.
    int plays = 0;
};

/// Writes an animated GIF frame by frame, storing only what changes. Without `finish`, an old file stays.
///
/// A frame of up to 256 colours, counting transparent as one, is kept exactly; any other is reduced, with no dithering.
/// Alpha under 128 is transparent and the rest is opaque. GIF counts hundredths of a second, and viewers slow down a
/// frame shorter than two, so durations are rounded and such frames are left out; the running time stays right.
class GifWriter {
public:
    /// Throws FileError, also for a side past GIF's limit of 65535, or std::invalid_argument.
    GifWriter(const std::filesystem::path& path, PixelSize size, const GifOptions& options = {});
    ~GifWriter();
    GifWriter(GifWriter&&) noexcept;
    GifWriter& operator=(GifWriter&&) noexcept;

    /// Adds a frame with straight alpha. Throws FileError, or std::invalid_argument for a wrong size or duration.
    void add(ImageView frame, double milliseconds);
    /// Puts the file in place. Throws FileError, or std::logic_error if it has no frame or was called before.
    void finish();

private:
    class State;
    State& unfinished();

    std::unique_ptr<State> state_;
};

}  // namespace weft
