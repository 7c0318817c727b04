// Sheets that a packer made: the JSON of Aseprite and TexturePacker, and libGDX's atlas.
#pragma once

#include <weft/file_source.h>
#include <weft/image.h>
#include <weft/timeline.h>

namespace weft::detail {

struct PackedFrame {
    std::string name{};
    /// As it was before it was trimmed.
    PixelSize size{};
    /// The part of that which was kept. What lies outside the frame is not shown.
    IntRect art{};
    int page = 0;
    /// The top left of the art on its page.
    IntPoint corner{};
    /// Quarter turns clockwise that the packer gave it.
    int turns = 0;
    /// 0 if the file does not say.
    int milliseconds = 0;
    std::optional<Vec2> pivot{};
    std::vector<std::string> notes{};
};

struct PackedPage {
    /// As the file spells it. If it gives none, the name of the picture that was found.
    std::string reference{};
    bool premultiplied = false;
    /// Where it was found, and its pixels with straight alpha. Those that are indexed all have one palette.
    std::filesystem::path path{};
    LoadedImage picture{};
};

enum class PackedFormat : std::uint8_t { Json, Atlas };

struct PackedSheet {
    PackedFormat format = PackedFormat::Json;
    std::vector<PackedPage> pages{};
    /// At least one.
    std::vector<PackedFrame> frames{};
    std::vector<AnimationTag> tags{};
    std::vector<Slice> slices{};
};

/// What a file would be, if it is a sheet and not a picture.
std::optional<PackedFormat> packedFormatOf(std::span<const std::uint8_t> bytes, const std::filesystem::path& path);
/// The same, but JSON has to list frames, which tells it from a map. Throws FileError for damaged JSON.
bool isPackedSheet(std::span<const std::uint8_t> bytes, const std::filesystem::path& path);

/// Reads the file and its pages. Throws FileError.
PackedSheet readPackedSheet(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                            const FileSource& files);

/// A frame as it was before it was packed. What was trimmed gets the index `blank`; with none, it is not indexed.
LoadedImage unpackFrame(const PackedSheet& sheet, int frame, std::optional<std::uint8_t> blank = {});

}  // namespace weft::detail
