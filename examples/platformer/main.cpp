// Wick: a fox gathers fireflies to light the lighthouse.
#include <weft/assets.h>

#include <cstdio>

#include "game.h"

int main() try {
    weft::GameEngine engine{wick::gameConfig()};
    const wick::Game game{engine, weft::assetPath("wick")};
    return engine.run();
} catch (const std::exception& error) {
    std::fprintf(stderr, "wick: %s\n", error.what());
    return 1;
}
