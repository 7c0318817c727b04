// ID3v2 tags. A damaged one gives fewer tags and is no error, since the sound does not depend on it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace weft::detail {

/// The bytes that a tag at the start of `bytes` takes up, up to all of them; 0 if there is none.
std::size_t id3Size(std::span<const std::uint8_t> bytes);

/// Adds each short user-defined text of that tag to `tags`, as NAME=value.
void readId3Texts(std::span<const std::uint8_t> bytes, std::vector<std::string>& tags);

}  // namespace weft::detail
