#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace weft::detail {

/// XXH3 of `bytes`. Chain calls by passing one result as the next seed.
std::uint64_t hashBytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace weft::detail
