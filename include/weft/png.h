// PNG files, with straight alpha. Gamma and colour profiles are ignored: pixel art is shown as stored.
// Library: weft::formats
#pragma once

#include <weft/image.h>

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace weft {

/// Reads any colour type and depth; an indexed file keeps its indices. Throws FileError.
LoadedImage loadPng(const std::filesystem::path& path);
/// The same from memory; `name` stands for the path in messages.
LoadedImage decodePng(std::span<const std::uint8_t> bytes, std::string_view name = "PNG data");

/// Writes 8-bit RGBA. An old file is replaced only once the new one is whole. Throws FileError, or
/// std::invalid_argument for a picture with no pixels.
void savePng(const std::filesystem::path& path, ImageView image);
std::vector<std::uint8_t> encodePng(ImageView image);

/// Writes a PNG in strips, so that the whole picture is never in memory. Without `finish`, an old file stays.
class PngWriter {
public:
    /// Throws FileError, or std::invalid_argument for a size with no pixels.
    PngWriter(const std::filesystem::path& path, PixelSize size);
    ~PngWriter();
    PngWriter(PngWriter&&) noexcept;
    PngWriter& operator=(PngWriter&&) noexcept;

    /// Adds the next rows. Throws FileError, or std::invalid_argument for the wrong width or too many rows.
    void write(ImageView rows);
    /// Puts the file in place. Throws FileError, or std::logic_error if rows are missing or it was called before.
    void finish();

private:
    struct State;
    State& unfinished();

    std::unique_ptr<State> state_;
};

}  // namespace weft
