#include <gtest/gtest.h>
#include <weft/styled_text.h>

#include <random>

#include "core/text.h"

namespace weft::test {
namespace {

const StyledText::Names known{.colors = {{"gold", {9, 8, 7}}}, .icons = {{"key", {AtlasId{5}}}}};

/// Each span's text, and then whatever is not its default.
std::string spansIn(std::string_view markup) {
    using detail::text;
    std::string all;
    for (const auto& [words, color, icon, wave, shake, speed, pause] : StyledText::parse(markup, known)) {
        all += '<' + words;
        if (color) all += text(" rgba ", +color->r, ',', +color->g, ',', +color->b, ',', +color->a);
        if (icon) all += text(" icon ", icon->atlas.value);
        if (wave != 0) all += text(" wave ", wave);
        if (shake != 0) all += text(" shake ", shake);
        if (speed != 1) all += text(" speed ", speed);
        if (pause != 0) all += text(" pause ", pause);
        all += '>';
    }
    return all;
}

TEST(Markup, TagsNestAndEnd) {
    EXPECT_EQ(spansIn(""), "");
    EXPECT_EQ(spansIn("a[[b]]c[["), "<a[b]]c[>");
    EXPECT_EQ(spansIn("a[color=gold]b[color=#0A0b0c0d]c[/color]d[/color]e"),
              "<a><b rgba 9,8,7,255><c rgba 10,11,12,13><d rgba 9,8,7,255><e>");
    EXPECT_EQ(spansIn("[wave]a[shake]b[icon=key][/shake][/wave][wave=3.25]c"),
              "<a wave 2><b wave 2 shake 1>< icon 5 wave 2 shake 1><c wave 3.25>");
    EXPECT_EQ(spansIn("[speed=.5]a[/speed][pause=12.][color=#ff0001]é"),
              "<a speed 0.5>< pause 12><é rgba 255,0,1,255>");
}

TEST(Markup, AFaultIsNamedWithItsPlace) {
    const std::pair<const char*, const char*> faults[]{
        {"ab[bold]", "\"[bold]\" at byte 2 of the markup is not color"},
        {"[]", "is not color"},
        {"a[wave", "\"[wave\" at byte 1 of the markup has no closing bracket"},
        {"[/wave]", "ends nothing"},
        {"[wave][shake][/wave]", "at byte 13 of the markup comes before [/shake]"},
        {"[icon=\x1b]", "\"[icon=?]\" at byte 0 of the markup has a name that was not given"},
        {"[color]", "has a name"},
        {"[color=#]", "six or eight"},
        {"[color=#12345g]", "six or eight"},
        {"[pause]", "needs a number"},
        {"[wave=]", "needs a number"},
        {"[wave=-1]", "needs a number"},
        {"[speed=1.2.3]", "needs a number"},
        {"[shake=.]", "needs a number"}};
    for (const auto& [markup, words] : faults) {
        try {
            ADD_FAILURE() << markup << " gave " << spansIn(markup);
        } catch (const std::invalid_argument& error) {
            EXPECT_NE(std::string_view{error.what()}.find(words), std::string_view::npos) << error.what();
        }
    }
}

TEST(Markup, EscapedTextStaysTextWhateverItHolds) {
    const char* pieces[]{"[", "]", "[[", "[wave]", "[/shake]", "[icon=key]", "=", "/", "a", "\xff"};
    std::mt19937 random{1};
    for (int round = 0; round < 2000; ++round) {
        std::string typed;
        for (int i = 0; i <= round % 7; ++i) typed += pieces[random() % std::size(pieces)];
        ASSERT_EQ(spansIn("[shake]" + StyledText::escape(typed) + "[/shake]!"), '<' + typed + " shake 1><!>");
    }
}

}  // namespace
}  // namespace weft::test
