// A record that C++ writes and a shader reads is listed once, in a .inc file that both languages include:
//
//     WEFT_RECORD(Name)
//         WEFT_FIELD(Vec2, corner)            // starts at `{}`
//         WEFT_PRESET_FIELD(int, scale, 1)
//     WEFT_END
//
// Here the list becomes a struct. shaders/common/records.hlsli and backends/gpu/shaders/records.hlsli make it an HLSL
// struct and a function that reads one. Those take the fields as they come, so no record may have padding.
#pragma once

#include <weft/color.h>
#include <weft/geometry.h>

#include <cstdint>

namespace weft::detail {

// Names that the lists can paste into others.
using uint = std::uint32_t;
using uint16 = std::uint16_t;
using uint8 = std::uint8_t;

}  // namespace weft::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
// clang-format off
#define WEFT_RECORD(name) struct name {
#define WEFT_FIELD(type, name) type name{};
#define WEFT_PRESET_FIELD(type, name, value) type name = value;
/// One bit of the record's field `flags`. A shader sees it as a bool.
#define WEFT_FLAG(name, bit) static constexpr uint name = 1U << bit;
#define WEFT_END };

/// A shader sees each WEFT_VALUE of these as a constant. A field of an enum's type is one byte.
#define WEFT_ENUM(name) enum class name : uint8 {
#define WEFT_CONSTANTS(name) enum name : uint8 {
#define WEFT_VALUE(name, value) name = value,
#define WEFT_END_VALUES };
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
