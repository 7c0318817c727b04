// A small game, built for release, that run.sh drives through the WEFT_ variables. With --check, it runs the checks.
#include "../check.h"

int main(int argc, char** argv) try {
    const std::string_view option = argc > 1 ? argv[1] : "";
    if (option == "--check") return released::runCases();

    weft::GameEngine engine{{.title = "Released", .viewport = {16, 12}, .tickRate = 10}};
    const weft::AtlasManifest art = engine.renderer().loadAtlas(weft::assetPath("hero.png"));
    weft::Sprite hero{.key = "hero", .atlas = art.atlasId};
    const int code =
        engine.run([&](const weft::Input& input) { hero.position += input.direction(); },
                   [&](weft::FrameDrawState& frame) {
                       frame.layers.push_back({.key = "actors", .content = weft::SpriteContent{std::span{&hero, 1}}});
                   });

    const weft::AsciiPostProcessEffect ascii{engine.device()};
    std::printf("%s, %d ticks, %s\n", std::string{backendName(engine.device().backend())}.c_str(),
                static_cast<int>(engine.ticks()),
                ascii.getQuantizeMode() == weft::AsciiQuantizeMode::Color ? "color" : "blackwhite");
    return option == "--compare" && !weft::compareWithStored(engine.screenshot(), "expected.png") ? 3 : code;
} catch (const std::exception& error) {
    std::fprintf(stderr, "game: %s\n", error.what());
    return 1;
}
