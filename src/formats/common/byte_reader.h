#pragma once

#include <weft/error.h>

#include <cstdint>
#include <span>
#include <string>

#include "core/text.h"

namespace weft::detail {

/// Reads little-endian fields from a run of bytes. Going past its end is a FileError that names the file and place.
class ByteReader {
public:
    ByteReader(std::span<const std::uint8_t> file, std::string_view name)
        : start_{file.data()}, rest_{file}, name_{name} {}

    std::span<const std::uint8_t> bytes(std::uint64_t count) {
        if (count > rest_.size()) refuse("the data is truncated");
        const auto taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }
    std::span<const std::uint8_t> rest() { return bytes(rest_.size()); }
    void skip(std::size_t count) { bytes(count); }
    std::size_t left() const { return rest_.size(); }
    /// Takes the next `count` bytes as a reader of their own.
    ByteReader part(std::uint64_t count) {
        ByteReader inner = *this;
        inner.rest_ = bytes(count);
        return inner;
    }

    /// An unsigned number of one to four bytes.
    std::uint32_t number(int width) {
        std::uint32_t value = 0;
        for (int shift = 0; const std::uint32_t byte : bytes(width)) value |= byte << 8 * shift++;
        return value;
    }
    std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
    int u16() { return static_cast<int>(number(2)); }
    int i16() { return static_cast<std::int16_t>(number(2)); }
    std::uint32_t u32() { return number(4); }
    int i32() { return static_cast<std::int32_t>(number(4)); }
    /// Text that follows its 16-bit length.
    std::string string() {
        const auto letters = bytes(u16());
        return {letters.begin(), letters.end()};
    }

    /// The file and the place in it, to start a message.
    std::string where() const { return text(name_, ": byte ", rest_.data() - start_); }
    [[noreturn]] void refuse(const auto&... cause) const { fail<FileError>(where(), ": ", cause...); }

private:
    const std::uint8_t* start_;
    std::span<const std::uint8_t> rest_;
    std::string_view name_;
};

}  // namespace weft::detail
