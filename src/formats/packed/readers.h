// The two ways to describe a packed sheet. Neither reader opens its pages, and both throw FileError.
#pragma once

#include "formats/packed/packed_sheet.h"

namespace weft::detail {

PackedSheet readSheetJson(std::span<const std::uint8_t> bytes, const std::filesystem::path& path);
PackedSheet readGdxAtlas(std::span<const std::uint8_t> bytes, const std::filesystem::path& path);
bool looksLikeGdxAtlas(std::span<const std::uint8_t> bytes);

/// Throws FileError if a sheet has more of `what` than `limit`.
void checkCount(std::size_t count, int limit, std::string_view what, const std::filesystem::path& path);
/// Marks the middle of the last frame, as a slice of its name that only it shows.
void addNinePatch(PackedSheet& sheet, IntRect center);
/// A tag that plays these frames, of which there is at least one.
AnimationTag tagOf(std::string name, std::vector<int> frames);

}  // namespace weft::detail
