// A stack of states: a pause menu over a game, with an option that is saved.
#include <weft/weft.h>

using namespace weft;

struct Pause : GameState {
    explicit Pause(GameEngine& host) : engine{host} {}

    bool isOverlay() const override { return true; }
    void update(const Input& input) override {
        if (input.pressed(Button::Escape)) states().pop();
        if (input.pressed(Button::C)) engine.settings().set("crt", !engine.settings().get("crt", false));
    }
    void drawSprites(SpriteBatch& batch) override {
        batch.drawRectangle({90, 60, 140, 50}, {.color = {20, 14, 44, 220}});
        batch.drawText(engine.settings().get("crt", false) ? "Paused\n\nC: CRT is on" : "Paused\n\nC: CRT is off",
                       {.position = {160, 68}, .align = TextAlign::Center});
    }

    GameEngine& engine;
};

struct Stroll : GameState {
    explicit Stroll(GameEngine& host) : engine{host}, town{loadMap(host.renderer(), assetPath("examples/town.tmx"))} {}

    void update(const Input& input) override {
        camera.move({2 * input.direction().x, 0});
        if (input.pressed(Button::Escape)) states().push<Pause>(engine);
    }
    void draw(FrameDrawState& frame) override {
        engine.renderer().displayFilter(engine.settings().get("crt", false) ? DisplayFilter::crt() : DisplayFilter{});
        town.addLayers(frame, camera);
    }
    void drawSprites(SpriteBatch& batch) override { batch.drawText("Escape pauses", {.position = {4, 2}}); }

    GameEngine& engine;
    Map town;
    Camera camera{{.bounds = town.bounds()}};
};

int main() {
    GameEngine engine{{.title = "States", .viewport = {320, 180}, .organization = "Weft"}};
    engine.states().push<Stroll>(engine);
    return engine.run();
}
