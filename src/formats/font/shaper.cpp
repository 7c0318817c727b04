#include "formats/font/shaper.h"

#include FT_ADVANCES_H
#include FT_TRUETYPE_TABLES_H

#include <weft/limits.h>

#include <utility>

#include "formats/font/characters.h"

namespace weft::detail {
namespace {

FT_Face faceFrom(void* data) { return static_cast<FT_Face>(data); }

hb_blob_t* tableOf(hb_face_t* /*face*/, hb_tag_t tag, void* data) {
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(faceFrom(data), tag, 0, nullptr, &size) != 0) return nullptr;
    if (std::cmp_greater(size, limits::fileBytes)) return nullptr;
    // No exception may pass through HarfBuzz.
    std::unique_ptr<FT_Byte[]> table{new (std::nothrow) FT_Byte[size]};
    if (!table || FT_Load_Sfnt_Table(faceFrom(data), tag, 0, table.get(), &size) != 0) return nullptr;
    FT_Byte* bytes = table.release();
    return hb_blob_create(reinterpret_cast<const char*>(bytes), static_cast<unsigned>(size), HB_MEMORY_MODE_WRITABLE,
                          bytes, [](void* owned) { delete[] static_cast<FT_Byte*>(owned); });
}

hb_bool_t glyphFor(hb_font_t* /*font*/, void* data, hb_codepoint_t character, hb_codepoint_t* id, void* /*user*/) {
    *id = FT_Get_Char_Index(faceFrom(data), character);
    return *id != 0;
}

hb_bool_t variantFor(hb_font_t* /*font*/, void* data, hb_codepoint_t character, hb_codepoint_t selector,
                     hb_codepoint_t* id, void* /*user*/) {
    *id = FT_Face_GetCharVariantIndex(faceFrom(data), character, selector);
    return *id != 0;
}

hb_position_t advanceFor(hb_font_t* /*font*/, void* data, hb_codepoint_t id, void* /*user*/) {
    FT_Fixed units = 0;
    return FT_Get_Advance(faceFrom(data), id, FT_LOAD_NO_SCALE, &units) == 0 ? static_cast<hb_position_t>(units) : 0;
}

/// Marks are placed by these in a font that has no anchors for them.
hb_bool_t extentsFor(hb_font_t* /*font*/, void* data, hb_codepoint_t id, hb_glyph_extents_t* extents, void* /*user*/) {
    if (FT_Load_Glyph(faceFrom(data), id, FT_LOAD_NO_SCALE) != 0) return false;
    const FT_Glyph_Metrics& box = faceFrom(data)->glyph->metrics;
    *extents = {static_cast<hb_position_t>(box.horiBearingX), static_cast<hb_position_t>(box.horiBearingY),
                static_cast<hb_position_t>(box.width), static_cast<hb_position_t>(-box.height)};
    return true;
}

/// Common for what takes the script of its neighbours: digits, punctuation and marks.
hb_script_t scriptOf(char32_t character) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    if (script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) return HB_SCRIPT_COMMON;
    // Fonts have one set of rules for both kinds of kana.
    return script == HB_SCRIPT_KATAKANA ? HB_SCRIPT_HIRAGANA : script;
}

}  // namespace

Shaper::Shaper(FT_Face face) : face_{face} {
    hb_face_t* tables = hb_face_create_for_tables(tableOf, face, nullptr);
    hb_face_set_upem(tables, face->units_per_EM);
    hb_face_set_glyph_count(tables, static_cast<unsigned>(face->num_glyphs));
    font_.reset(hb_font_create(tables));
    hb_face_destroy(tables);

    hb_font_funcs_t* answers = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(answers, glyphFor, nullptr, nullptr);
    hb_font_funcs_set_variation_glyph_func(answers, variantFor, nullptr, nullptr);
    hb_font_funcs_set_glyph_h_advance_func(answers, advanceFor, nullptr, nullptr);
    hb_font_funcs_set_glyph_extents_func(answers, extentsFor, nullptr, nullptr);
    hb_font_set_funcs(font_.get(), answers, face, nullptr);
    hb_font_funcs_destroy(answers);

    hb_buffer_set_flags(buffer_.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_cluster_level(buffer_.get(), HB_BUFFER_CLUSTER_LEVEL_MONOTONE_CHARACTERS);
}

bool Shaper::covers(std::u32string_view letter) const {
    const auto has = [&](hb_codepoint_t character) { return FT_Get_Char_Index(face_, character) != 0; };
    hb_codepoint_t base = letter.front();
    bool hasBase = has(base), hasMarks = true;
    for (const char32_t mark : letter.substr(1)) {
        hb_codepoint_t composed = 0;
        const bool composes = hb_unicode_compose(hb_unicode_funcs_get_default(), base, mark, &composed) != 0;
        hasMarks = hasMarks && (isInvisible(mark) || has(mark));
        if (composes) base = composed;
        if (composes && has(composed)) hasBase = hasMarks = true;
    }
    return hasBase && hasMarks;
}

const std::vector<Shaper::Glyph>& Shaper::shape(std::u32string_view text) {
    glyphs_.clear();
    hb_buffer_clear_contents(buffer_.get());
    hb_script_t script = HB_SCRIPT_COMMON;
    for (unsigned i = 0; i < text.size(); ++i) {
        if (isControl(text[i])) continue;
        if (const hb_script_t own = scriptOf(text[i]); own != HB_SCRIPT_COMMON && own != script) {
            if (script != HB_SCRIPT_COMMON) finishRun(script);
            script = own;
        }
        hb_buffer_add(buffer_.get(), text[i], i);
    }
    finishRun(script);
    return glyphs_;
}

void Shaper::finishRun(hb_script_t script) {
    hb_buffer_t* buffer = buffer_.get();
    // No language is set, so the result does not depend on the player's locale.
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, script);
    // Not Graphite or a system's shaper, which only some platforms have.
    constexpr const char* openType[]{"ot", nullptr};
    if (hb_shape_full(font_.get(), buffer, nullptr, 0, openType) != 0) {
        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
        for (unsigned i = 0; i < count; ++i) {
            glyphs_.push_back(
                {infos[i].codepoint, infos[i].cluster, places[i].x_advance, places[i].x_offset, places[i].y_offset});
        }
    }
    hb_buffer_clear_contents(buffer);
}

}  // namespace weft::detail
