// Bad files, and what loaders say about them.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace weft::test {

/// `bytes` with a few changed, removed or repeated.
std::vector<std::uint8_t> damaged(std::span<const std::uint8_t> bytes, unsigned seed);

/// Passes if `load` throws a FileError that is one printable line, starts with `name` and contains `cause`.
testing::AssertionResult refuses(const std::function<void()>& load, std::string_view name, std::string_view cause = {});

/// Passes if `load` returns, or is refused as above.
testing::AssertionResult loadsOrRefuses(const std::function<void()>& load, std::string_view name);

}  // namespace weft::test
