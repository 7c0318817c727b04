// Outline fonts through HarfBuzz. DejaVu has its ligatures and accented letters as characters too, to compare with.
#include "fonts/font_kit.h"
#include "support/heap.h"

namespace weft::test {
namespace {

using ReportedShaping = FontTest;
WEFT_ON_EACH_BACKEND(ReportedShaping);

TEST_P(ReportedShaping, KerningComesFromGposInEveryWayOfDrawing) {
    WEFT_NEEDS(std::filesystem::exists(reportPath("fonts")), "the folder of reports");
    for (const bool antialias : {true, false}) {
        const Font font{device, reportPath("fonts/blocks.ttf"), {10, antialias}};
        EXPECT_EQ(font.measure("AV").x, 10);
        EXPECT_EQ(font.measure("VA").x, 12);
        const auto apart = [&] {
            batch.drawText(font, "A");
            batch.drawText(font, "V", {.position = {4, 0}, .color = red});
        };
        EXPECT_TRUE(
            samePicture(shown({font, StyledText::parse("A[color=#ff0000]V")}), render({}, apart, Image{paper})));
        // No kerning reaches over a break.
        EXPECT_EQ(font.lines("AVAV", 10), (TextLines{"AV", "AV"}));
        EXPECT_EQ(font.measure("AVAV", {.wrapWidth = 5}).x, 6);
    }
}

class Shaping : public FontTest {
protected:
    void SetUp() override {
        FontTest::SetUp();
        WEFT_NEEDS(std::filesystem::exists(dejaVu), dejaVu);
    }
    Font sans(bool antialias = true) { return {device, dejaVu, {24, antialias}}; }
};
WEFT_ON_EACH_BACKEND(Shaping);

TEST_P(Shaping, LigaturesFormUnlessTheyAreParted) {
    for (const Font& font : {sans(), sans(false)}) {
        const Image ligature = written(font, "o\ufb03ce");
        EXPECT_TRUE(samePicture(written(font, "office"), ligature));
        EXPECT_TRUE(samePicture(shown({font, StyledText::parse("of[speed=2]fice")}), ligature));
        EXPECT_NE(written(font, "of\u200cf\u200cice"), ligature);
        EXPECT_TRUE(samePicture(shown({font, StyledText::parse("f[color=#ffffff]i")}), written(font, "f\u200ci")));
    }
}

TEST_P(Shaping, AMarkSitsOnItsLetterAndTakesNoRoom) {
    for (const Font& font : {sans(), sans(false)}) {
        EXPECT_TRUE(samePicture(written(font, "e\u0301a"), written(font, "éa")));
        // Unicode has no single character for either of these.
        for (const std::string letter : {"x", "X"}) {
            const TextOptions lower{.position = {8, 8}};
            const IntRect bare = inkBounds(written(font, letter, lower));
            const Image both = written(font, letter + "\u0302", lower);
            const IntRect mark = inkBounds(both.view().cropped({0, 0, paper.width, bare.y}));
            EXPECT_NEAR(mark.x + mark.width / 2.0, bare.x + bare.width / 2.0, 1.5);
            EXPECT_GE(mark.bottom(), bare.y - 3);
            const IntRect below{0, bare.y, paper.width, paper.height - bare.y};
            EXPECT_TRUE(samePicture(both.view().cropped(below), written(font, letter, lower).view().cropped(below)));
            EXPECT_EQ(font.measure(letter + "\u0302"), font.measure(letter));
        }
    }
}

TEST_P(Shaping, EachScriptIsShapedByItsOwnRules) {
    // Two Arabic letters beh join as their final and initial forms, even after Latin.
    EXPECT_TRUE(samePicture(written(sans(), "fi \u0628\u0628"), written(sans(), "\ufb01 \ufe90\ufe91")));
}

TEST_P(Shaping, TheTypewriterCountsCharactersAndShowsALigatureWithItsFirst) {
    StyledText text{sans(), "fix\u0302y", {}, {10}};
    std::string appeared;
    while (!text.revealed()) appeared += std::to_string(text.update(0.1));
    EXPECT_EQ(appeared, "1021");
}

TEST_P(Shaping, EachLineIsTheLongestThatFitsOnceItIsShapedAlone) {
    const std::string_view text = "AVATAR To Wa fly off AWAY, Yo T. V. A office L Y";
    for (const Font& font : {sans(), sans(false)}) {
        for (int halves = 220; halves < 600; halves += 3) {
            const float width = static_cast<float>(halves) / 2;
            for (const std::string_view line : font.lines(text, width)) {
                ASSERT_LE(font.measure(line).x, width);
                const auto start = static_cast<std::size_t>(line.data() - text.data()), end = start + line.size();
                if (end < text.size()) {
                    ASSERT_GT(font.measure(text.substr(start, text.find(' ', end + 1) - start)).x, width);
                }
            }
        }
    }
}

TEST_P(Shaping, AFallbackTakesALetterWithItsMarksAndKeepsItsOwnWayOfScaling) {
    const Font pixels{device}, smooth = sans(), both = pixels.withFallback(smooth);
    const auto apart = [&] {
        batch.drawText(pixels, "x", {.position = {0, 2 * (smooth.ascent() - 9)}, .scale = 2});
        batch.drawText(smooth, "x\u0302Ж", {.position = {2 * pixels.measure("x").x, 0}, .scale = 2});
    };
    EXPECT_TRUE(samePicture(written(both, "xx\u0302Ж", {.scale = 2}), render({}, apart, Image{paper})));
}

TEST_P(Shaping, WarmTextAllocatesNothing) {
    const Font font = Font{device}.withFallback(sans());
    std::vector<Sprite> sprites;
    const auto lay = [&] {
        sprites.clear();
        font.addSprites(sprites, "Жизнь\tis an office, x\u0302 and more", {.wrapWidth = 90, .outline = red});
    };
    lay();
    EXPECT_EQ(allocationsIn(lay), 0U);
}

}  // namespace
}  // namespace weft::test
