// The Font constructors that need FreeType. They stand apart so that a program that uses neither links without it.
#include <weft/font.h>

#include "batch/glyph_cache.h"
#include "core/files.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

std::shared_ptr<GlyphCache> open(GraphicsDevice& device, std::vector<std::uint8_t> bytes, std::string_view name,
                                 const FontOptions& options) {
    if (!(options.size >= 1 && options.size <= GlyphCache::largestEm)) {
        fail<std::invalid_argument>("a font's size is from 1 to ", GlyphCache::largestEm, ", not ", options.size);
    }
    return std::make_shared<GlyphCache>(coreOf(device),
                                        openTypeface(std::move(bytes), name, options.size, options.antialias));
}

}  // namespace

Font::Font(GraphicsDevice& device, const std::filesystem::path& file, const FontOptions& options)
    : Font{open(device, readFile(file), pathText(file), options)} {}

Font::Font(GraphicsDevice& device, std::vector<std::uint8_t> bytes, const FontOptions& options)
    : Font{open(device, std::move(bytes), "font data", options)} {}

}  // namespace weft
