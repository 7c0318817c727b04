// Text for dialogue: spans with their own colours and motion, icons among the letters, pages, and a typewriter.
// Library: weft::render
#pragma once

#include <weft/atlas.h>
#include <weft/font.h>

#include <map>
#include <string>

namespace weft {

class SpriteBatch;

struct TypewriterOptions {
    /// Spaces and icons count. 0 shows each page at once.
    double charactersPerSecond = 0;
    /// 0 is all on one page.
    int linesPerPage = 0;
};

/// Laid out whole before any of it shows, so no word jumps to the next line as it is typed. A wrong number, handle or
/// markup throws std::invalid_argument and changes nothing. One that was moved from throws std::logic_error.
class StyledText {
public:
    /// A picture that stands among the letters, in the middle of its line, which grows to hold it.
    struct Icon {
        AtlasId atlas{};
        /// The whole atlas if left out.
        IntRect source{};
        /// For indexed art; the atlas's own if left out.
        PaletteId palette{};
    };

    struct Span {
        /// UTF-8, shown as it is: it is never read as markup.
        std::string text{};
        /// Straight alpha, which that of `TextOptions::color` multiplies. Left out, that colour.
        std::optional<Rgba8> color{};
        /// Comes before `text`. It keeps its own colours.
        std::optional<Icon> icon{};
        /// How far the letters bob up and down, in the font's pixels.
        double wave = 0;
        /// How far they tremble along each axis.
        double shake = 0;
        /// Multiplies `charactersPerSecond`.
        double speed = 1;
        /// Seconds that the typewriter waits before this span.
        double pause = 0;
    };

    /// What markup may call by name.
    struct Names {
        std::map<std::string, Rgba8, std::less<>> colors{};
        std::map<std::string, Icon, std::less<>> icons{};
    };

    /// The spans of text with the tags `[color=#rrggbb]`, `[color=NAME]`, `[wave]`, `[shake]` and `[speed=2]`, each
    /// ended as in `[/wave]`, and `[icon=NAME]` and `[pause=0.5]`. `[[` is one bracket.
    static std::vector<Span> parse(std::string_view markup, const Names& names);
    static std::vector<Span> parse(std::string_view markup);
    /// Markup that shows `plain` as it is, for a player's name, say, inside a line of markup.
    static std::string escape(std::string_view plain);

    StyledText(const Font& font, const std::vector<Span>& spans, const TextOptions& options = {},
               const TypewriterOptions& typewriter = {});
    /// Plain text, in which brackets are only brackets.
    StyledText(const Font& font, std::string_view plain, const TextOptions& options = {},
               const TypewriterOptions& typewriter = {});
    ~StyledText();
    StyledText(StyledText&&) noexcept;
    StyledText& operator=(StyledText&&) noexcept;

    const TextOptions& options() const;
    /// Moves, fades or wraps it anew. It keeps its place in the text.
    void options(const TextOptions& options);
    /// Of this page once it is all typed, as `Font::measure` gives it.
    Vec2 size() const;

    /// Moves the typewriter, waves and shakes on. Returns how many letters and icons appeared, to play a sound by.
    int update(double seconds);
    /// Whether all of this page has been typed.
    bool revealed() const;
    /// Types the rest of this page at once.
    void reveal();
    /// Starts typing the next page. False, and nothing changes, on the last.
    bool nextPage();
    /// From 0.
    int page() const;
    /// At least 1.
    int pageCount() const;

    /// Appends a sprite for each glyph and icon of this page. Those not yet typed are clear. They can be drawn for as
    /// long as the font, or a copy of it, lives.
    void addSprites(std::vector<Sprite>& sprites) const;
    /// Draws this page in a batch that has begun. Icons take the batch's sampler.
    void draw(SpriteBatch& batch) const;

private:
    struct State;
    State& state() const;

    std::unique_ptr<State> state_;
};

}  // namespace weft
