#include <ft2build.h>
#include <weft/error.h>
#include <weft/limits.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include "core/text.h"
#include "formats/font/typeface.h"

namespace weft::detail {
namespace {

template <auto Done>
struct Closer {
    void operator()(auto* handle) const { Done(handle); }
};

class FreeTypeFace final : public Typeface {
public:
    FreeTypeFace(std::vector<std::uint8_t> bytes, std::string_view name, float size, bool antialias)
        : bytes_{std::move(bytes)}, name_{name}, size_{size}, antialias_{antialias} {
        FT_Library library = nullptr;
        check(FT_Init_FreeType(&library), "FreeType did not start");
        library_.reset(library);
        FT_Face face = nullptr;
        check(FT_New_Memory_Face(library, bytes_.data(), static_cast<FT_Long>(bytes_.size()), 0, &face),
              "it is not a font, or is damaged");
        face_.reset(face);
        if (!FT_IS_SCALABLE(face)) fail<FileError>(name_, ": it has no outlines; bitmap fonts are not supported");

        setDensity(1);
        const FT_Size_Metrics& scaled = face->size->metrics;
        metrics_.ascent = static_cast<int>((scaled.ascender + 63) / 64);
        metrics_.lineHeight = std::max(1, static_cast<int>((scaled.height + 63) / 64));
        metrics_.scalableSize = antialias ? size : 0;
    }

    Metrics metrics() const override { return metrics_; }
    bool has(char32_t character) const override { return indexOf(character) != 0; }

    /// A crisp font advances by its hinted whole pixels. A smooth one keeps the designer's widths, so that text
    /// measures the same at every density.
    float advance(char32_t character) override {
        if (!antialias_) return std::round(static_cast<float>(load(character, 1).advance.x) / 64);
        FT_Fixed units = 0;
        check(FT_Get_Advance(face_.get(), indexOf(character), FT_LOAD_NO_SCALE, &units), "a glyph is damaged");
        return fromUnits(units);
    }

    float kerning(char32_t left, char32_t right) override {
        FT_Vector units{};
        if (!FT_HAS_KERNING(face_)) return 0;
        FT_Get_Kerning(face_.get(), indexOf(left), indexOf(right), FT_KERNING_UNSCALED, &units);
        return antialias_ ? fromUnits(units.x) : std::round(fromUnits(units.x));
    }

    GlyphBitmap rasterize(char32_t character, float density) override {
        FT_GlyphSlotRec& slot = load(character, density);
        // Loading has worked out the bitmap's size, so a wild outline is refused before it is drawn.
        if (std::max(slot.bitmap.width, slot.bitmap.rows) > limits::textureSize / 4) {
            fail<FileError>(name_, ": a glyph is past the limit of ", limits::textureSize / 4, " pixels a side");
        }
        check(FT_Render_Glyph(&slot, antialias_ ? FT_RENDER_MODE_LIGHT : FT_RENDER_MODE_MONO), "a glyph is damaged");
        GlyphBitmap glyph{{slot.bitmap_left, -slot.bitmap_top},
                          {static_cast<int>(slot.bitmap.width), static_cast<int>(slot.bitmap.rows)}};
        glyph.coverage.reserve(glyph.size.area());
        for (int y = 0; y < glyph.size.height; ++y) {
            const unsigned char* row = slot.bitmap.buffer + y * slot.bitmap.pitch;
            for (int x = 0; x < glyph.size.width; ++x) {
                glyph.coverage.push_back(antialias_ ? row[x] : (row[x / 8] >> (7 - x % 8) & 1) * 255);
            }
        }
        return glyph;
    }

private:
    void check(FT_Error error, const char* problem) const {
        if (error != 0) fail<FileError>(name_, ": ", problem, " (FreeType error ", error, ")");
    }

    FT_UInt indexOf(char32_t character) const { return FT_Get_Char_Index(face_.get(), character); }
    float fromUnits(FT_Long units) const { return static_cast<float>(units) * size_ / face_->units_per_EM; }

    void setDensity(float density) {
        if (density == density_) return;
        check(FT_Set_Char_Size(face_.get(), 0, std::lround(size_ * density * 64), 72, 72), "it has no such size");
        density_ = density;
    }

    FT_GlyphSlotRec& load(char32_t character, float density) {
        setDensity(density);
        const FT_Int32 hinting = antialias_ ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO;
        check(FT_Load_Glyph(face_.get(), indexOf(character), FT_LOAD_NO_BITMAP | hinting), "a glyph is damaged");
        return *face_->glyph;
    }

    /// FreeType reads these for as long as the face lives.
    std::vector<std::uint8_t> bytes_;
    std::string name_;
    float size_;
    bool antialias_;
    float density_ = 0;
    Metrics metrics_;
    std::unique_ptr<FT_LibraryRec_, Closer<FT_Done_FreeType>> library_;
    std::unique_ptr<FT_FaceRec_, Closer<FT_Done_Face>> face_;
};

}  // namespace

std::unique_ptr<Typeface> openTypeface(std::vector<std::uint8_t> bytes, std::string_view name, float size,
                                       bool antialias) {
    return std::make_unique<FreeTypeFace>(std::move(bytes), name, size, antialias);
}

}  // namespace weft::detail
