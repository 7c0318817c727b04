// The glade's small art, placed pixel by pixel.
#include <string_view>

#include "glade_art.h"

namespace weft::demo {
namespace {

using Rows = std::initializer_list<std::string_view>;

Rgba8 ink(char letter) {
    switch (letter) {
    case 'o': return rgb(0x2A1C34);  // outline
    case 'h': return rgb(0x8A3648);  // hat and cloak
    case 'H': return rgb(0xD8544C);
    case 'J': return rgb(0xF8866A);
    case 'y': return rgb(0xF0BC58);  // brass
    case 'Y': return rgb(0xFFF6C8);
    case 'd': return rgb(0x5C3838);  // hair, boots and wood
    case 'D': return rgb(0x96684A);
    case 's': return rgb(0xD0906E);  // skin
    case 'S': return rgb(0xF8CCA0);
    case 'w': return rgb(0xB8B0B8);  // wool
    case 'W': return rgb(0xF8F4E8);
    case 'g': return rgb(0x2F6B52);  // leaves
    case 'G': return rgb(0x58A064);
    case 'L': return rgb(0x8CC878);
    case 'p': return rgb(0xD878A8);  // petals
    case 'P': return rgb(0xFFC0D8);
    case 'b': return rgb(0x3888B0);  // cold fire
    case 'B': return rgb(0x70E0E0);
    case 'C': return rgb(0xE0FFF8);
    default: return colors::transparent;
    }
}

void draw(Image& image, IntPoint at, Rows rows) {
    for (const std::string_view row : rows) {
        for (int x = 0; x < std::ssize(row); ++x) {
            if (row[x] != '.') image.at(at.x + x, at.y) = ink(row[x]);
        }
        ++at.y;
    }
}

Image picture(Rows rows) {
    Image image{{static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())}};
    draw(image, {}, rows);
    return image;
}

}  // namespace

// clang-format off
DepthArt drawWalker() {
    constexpr PixelSize frame{24, 27};
    const Rows body{
        "...ooo..................",
        "..ohHHo...........DDD...",
        ".ohohHJo.........D...D..",
        "..o.ohHJo........D......",
        "....ohHHJo.......D......",
        "....ohHHHJo......D......",
        "...oddddydDo.....D......",
        ".oohhhHHHHHJoo..D.......",
        "ohhhhHHHHHHJJJo.D.......",
        ".oooodddssoooo..D.......",
        "...odddsSoSo....D.......",
        "...oddsSSoSSo...D.......",
        "....odssSSSo...D........",
        "..oowwWWWWWo...D........",
        ".owWwowwWWo...oD........",
        "owwoohHHHHJoooSS........",
        ".oo.ohHhHHHHJWsS........",
        "...ohhHHhhhhhoD.........",
        "...ohhHHHJooo.D.........",
        "..ohhhHHHJo...D.........",
        "..ohhHHHHHJo.d..........",
        ".ohhhHhHHHJo.d..........",
        ".oyyhyyhyyyo............"};
    const Rows legs[]{
        {"..oodooooddo..",
         "..oddo...oDo..",
         "..odo....oDDo.",
         "...o.....oooo."},
        {"...ooddoDooo..",
         "....oddoDo....",
         ".....ooDDo....",
         "......oDDDo..."},
        {"..ooDooooodo..",
         "..oDDo...odo..",
         "..oDo....oddo.",
         "...o.....oooo."},
        {"...ooDDodooo..",
         "....oDDodo....",
         ".....ooddo....",
         "......odddo..."}};
    Image sheet{{4 * frame.width, frame.height}};
    for (int step = 0; step < 4; ++step) {
        draw(sheet, {step * frame.width, 23}, legs[step]);
        draw(sheet, {step * frame.width, 1 - step % 2}, body);
    }
    return DepthArt::inflated(sheet, {.frameSize = frame, .origin = {{7, frame.height}}}, 0.5F);
}

DepthArt drawLantern() {
    return DepthArt::upright(picture({
        "..d..",
        ".ddd.",
        "dDyDd",
        "yYYYy",
        "yYWYy",
        "yYYYy",
        ".dDd."}));
}

DepthArt drawStar() {
    return DepthArt::upright(picture({
        "....b....",
        "....B....",
        "...bCb...",
        "..bBCBb..",
        "bBCCCCCBb",
        "..bBCBb..",
        "...bCb...",
        "....B....",
        "....b...."}));
}

DepthArt drawFlowers() {
    return DepthArt::upright(picture({
        ".W...P......",
        "WyW.PpP..B..",
        ".W...g..BbB.",
        ".g...gG..g..",
        "Gg...g..Gg.."}), {.frameSize = {4, 5}});
}

DepthArt drawMushrooms() {
    return DepthArt::upright(picture({
        "..BBB................",
        ".BCBBB..........BB...",
        "BBBBCBb..BB....BCBb..",
        ".bbbbb..BCBb...bbbb..",
        "...w....bbbb.B..w..B.",
        "...w.B...w..BBb.w.BBb",
        "..ww.w...w...w..w..w."}), {.frameSize = {7, 7}});
}

DepthArt drawLilies() {
    return DepthArt::floor(picture({
        "..........................P.P.P..",
        "..LLLLG...................pPWPp..",
        ".LGGGGGGG.....LLLG......LLGpPpGG.",
        "LGGGGg..GG...LGG.GG....LGGGGGGGGG",
        ".GGGGGg......gGGG.g.....GGGG..GG.",
        "..ggggggg.....ggg........ggg..g.."}), {.frameSize = {11, 6}});
}
// clang-format on

DepthArt drawFirefly() {
    Image glow{{3, 3}};
    glow.at(1, 0) = glow.at(0, 1) = glow.at(2, 1) = glow.at(1, 2) = {170, 220, 60, 90};
    glow.at(1, 1) = rgb(0xF4FFA0);
    return DepthArt::upright(glow, {.keepAlpha = true});
}

}  // namespace weft::demo
