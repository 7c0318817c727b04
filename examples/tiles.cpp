// A tile layer made in code, which repeats as it scrolls.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Tiles", .viewport = {320, 180}}};
    const AtlasId art = engine.renderer().loadAtlas(assetPath("wick/tiles.png"), {.slot = {16, 16}}).atlasId;

    constexpr std::string_view plan =
        "                        "
        "                        "
        "              <->       "
        "                        "
        "        <-->        <>  "
        "                        "
        "  <->                   "
        "            ff          "
        " f   ++s   [==]   ^^  f "
        "========================"
        "########################"
        "########################";
    constexpr std::string_view letters = "[=]#<->^+sf";
    constexpr int slots[] = {0, 1, 2, 17, 48, 49, 50, 67, 69, 70, 88};
    std::vector<TileCell> cells;
    for (const char letter : plan) {
        cells.push_back(letter == ' ' ? TileCell{} : TileCell{art, slots[letters.find(letter)]});
    }

    return engine.run({}, [&](FrameDrawState& frame) {
        // The flowers sway with no change to the cells.
        const TileSubstitution sway{art, 88, 88 + static_cast<int>(engine.ticks() / 12 % 4)};
        frame.background = rgb(0x5b4a8c);
        frame.layers.push_back({.key = "ground",
                                .scroll = Point{engine.ticks(), 0} / 2,
                                .content = TileContent{.cells = frame.keep(cells),
                                                       .columns = 24,
                                                       .tileSize = {16, 16},
                                                       .substitutions = frame.keep(std::array{sway})}});
    });
}
