// A font's typefaces: its own, and then its fallbacks in order. Several fonts may share one.
#pragma once

#include "batch/glyph_cache.h"

namespace weft::detail {

class FaceStack {
public:
    explicit FaceStack(std::shared_ptr<GlyphCache> face) : faces_{std::move(face)} {}

    /// Throws std::invalid_argument if they are of different devices.
    FaceStack followedBy(const FaceStack& fallbacks) const;

    /// The ascent and the line height that hold every face.
    Typeface::Metrics metrics() const;
    bool has(char32_t character) const { return faceFor({&character, 1}).has_value(); }
    /// Throws std::invalid_argument once the device is gone.
    std::shared_ptr<DeviceCore> liveCore() const { return faces_.front()->liveCore(); }
    GlyphCache& faceOf(const ShapedGlyph& glyph) const { return *faces_[glyph.face]; }

    /// Appends the glyphs of `text` from its character `start` on, with the pen at `x`. Returns where the pen ends.
    double shape(std::u32string_view text, std::size_t start, double x, std::vector<ShapedGlyph>& glyphs) const;

    std::vector<std::filesystem::path> files() const;
    /// Reads every face's files again. Throws FileError, and then changes nothing.
    void reload() const;
    /// Changes when any face is reloaded.
    int version() const;

private:
    /// The first that can show all of a letter and its marks.
    std::optional<int> faceFor(std::u32string_view letter) const;

    std::vector<std::shared_ptr<GlyphCache>> faces_;
};

}  // namespace weft::detail
