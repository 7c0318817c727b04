// Fonts, for SpriteBatch and for sprite layers. Text is UTF-8; a byte that is not valid shows as U+FFFD.
// Library: weft::render
#pragma once

#include <weft/color.h>
#include <weft/file_source.h>
#include <weft/geometry.h>
#include <weft/key.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace weft {

namespace detail {
class Typesetter;
}  // namespace detail

class GraphicsDevice;
struct Sprite;

/// For an outline font. A bitmap font keeps its own size and pixels.
struct FontOptions {
    /// The em, in pixels, from 1 to 512.
    float size = 16;
    /// Antialiased: SpriteBatch rasterises it again for whatever scale it is drawn at, so it is sharp at any display
    /// density. Otherwise crisp: each pixel is on or off, and it is enlarged as pixel art is.
    bool antialias = true;

    friend bool operator==(const FontOptions&, const FontOptions&) = default;
};

/// Where lines lie: within `wrapWidth` if there is one, and otherwise about the text's position.
enum class TextAlign : std::uint8_t { Left, Center, Right };

struct TextOptions {
    /// Where the top of the first line is, less `origin`.
    Point position{};
    /// Straight alpha.
    Rgba8 color = colors::white;
    TextAlign align = TextAlign::Left;
    /// Lines longer than this, before `scale`, break where Unicode allows. 0 breaks only at line ends.
    float wrapWidth = 0;
    /// Added to the font's line height.
    float lineSpacing = 0;
    float scale = 1;
    /// About `origin`, in radians, clockwise.
    float rotation = 0;
    /// In the font's pixels.
    Vec2 origin{};
    /// A copy in this colour, one pixel right and down, keeps text readable over a busy picture.
    std::optional<Rgba8> shadow{};
    /// A batch's depth, or the sprites' `z`.
    float depth = 0;
    /// In a sprite layer, lets the glyphs be interpolated.
    Key key{};
    /// A rim in this colour round each glyph. It takes no room, and a shadow is of the rim too.
    std::optional<Rgba8> outline{};
    /// In the font's pixels, from 1 to 8.
    int outlineWidth = 1;
};

/// Copies share their glyphs. Options that are not finite throw std::invalid_argument, as does drawing with a font
/// that has outlived its device.
class Font {
public:
    /// The built-in pixel font: capitals 7 pixels high on an 11 pixel line; Latin-1 and some symbols.
    explicit Font(GraphicsDevice& device);
    /// A TrueType, OpenType, BMFont or BDF font, told apart by content. Throws FileError.
    Font(GraphicsDevice& device, const std::filesystem::path& file, const FontOptions& options = {},
         const FileSource& files = {});
    /// The same from a file's bytes, but for a BMFont, whose pages are files of their own.
    Font(GraphicsDevice& device, std::vector<std::uint8_t> bytes, const FontOptions& options = {});
    /// Moving copies, so a font is never empty.
    Font(const Font&) = default;
    Font& operator=(const Font&) = default;

    /// A BMFont or BDF font. A program that opens fonts only with this carries no code for outline fonts.
    static Font bitmap(GraphicsDevice& device, const std::filesystem::path& file, const FileSource& files = {});
    /// A font that takes from `fallback` the characters that this one lacks. They stand on one baseline, in lines that
    /// are high enough for both. Throws std::invalid_argument if `fallback` is of another device.
    [[nodiscard]] Font withFallback(const Font& fallback) const;

    /// From the top of one line to the top of the next, in pixels.
    int lineHeight() const;
    /// From the top of a line to its baseline.
    int ascent() const;
    /// A character that it and its fallbacks lack is drawn as a box.
    bool hasGlyph(char32_t character) const;

    /// The widest line's width and the height of all lines, times `options.scale`. Empty text measures nothing.
    Vec2 measure(std::string_view utf8, const TextOptions& options = {}) const;
    /// The lines that wrapping makes, as parts of `utf8`.
    std::vector<std::string_view> lines(std::string_view utf8, float wrapWidth = 0) const;

    /// Appends a sprite for each glyph. They can be drawn for as long as the font, or a copy of it, lives.
    void addSprites(std::vector<Sprite>& sprites, std::string_view utf8, const TextOptions& options = {}) const;

private:
    friend class HotReload;
    friend class SpriteBatch;
    friend class StyledText;
    explicit Font(std::shared_ptr<detail::Typesetter> setter) : setter_{std::move(setter)} {}

    std::shared_ptr<detail::Typesetter> setter_;
};

}  // namespace weft
