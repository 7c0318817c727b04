#pragma once

#include <weft/image.h>
#include <weft/sprite_sheet.h>

namespace weft::detail {

/// A sprite sheet before it is uploaded.
struct SheetLayout {
    LoadedImage picture{};
    TransparentIndices holes{};
    std::vector<SheetFrame> frames{};
    std::vector<AnimationTag> tags{};
    std::vector<Slice> slices{};
    /// Both are empty unless frames differ in palette.
    std::vector<std::vector<Rgba8>> palettes{};
    std::vector<int> paletteOfFrame{};
};

/// Throws FileError, or std::invalid_argument for options that do not fit the file.
SheetLayout layOutSheet(std::span<const std::uint8_t> bytes, std::string_view name, const SpriteSheetOptions& options);

/// Copies `from` into `to`, whose indices go if `from` has none.
void paste(const LoadedImage& from, LoadedImage& to, IntPoint at);

}  // namespace weft::detail
