// Greedy variance splitting: the group of colours with the most squared error is cut in two at its mean, across its
// widest channel, until the palette is full.
#include "formats/gif/quantize.h"

#include <array>
#include <cmath>
#include <unordered_map>

namespace weft::detail {
namespace {

struct Shade {
    std::array<std::uint8_t, 3> rgb{};
    /// Its place in the order of first use.
    std::uint32_t id = 0;
    std::uint32_t uses = 0;
};

struct Group {
    explicit Group(std::span<Shade> members) : shades{members} {
        std::array<double, 3> squares{};
        double uses = 0;
        for (const Shade& shade : shades) {
            uses += shade.uses;
            for (int c = 0; c < 3; ++c) {
                const double weighted = static_cast<double>(shade.rgb[c]) * shade.uses;
                mean[c] += weighted;
                squares[c] += weighted * shade.rgb[c];
            }
        }
        for (int c = 0; c < 3; ++c) {
            mean[c] /= uses;
            squares[c] -= mean[c] * mean[c] * uses;
            if (shades.size() > 1) error += squares[c];
        }
        widest = static_cast<int>(std::ranges::max_element(squares) - squares.begin());
    }

    Rgba8 color() const {
        const auto channel = [&](int c) { return static_cast<std::uint8_t>(std::lround(mean[c])); };
        return {channel(0), channel(1), channel(2)};
    }

    std::span<Shade> shades;
    std::array<double, 3> mean{};
    double error = 0;
    int widest = 0;
};

std::vector<Group> divide(std::span<Shade> shades, std::size_t count) {
    std::vector<Group> groups;
    if (shades.size() <= count) {
        for (Shade& shade : shades) groups.emplace_back(std::span{&shade, 1});
        return groups;
    }
    groups.emplace_back(shades);
    while (groups.size() < count) {
        Group& worst = *std::ranges::max_element(groups, {}, &Group::error);
        const auto darker = [&](const Shade& shade) { return shade.rgb[worst.widest] < worst.mean[worst.widest]; };
        const std::span<Shade> all = worst.shades;
        const auto cut = std::partition(all.begin(), all.end(), darker);
        worst = Group{{all.begin(), cut}};
        groups.emplace_back(std::span{cut, all.end()});
    }
    return groups;
}

}  // namespace

Quantized quantize(std::span<const Rgba8> pixels) {
    // Shade 0 stands for transparent.
    std::vector<Shade> shades(1);
    std::vector<std::uint32_t> shadeOfPixel(pixels.size());
    std::unordered_map<std::uint32_t, std::uint32_t> known;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const Rgba8 pixel = pixels[i];
        if (i > 0 && pixel == pixels[i - 1]) {
            shadeOfPixel[i] = shadeOfPixel[i - 1];
        } else if (pixel.a != 0) {
            const auto id = static_cast<std::uint32_t>(shades.size());
            const auto [entry, isNew] = known.try_emplace(pixel.r << 16 | pixel.g << 8 | pixel.b, id);
            if (isNew) shades.push_back({{pixel.r, pixel.g, pixel.b}, id});
            shadeOfPixel[i] = entry->second;
        }
        ++shades[shadeOfPixel[i]].uses;
    }

    const std::span<Shade> opaque = std::span{shades}.subspan(1);
    const std::size_t room = opaque.size() == 256 && shades[0].uses == 0 ? 256 : 255;
    Quantized result{.indices = std::vector<std::uint8_t>(pixels.size()), .exact = opaque.size() <= room};
    std::vector<std::uint8_t> indexOfShade(shades.size());
    for (const Group& group : divide(opaque, room)) {
        for (const Shade& shade : group.shades)
            indexOfShade[shade.id] = static_cast<std::uint8_t>(result.palette.size());
        result.palette.push_back(group.color());
    }
    if (room == 255) {
        indexOfShade[0] = static_cast<std::uint8_t>(result.palette.size());
        result.palette.push_back(colors::transparent);
    }
    std::ranges::transform(shadeOfPixel, result.indices.begin(), [&](std::uint32_t id) { return indexOfShade[id]; });
    return result;
}

}  // namespace weft::detail
