// Dialogue: markup, an icon, a typewriter and pages. Space hurries a page, and then turns it.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Dialogue", .viewport = {320, 180}}};
    const Map town = loadMap(engine.renderer(), assetPath("examples/town.tmx"));
    const AtlasManifest panel = engine.renderer().loadAtlas(assetPath("wick/panel.png"));
    const SpriteSheet firefly = loadSpriteSheet(engine.renderer(), assetPath("wick/firefly.aseprite"));
    const Font font{engine.device()};

    const std::string player = "[Wick]";  // Whatever a player types stays text.
    const auto speech = StyledText::parse(
        "Oh, " + StyledText::escape(player) + "![pause=0.4] The lighthouse has gone [shake]dark[/shake]. Will you " +
            "bring me ten [icon=firefly] [color=gold]fireflies[/color]? They like to " +
            "[color=#80e0ff][wave]drift over the lake[/wave][/color] at dusk.\nBut mind the beetles" +
            "[speed=0.15]...[/speed] they [color=#ff6060]bite[/color].",
        {.colors = {{"gold", rgb(0xffd275)}}, .icons = {{"firefly", {firefly.atlas(), firefly.frames()[0].source}}}});
    const auto speak = [&] {
        return StyledText{font,
                          speech,
                          {.position = {30, 16}, .wrapWidth = 260, .lineSpacing = 3, .outline = rgb(0x100820)},
                          {.charactersPerSecond = 30, .linesPerPage = 3}};
    };
    StyledText text = speak();

    const auto update = [&](const Input& input) {
        text.update(input.seconds());
        if (!input.pressed(Button::Space)) return;
        if (!text.revealed()) return text.reveal();
        if (!text.nextPage()) text = speak();
    };
    const auto drawBox = [&](SpriteBatch& batch) {
        batch.drawNineSlice(panel, {.area = {20, 8, 280, 58}, .border = {5, 5, 5, 5}});
        text.draw(batch);
        if (text.revealed()) batch.drawText("▼", {.position = {285, 50}});
    };
    return engine.run(update, {[&](FrameDrawState& frame) { town.addLayers(frame, Camera{}); }, drawBox});
}
