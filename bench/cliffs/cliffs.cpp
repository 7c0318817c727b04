#include "cliffs.h"

#include <weft/effects.h>

#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

#include "cliff.h"

namespace weft::bench {
namespace {

constexpr std::size_t worstShown = 30;

SpritesRecipe outlined(double radius) { return {.effects = {effects::outline({.radius = radius})}}; }

SpritesRecipe outlinedFrame(double radius) {
    return {.count = 100, .frameEffects = {effects::outline({.radius = radius})}};
}

TilesRecipe quantized(int colors) {
    std::vector<Rgba8> palette;
    palette.reserve(colors);
    for (int i = 1; i <= colors; ++i) palette.push_back(rgb(static_cast<std::uint32_t>(i) * 2654435761U >> 8));
    return {.effects = {effects::paletteQuantize({.palette = std::move(palette)})}};
}

std::vector<Cliff> knownCliffs() {
    using Tiles = TilesRecipe;
    using Sprites = SpritesRecipe;
    using Batch = BatchRecipe;
    const Tiles zoomed{.sheetSide = 2048, .zooms = true};
    const Sprites bigAtlas{2000, 32, 4096, true};
    const Batch rectangles{BatchItem::Rectangle, 1000};
    const Batch lines{BatchItem::Line, 200}, glowing{.effects = {effects::glow({.radius = 4})}};
    const auto under = [](Batch batch, const Transform& camera) { return batch.camera = camera, batch; };
    const auto blended = [](BlendFunction function) {
        const BlendEquation equation{Blend::One, Blend::One, function};
        return Batch{.blend = {.color = equation, .alpha = equation}};
    };
    const MapRecipe far{.zoom = 1.0 / 32};
    return {
        {"tiles-palette", 3, Tiles{}, Tiles{.cyclesPalette = true}},
        {"tiles-edit", 1.5, Tiles{}, Tiles{.editsSheet = true}},
        {"tiles-columns", 4, Tiles{}, Tiles{.scrollsColumns = true}},
        {"tiles-zoom", 5, Tiles{}, Tiles{.zooms = true}},
        {"tiles-rotation", 8, Tiles{}, Tiles{.rotates = true}},
        {"zoomed-palette", 2, zoomed, Tiles{.sheetSide = 2048, .cyclesPalette = true, .zooms = true}},
        {"zoomed-edit", 1.5, zoomed, Tiles{.sheetSide = 2048, .editsSheet = true, .zooms = true}},
        {"tiles-release", 1.5, Tiles{.cellsAcross = 2048}, Tiles{.cellsAcross = 2048, .makesPalette = true}},
        {"atlas-edit", 1.5, bigAtlas, Sprites{2000, 32, 4096, true, 1, true}},
        {"atlas-animation", 5, bigAtlas, Sprites{2000, 32, 4096, true, 1, false, true}},
        {"stamp-budget", 2, Sprites{150, 64, 1024, false, 4}, Sprites{200, 64, 1024, false, 4}},
        {"stamp-overflow", 2, Sprites{1200, 32, 2048, false, 4}, Sprites{1600, 32, 2048, false, 4}},
        {"sprite-fill", 3, Sprites{}, Sprites{.effects = {effects::colorFill()}}},
        {"sprite-flash", 3, Sprites{}, Sprites{.effects = {effects::colorFill()}, .fades = true}},
        {"sprite-outline", 12, Sprites{}, outlined(1)},
        {"sprite-glow", 40, Sprites{}, Sprites{.effects = {effects::glow({.radius = 4})}, .radiusRange = 4}},
        {"sprite-outline-8", 5, outlined(1), outlined(8)},
        {"batch-linear", 5, Batch{}, Batch{.filters = true, .fractional = true}},
        {"batch-turned", 3, Batch{.rotates = true}, Batch{.filters = true, .rotates = true}},
        {"batch-additive", 2, Batch{}, Batch{.blend = BlendState::Additive}},
        {"batch-multiply", 4, Batch{},
         Batch{.blend = BlendState::of(Blend::DestinationColor, Blend::InverseSourceAlpha)}},
        {"batch-subtract", 4, Batch{}, blended(BlendFunction::ReverseSubtract)},
        {"batch-max", 4, Batch{}, blended(BlendFunction::Max)},
        {"batch-glow", 12, Batch{}, glowing},
        {"batch-immediate", 3, glowing, Batch{.sort = SpriteSortMode::Immediate, .effects = glowing.effects}},
        {"text-scales", 5, Batch{BatchItem::Text, 60}, Batch{.item = BatchItem::Text, .count = 60, .scales = 30}},
        {"rectangles-resized", 2, rectangles, Batch{.item = BatchItem::Rectangle, .count = 1000, .resizes = true}},
        {"circles", 4, rectangles, Batch{BatchItem::CircleOutline, 1000}},
        {"lines", 6, rectangles, Batch{BatchItem::Line, 1000}},
        {"circles-moving", 4, rectangles, Batch{.item = BatchItem::CircleOutline, .count = 1000, .fractional = true}},
        {"lines-zoomed", 4, lines, under(lines, Transform::scale(1.3))},
        {"lines-turned", 5, lines, under(lines, Transform::rotation(5))},
        {"map-cameras", 3, MapRecipe{}, MapRecipe{.cameras = 2}},
        {"map-oversize", 2, far, MapRecipe{.zoom = far.zoom, .oversizeTile = true}},
        {"map-isometric", 5, far, MapRecipe{.zoom = far.zoom, .isometric = true}},
        {"map-near-tile", 2, MapRecipe{.zoom = 0.3}, MapRecipe{.zoom = 0.3, .oversizeTile = true}},
        {"map-near-isometric", 5, MapRecipe{.zoom = 0.6}, MapRecipe{.zoom = 0.6, .isometric = true}},
        {"map-wide-tile", 2, MapRecipe{.zoom = 1.0 / 16, .isometric = true},
         MapRecipe{.zoom = 1.0 / 16, .oversizeTile = true, .isometric = true}},
        {"frame-outline", 4, outlinedFrame(1), outlinedFrame(16)},
        {"quantize", 2, quantized(16), quantized(256)},
        {"polygon", 3, Tiles{.regionCorners = 8}, Tiles{.regionCorners = 1000}},
        {"fog", 12, FogRecipe{100}, FogRecipe{1000}},
    };
}

std::vector<Cliff> chosenCliffs(const std::string& list) {
    std::vector<Cliff> all = knownCliffs(), chosen;
    if (list.empty()) return all;
    std::istringstream names{list};
    for (std::string name; std::getline(names, name, ',');) {
        const auto found = std::ranges::find(all, name, &Cliff::name);
        if (found == all.end()) throw std::invalid_argument{"there is no cliff named " + name};
        chosen.push_back(*found);
    }
    return chosen;
}

/// Of the third frame, by which two builds can be seen to draw the same.
std::uint32_t pictureChecksum(const Side& side) {
    for (int frame = 0; frame < 3; ++frame) side.draw(frame);
    const Image picture = side.picture();
    std::uint32_t sum = 0;
    for (const Rgba8 pixel : picture.pixels())
        sum = (sum ^ std::bit_cast<std::uint32_t>(pixel)) * 16777619U + (sum >> 15);
    return sum;
}

struct CliffResult {
    std::string name;
    double atMost;
    Result times;
    std::uint32_t checksum;

    double ratio() const { return 1 / times.ratio(); }
};

CliffResult timed(const Cliff& cliff, double seconds) {
    const auto make = [](const auto& recipe) { return sideOf(recipe); };
    const Contest contest{std::visit(make, cliff.scene), {std::visit(make, cliff.neighbour)}};
    const std::uint32_t checksum = pictureChecksum(contest.weft);
    return {cliff.name, cliff.atMost, measure(cliff.name, contest, seconds), checksum};
}

void printCliffHead(int nameWidth) {
    std::cout << "| " << std::left << std::setw(nameWidth) << "Cliff"
              << " | Neighbour, ms | Scene, ms |   Ratio | At most     | Picture  |\n|"
              << std::string(nameWidth + 2, '-')
              << "|--------------:|----------:|--------:|-------------|----------|\n";
}

void printCliff(const CliffResult& result, int nameWidth) {
    std::ostringstream goal, row;
    if (result.atMost > 0)
        goal << std::left << std::setw(5) << result.atMost << (result.ratio() <= result.atMost ? "met" : "missed");
    row << "| " << std::left << std::setw(nameWidth) << result.name << " | " << std::right << std::fixed
        << std::setprecision(3) << std::setw(13) << result.times.baselineMs << " | " << std::setw(9)
        << result.times.weftMs << " | " << std::setprecision(2) << std::setw(7) << result.ratio() << " | " << std::left
        << std::setw(11) << goal.str() << " | " << std::right << std::hex << std::setfill('0') << std::setw(8)
        << result.checksum;
    std::cout << row.str() << " |\n" << std::flush;
}

bool saveCliffs(const std::string& path, std::span<const CliffResult> results) {
    std::ofstream file{path};
    const char* separator = "\n";
    file << '[';
    for (const CliffResult& result : results) {
        file << std::exchange(separator, ",\n") << R"(  {"workload": )" << std::quoted(result.name)
             << R"(, "weft_ms": )" << result.times.weftMs << R"(, "baseline": "neighbour", "baseline_ms": )"
             << result.times.baselineMs << R"(, "ratio": )" << result.ratio() << R"(, "at_most": )" << result.atMost
             << R"(, "hardware": )" << std::quoted(result.times.hardware) << '}';
    }
    if (!(file << "\n]\n").flush()) std::cerr << "weft_bench: cannot write " << path << '\n';
    return file.good();
}

}  // namespace

int runCliffs(const CliffOptions& options) {
    const bool searches = options.randomPairs > 0;
    std::vector<Cliff> cliffs = searches ? std::vector<Cliff>{} : chosenCliffs(options.only);
    for (int i = 0; i < options.randomPairs; ++i) {
        Cliff cliff = randomCliff(options.seed + i);
        cliff.name = std::to_string(options.seed + i) + ": " + cliff.name;
        cliffs.push_back(std::move(cliff));
    }
    int nameWidth = 5;
    for (const Cliff& cliff : cliffs) nameWidth = std::max(nameWidth, static_cast<int>(cliff.name.size()));

    std::vector<CliffResult> results;
    std::string leftOut;
    printCliffHead(nameWidth);
    for (const Cliff& cliff : cliffs) {
        try {
            results.push_back(timed(cliff, options.seconds.value_or(searches ? 0 : 1)));
            if (!searches) printCliff(results.back(), nameWidth);
        } catch (const Unavailable& why) {
            leftOut += "Left out " + cliff.name + ": " + why.what() + '\n';
        }
    }
    if (searches) {
        std::ranges::sort(results, std::greater{}, &CliffResult::ratio);
        for (std::size_t i = 0; i < std::min(results.size(), worstShown); ++i) printCliff(results[i], nameWidth);
    }
    std::cout << '\n' << leftOut;
    if (!results.empty()) std::cout << "Ran on " << results[0].times.hardware << '\n';
    return options.json.empty() || saveCliffs(options.json, results) ? 0 : 1;
}

}  // namespace weft::bench
