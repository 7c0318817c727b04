// Where lines end.
#include <sstream>

#include "fonts/font_kit.h"
#include "formats/font/line_breaks.h"

namespace weft::test {
namespace {

TEST(LineBreakRules, AgreeWithUnicodesOwnTest) {
    const std::filesystem::path file = "/usr/share/unicode/auxiliary/LineBreakTest.txt";
    const std::string cases = std::filesystem::exists(file) ? textIn(file) : "";
    WEFT_NEEDS(cases.starts_with("# LineBreakTest-15.0."), "Unicode 15.0's LineBreakTest.txt");
    std::istringstream lines{cases};
    int count = 0;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words{line.substr(0, line.find('#'))};
        std::u32string characters;
        std::vector<bool> expected, found;
        for (std::string sign, code; words >> sign >> code;) {
            expected.push_back(sign == "÷");
            characters += static_cast<char32_t>(std::stoul(code, nullptr, 16));
        }
        detail::LineBreakFinder finder{characters};
        while (found.size() < characters.size()) found.push_back(finder.mayBreakBeforeNext());
        ASSERT_EQ(found, expected) << line;
        count += !characters.empty();
    }
    EXPECT_GT(count, 7000);
}

class Wrapping : public testing::Test {
protected:
    /// Wrapped where `head`, which it starts with, only just fits.
    TextLines wrapped(std::string_view text, std::string_view head) const {
        return font.lines(text, font.measure(head).x);
    }

    GraphicsDevice device{BackendKind::Cpu};
    Font font{device};
};

TEST_F(Wrapping, ALineNeverEndsOnAnOpeningBracket) {
    constexpr std::string_view weather = "今日は「晴れ」です。";
    EXPECT_EQ(wrapped(weather, "今日は「"), (TextLines{"今日は", "「晴れ」", "です。"}));
    const StyledText styled{font, weather, {.wrapWidth = font.measure("今日は「").x}, {.linesPerPage = 1}};
    EXPECT_EQ(styled.size(), font.measure("今日は"));
}

TEST_F(Wrapping, PunctuationAndSmallKanaStayWithWhatTheyFollow) {
    EXPECT_EQ(wrapped("はいです。え", "はいです"), (TextLines{"はいで", "す。え"}));
    EXPECT_EQ(wrapped("あちょっと", "あちょっ"), (TextLines{"あちょっ", "と"}));
    EXPECT_EQ(wrapped("ああちょっと", "ああちょ"), (TextLines{"ああ", "ちょっと"}));
    EXPECT_EQ(wrapped("Oh, quoi ?", "Oh, quoi"), (TextLines{"Oh,", "quoi ?"}));
    EXPECT_EQ(wrapped("a 10\u00a0km", "a 10 k"), (TextLines{"a", "10\u00a0km"}));
    EXPECT_EQ(wrapped("at $(1,200)", "at $(1,200"), (TextLines{"at", "$(1,200)"}));
    EXPECT_EQ(wrapped("use -force", "use -for"), (TextLines{"use", "-force"}));
    EXPECT_EQ(wrapped("now—then", "now—th"), (TextLines{"now—", "then"}));
    EXPECT_EQ(wrapped("日日\u3000月", "日日"), (TextLines{"日日", "月"}));
}

TEST_F(Wrapping, ASoftHyphenShowsOnlyWhereItIsUsed) {
    constexpr std::string_view word = "light\u00adhouse";
    EXPECT_EQ(font.measure(word), font.measure("lighthouse"));
    EXPECT_EQ(font.measure(word, {.wrapWidth = font.measure("lightho").x}), font.measure("light-\nhouse"));
    EXPECT_EQ(wrapped("a mm\u00adi", "a mm"), (TextLines{"a", "mm\u00adi"}));
}

TEST_F(Wrapping, EveryKindOfLineEndCountsAndACutKeepsMarksWithTheirLetter) {
    EXPECT_EQ(font.lines("a\u2028b\u2029c\xc2\x85"
                         "d\fe\r\n\n\rf\r\n"),
              (TextLines{"a", "b", "c", "d", "e", "", "", "f", ""}));
    EXPECT_EQ(font.lines("e\u0301o\u0308\u0301😀\u200d😀x", 1),
              (TextLines{"e\u0301", "o\u0308\u0301", "😀\u200d😀", "x"}));
    EXPECT_EQ(font.lines("   ", 1), TextLines{"   "});
    EXPECT_EQ(wrapped("  aa\tbb cc  ", "  aa"), (TextLines{"  aa", "bb", "cc  "}));
}

}  // namespace
}  // namespace weft::test
