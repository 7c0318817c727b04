// The reference is plain text, drawn a piece at a time where the rules say that each piece belongs.
#include <weft/renderer.h>
#include <weft/styled_text.h>

#include <numbers>
#include <set>

#include "batch/suite.h"
#include "support/heap.h"

namespace weft::test {
namespace {

using Spans = std::vector<StyledText::Span>;

class Styled : public BatchTest {
protected:
    static constexpr PixelSize paper{96, 64};

    Image drawn(const std::function<void()>& draws) {
        return render({.sampler = SamplerState::PointClamp}, draws, Image{paper});
    }
    Image plain(std::string_view utf8, const TextOptions& options = {}) {
        return drawn([&] { batch.drawText(font, utf8, options); });
    }
    /// It must look the same in a batch and in a layer.
    Image shown(const StyledText& text) {
        FrameDrawState frame{.background = colors::transparent};
        text.addSprites(frame.addSprites({.key = "text"}));
        Image composed{paper};
        renderer.renderInto(frame, composed);
        EXPECT_TRUE(samePicture(drawn([&] { text.draw(batch); }), composed));
        return composed;
    }
    int widthOf(std::string_view utf8) const { return static_cast<int>(font.measure(utf8).x); }

    Renderer renderer{device, {paper.width, paper.height}};
    Font font{device};
};
WEFT_ON_EACH_BACKEND(Styled);

TEST_P(Styled, PlainTextIsLaidOutAsDrawTextDoesAndIsNeverMarkup) {
    const std::string_view typed = "[color=#ff0000]half-way\tthere\r\n\n\xff unbreakablewordoftoomanyletters [[";
    for (const TextAlign align : {TextAlign::Left, TextAlign::Center, TextAlign::Right}) {
        const TextOptions options{{3, 1}, green, align, 90, -2, 1, 0, {1, 0}, blue};
        const StyledText text{font, typed, options};
        EXPECT_TRUE(samePicture(shown(text), plain(typed, options)));
        EXPECT_EQ(text.size(), font.measure(typed, options));
        EXPECT_TRUE(text.revealed());
    }
    const StyledText empty{font, "", {}, {30, 2}};
    EXPECT_TRUE(empty.revealed() && empty.pageCount() == 1 && empty.size() == Vec2{});
    EXPECT_TRUE(samePicture(shown(empty), Image{paper}));
}

TEST_P(Styled, AWordWrapsWholeAcrossSpansOfSeveralColors) {
    const Spans spans{{"One tw"}, {"o", red}, {" three", blue}};
    const StyledText text{font, spans, {.color = green, .wrapWidth = float(widthOf("One tw") + 1)}};
    EXPECT_TRUE(samePicture(shown(text), drawn([&] {
                                batch.drawText(font, "One\ntw", {.color = green});
                                batch.drawText(font, "o", {.position = {widthOf("tw"), 11}, .color = red});
                                batch.drawText(font, "three", {.position = {0, 22}, .color = blue});
                            })));
}

TEST_P(Styled, TheTextsAlphaFadesSpansAndIconsToo) {
    const AtlasId dot = renderer.uploadAtlas(Image{{1, 11}, blue}.view()).atlasId;
    const Image faded = shown({font, Spans{{"■", red, {{dot}}}}, {.color = {0, 255, 0, 51}}});
    EXPECT_EQ(faded.at(0, 5), (Rgba8{0, 0, 51, 51}));
    EXPECT_EQ(faded.at(4, 5), (Rgba8{51, 0, 0, 51}));
}

TEST_P(Styled, IconsTakeRoomAndATallOneGrowsItsLine) {
    const Image art = pattern({12, 17});
    const AtlasId atlas = renderer.uploadAtlas(art.view()).atlasId;
    const IntRect corner{2, 3, 6, 5};
    const Spans spans{{"ab"}, {"c ", red, {{atlas, corner}}}, {"d\ne", {}, {{atlas}}}};
    const int ab = widthOf("ab");
    StyledText text{font, spans, {.wrapWidth = float(ab + 7 + widthOf("c d") + 12)}};
    Image expected = drawn([&] {
        batch.drawText(font, "ab");
        batch.drawText(font, "c", {.position = {ab + 7, 0}, .color = red});
        batch.drawText(font, "d", {.position = {13, 11 + 3}});
        batch.drawText(font, "e", {.position = {0, 11 + 17}});
    });
    expected = pasted(pasted(expected, art.view().cropped(corner), {ab, 3}), art, {0, 11});
    EXPECT_TRUE(samePicture(shown(text), expected));
    EXPECT_EQ(text.size(), Vec2(ab + 7 + widthOf("c"), 11 + 17 + 11));

    TextOptions doubled = text.options();
    doubled.scale = 2;
    text.options(doubled);
    EXPECT_TRUE(samePicture(shown(text), enlarged(expected.view().cropped({0, 0, 48, 32}), 2)));

    // The character that stands for the first icon, inside, cannot be typed.
    EXPECT_TRUE(samePicture(shown({font, Spans{{"\xf4\x80\x80\x80", {}, {{atlas}}}}}),
                            pasted(plain("\xff", {.position = {13, 3}}), art, {})));
}

TEST_P(Styled, AnOutlineIsEveryPixelNearALetter) {
    for (const int width : {1, 2, 5, 8}) {
        const TextOptions bare{.position = {9, 9}, .color = green};
        const Image letters = plain("Wig, ♡\nj.", bare);
        const auto inRim = [&](int x, int y) {
            const IntRect round = IntRect{x, y, 1, 1}.grown(width).intersected(IntRect::of(paper));
            for (int v = round.y; v < round.bottom(); ++v) {
                for (int u = round.x; u < round.right(); ++u) {
                    if (letters.at(u, v).a > 0 && std::hypot(u - x, v - y) < width + 0.5) return true;
                }
            }
            return false;
        };
        const Image expected = painted(paper, [&](int x, int y) {
            return letters.at(x, y).a > 0 ? green
                   : inRim(x, y)          ? red
                   : inRim(x - 1, y - 1)  ? blue
                                          : colors::transparent;
        });
        TextOptions rimmed = bare;
        rimmed.shadow = blue;
        rimmed.outline = red;
        rimmed.outlineWidth = width;
        EXPECT_TRUE(samePicture(plain("Wig, ♡\nj.", rimmed), expected));
        EXPECT_TRUE(samePicture(shown({font, "Wig, ♡\nj.", rimmed}), expected));
    }
}

TEST_P(Styled, TheTypewriterKeepsItsRateAndNeverMovesALetter) {
    const TextOptions options{.align = TextAlign::Center, .wrapWidth = 50};
    StyledText text{font, "Go éast, traveller", options, {.charactersPerSecond = 20}};
    const Image whole = plain("Go éast, traveller", options);
    const std::u32string_view characters = U"Go éast, traveller";
    const std::string_view prefixes[]{"",      "G",      "Go",      "Go ",      "Go é",
                                      "Go éa", "Go éas", "Go éast", "Go éast,", "Go éast,"};
    for (int tick = 1; tick <= 3 * 18; ++tick) {
        EXPECT_FALSE(text.revealed());
        const int typed = tick / 3;
        EXPECT_EQ(text.update(1.0 / 60), tick % 3 == 0 && characters[typed - 1] != ' ') << tick;
        if (tick % 3 != 0) continue;
        const int first = (50 - widthOf("Go éast,")) / 2 + widthOf(prefixes[std::min(typed, 9)]);
        const int second =
            (50 - widthOf("traveller")) / 2 + widthOf(std::string_view{"traveller"}.substr(0, std::max(typed - 9, 0)));
        EXPECT_TRUE(samePicture(shown(text), painted(paper,
                                                     [&](int x, int y) {
                                                         return x < (y < 11 ? first : second) ? whole.at(x, y)
                                                                                              : colors::transparent;
                                                     })))
            << typed;
    }
    EXPECT_TRUE(text.revealed());
    EXPECT_EQ(text.update(1), 0);
}

TEST_P(Styled, PausesAndSpeedsSetWhenEachLetterComes) {
    // A byte-order mark and line ends, of any kind, take no time.
    StyledText text{
        font, StyledText::parse("\ufeffa[pause=0.2]b\r\n[speed=0.5]cd[/speed][speed=3]efg[pause=0.2]"), {}, {10}};
    std::string seen;
    while (!text.revealed()) seen += std::to_string(text.update(0.1));
    EXPECT_EQ(seen, "10010101300");
}

TEST_P(Styled, PagesAreTypedInTurnAndSurviveRewrapping) {
    const float oneWord = font.measure("three").x, twoWords = font.measure("three four").x;
    StyledText text{font, "one two three four five six\n", {.wrapWidth = oneWord}, {10, 2}};
    ASSERT_EQ(text.pageCount(), 3);
    EXPECT_EQ(text.update(99), 6);
    EXPECT_TRUE(samePicture(shown(text), plain("one\ntwo")));
    ASSERT_TRUE(text.nextPage());
    EXPECT_TRUE(samePicture(shown(text), Image{paper}));
    EXPECT_EQ(text.update(0.4), 3) << "the wait at the end of the last page did not count";
    EXPECT_EQ(text.size(), font.measure("three\nfour"));

    text.options({.wrapWidth = twoWords});
    EXPECT_EQ(text.page(), 0);
    EXPECT_TRUE(samePicture(shown(text), plain("one two\nthr")));
    ASSERT_TRUE(text.nextPage());
    text.reveal();
    EXPECT_FALSE(text.nextPage());
    EXPECT_TRUE(samePicture(shown(text), plain("five six\n")));
}

TEST_P(Styled, WavesFollowASineAndShakesStayInReach) {
    const TextOptions options{.position = {4, 8}};
    StyledText waving{font, Spans{{"H "}, {.text = "HHHHHH", .wave = 3.2}}, options};
    for (int step = 1; step <= 5; ++step) {
        waving.update(0.13);
        EXPECT_TRUE(samePicture(shown(waving), drawn([&] {
                                    batch.drawText(font, "H", options);
                                    for (int i = 2; i < 8; ++i) {
                                        const double turns = 1.5 * 0.13 * step - i / 8.0;
                                        const double down = std::round(3.2 * std::sin(2 * std::numbers::pi * turns));
                                        const int across = widthOf("H ") + (i - 2) * widthOf("H");
                                        batch.drawText(font, "H", {.position = options.position + Point{across, down}});
                                    }
                                })));
    }

    const auto originsOf = [](const StyledText& text) {
        std::vector<Sprite> sprites;
        text.addSprites(sprites);
        return std::pair{sprites[0].origin, sprites[1].origin};
    };
    const auto [restA, restB] = originsOf({font, Spans{{"ab"}}});
    StyledText shaking{font, Spans{{.text = "ab", .shake = 2}}};
    std::set<std::pair<float, float>> moves;
    int together = 0;
    for (int beat = 0; beat < 1000; ++beat) {
        const auto [a, b] = originsOf(shaking);
        moves.emplace(a.x - restA.x, a.y - restA.y);
        together += a - restA == b - restB;
        shaking.update(0.025);
        ASSERT_EQ(originsOf(shaking).first, a) << "it holds for a twentieth of a second";
        shaking.update(0.025);
    }
    EXPECT_EQ(moves.size(), 25U);
    EXPECT_EQ(*moves.begin(), std::pair(-2.0F, -2.0F));
    EXPECT_EQ(*moves.rbegin(), std::pair(2.0F, 2.0F));
    EXPECT_LT(together, 80) << "by chance, 48 times";
}

TEST_P(Styled, AllocatesNothingOnceWarm) {
    StyledText text{
        font, StyledText::parse("[wave]Some [shake]words, on two lines"), {.wrapWidth = 60, .outline = red}, {30}};
    std::vector<Sprite> sprites;
    text.addSprites(sprites);
    EXPECT_EQ(allocationsIn([&] {
                  while (!text.revealed()) {
                      text.update(0.1);
                      text.options(text.options());
                      sprites.clear();
                      text.addSprites(sprites);
                  }
              }),
              0U);
}

TEST_P(Styled, RefusesWhatIsWrong) {
    const AtlasId atlas = renderer.uploadAtlas(pattern({4, 4}).view()).atlasId;
    const StyledText::Span wrong[]{
        {.icon = StyledText::Icon{}}, {.icon = {{atlas, {2, 2, 4, 4}}}}, {.wave = NAN}, {.shake = -1}, {.speed = 0},
        {.pause = INFINITY}};
    for (const StyledText::Span& span : wrong) EXPECT_THROW(StyledText(font, Spans{span}), std::invalid_argument);
    EXPECT_THROW(StyledText(font, "a", {}, {NAN}), std::invalid_argument);
    EXPECT_THROW(StyledText(font, "a", {}, {1, -1}), std::invalid_argument);
    EXPECT_THROW(StyledText(font, "a", {.outlineWidth = 9}), std::invalid_argument);

    StyledText text{font, "a"};
    EXPECT_THROW(text.update(-1), std::invalid_argument);
    EXPECT_THROW(text.options({.wrapWidth = NAN}), std::invalid_argument);
    EXPECT_THROW(text.draw(batch), std::logic_error) << "it has not begun";
    const StyledText taken = std::move(text);
    EXPECT_THROW(text.update(0), std::logic_error);  // NOLINT(bugprone-use-after-move)
    EXPECT_TRUE(samePicture(shown(taken), plain("a")));
}

}  // namespace
}  // namespace weft::test
