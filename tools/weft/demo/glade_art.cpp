// The glade's large art, grown by rule. Each material keeps to a short ramp of colours, dark to light, whose shadows
// lean to blue and whose lights lean to yellow.
#include "glade_art.h"

#include "paint.h"

namespace weft::demo {
namespace {

constexpr Ramp turf{0x24503F, 0x2E6346, 0x3A764C, 0x4F8E54, 0x7DB468};
constexpr Ramp leaves{0x152C38, 0x1E4844, 0x2E684C, 0x4C8E54, 0x86B866};
constexpr Ramp needles{0x101F30, 0x16323E, 0x1F4A4A, 0x306858, 0x4E8C6A};
constexpr Ramp earth{0x33262E, 0x54403A, 0x7A5E48, 0x94785A, 0xB49C78};
constexpr Ramp stone{0x35344C, 0x5A5870, 0x848090, 0xA8A2A4, 0xD0C8BA};
constexpr Ramp water{0x142850, 0x183660, 0x1E4A70, 0x2A6480, 0x78B0B8};

void put(Image& image, IntPoint at, Rgba8 color) {
    if (IntRect::of(image.size()).contains(at)) image.at(at.x, at.y) = color;
}

Rgba8 grey(double level) { return rgb(0x010101 * static_cast<std::uint32_t>(level)); }

/// A ball of foliage: sprays of leaves from the bottom up, lighter towards the upper left.
void addFoliage(Image& image, Point centre, double radius, double brightness, int seed) {
    for (int y = static_cast<int>(radius); y > -radius; y -= 2) {
        for (int x = -static_cast<int>(radius); x < radius; x += 3) {
            const Point out{x + 3 * scatter(x, y, seed) - 1, y + 2 * scatter(y, x, seed)};
            if (out.length() > radius) continue;
            const double light = brightness - (0.7 * out.x + 1.5 * out.y) / radius + 0.7 * scatter(x, y, seed + 1);
            const IntPoint at{centre + Point{out.x, out.y * 0.8}};
            for (const IntPoint leaf : {IntPoint{-1, -1},
                                        {0, -1},
                                        {-2, 0},
                                        {-1, 0},
                                        {0, 0},
                                        {1, 0},
                                        {2, 0},
                                        {1, -1},
                                        {-2, 1},
                                        {0, 1},
                                        {1, 1},
                                        {0, 2}}) {
                put(image, at + leaf, tone(leaves, light));
            }
        }
    }
}

/// Lobes of foliage round a centre; the lower ones hang in the shade of those above.
void addCrown(Image& image, Point centre, double radius, int seed) {
    addFoliage(image, centre, radius * 0.8, 0.2, seed);
    for (const Point lobe :
         {Point{0.4, 0.45}, {-0.35, 0.48}, {0.62, 0.05}, {-0.62, 0.1}, {0.35, -0.38}, {-0.3, -0.42}, {0, 0.02}}) {
        ++seed;
        const Point nudge{scatter(seed) - 0.5, scatter(seed, 1) - 0.5};
        addFoliage(image, centre + (lobe + nudge * 0.16) * radius, radius * (0.36 + 0.1 * scatter(seed, 2)),
                   1.6 - 1.1 * lobe.y - 0.5 * lobe.x, seed);
    }
}

void addTrunk(Image& image, double halfWidth, int height, int seed) {
    for (int up = 0; up < height; ++up) {
        const double half = halfWidth * (1 + 1.1 * std::exp(-up / 2.5));
        const double middle = image.width() / 2.0 + halfWidth * 0.4 * std::sin(up * 0.13 + seed);
        for (int x = static_cast<int>(middle - half); x < middle + half; ++x) {
            const double bark = hills(x * 0.8, up * 0.15, seed);
            put(image, {x, image.height() - 1 - up}, tone(earth, 1.1 - (x - middle) / half + 1.2 * bark - up * 0.05));
        }
    }
}

/// Moss creeps over stone from the ground, and lies in patches elsewhere.
Rgba8 weathered(double light, int x, int y, int aboveGround, int seed) {
    const double moss =
        hills(x / 5.0, y / 4.0, seed) + 0.2 * hills(x / 1.3, y / 3.0, seed) + 0.45 * std::exp(-aboveGround / 5.0);
    return moss > 0.88 ? tone(turf, light + 0.3) : tone(stone, light);
}

/// The tone at a place within one block of masonry: a joint below and to the right, and a lit top edge.
double blockTone(bool joint, bool topEdge, double chance) {
    return joint ? 0.5 + chance : (topEdge ? 3.2 : 2.1) + 1.1 * chance;
}

Rgba8 groundColor(int x, int y) {
    const Point at{x, y};
    // Sampling a little higher in some columns frays each border into blades.
    const double frayed = y + 3 * scatter(x, y / 3, 1);
    const double worn = wear({x, frayed - 1}) + 0.5 * hills(x / 9.0, frayed / 4, 2) - 0.25;
    if (worn > 0.6) {
        const double pebble = scatter(x / 3, y / 2, 3);
        if (pebble > 0.93 && x % 3 != 0) return tone(y % 2 == 0 ? stone : earth, y % 2 == 0 ? 3 : 1);
        return tone(earth, worn > 0.72 ? 2.4 + 1.2 * hills(x / 7.0, y / 2.0, 4) : 1.5);
    }
    const double glade = 1 - std::hypot((at.x - 160) / 190, (at.y - 98) / 85);
    const double patch = 0.2 + 1.7 * glade + 1.5 * hills(x / 22.0, frayed / 8, 5);
    const bool blade = scatter(x, (y + x) / 2, 6) > 0.95;
    return tone(turf, std::min(3.5, patch) + blade);
}

}  // namespace

double fromPond(Point at) {
    const Point out{(at.x - 168) / 116, (at.y - 136) / 35};
    return std::pow(std::pow(std::abs(out.x), 2.5) + std::pow(std::abs(out.y), 2.5), 0.4) +
           0.2 * (hills(at.x / 26, at.y / 11, 7) - 0.5) + 0.05 * hills(at.x / 7, at.y / 4, 8);
}

Point onPath(double turns) { return {152 - 104 * std::cos(turn * turns), 85 + 12 * std::sin(turn * turns)}; }

double wear(Point at) {
    const double out = std::hypot((at.x - 152) / 104, (at.y - 85) / 12);
    const double overgrown = std::clamp((at.y - 84) / 6, 0.0, 1.0) * std::clamp((250 - at.x) / 50, 0.0, 1.0);
    return std::max(0.0, 1 - std::abs(out - 0.95) * 1.3) * overgrown;
}

DepthArt drawGround() {
    const auto belowGrass = [](int x, int y) {
        int rows = 0;
        while (rows <= bankHeight && fromPond({x, y - rows}) < 1) ++rows;
        return rows;
    };
    const Image colors = painted(gladeSize, [&](int x, int y) {
        const int rows = belowGrass(x, y);
        if (rows > bankHeight) return colors::transparent;
        if (rows == 0) return fromPond({x, y + 1}) < 1 || fromPond({x, y - 1}) < 1 ? tone(turf, 3) : groundColor(x, y);
        return rows < 2.4 * scatter(x, 9) ? tone(turf, 1) : tone(earth, 3.2 - rows + scatter(x / 2, y));
    });
    const Image heights = painted(gladeSize, [&](int x, int y) {
        const int rows = belowGrass(x, y);
        return grey(std::max(0, depthStepsPerPixel * (bankHeight - rows) + (rows > 0)));
    });
    return DepthArt::fromHeights(colors, heights, {.origin = {{0, bankHeight}}});
}

DepthArt drawPond() {
    const Image colors = painted({gladeSize.width, 80}, [](int x, int row) {
        const int y = row + 100;
        const double shore = fromPond({x, y - 1});
        if (shore > 1.2) return colors::transparent;
        const bool lapping = fromPond({x, y - bankHeight - 1}) >= 1 && hills(x / 5.0, y, 10) > 0.45;
        return tone(water, lapping ? 4 : std::min(3.0, 7 * shore - 3.4 + 0.9 * hills(x / 12.0, y, 11)));
    });
    return DepthArt::floor(colors, {.origin = {{0, bankHeight - 100}}})
        .rippling({.height = 0.022F,
                   .wavelength = 44,
                   .speed = 0.35F,
                   .crest = {170, 215, 255, 120},
                   .trough = {0, 0, 24, 30}});
}

DepthArt drawOak(int radius, int seed) {
    Image image{{2 * radius + 16, radius * 5 / 2 + 12}};
    addTrunk(image, radius / 7.0, radius * 5 / 4, seed);
    addCrown(image, {image.width() / 2, radius + 4}, radius, seed);
    return DepthArt::inflated(image, {}, 0.6F);
}

DepthArt drawBush(int radius, int seed) {
    Image image{{2 * radius + 10, 2 * radius + 8}};
    addCrown(image, {image.width() / 2, radius + 3}, radius, seed);
    return DepthArt::inflated(image, {.origin = {{image.width() / 2, 2 * radius + 2}}}, 0.6F);
}

DepthArt drawPine(int height, int seed) {
    Image image{{height * 2 / 3, height}};
    addTrunk(image, 2, 16, seed);
    const int middle = image.width() / 2;
    for (int hem = height - 12; hem > 4; hem -= 7) {
        const double half = 2 + hem * 0.29 + 2 * scatter(hem, seed);
        for (int x = -static_cast<int>(half); x <= half; ++x) {
            const double out = std::abs(x) / half;
            const int bough = std::abs((x + hem + 60) % 5 - 2);
            const int bottom =
                hem + 2 - bough - static_cast<int>(3 * out * out - 2 * scatter((x + hem + 60) / 5, hem, seed));
            const int top = std::max(0, hem - 2 - static_cast<int>(13 * std::pow(1 - out, 1.3)));
            for (int y = top; y <= bottom; ++y) {
                put(image, {middle + x, y}, tone(needles, 3.3 - 1.2 * x / half - 0.36 * (bottom - y) - 0.3 * bough));
            }
        }
    }
    return DepthArt::inflated(image, {}, 0.6F);
}

DepthArt drawTufts(int height, bool cattails) {
    const PixelSize frame{height + 8, height + 4};
    Image sheet{{frame.width * swayFrames, frame.height * tuftKinds}};
    for (int index = 0; index < swayFrames * tuftKinds; ++index) {
        const int kind = index / swayFrames;
        const int sway = index % swayFrames;
        const IntPoint root{sway * frame.width + frame.width / 2, (kind + 1) * frame.height - 1};
        for (const int blade : {-2, 2, -1, 1, 0}) {
            const int length = static_cast<int>(height * (1 - 0.17 * std::abs(blade) - 0.3 * scatter(blade, kind))) + 1;
            const double lean = blade * 0.9 + (sway - 1) * 1.1 + scatter(kind, blade) - 0.5;
            const bool head = cattails && std::abs(blade) < 2 && (blade + kind) % 2 == 0;
            for (int up = 0; up < length + 3 * head; ++up) {
                const double along = std::min(1.0, up / static_cast<double>(length));
                const IntPoint at = root + IntPoint{std::lround(blade * 1.2 + lean * along * along), -up};
                const bool seeds = head && up >= length - 2 && up < length + 2;
                put(sheet, at, seeds ? tone(earth, 3) : tone(turf, 1.2 + 3.8 * along - 0.4 * std::abs(blade)));
                if (seeds) put(sheet, at + IntPoint{1, 0}, tone(earth, 1));
            }
        }
    }
    return DepthArt::upright(sheet, {.frameSize = frame});
}

DepthArt drawArch() {
    constexpr PixelSize size{52, 58};
    constexpr int spring = 26;
    const Image image = painted(size, [&](int x, int y) {
        const Point out{x + 0.5 - size.width / 2.0, spring - y - 0.5};
        const double radius = out.y > 0 ? out.length() : std::abs(out.x);
        const bool ledge = (y >= spring && y < spring + 3) || y >= size.height - 4;
        const double stones = std::atan2(out.y, out.x) / turn * 22;
        const bool keystone = out.y > 0 && static_cast<int>(stones) == 5;
        if (radius < 14 - ledge || radius > 23 + ledge + 2.5 * keystone) return colors::transparent;
        double light = 0;
        if (out.y > 0) {
            const bool joint = (stones - std::floor(stones)) * radius * turn / 22 < 1 || radius < 15;
            light = blockTone(joint, radius > 21.7, scatter(static_cast<int>(stones), 3));
        } else {
            const int course = (y - spring + 3) / 6;
            const int across = x + course * 5;
            const int down = (y - spring + 3) % 6;
            light = blockTone(down == 5 || (!ledge && across % 10 == 0), down == 0 || y == spring,
                              scatter(course, across / 10));
        }
        return weathered(light, x, y, size.height - y, 14);
    });
    return DepthArt::inflated(image, {}, 0.7F);
}

DepthArt drawColumn(int height, bool broken) {
    const Image image = painted({16, height}, [&](int x, int y) {
        const double out = std::abs(x - 7.5);
        const int up = height - 1 - y - static_cast<int>(out * out / 24);
        const int down =
            y - (broken ? static_cast<int>(x * 0.3 + 2 * scatter(x / 2, height)) : static_cast<int>(out * out / 28));
        const bool slab = up < 4 || (!broken && y < 6);
        if (up < 0 || down < 0 || (out > 5 && !slab)) return colors::transparent;
        const double side = 3.5 - x / 7.0;
        const bool shaded = up == 0 || (!broken && (y == 6 || y == 7)) || up % 11 == 4;
        const double light = down < 3 || up == 3 ? side + 1.4 : side - (shaded ? 1.3 : !slab && x % 3 == 2 ? 0.9 : 0);
        return weathered(light, x, y, up, height);
    });
    return DepthArt::inflated(image, {}, 0.8F);
}

DepthArt drawBoulder(PixelSize size, int seed) {
    const Image image = painted(size, [&](int x, int y) {
        const Point out{(2.0 * x + 1) / size.width - 1, (y + 0.5) / size.height * 1.6 - 1};
        if (out.length() > 0.88 + 0.2 * hills(x / 4.0, y / 4.0, seed)) return colors::transparent;
        const bool top = out.y + 0.45 * std::abs(out.x + 0.1) < -0.12;
        const double light = y == size.height - 1 ? 0.5 : top ? 3.2 : out.x < 0.1 + 0.3 * out.y ? 2.2 : 1.2;
        return weathered(light, x, y, 30, seed);
    });
    return DepthArt::inflated(image, {}, 0.8F);
}

DepthArt drawGlass(int radius) {
    const Image image = painted({2 * radius, 2 * radius}, [&](int x, int y) -> Rgba8 {
        const Point out = Point{x + 0.5 - radius, y + 0.5 - radius} / radius;
        const double rim = (1 - out.length()) * radius;
        if (rim < 0) return colors::transparent;
        if (rim < 1) return {190, 245, 255, static_cast<std::uint8_t>(out.x + out.y < 0 ? 220 : 140)};
        if (rim > 2 && rim < 4 && out.x < -0.2 && out.y < -0.25) return {255, 255, 255, 230};
        if (rim > 1.8 && rim < 3.2 && out.x + out.y > 0.85) return {150, 255, 235, 150};
        return {160, 230, 255, 1};
    });
    return DepthArt::inflated(image, {.keepAlpha = true});
}

DepthArt drawMist(PixelSize size, int seed) {
    // Four flat levels, in long streaks.
    const auto thickness = [&](int x, int y) {
        const double edge = 1 - std::hypot(2.0 * x / size.width - 1, 2.0 * y / size.height - 1);
        const double streaks = 0.65 * hills(x / 34.0, y / 5.0, seed) + 0.35 * hills(x / 15.0, y / 2.0, seed + 1);
        return std::clamp(std::floor(7.5 * edge * (0.25 + streaks) - 0.2), 0.0, 4.0);
    };
    return DepthArt::fromHeights(
        painted(size, [&](int x, int y) { return thickness(x, y) > 0 ? colors::white : colors::transparent; }),
        painted(size, [&](int x, int y) { return grey(7 * thickness(x, y)); }));
}

}  // namespace weft::demo
