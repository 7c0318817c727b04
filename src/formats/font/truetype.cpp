#include <weft/error.h>

#include <optional>
#include <unordered_map>

#include "core/text.h"
#include "formats/font/shaper.h"
#include "formats/font/typeface.h"

namespace weft::detail {
namespace {

class FreeTypeFace final : public Typeface {
public:
    FreeTypeFace(std::vector<std::uint8_t> bytes, std::string_view name, float size, bool antialias)
        : bytes_{std::move(bytes)}, name_{name}, size_{size}, antialias_{antialias} {
        FT_Library library = nullptr;
        check(FT_Init_FreeType(&library), "FreeType did not start");
        library_.reset(library);
        FT_Face face = nullptr;
        check(FT_New_Memory_Face(library, bytes_.data(), static_cast<FT_Long>(bytes_.size()), 0, &face),
              "it is not a TrueType, OpenType, BMFont or BDF font, or is damaged");
        face_.reset(face);
        if (!FT_IS_SCALABLE(face)) fail<FileError>(name_, ": it has no outlines; save it as BMFont or BDF");

        setDensity(1);
        const FT_Size_Metrics& scaled = face->size->metrics;
        metrics_.ascent = static_cast<int>((scaled.ascender + 63) / 64);
        metrics_.lineHeight = std::max(1, static_cast<int>((scaled.height + 63) / 64));
        metrics_.scalableSize = antialias ? size : 0;
        shaper_.emplace(face);
    }

    Metrics metrics() const override { return metrics_; }
    bool covers(std::u32string_view letter) const override { return shaper_->covers(letter); }

    /// A smooth font keeps the designer's widths, so that text measures the same at every density. A crisp one advances
    /// by its hinted whole pixels, and what shaping adds to that is rounded, so a pair is always spaced alike.
    double shape(std::u32string_view text, std::vector<ShapedGlyph>& glyphs) override {
        // Places along the line, in units and as they come out in pixels.
        struct Anchor {
            double units = 0, pixels = 0;
        };
        const auto from = [&](Anchor anchor, double units) {
            return antialias_ ? fromUnits(units) : anchor.pixels + std::round(fromUnits(units - anchor.units));
        };
        Anchor letterStart, letterEnd;
        double pen = 0;
        for (const Shaper::Glyph& glyph : shaper_->shape(text)) {
            const bool mark = glyph.advance == 0;
            const double units = pen + glyph.offsetX, x = from(mark ? letterStart : letterEnd, units);
            glyphs.push_back({glyph.id, glyph.character, {x, -from({}, glyph.offsetY)}});
            pen += glyph.advance;
            if (mark || antialias_) continue;
            letterStart = {units, x};
            letterEnd = {units + shaper_->advanceOf(glyph.id), x + hintedAdvance(glyph.id)};
        }
        return from(letterEnd, pen);
    }

    GlyphBitmap rasterize(std::uint32_t id, float density) override {
        check(load(id, density), "a glyph is damaged");
        FT_GlyphSlotRec& slot = *face_->glyph;
        // Loading has worked out the bitmap's size, so a wild outline is refused before it is drawn.
        if (std::max(slot.bitmap.width, slot.bitmap.rows) > largestGlyph) {
            fail<FileError>(name_, ": a glyph is past the limit of ", largestGlyph, " pixels a side");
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

    double fromUnits(double units) const { return units * size_ / face_->units_per_EM; }

    /// Nothing for a damaged glyph, which is refused when it is drawn.
    double hintedAdvance(std::uint32_t id) {
        const auto [known, isNew] = hintedAdvances_.try_emplace(id);
        if (isNew && load(id, 1) == 0) known->second = std::round(static_cast<double>(face_->glyph->advance.x) / 64);
        return known->second;
    }

    void setDensity(float density) {
        if (density == density_) return;
        check(FT_Set_Char_Size(face_.get(), 0, std::lround(size_ * density * 64), 72, 72), "it has no such size");
        density_ = density;
    }

    FT_Error load(std::uint32_t id, float density) {
        setDensity(density);
        const FT_Int32 hinting = antialias_ ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO;
        return FT_Load_Glyph(face_.get(), id, FT_LOAD_NO_BITMAP | hinting);
    }

    /// FreeType reads these for as long as the face lives.
    std::vector<std::uint8_t> bytes_;
    std::string name_;
    float size_;
    bool antialias_;
    float density_ = 0;
    Metrics metrics_;
    std::unique_ptr<FT_LibraryRec_, HandleCloser<FT_Done_FreeType>> library_;
    std::unique_ptr<FT_FaceRec_, HandleCloser<FT_Done_Face>> face_;
    std::optional<Shaper> shaper_;
    std::unordered_map<std::uint32_t, double> hintedAdvances_;
};

}  // namespace

std::unique_ptr<Typeface> openOutlineTypeface(std::vector<std::uint8_t> bytes, std::string_view name, float size,
                                              bool antialias) {
    return std::make_unique<FreeTypeFace>(std::move(bytes), name, size, antialias);
}

}  // namespace weft::detail
