// BMFont and BDF, and fallbacks among them.
#include "fonts/font_kit.h"
#include "support/damage.h"

namespace weft::test {
namespace {

class BitmapFonts : public FontTest {
protected:
    /// "A日 ?" in the sample BMFont, from its numbers.
    Image sampleLine() const {
        Image line = pasted(Image{paper}, colored.view().cropped({1, 2, 3, 4}), {1, 3});
        line = pasted(line, Image{{4, 7}, colors::white}, {6 - 1 - 1, 1});
        return pasted(line, colored.view().cropped({6, 6, 2, 2}), {6 - 1 + 5 + 2, 5});
    }

    const std::string bmFont = sampleFont("bmfont/text.fnt"), bdf = sampleFont("bdf/plain.bdf");
};
WEFT_ON_EACH_BACKEND(BitmapFonts);

TEST_P(BitmapFonts, TheReportedFilesKeepTheirOwnSize) {
    WEFT_NEEDS(std::filesystem::exists(reportPath("fonts")), "the folder of reports");
    for (const auto& [name, width] : {std::pair{"fonts/blocks.fnt", 10}, {"fonts/blocks.bdf", 12}}) {
        for (const Font& font : {Font{device, reportPath(name)}, Font{device, reportPath(name), {.size = 40}},
                                 Font::bitmap(device, reportPath(name))}) {
            EXPECT_EQ(font.lineHeight(), 9);
            EXPECT_EQ(font.measure("AV"), Vec2(width, 9));
            const IntRect ink = inkBounds(written(font, "A"));
            EXPECT_EQ(ink.position(), IntPoint(0, 1));
            EXPECT_EQ(ink.bottom(), font.ascent());
        }
    }
}

TEST_P(BitmapFonts, EverySpellingOfABmFontDrawsItsPagesWithKerning) {
    const std::string xml = sampleFont("bmfont/xml.fnt");
    pages["art/page 0.png"] = colored;
    for (const std::string& content :
         {bmFont, xml, sampleFont("bmfont/binary.fnt"), "\xef\xbb\xbf\n" + edited(bmFont, "\n", " \r\n"),
          "\xef\xbb\xbf" + edited(xml, "\n", "\r\n"), edited(bmFont, "\n", "\r"), edited(bmFont, " x", "\tx"),
          edited(bmFont, "\"page 0", "\"..\\art\\page 0"),
          edited(bmFont, "id=65 ", "letter=\"\"\" id=65 letter=\" \" "), edited(bmFont, "xadvance=6", "xadvance=6.0"),
          edited(bmFont, "count=4", "count=3"), edited(bmFont, "chnl=15", "chnl=0")}) {
        const Font font = opened(content);
        EXPECT_EQ(font.ascent(), 7);
        EXPECT_EQ(font.measure("A日 ?"), Vec2(15, 10)) << content;
        EXPECT_EQ(font.measure("日A").x, 11);
        EXPECT_TRUE(font.hasGlyph(U'日') && !font.hasGlyph('?'));
        EXPECT_TRUE(samePicture(written(font, "A日 ?"), sampleLine())) << content;
    }
    EXPECT_TRUE(warnings.empty());
}

TEST_P(BitmapFonts, APageIsSoughtBesideTheFont) {
    const Font font = opened(edited(bmFont, "\"page 0", "\"C:\\Users\\me\\page 0"));
    EXPECT_TRUE(samePicture(written(font, "A日 ?"), sampleLine()));
}

TEST_P(BitmapFonts, XmlMayBeUtf16) {
    std::string little = "\xff\xfe", big = "\xfe\xff";
    for (const char c : sampleFont("bmfont/xml.fnt")) {
        little.append(1, c).push_back('\0');
        big.append(1, '\0').push_back(c);
    }
    for (const std::string& content : {little, big}) {
        EXPECT_TRUE(samePicture(written(opened(content), "A日 ?"), sampleLine()));
    }
}

TEST_P(BitmapFonts, AColouredGlyphIsEnlargedAsPixelArtAndItsShadowIsFlat) {
    const Font font = opened(bmFont);
    EXPECT_TRUE(
        samePicture(written(font, "A日 ?", {.scale = 2}), enlarged(sampleLine().view().cropped({0, 0, 48, 24}), 2)));
    const Image shadow = pasted(Image{paper}, Image{{3, 4}, green}, {2, 4});
    EXPECT_TRUE(samePicture(written(font, "A", {.shadow = green}),
                            pasted(shadow, colored.view().cropped({1, 2, 3, 4}), {1, 3})));
}

TEST_P(BitmapFonts, APackedOrGreyPageGivesCoverage) {
    const auto pixelOfA = [&](const std::string& content) { return written(opened(content), "A").at(1, 3); };
    pages["fonts/page 0.png"] = Image{{8, 8}, {200, 100, 50, 25}};
    for (const auto& [channel, level] : {std::pair{"chnl=4", 200}, {"chnl=2", 100}, {"chnl=1", 50}, {"chnl=8", 25}}) {
        EXPECT_EQ(pixelOfA(edited(bmFont, "chnl=15", channel)), Rgba8(level, level, level, level));
    }
    const std::string outlined = edited(edited(bmFont, "outline=0", "outline=1"), "alphaChnl=0", "alphaChnl=2");
    EXPECT_EQ(pixelOfA(edited(outlined, "chnl=15", "chnl=4")), Rgba8(145, 145, 145, 255));
    EXPECT_EQ(pixelOfA(edited(outlined, "chnl=15", "chnl=2")), Rgba8(0, 0, 0, 200));

    pages["fonts/page 0.png"] = pasted(Image{{8, 8}, colors::black}, Image{{1, 1}, {90, 90, 90}}, {1, 2});
    EXPECT_TRUE(
        samePicture(written(opened(bmFont), "A"), pasted(Image{paper}, Image{{1, 1}, {90, 90, 90, 90}}, {1, 3})));
}

TEST_P(BitmapFonts, WhatHangsOverAPageIsLeftOut) {
    EXPECT_TRUE(samePicture(written(opened(edited(bmFont, "x=1 y=2", "x=-1 y=6")), "A"),
                            pasted(Image{paper}, colored.view().cropped({0, 6, 2, 2}), {2, 3})));
}

TEST_P(BitmapFonts, ABdfGlyphStandsWhereItsBoxSays) {
    const Image expected = painted(paper, [](int x, int y) {
        const std::string_view row = y == 5 ? ".#.#.....##" : y == 6 ? "..#.#####" : "";
        return x < std::ssize(row) && row[x] == '#' ? red : colors::transparent;
    });
    const std::string twoBits = edited(edited(bdf, "75 75", "75 75 2"), "A080\n5f00", "CC00C0\n33FF00");
    for (const std::string& content : {bdf, "\xef\xbb\xbf" + edited(bdf, "\n", "\r\n\r\n"), edited(bdf, "5f00", "5F"),
                                       edited(bdf, "ISO10646", "ISO8859"), edited(twoBits, "\n80\n", "\nC0\n")}) {
        const Font font{device, bytesOf(content)};
        EXPECT_EQ(font.measure("éA"), Vec2(12, 8));
        EXPECT_FALSE(font.hasGlyph('A'));
        EXPECT_TRUE(samePicture(written(font, "éA", {.color = red}), expected)) << content;
    }
    const Font byItsBox = opened(edited(bdf, "FONT_ASCENT 6\nFONT_DESCENT 2\n", ""));
    EXPECT_EQ(byItsBox.ascent(), 5);
    EXPECT_EQ(byItsBox.lineHeight(), 7);
}

TEST_P(BitmapFonts, AMissingSpaceIsBlankAndAMissingLetterIsABox) {
    const Font font = opened(edited(bdf, "DEFAULT_CHAR 63\n", ""));
    EXPECT_EQ(font.measure(" \u00a0").x, 6);
    EXPECT_TRUE(inkBounds(written(font, " \u00a0")).empty());
    const Image box = pasted(Image{{3, 5}, colors::white}, Image{{1, 3}}, {1, 1});
    EXPECT_TRUE(samePicture(written(font, "Z"), pasted(Image{paper}, box, {0, 1})));
}

TEST_P(BitmapFonts, AnotherCharacterSetIsNeverReadAsUnicode) {
    const std::string russian = edited(bdf, "ISO10646", "KOI8");
    EXPECT_FALSE(opened(russian).hasGlyph(U'é'));
    EXPECT_FALSE(opened(edited(bmFont, "charset=\"\" unicode=1", "charset=\"SHIFTJIS\" unicode=0")).hasGlyph(U'日'));
    // BMFont leaves the machine's character set in a binary file that is Unicode.
    std::string binary = sampleFont("bmfont/binary.fnt");
    binary[12] = '\xa2';
    EXPECT_TRUE(opened(binary).hasGlyph(U'日'));
    binary[11] = 0;
    EXPECT_FALSE(opened(binary).hasGlyph(U'日'));
    ASSERT_EQ(warnings.size(), 3U);
    EXPECT_NE(warnings[0].find("KOI8"), std::string::npos);
    EXPECT_TRUE(refuses([&] { opened(edited(russian, "ENCODING 63", "ENCODING 200")); }, "fonts/face.fnt", "Unicode"));
}

TEST_P(BitmapFonts, AFaultIsNamedWithItsPlace) {
    const std::string binary = sampleFont("bmfont/binary.fnt");
    std::string huge = bmFont;
    for (int id = 100; id < 120; ++id)
        huge += "char id=" + std::to_string(id) + " x=0 y=0 width=4096 height=4096 xadvance=1\n";
    const std::pair<std::string, const char*> cases[]{
        {edited(bmFont, "width=3", "width=wide"), ":8: width is \"wide\""},
        {edited(bmFont, "width=3", "width=5000"), "0 to 4096"},
        {edited(bmFont, " xadvance=6", ""), ":8: xadvance is missing"},
        {edited(bmFont, "lineHeight=10", "lineHeight=0"), ":2: lineHeight"},
        {edited(bmFont, "common", "rare"), "\"common\" is missing"},
        {edited(bmFont, "page=1", "page=2"), "no page 2"},
        {edited(bmFont, "page id=1", "page id=4096"), "0 to 4095"},
        {edited(bmFont, "x=1 y=2", "x=8 y=2"), "char 65: 3x4 at (8, 2) is outside"},
        {edited(bmFont, "page 1.png", "gone.png"), "gone.png"},
        {bmFont.substr(0, bmFont.find("chars count")), "no characters"},
        {huge, "limit of 268435456 pixels"},
        {edited(sampleFont("bmfont/xml.fnt"), "y=\"2\"", "y=\"nan\""), ":12: y is"},
        {binary.substr(0, binary.size() - 3), "truncated"},
        {edited(binary, "BMF\3", "BMF\2"), "version 2"},
        {edited(bdf, "5f00", "5g00"), ":28: \"5g00\""},
        {edited(bdf, "5f00\n", ""), "has 1 rows"},
        {edited(bdf, "BBX 9 2", "BBX 9 99999"), ":25: the height"},
        {edited(bdf, "ENDFONT", ""), "truncated"},
    };
    for (const auto& fault : cases) EXPECT_TRUE(refuses([&] { opened(fault.first); }, "fonts/face.fnt", fault.second));
    EXPECT_TRUE(refuses([&] { Font{device, bytesOf(bmFont)}; }, "font data", "by its path"));
    const FileSource outline = [](const std::filesystem::path&) { return std::optional{bytesOf("OTTO")}; };
    EXPECT_TRUE(refuses([&] { Font::bitmap(device, "a.otf", outline); }, "a.otf", "not a BMFont"));
}

TEST_P(BitmapFonts, ADamagedFileLoadsOrIsRefused) {
    for (const std::string& content : {bmFont, bdf, sampleFont("bmfont/xml.fnt"), sampleFont("bmfont/binary.fnt")}) {
        for (unsigned seed = 0; seed < 100; ++seed) {
            const FileBytes bytes = damaged(bytesOf(content), seed);
            const auto load = [&] {
                opened(std::string{bytes.begin(), bytes.end()}).measure("A日 é", {.wrapWidth = 9});
            };
            ASSERT_TRUE(loadsOrRefuses(load, "fonts/face.fnt")) << seed;
        }
    }
}

TEST_P(BitmapFonts, EachCharacterComesFromTheFirstFontThatHasItOnOneBaseline) {
    const Font first = opened(bmFont), second = opened(bdf), third{device};
    const Font all = first.withFallback(second.withFallback(third)).withFallback(first);
    EXPECT_EQ(all.ascent(), 9);
    EXPECT_EQ(all.lineHeight(), 9 + 3);
    EXPECT_TRUE(all.hasGlyph('T') && !all.hasGlyph(U'月') && !first.hasGlyph('T'));
    const auto apart = [&] {
        batch.drawText(first, "A日", {.position = {0, 2}});
        batch.drawText(second, "é", {.position = {10, 3}});
        batch.drawText(third, "T", {.position = {20, 0}});
        batch.drawText(first, "月", {.position = {26, 2}});
    };
    const Image expected = render({}, apart, Image{paper});
    EXPECT_TRUE(samePicture(written(all, "A日é\u200dT月"), expected));
    EXPECT_TRUE(samePicture(shown({all, "A日éT月"}), expected));

    GraphicsDevice other{BackendKind::Cpu};
    EXPECT_THROW((void)first.withFallback(Font{other}), std::invalid_argument);
}

}  // namespace
}  // namespace weft::test
