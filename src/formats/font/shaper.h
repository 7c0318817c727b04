// HarfBuzz over a FreeType face. FreeType answers for characters, metrics and tables, so HarfBuzz reads whatever
// FreeType opens, WOFF included, and can be built without its own readers of outlines.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <memory>
#include <string_view>
#include <vector>

namespace weft::detail {

template <auto Done>
struct HandleCloser {
    void operator()(auto* handle) const { Done(handle); }
};

class Shaper {
public:
    /// In the font's units, with y up.
    struct Glyph {
        std::uint32_t id, character;
        int advance, offsetX, offsetY;
    };

    /// `face` must outlive it.
    explicit Shaper(FT_Face face);

    /// As `Typeface::covers`. A letter and a mark may be there only as one character.
    bool covers(std::u32string_view letter) const;
    /// Left to right. The list lasts until the next call.
    const std::vector<Glyph>& shape(std::u32string_view text);
    /// Before any kerning.
    int advanceOf(std::uint32_t id) const { return hb_font_get_glyph_h_advance(font_.get(), id); }

private:
    /// Shapes and empties the buffer.
    void finishRun(hb_script_t script);

    FT_Face face_;
    std::unique_ptr<hb_font_t, HandleCloser<hb_font_destroy>> font_;
    std::unique_ptr<hb_buffer_t, HandleCloser<hb_buffer_destroy>> buffer_{hb_buffer_create()};
    std::vector<Glyph> glyphs_;
};

}  // namespace weft::detail
