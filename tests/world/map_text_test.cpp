// Tiled's text objects. Each picture is compared with glyphs that the test places through Font.
#include <weft/map_fonts.h>

#include "map_kit.h"
#include "support/heap.h"
#include "support/places.h"

namespace weft::test {
namespace {

class MapText : public MapTest {
protected:
    Map sign(std::string_view words, std::string_view style, std::string_view object = {},
             std::string_view layer = {}) {
        return load(
            tmx({80, 60}, {1, 1},
                text("<objectgroup name='signs' ", layer, "><object name='sign' x='4' y='6' width='50' height='40' ",
                     object, "><text color='#ff8000' ", style, '>', words, "</text></object></objectgroup>")));
    }
    Image lettered(const Map& map) { return draw(map, cameraOn(view), {.fonts = &fonts}); }

    /// Pieces of text, each with its top left at a point.
    Image written(std::initializer_list<std::pair<std::string_view, Point>> pieces, TextOptions how = {}) {
        std::vector<Sprite> glyphs;
        how.color = orange;
        for (const auto& [words, at] : pieces) {
            how.position = at;
            font.addSprites(glyphs, words, how);
        }
        FrameDrawState frame{.background = colors::transparent};
        frame.layers.push_back({.key = "text", .content = SpriteContent{glyphs}});
        cameraOn(view);
        return capture(frame);
    }
    double widthOf(std::string_view words) const { return font.measure(words).x; }

    static constexpr IntRect view{0, 0, 80, 60};
    static constexpr Rgba8 orange = rgb(0xff8000);
    Font font{renderer.device()};
    MapFonts fonts{renderer};
};
WEFT_ON_EACH_BACKEND(MapText);

std::string described(const MapTextStyle& style) {
    return text(style.family, ' ', style.size, ' ', style.bold ? "b" : "", style.italic ? "i" : "",
                style.underline ? "u" : "", style.strikeout ? "s" : "", style.kerning ? "k" : "",
                style.wraps ? "w" : "", style.justified ? "j" : "", ' ', style.align.x, ' ', style.align.y);
}

TEST_P(MapText, TheReportedSignKeepsItsStyle) {
    WEFT_NEEDS(exists(reportPath("objects")), "the folder of reports");
    const MapObject sign = *readMap(reportPath("objects/maps/map.tmx")).findObject("sign");
    EXPECT_EQ(described(sign.textStyle), "Serif 11 bkw 0.5 1");
    EXPECT_EQ(sign.textStyle.color, orange);
}

TEST_P(MapText, StyleComesFromJsonAndFromTemplates) {
    add("t.tx", "<template><object><text halign='right' valign='center' italic='1'>a</text></object></template>");
    const MapData map = read(R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[{"type":"objectgroup",
        "objects":[{"text":{"text":"b","fontfamily":"Mono","pixelsize":9,"underline":true,"strikeout":true,"kerning":false,
        "halign":"justify","color":"#80102030"}},{"template":"t.tx"},{"template":"t.tx","text":{"text":"c"}}]}]})");
    const std::vector<MapObject>& signs = map.layers[0].objects;
    EXPECT_EQ(described(signs[0].textStyle), "Mono 9 usj 0 0");
    EXPECT_EQ(signs[0].textStyle.color, (Rgba8{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(described(signs[1].textStyle), "sans-serif 16 ik 1 0.5");
    EXPECT_EQ(described(signs[2].textStyle), "sans-serif 16 k 0 0");
    EXPECT_EQ(signs[2].textStyle.color, colors::black);
}

TEST_P(MapText, IsDrawnOnlyIfTheGameAsks) {
    EXPECT_TRUE(samePicture(draw(sign("Inn", ""), cameraOn(view)), Image{view.size()}));
    EXPECT_TRUE(samePicture(lettered(sign("Inn", "", "visible='0'")), Image{view.size()}));
    EXPECT_TRUE(samePicture(lettered(sign("Inn", "")), written({{"Inn", {4, 6}}})));
}

TEST_P(MapText, IsAlignedWrappedAndSpreadInItsBox) {
    const double line = font.lineHeight();
    EXPECT_TRUE(samePicture(lettered(sign("Inn", "halign='right' valign='bottom'")),
                            written({{"Inn", {54 - widthOf("Inn"), 46 - line}}})));
    EXPECT_TRUE(samePicture(lettered(sign("Inn", "halign='center' valign='center'")),
                            written({{"Inn", {std::floor(29 - widthOf("Inn") / 2), std::floor(26 - line / 2)}}})));
    EXPECT_TRUE(samePicture(lettered(sign("ale and supper", "")), written({{"ale and supper", {4, 6}}})));
    EXPECT_TRUE(samePicture(lettered(sign("ale and supper", "wrap='1'")), written({{"ale and\nsupper", {4, 6}}})));
    EXPECT_TRUE(samePicture(lettered(sign("ale and soup a\nto go", "wrap='1' halign='justify'")),
                            written({{"ale\nsoup a\nto go", {4, 6}}, {"and", {54 - widthOf("and"), 6}}})));
}

TEST_P(MapText, IsEnlargedTurnedAndRuled) {
    EXPECT_TRUE(samePicture(lettered(sign("Inn", "pixelsize='24'")), written({{"Inn", {4, 6}}}, {.scale = 2})));
    const Image upright = written({{"Inn", {4, 6}}});
    Image turned{view.size()}, ruled = upright;
    for (int y = 0; y < 11; ++y) {
        for (int x = 0; x < 30; ++x) turned.at(33 - y, 6 + x) = upright.at(4 + x, 6 + y);
    }
    EXPECT_TRUE(samePicture(lettered(sign("Inn", "", "rotation='90'", "offsetx='30'")), turned));
    for (int x = 4; x < 4 + widthOf("Inn"); ++x) {
        ruled.at(x, 6 + font.ascent() + 1) = ruled.at(x, 6 + font.ascent() * 2 / 3) = orange;
    }
    EXPECT_TRUE(samePicture(lettered(sign("Inn", "underline='1' strikeout='1'")), ruled));
}

TEST_P(MapText, TakesItsLayersOpacityButNotItsTintOrBlend) {
    const Map map = sign("Inn", "underline='1'", "opacity='0.5'", "opacity='0.8' tintcolor='#0000ff' mode='add'");
    FrameDrawState frame{.background = {0, 0, 100}};
    map.addLayers(frame, cameraOn({5, 6 + font.ascent() + 1, 1, 1}), {.fonts = &fonts});
    EXPECT_TRUE(samePicture(capture(frame), Image{{1, 1}, Rgba8{102, 51, 60}}, blends(1)));
}

TEST_P(MapText, ShowsWhereItOverflowsAndFollowsEdits) {
    Map map = sign("a long way past its box", "");
    const double shift = widthOf("a long way past ");
    EXPECT_TRUE(samePicture(draw(map, cameraOn(view.moved({static_cast<int>(shift), 0})), {.fonts = &fonts}),
                            written({{"a long way past its box", {4 - shift, 6}}})));
    MapObject changed = *map.data().findObject("sign");
    changed.text = "Shut";
    changed.position = {20.25, 30};
    map.setObject(changed);
    EXPECT_TRUE(samePicture(lettered(map), written({{"Shut", {20, 30}}})));
    fonts = MapFonts{renderer};
    EXPECT_TRUE(samePicture(lettered(map), written({{"Shut", {20, 30}}}))) << "the first font has gone";
}

TEST_P(MapText, TheGameChoosesEachFontOnceAndMayFailTo) {
    const Font blocks{renderer.device(), sourceDir() / "tests/released/0.1/data/blocks.ttf", {.size = 20}};
    std::vector<std::string> asked;
    fonts = MapFonts{renderer, [&](const MapTextStyle& style) {
                         asked.push_back(style.family);
                         return style.family == "Blocks" ? blocks : Font{renderer.device(), "lost.ttf"};
                     }};
    const Image builtIn = written({{"A", {4, 6}}});
    font = blocks;
    for (int twice = 0; twice < 2; ++twice) {
        EXPECT_TRUE(samePicture(lettered(sign("A", "fontfamily='Blocks'")), written({{"A", {4, 6}}})));
        EXPECT_TRUE(samePicture(lettered(sign("A", "fontfamily='Lost'")), builtIn));
    }
    EXPECT_EQ(asked, (std::vector<std::string>{"Blocks", "Lost"}));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].starts_with("lost.ttf"));
}

TEST_P(MapText, AWarmFrameAllocatesNothing) {
    const Map map = sign("ale and supper", "wrap='1' halign='justify' underline='1'", "rotation='10'");
    const Camera camera = cameraOn(view);
    FrameDrawState frame;
    const auto run = [&] {
        for (int i = 0; i < 4; ++i) {
            frame.clear();
            map.addLayers(frame, camera, {.fonts = &fonts});
        }
    };
    run();
    EXPECT_EQ(allocationsIn(run), 0U);
}

}  // namespace
}  // namespace weft::test
