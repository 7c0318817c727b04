// Ten times the work, against the small scene drawn ten times. The goal is at most twelve times the time.
#include <weft/effects.h>

#include "stage.h"

namespace weft::bench {
namespace {

constexpr double goal = 10.0 / 12;

Contest tenfold(const std::function<Side(int times)>& sideFor) {
    Side large = sideFor(10), small = sideFor(1);
    small.name = "Weft, a tenth ten times";
    small.draw = [draw = small.draw](int frame) {
        for (int i = 0; i < 10; ++i) draw(10 * frame + i);
    };
    return {std::move(large), {std::move(small)}};
}

Side manyRegions(int times) {
    const auto stage = std::make_shared<Stage>(spritesScene(1), BackendKind::Cpu, 1);
    for (int i = 0; i < 1000 * times; ++i) {
        stage->frame.regions.push_back({.shape = ShapePoints::circle({i * 37 % 640, i * 101 % 359}, 5),
                                        .effects = {effects::colorFill({.color = rgb(i * 0x9e3779U)})}});
    }
    return weftSide(stage);
}

/// Every cell is read on every frame.
Side cells(int times) {
    const auto stage =
        std::make_shared<Stage>(tilesScene({.cellsAcross = times == 1 ? 128 : 405}), BackendKind::Cpu, 1);
    for (DrawLayer& layer : stage->frame.layers) {
        if (auto* tiles = std::get_if<TileContent>(&layer.content)) tiles->contentChanged = true;
    }
    return weftSide(stage);
}

const Workload growthWorkloads[]{
    {51, "sprites-x10", goal, [] { return tenfold([](int times) { return weftSide(spritesScene(10'000 * times)); }); }},
    {52, "regions-x10", goal, [] { return tenfold(manyRegions); }},
    {53, "cells-x10", goal, [] { return tenfold(cells); }},
};

}  // namespace
}  // namespace weft::bench
