// The platformer's art and level, built into the program so that the tour needs no files.
#pragma once

#include <weft/atlas.h>
#include <weft/file_source.h>
#include <weft/sprite_sheet.h>

#include <span>
#include <string_view>

namespace weft::demo {

struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

/// Written by embed.cmake.
std::span<const EmbeddedFile> embeddedFiles();

/// Finds them by name.
FileSource assets();
SpriteSheet assetSheet(Renderer& renderer, const char* name);

}  // namespace weft::demo
