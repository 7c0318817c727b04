// A list of numbers in the settings, which is still there on the next run; and a window icon.
#include <weft/weft.h>

#include <algorithm>

using namespace weft;

int main() {
    GameEngine engine{{.title = "High scores", .viewport = {320, 180}, .organization = "Weft"}};
    Image podium{{9, 9}};
    for (int x = 0; x < 9; ++x) {
        for (int y = std::array{3, 0, 5}[x / 3]; y < 9; ++y) podium.at(x, y) = rgb(0xffd275);
    }
    engine.window().icon(podium);

    std::vector<int> best = engine.settings().get("best", std::vector<int>{});
    int ticks = 0;
    const auto update = [&](const Input& input) {
        ticks = input.pressed(Button::Space) ? 1 : ticks + 1;
        if (!input.released(Button::Space)) return;
        best.push_back(ticks);
        std::ranges::sort(best, std::greater{});
        best.resize(std::min<std::size_t>(best.size(), 5));
        engine.settings().set("best", best);
    };
    return engine.run(update, [&](SpriteBatch& batch) {
        std::string lines = "Hold Space for as long as you can";
        for (const int score : best) lines.append("\n").append(std::to_string(score));
        batch.drawText(lines, {.position = {6, 4}});
    });
}
