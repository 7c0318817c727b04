// A game that tells the page what it sees, in `probe`, and does what `probe.orders` says.
#include <emscripten.h>
#include <weft/weft.h>

#include <cmath>
#include <cstdio>
#include <fstream>
#include <numbers>

using namespace weft;

// clang-format off
EM_JS_DEPS(probe, "$UTF8ToString");
EM_JS(void, tellNumber, (const char* name, double value), { probe[UTF8ToString(name)] = value; });
EM_JS(void, tellEvent, (const char* line), { probe.log.push(UTF8ToString(line)); });
EM_JS(bool, ordered, (const char* order), { return probe.orders.delete(UTF8ToString(order)); });
// clang-format on

namespace {

void tell(std::string_view what, std::string_view detail) {
    tellEvent((std::string{what} + ' ' + std::string{detail}).c_str());
}

std::string firstLine(const std::filesystem::path& file) {
    std::string line;
    std::getline(std::ifstream{file}, line);
    return line;
}

struct Farewell {
    ~Farewell() { tellEvent("destroyed locals"); }
};

void tellInput(const Input& input) {
    for (int index = 0; index < buttonCount; ++index) {
        const auto button = static_cast<Button>(index);
        if (input.pressed(button)) tell("pressed", buttonName(button));
        if (input.released(button)) tell("released", buttonName(button));
    }
    if (input.pressed("fire")) tell("pressed", "fire");
    if (!input.text().empty()) tell("typed", input.text());
    if (input.wheel().y != 0) tellNumber("wheel", input.wheel().y);
    tellNumber("mouseX", input.mouse() ? input.mouse()->x : -1);
    tellNumber("mouseY", input.mouse() ? input.mouse()->y : -1);
    tellNumber("directionX", input.direction().x);
    tellNumber("pad", input.gamepadConnected(0) ? 1 : 0);
    tellNumber("touches", static_cast<double>(input.touches().size()));
    if (!input.touches().empty()) tellNumber("touchX", input.touches().back().position.x);
}

/// 1 kHz at half of full scale, on the left only.
void playTone(SoundMixer& audio) {
    std::array<float, 480> samples{};
    for (std::size_t index = 0; index < samples.size(); ++index) {
        samples[index] = static_cast<float>(std::sin(2 * std::numbers::pi * static_cast<double>(index) / 48));
    }
    audio.play(SoundMixer::makeSound(samples, 48000), {.volume = 0.5, .pan = -1, .loop = true});
}

void obey(GameEngine& engine) {
    if (ordered("type")) engine.window().textInput(true);
    if (ordered("fullscreen")) engine.window().fullscreen(true);
    if (ordered("rumble")) tell("rumbled", engine.rumble({.low = 0.5F}) ? "yes" : "no");
    if (ordered("count")) engine.settings().set("count", engine.settings().get("count", 0) + 1);
    if (ordered("save")) std::ofstream{"save.txt"} << "level é\n";
    if (ordered("unsave")) std::filesystem::remove("save.txt");
    if (ordered("quit")) engine.quit(0);
    if (ordered("throw")) throw Error{"the bridge <b>fell</b>"};
    if (ordered("crash")) __builtin_trap();
    if (ordered("fail")) {
        std::fputs("no such level\n", stderr);
        engine.quit(3);
    }
}

}  // namespace

int main(int argc, char** argv) {
    const Farewell farewell;
    const std::string mode = argc > 1 ? argv[1] : "";
    GameEngine engine{{.title = "Probe", .viewport = {64, 36}, .threads = 4}};
    engine.actions().define("fire", {});
    if (mode == "controls") setTouchControls(engine, {.buttons = {{"fire"}}});
    if (mode == "tone") playTone(engine.audio());
    tell("asset", firstLine(assetPath("assets é 日本/a \"note\"; [1].txt")));
    tell("save", firstLine("save.txt"));

    int ticksThisFrame = 0, mostTicksInAFrame = 0;
    engine.onUpdate([&](const Input& input) {
        tellInput(input);
        obey(engine);
        if (ordered("forget")) mostTicksInAFrame = 0;
        mostTicksInAFrame = std::max(mostTicksInAFrame, ++ticksThisFrame);
        tellNumber("mostTicksInAFrame", mostTicksInAFrame);
        tellNumber("count", engine.settings().get("count", 0));
        tellNumber("ticks", static_cast<double>(engine.ticks()));
    });
    engine.onDisplayChange([&] { tellNumber("refreshHz", engine.window().refreshHz()); });
    engine.onDraw([&](SpriteBatch& batch) {
        ticksThisFrame = 0;
        tellNumber("width", engine.getWidthInPixels());
        tellNumber("height", engine.getHeightInPixels());
        tellNumber("fullscreen", engine.window().fullscreen() ? 1 : 0);
        batch.drawRectangle({0, 0, 64, 36}, {.color = rgb(0x0000ff)});
        for (int x = 0; x < 64; x += 2) batch.drawRectangle({1.0 * x, 0, 1, 36}, {.color = rgb(0xff8000)});
    });

    if (mode == "own-loop") {
        while (!engine.input().pressed(Button::Space)) {
            engine.handleEvents();
            engine.update(1.0 / 60);
        }
    }
    if (mode == "catch") {
        try {
            engine.run();
        } catch (const Error& error) {
            tell("caught", error.what());
        }
    }
    const int status = engine.run();
    tell("returned", mode);
    return status;
}
