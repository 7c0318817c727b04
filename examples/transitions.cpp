// Transitions between states, which cover the sprites and the UI too. Space plays the next of five.
#include <weft/weft.h>

using namespace weft;

struct Street : GameState {
    Street(GameEngine& host, std::span<const TransitionOptions> all, int visit)
        : engine{host}, transitions{all}, number{visit} {}

    void enter() override { camera.moveTo({number % 2 * 64, 0}); }
    void update(const Input& input) override {
        age += input.seconds();
        if (!input.pressed(Button::Space)) return;
        playTransition(engine, transitions[number % transitions.size()],
                       [this] { states().replace<Street>(engine, transitions, number + 1); });
    }
    void draw(FrameDrawState& frame) override { town.addLayers(frame, camera); }
    void drawSprites(SpriteBatch& batch) override {
        const double y = std::lerp(-24.0, 30.0, eased(EasingCurve::OutBounce, age));
        batch.drawText("Visit " + std::to_string(number + 1),
                       {.position = {160, y}, .align = TextAlign::Center, .scale = 2, .outline = colors::black});
    }
    void drawUi(SpriteBatch& batch) override { batch.drawText("Space moves on", {.position = {8, 6}, .scale = 2}); }

    GameEngine& engine;
    std::span<const TransitionOptions> transitions;
    int number;
    double age = 0;
    Map town = loadMap(engine.renderer(), assetPath("examples/town.tmx"));
    Camera camera;
};

int main() {
    GameEngine engine{{.title = "Transitions", .viewport = {320, 180}}};
    const PostProcessStageId dissolve = engine.device().registerPostProcessStage("dissolve.frag.hlsl");
    const auto diamonds = [=](float covered) {
        return ScreenSpaceEffect{
            .kind = ScreenSpaceEffectKind::Custom, .customShader = dissolve, .diamonds = {16, 9}, .closed = covered};
    };
    const auto blocks = [](float covered) {
        const int side = 1 + static_cast<int>(15 * covered);
        return effects::mosaic({.cell = {side, side}});
    };
    const TransitionOptions transitions[]{
        {.cover = TransitionCover::Iris, .closeSeconds = 0.6, .openSeconds = 0.6, .center = Point{222, 92}},
        {.cover = TransitionCover::Wipe, .color = rgb(0xffd275), .direction = {2, 1}},
        {.cover = TransitionCover::Custom, .closeSeconds = 0.6, .openSeconds = 0.6, .effect = diamonds},
        {.closeSeconds = 0.6, .openSeconds = 0.6, .effect = blocks},
        {.color = colors::white, .holdSeconds = 0.2}};
    engine.states().push<Street>(engine, transitions, 0);
    return engine.run();
}
