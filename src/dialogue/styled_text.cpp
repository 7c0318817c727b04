#include <weft/styled_text.h>

#include "batch/batch_state.h"
#include "batch/glyph_painters.h"
#include "core/moved_from.h"
#include "core/repeatable_math.h"
#include "dialogue/passage.h"
#include "effects/kinds.h"

namespace weft {

using namespace detail;

namespace {

constexpr double wavesPerSecond = 1.5;
constexpr double lettersInWave = 8;
constexpr double shakesPerSecond = 20;
/// Sums of ticks and sums of letters' times round differently, and a letter that is due on a tick must not miss it.
constexpr double clockSlack = 1e-9;

/// Whole pixels of the font, so that crisp letters stay on one grid.
Point swayOf(const Passage::Letter& letter, double seconds) {
    Point sway;
    if (letter.wave > 0) sway.y = letter.wave * headingOf(seconds * wavesPerSecond - letter.place / lettersInWave).y;
    if (letter.shake > 0) {
        const auto beat = static_cast<std::uint64_t>(seconds * shakesPerSecond + clockSlack);
        SeededRandom random{Key{Key{beat}, letter.place}.value()};
        sway.x += letter.shake * (2.0 * random.next() - 1);
        sway.y += letter.shake * (2.0 * random.next() - 1);
    }
    return {std::floor(sway.x + 0.5), std::floor(sway.y + 0.5)};
}

}  // namespace

struct StyledText::State {
    const Passage::Page& shown() const { return passage.pages()[page]; }
    std::span<const Passage::Letter> letters() const { return passage.lettersOf(shown()); }
    bool isTyped(const Passage::Letter& letter) const { return letter.typedAt <= clock + clockSlack; }
    Point penOf(const Passage::Letter& letter) const { return letter.pen + swayOf(letter, age); }
    Rgba8 iconTint() const { return {255, 255, 255, options.color.a}; }

    /// Calls `visit(letter, pen, color, form)` for each coat of each glyph.
    void forEachGlyph(const auto& visit) const {
        forEachCoat(options, [&](const Coat& coat) {
            for (const Passage::Letter& letter : letters()) {
                if (passage.iconOf(letter.glyph) != nullptr) continue;
                const Rgba8 own = letter.color ? modulate(*letter.color, iconTint()) : options.color;
                visit(letter, penOf(letter) + coat.shift, coat.color.value_or(own), coat.form);
            }
        });
    }

    /// Lays it out anew, and keeps its place in the text.
    void layOut() {
        const std::uint32_t firstShown = passage.startOf(shown());
        passage.layOut(*font, options, linesPerPage);
        fontVersion = font->faces().version();
        const std::vector<Passage::Page>& pages = passage.pages();
        const auto startOf = [&](const Passage::Page& other) { return passage.startOf(other); };
        page = static_cast<std::size_t>(std::ranges::upper_bound(pages, firstShown, {}, startOf) - pages.begin() - 1);
        clock = std::min(clock, passage.endOf(shown()));
    }

    std::shared_ptr<Typesetter> font;
    Passage passage;
    TextOptions options;
    int linesPerPage;
    /// That it was laid out with.
    int fontVersion = font->faces().version();
    std::size_t page = 0;
    /// The typewriter's, which stops at the end of each page.
    double clock = 0;
    /// In seconds, for waves and shakes.
    double age = 0;
};

StyledText::StyledText(const Font& font, const std::vector<Span>& spans, const TextOptions& options,
                       const TypewriterOptions& typewriter) {
    checkTextOptions(options);
    if (typewriter.charactersPerSecond != 0)
        checkRange("charactersPerSecond", typewriter.charactersPerSecond, 1e-3, 1e6);
    checkRange("linesPerPage", typewriter.linesPerPage, 0);
    Passage passage{font.setter_->faces(), spans, typewriter.charactersPerSecond};
    passage.layOut(*font.setter_, options, typewriter.linesPerPage);
    state_ = std::make_unique<State>(State{font.setter_, std::move(passage), options, typewriter.linesPerPage});
}

StyledText::StyledText(const Font& font, std::string_view plain, const TextOptions& options,
                       const TypewriterOptions& typewriter)
    : StyledText{font, std::vector{Span{.text = std::string{plain}}}, options, typewriter} {}

StyledText::~StyledText() = default;
StyledText::StyledText(StyledText&&) noexcept = default;
StyledText& StyledText::operator=(StyledText&&) noexcept = default;

StyledText::State& StyledText::state() const {
    State& s = stateOf(state_, "StyledText");
    if (s.fontVersion != s.font->faces().version()) s.layOut();
    return s;
}

const TextOptions& StyledText::options() const { return state().options; }

void StyledText::options(const TextOptions& options) {
    State& s = state();
    checkTextOptions(options);
    s.options = options;
    s.layOut();
}

Vec2 StyledText::size() const { return state().shown().size * std::abs(state().options.scale); }

int StyledText::update(double seconds) {
    State& s = state();
    checkRange("the seconds that a text moves on by", seconds, 0, 1e9);
    const auto firstHidden = [&] {
        return std::ranges::partition_point(s.letters(), [&](const Passage::Letter& l) { return s.isTyped(l); });
    };
    const auto before = firstHidden();
    s.age += seconds;
    s.clock = std::min(s.clock + seconds, s.passage.endOf(s.shown()));
    return static_cast<int>(firstHidden() - before);
}

bool StyledText::revealed() const { return state().clock + clockSlack >= state().passage.endOf(state().shown()); }
void StyledText::reveal() { state().clock = state().passage.endOf(state().shown()); }
int StyledText::page() const { return static_cast<int>(state().page); }
int StyledText::pageCount() const { return static_cast<int>(state().passage.pages().size()); }

bool StyledText::nextPage() {
    if (page() + 1 == pageCount()) return false;
    reveal();
    ++state().page;
    return true;
}

void StyledText::addSprites(std::vector<Sprite>& sprites) const {
    const State& s = state();
    SpriteGlyphPainter painter{s.font->faces(), sprites, s.options};
    // A letter that was left out until it was typed would have no last place to be interpolated from.
    const auto onceTyped = [&](const Passage::Letter& letter, Rgba8 color) {
        return s.isTyped(letter) ? color : colors::transparent;
    };
    s.forEachGlyph([&](const Passage::Letter& letter, Point pen, Rgba8 color, GlyphForm form) {
        painter.paint(letter.glyph, pen, onceTyped(letter, color), form);
    });
    for (const Passage::Letter& letter : s.letters()) {
        const Icon* icon = s.passage.iconOf(letter.glyph);
        if (icon == nullptr) continue;
        const Rgba8 tint = onceTyped(letter, s.iconTint());
        painter.place({.atlas = icon->atlas, .source = icon->source, .palette = icon->palette, .tint = tint},
                      s.penOf(letter));
    }
}

void StyledText::draw(SpriteBatch& batch) const {
    const State& s = state();
    const TextOptions& options = s.options;
    SpriteQueue& queue = SpriteBatch::State::prepared(batch.state_.get());
    BatchGlyphPainter painter{s.font->faces(), queue, options};
    s.forEachGlyph([&](const Passage::Letter& letter, Point pen, Rgba8 color, GlyphForm form) {
        if (s.isTyped(letter)) painter.paint(letter.glyph, pen, color, form);
    });
    queue.commit();
    for (const Passage::Letter& letter : s.letters()) {
        const Icon* icon = s.passage.iconOf(letter.glyph);
        if (icon == nullptr || !s.isTyped(letter)) continue;
        batch.draw({icon->atlas, icon->palette}, {.position = options.position,
                                                  .source = icon->source,
                                                  .tint = premultiplied(s.iconTint()),
                                                  .rotation = options.rotation,
                                                  .origin = options.origin - Vec2{s.penOf(letter)},
                                                  .scale = {options.scale, options.scale},
                                                  .depth = options.depth});
    }
}

}  // namespace weft
