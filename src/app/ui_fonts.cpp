#include "app/ui_fonts.h"

#include "app/engine_state.h"
#include "batch/glyph_cache.h"
#include "core/files.h"

namespace weft::detail {
namespace {

FontOptions scaled(FontOptions options, double displayScale) {
    // A size that is out of range by itself is left for Font to refuse.
    if (options.size >= 1 && options.size <= GlyphCache::largestEm) {
        options.size = std::clamp(options.size * static_cast<float>(displayScale), 1.0F, GlyphCache::largestEm);
    }
    return options;
}

}  // namespace

const Font& UiFonts::load(const std::filesystem::path& file, const FontOptions& options, double displayScale) {
    for (const Entry& entry : entries_) {
        if (!file.empty() && entry.file == file && entry.options == options) return entry.font;
    }
    // Opened by its path, so that an error names it. The bytes are kept because the file may not be.
    const Font font{device_, file, scaled(options, displayScale)};
    entries_.push_back({file, readFile(file), options, font, remake});
    return entries_.back().font;
}

const Font& UiFonts::load(std::span<const std::uint8_t> bytes, const FontOptions& options, double displayScale) {
    for (const Entry& entry : entries_) {
        if (entry.options == options && std::ranges::equal(entry.bytes, bytes)) return entry.font;
    }
    std::vector<std::uint8_t> copy{bytes.begin(), bytes.end()};
    const Font font{device_, copy, scaled(options, displayScale)};
    entries_.push_back({{}, std::move(copy), options, font, remake});
    return entries_.back().font;
}

Font UiFonts::remake(GraphicsDevice& device, const Entry& entry, double displayScale) {
    if (isBitmapFont(entry.bytes)) return entry.font;
    return Font{device, entry.bytes, scaled(entry.options, displayScale)};
}

}  // namespace weft::detail

namespace weft {

const Font& GameEngine::loadUiFont(const std::filesystem::path& file, const FontOptions& options) {
    return state().uiFonts.load(file, options, window().displayScale());
}

const Font& GameEngine::loadUiFontFromMemory(std::span<const std::uint8_t> bytes, const FontOptions& options) {
    return state().uiFonts.load(bytes, options, window().displayScale());
}

}  // namespace weft
