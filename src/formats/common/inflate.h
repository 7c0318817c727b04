#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace weft::detail {

enum class Compression { Zlib, Gzip, Zstd };

/// Expands a block that its file says holds `size` bytes. A size that is only declared takes at most 4 MB.
/// Throws FileError, starting with `where`, if the block is damaged, is shorter or longer than
/// `size`, or if `size` is past `limits::fileBytes`.
std::vector<std::uint8_t> decompress(Compression compression, std::span<const std::uint8_t> packed, std::uint64_t size,
                                     std::string_view where);

/// The same, handed to `take` in pieces of up to 4 MB, of which all but the last are a power of two long. The block is
/// known to be whole before the first.
void decompressInPieces(Compression compression, std::span<const std::uint8_t> packed, std::uint64_t size,
                        std::string_view where, const std::function<void(std::span<const std::uint8_t>)>& take);

}  // namespace weft::detail
