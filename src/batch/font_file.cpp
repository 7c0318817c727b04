// The Font constructors that need FreeType and HarfBuzz. They stand apart so that a program that uses neither links
// without them.
#include <weft/error.h>
#include <weft/font.h>

#include "batch/text_layout.h"
#include "core/files.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

OpenedTypeface openAny(std::vector<std::uint8_t> bytes, const std::filesystem::path& file, const FontOptions& options,
                       const FileSource& files) {
    if (!(options.size >= 1 && options.size <= GlyphCache::largestEm)) {
        fail<std::invalid_argument>("a font's size is from 1 to ", GlyphCache::largestEm, ", not ", options.size);
    }
    if (isBitmapFont(bytes)) return openBitmapTypeface(bytes, file, files);
    return {openOutlineTypeface(std::move(bytes), pathText(file), options.size, options.antialias), {file}};
}

std::optional<std::vector<std::uint8_t>> refusePage(const std::filesystem::path& /*page*/) {
    throw FileError{"a BMFont has pages, so open it by its path, with a FileSource if it is in memory"};
}

}  // namespace

Font::Font(GraphicsDevice& device, const std::filesystem::path& file, const FontOptions& options,
           const FileSource& files)
    : Font{typesetterOf(coreOf(device), [=] { return openAny(files.read(file), file, options, files); })} {}

Font::Font(GraphicsDevice& device, std::vector<std::uint8_t> bytes, const FontOptions& options)
    : Font{typesetterOf(coreOf(device), openAny(std::move(bytes), "font data", options, refusePage).typeface)} {}

}  // namespace weft
