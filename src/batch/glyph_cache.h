// A font's glyphs on a device. Each is rasterised when it is first drawn, onto pages that are ordinary atlases, so the
// batch and the compositor draw them alike.
#pragma once

#include <list>
#include <unordered_map>

#include "device/device_core.h"
#include "formats/font/typeface.h"

namespace weft::detail {

struct Glyph {
    /// None for a glyph that shows nothing.
    AtlasId atlas{};
    IntRect area{};
    /// From the pen to the top left of `area`, in its own pixels.
    IntPoint offset{};
};

class GlyphCache {
public:
    /// Larger text is stretched from this.
    static constexpr float largestEm = 512;

    /// The glyphs at one density, packed on shelves.
    struct Sheet {
        float density = 1;
        /// By character, with the spread in the top byte.
        std::unordered_map<char32_t, Glyph> glyphs{};
        AtlasId page{};
        int pageSize = 0;
        IntPoint next{};
        int shelfHeight = 0;
    };

    GlyphCache(std::weak_ptr<DeviceCore> core, std::unique_ptr<Typeface> typeface);
    ~GlyphCache();
    GlyphCache(const GlyphCache&) = delete;
    GlyphCache& operator=(const GlyphCache&) = delete;

    const Typeface::Metrics& metrics() const { return metrics_; }
    bool has(char32_t character) const { return typeface_->has(character); }
    float advance(char32_t character);
    float kerning(char32_t left, char32_t right) { return typeface_->kerning(left, right); }

    /// Throws std::invalid_argument once the device is gone.
    std::shared_ptr<DeviceCore> liveCore() const;
    /// The sheet of density 1, which lasts as long as the cache.
    Sheet& baseSheet() { return base_; }
    /// The best sheet for text that lands `scale` times its size. It lasts until a few other scales are asked for.
    Sheet& sheetFor(double scale);
    /// `spread` thickens it on every side, by so many of the font's pixels, up to 255.
    const Glyph& glyph(Sheet& sheet, char32_t character, int spread = 0);

private:
    IntRect makeRoom(Sheet& sheet, PixelSize size, ArtStore& art) const;

    std::weak_ptr<DeviceCore> core_;
    std::unique_ptr<Typeface> typeface_;
    Typeface::Metrics metrics_;
    std::unordered_map<char32_t, float> advances_;
    Sheet base_;
    /// The most recently used first.
    std::list<Sheet> scaled_;
};

}  // namespace weft::detail
