// Dear ImGui over a game: a panel that tunes it, and ImGui's own demo window.
#include <imgui.h>
#include <weft/imgui.h>
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Dear ImGui", .viewport = {320, 180}}};
    const Texture2D sky = loadTexture(engine.device(), assetPath("wick/sky.png"));
    const Texture2D tree = loadTexture(engine.device(), assetPath("wick/maple.png"));
    Point place{70, 176};
    float lean = 0;

    ImGuiOverlay gui{engine};
    ImGui::GetIO().IniFilename = nullptr;
    engine.onDrawUi([&](SpriteBatch&) {
        gui.draw([&] {
            ImGui::Begin("Tree", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
            ImGui::Image(imGuiTextureId(tree), {40, 48});
            ImGui::SliderAngle("Lean", &lean, -45, 45);
            ImGui::End();
            ImGui::ShowDemoWindow();
            if (ImGui::GetFrameCount() > 1) return;
            // The demo places itself, which uses up ImGuiCond_Once.
            ImGui::SetWindowPos("Dear ImGui Demo", {420, 20});
            ImGui::SetWindowSize("Dear ImGui Demo", {520, 500});
        });
    });
    return engine.run(
        [&](const Input& input) {
            gui.update(input);
            if (!gui.wantsMouse() && input.pressed(Button::MouseLeft)) place = input.mousePosition();
        },
        [&](SpriteBatch& batch) {
            batch.draw(sky);
            batch.draw(tree, {.position = place, .rotation = lean, .origin = {40, 96}});
        });
}
