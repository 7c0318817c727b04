#include <weft/map_fonts.h>

#include <atomic>

#include "core/change_tracking.h"
#include "core/text.h"
#include "world/lettering.h"

namespace weft {

using namespace detail;

namespace {

/// Sets the lines of one text. Lengths are in the font's pixels, from the top left of the object's box.
class LineSetter {
public:
    LineSetter(const Font& font, const MapObject& object, AtlasId dot, LaidText& into)
        : font_{font},
          object_{object},
          style_{object.textStyle},
          dot_{dot},
          // A pixel font has one size, and stays crisp only at whole multiples of it.
          scale_{std::max(1.0, std::round(1.0 * style_.size / std::max(1, font.lineHeight())))},
          room_{object.size / scale_},
          into_{into} {}

    void setAll() {
        const std::string_view all = object_.text;
        const std::vector<std::string_view> lines =
            font_.lines(all, style_.wraps ? static_cast<float>(std::max(0.0, room_.x)) : 0);
        double top = std::floor((room_.y - 1.0 * std::ssize(lines) * font_.lineHeight()) * style_.align.y);
        for (const std::string_view& line : lines) {
            // The last line of a paragraph is not spread.
            const std::string_view next = &line != &lines.back() ? *(&line + 1) : line;
            const std::string_view upToNext = all.substr(0, next.data() - all.data()).substr(line.data() - all.data());
            const bool wrapped = !upToNext.empty() && upToNext.find_first_of("\r\n") == std::string_view::npos;
            setLine(line, top, style_.justified && wrapped);
            top += font_.lineHeight();
        }
    }

private:
    void setLine(std::string_view line, double top, bool spreads) {
        const auto gaps = spreads ? std::ranges::count(line, ' ') : 0;
        const double width = gaps > 0 ? std::floor(room_.x) : font_.measure(line).x;
        const double left = std::floor((room_.x - width) * style_.align.x);
        if (gaps > 0) {
            setSpread(line, {left, top}, width, static_cast<double>(gaps));
        } else {
            setWords(line, {left, top});
        }
        const int thickness = std::max(1, font_.lineHeight() / 14);
        const int baseline = font_.ascent();
        if (style_.underline) setRule({left, top + baseline + thickness, width, 1.0 * thickness});
        if (style_.strikeout) setRule({left, top + std::floor(baseline * 2.0 / 3), width, 1.0 * thickness});
    }

    /// All spaces share what the words leave of `width`.
    void setSpread(std::string_view line, Point pen, double width, double gaps) {
        const auto forEachWord = [&](const auto& visit) {
            for (std::size_t start = 0; start < line.size();) {
                const std::size_t end = std::min(line.find(' ', start), line.size());
                visit(line.substr(start, end - start));
                start = end + 1;
            }
        };
        forEachWord([&](std::string_view word) { width -= font_.measure(word).x; });
        forEachWord([&](std::string_view word) {
            setWords(word, {std::round(pen.x), pen.y});
            pen.x += font_.measure(word).x + width / gaps;
        });
    }

    void setWords(std::string_view words, Point topLeft) {
        glyphs_.clear();
        font_.addSprites(glyphs_, words, {.color = style_.color});
        for (const Sprite& glyph : glyphs_) {
            setMark({glyph.atlas, glyph.source}, topLeft + glyph.position - Point{glyph.origin}, {1, 1}, glyph.tint);
        }
    }

    void setRule(const Rect& area) {
        if (!area.empty()) setMark({dot_, {0, 0, 1, 1}}, area.position(), {area.width, area.height}, style_.color);
    }

    void setMark(const ArtRect& art, Point corner, Point stretch, Rgba8 tint) {
        const Point anchor{object_.anchor.x * object_.size.x, object_.anchor.y * object_.size.y};
        Placement placement{.rect = art, .corner = corner * scale_ - anchor};
        if (stretch * scale_ != Point{1, 1})
            placement.transform = Transform::scale(stretch.x * scale_, stretch.y * scale_);
        into_.box = into_.box.united(placement.box());
        into_.marks.push_back({placement, tint});
    }

    const Font& font_;
    const MapObject& object_;
    const MapTextStyle& style_;
    AtlasId dot_;
    double scale_;
    Point room_;
    LaidText& into_;
    std::vector<Sprite> glyphs_;
};

class ChosenFonts final : public Lettering {
public:
    ChosenFonts(Renderer& renderer, MapFonts::Chooser choose)
        : choose_{std::move(choose)},
          builtIn_{renderer.device()},
          dot_{renderer.uploadAtlas(Image{{1, 1}, colors::white}).atlasId},
          dotOwner_{renderer.own(dot_)} {}

    void update(LaidText& laid, const MapObject& object) override {
        const auto& [family, size, color, bold, italic, underline, strikeout, kerning, wraps, align, justified] =
            object.textStyle;
        Fingerprint print;
        print.addItems(object.text);
        print.addItems(family);
        print.add(serial_, object.size, object.anchor, size, color, align);
        print.add(bold, italic, underline, strikeout, kerning, wraps, justified);
        if (print.value() == laid.fingerprint) return;
        laid.marks.clear();
        laid.box = {};
        laid.fingerprint = 0;
        LineSetter{fontFor(object.textStyle), object, dot_, laid}.setAll();
        laid.fingerprint = print.value();
    }

private:
    const Font& fontFor(const MapTextStyle& style) {
        if (!choose_) return builtIn_;
        const auto [entry, isNew] = chosen_.try_emplace({style.family, style.size, style.bold, style.italic}, builtIn_);
        try {
            if (isNew) entry->second = choose_(style);
        } catch (const std::exception& error) {
            // A style comes from a file, which may be edited while the game runs.
            warn(text(printable(error.what()), "; text in \"", printable(style.family), "\" at ", style.size,
                      " pixels is drawn in the built-in font"));
        }
        return entry->second;
    }

    static inline std::atomic<std::uint32_t> made = 0;

    /// Tells its glyphs from those of any other, which may have gone.
    std::uint32_t serial_ = ++made;
    MapFonts::Chooser choose_;
    Font builtIn_;
    AtlasId dot_;
    ArtOwner dotOwner_;
    std::map<std::tuple<std::string, int, bool, bool>, Font> chosen_;
};

}  // namespace

MapFonts::MapFonts(Renderer& renderer, Chooser choose)
    : lettering_{std::make_shared<ChosenFonts>(renderer, std::move(choose))} {}

}  // namespace weft
