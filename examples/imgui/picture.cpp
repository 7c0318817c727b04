// Writes the manual's picture of Dear ImGui to the file that it is given. A game's screenshot would leave the UI out.
#include <imgui.h>
#include <weft/imgui.h>
#include <weft/weft.h>

using namespace weft;

int main(int count, char** arguments) {
    if (count != 2) return 2;
    GameEngine engine{{.viewport = {320, 180}, .display = DisplayKind::Headless}};
    engine.window().size({640, 360});
    const Texture2D sky = loadTexture(engine.device(), assetPath("wick/sky.png"));
    std::array color{0.9F, 0.5F, 0.2F};

    ImGuiOverlay gui{engine};
    ImGui::GetIO().IniFilename = nullptr;
    engine.onDraw([&](SpriteBatch& batch) { batch.draw(sky); });
    engine.onDrawUi([&](SpriteBatch&) {
        gui.draw([&] {
            ImGui::SetNextWindowPos({20, 20});
            ImGui::Begin("Sky", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
            ImGui::ColorPicker3("##", color.data(),
                                ImGuiColorEditFlags_PickerHueWheel | ImGuiColorEditFlags_NoSidePreview);
            ImGui::End();
            ImGui::ShowDemoWindow();
            ImGui::SetWindowPos("Dear ImGui Demo", {290, 20});
            ImGui::SetWindowSize("Dear ImGui Demo", {330, 270});
        });
    });
    engine.runTicks(4);
    savePng(arguments[1], engine.window().capture());
}
