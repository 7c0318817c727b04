#include "expected.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace weft::shaders {
extern const ShaderVariants angles, arithmetic, bits, boxBlur, branches, breakAndContinue, casts, constantTable,
    copying, discarding, dithering, earlyReturn, fractions, functions, gathering, geometry, guardedLoop, hyperbolic,
    logic, matrices, nestedLoops, optics, parameters, powers, ranges, roots, rounding, signedIntegers, sorting, structs,
    switchInLoop, switches, swizzles, uniformLoop, unsignedIntegers, varyingArray, varyingLoop, waves;
}

namespace weft::test {
namespace {

using P = const CasePixel&;
using std::numbers::pi;
constexpr int five = 5;

CaseColor color(double r, double g, double b, double a) { return {{r, g, b, a}}; }

CaseColor bytes(std::int64_t r, std::int64_t g, std::int64_t b, std::int64_t a) {
    const auto unit = [](std::int64_t n) { return static_cast<std::uint8_t>(n) / 255.0; };
    return color(unit(r), unit(g), unit(b), unit(a));
}

// ---- Intrinsics

CaseColor angles(P p) {
    return color(std::atan2(p.y - 9.0, p.x - 22.5) / 6.3 + 0.5, std::asin(p.u * 2 - 1) / 3.2 + 0.5,
                 std::acos(p.u * 2 - 1) / pi, std::atan(p.x - 20.0) / 3.2 + 0.5);
}

CaseColor arithmetic(P p) { return color(p.u * p.v + 0.1, (p.u - p.v) / 2 + 0.5, 1 - p.u, p.u / 2 + 0.2); }

CaseColor fractions(P p) {
    const double t = (p.x - 22) * 0.25 + 0.125;
    return color(t - std::floor(t), std::fmod(t, 2) / 4 + 0.5, std::fmod(t, 1) / 2 + 0.5, std::trunc(t) / 16 + 0.5);
}

CaseColor geometry(P p) {
    const double length = std::hypot(p.u, p.v, 0.5);
    const double triple = (p.v * 0.1 - 0.5 * 0.4) + 2 * (0.5 * 0.2 - p.u * 0.1) + (p.u * 0.4 - p.v * 0.2);
    return color(length / 2, std::abs(p.u - p.v) * std::numbers::sqrt2, 0.5 / length, triple / 2 + 0.5);
}

CaseColor hyperbolic(P p) {
    return color(std::sinh(p.u) / 2, std::cosh(p.u) / 2, std::tanh(p.x - 22.0) / 2 + 0.5, std::tanh(p.u));
}

CaseColor matrices(P p) {
    const double across = p.u * 0.1 + 0.2 * p.v + 0.3 * 0.4;
    const double second = 0.1 * 0.1 + p.v * p.v + 0.4 * 0.4;
    const double determinant = p.u * p.v - 0.2 * (0.1 - 0.4) - 0.3 * p.v;
    return color(0.05 + p.v * 0.25 + 0.05, 0.25 + p.u * 0.5 + 0.025, (across + second) / 2, determinant / 2 + 0.3);
}

CaseColor optics(P p) {
    // Snell's law. Past the critical angle there is no ray.
    const double sine = std::sin(p.u * 1.5);
    return color(std::cos(p.u * 1.5), std::cos(std::asin(0.7 * sine)), 1.5 * sine > 1 ? 0 : 1.5 * sine,
                 p.y < 10 ? 0.75 : 0.25);
}

CaseColor powers(P p) {
    return color(std::pow(p.x / 44.0, 0.2 + p.v * 4), std::exp(-p.u * 5), std::log(p.x + 1.0) / 4,
                 std::exp2(p.u) * std::log2(p.v + 1) / 2);
}

CaseColor ranges(P p) {
    const double t = std::clamp((p.u - 0.2) / 0.7, 0.0, 1.0);
    const double sign = p.y == 9 ? 0 : std::copysign(1, p.y - 9);
    return color(std::clamp(p.u * 3 - 1, 0.2, 0.7), std::lerp(std::min(p.u, p.v), std::max(p.u, p.v), 0.25),
                 t * t * (3 - 2 * t), (p.x > 20 ? 0.5 : 0) + sign / 4 + std::min(std::abs(p.u * 4 - 2), 1.0) / 4);
}

CaseColor roots(P p) {
    return color(std::sqrt(p.u), 1 / std::sqrt(p.x + 1.0), std::log10(p.x + 1.0) / 2, std::ldexp(p.u, -(p.y % 3)));
}

CaseColor rounding(P p) {
    const double t = (p.x - 22) * 0.25 + 0.125;
    return color(std::floor(t) / 16 + 0.5, std::ceil(t) / 16 + 0.5, std::trunc(t) / 16 + 0.5, std::round(t) / 16 + 0.5);
}

CaseColor waves(P p) {
    return color(std::sin(p.x * 7.3 - 150) / 2 + 0.5, std::cos(p.x * p.y * 1.1) / 2 + 0.5,
                 std::tan(p.u - 0.5) / 2 + 0.5, std::sin(p.y * 40 * pi / 180) / 2 + 0.5);
}

// ---- Integers and booleans

CaseColor bits(P p) {
    const std::uint32_t n = p.x * 1021 + p.y + 1;
    int reversed = 0;
    for (int bit = 0; bit < 8; ++bit) reversed = reversed * 2 + static_cast<int>((n >> bit) & 1);
    return bytes(std::popcount(n) * 9 + std::countr_zero(n) * 40, (31 - std::countl_zero(n)) * std::int64_t{15},
                 reversed, (~n ^ (n << (p.y & 3))) | 3);
}

CaseColor casts(P p) {
    const bool isNan = p.x % 2 == 1;
    return bytes(static_cast<std::int64_t>((p.x - 22) * 0.75) * 9,
                 std::bit_cast<std::uint32_t>(static_cast<float>(p.x)) >> 19, isNan ? 200 : 50,
                 (isNan ? 0 : 99) + (p.y != 0 ? 50 : 0));
}

CaseColor logic(P p) {
    const std::array low{p.x < 20, p.y < 9, p.x + p.y < 25};
    const auto count = std::ranges::count(low, true);
    const bool odd = p.x % 2 == 1;
    return bytes(count == 3  ? 200
                 : count > 0 ? 100
                             : 0,
                 low[0] != odd ? 255 : 0, low[1] == odd ? 255 : 0, !low[2] && p.x >= 30 && p.y <= 12 ? 255 : 0);
}

CaseColor signedIntegers(P p) {
    const int n = p.x - 22;
    return bytes(n / (p.y + 1) + n % (p.y + 2), std::abs(n) * std::int64_t{-3},
                 std::clamp(n, -five, 7) + std::clamp(n, -1, 1),
                 (n >> 2) + std::min(n, p.y) + std::max(n, -p.y) + p.x % five);
}

CaseColor unsignedIntegers(P p) {
    const std::uint32_t hash = (p.x + p.y * 45) * 2654435761U;
    return bytes(hash / 1000003, hash % (p.y + 2), (hash >> 29) + hash / 4096 + (hash > 0x80000000 ? 99 : 0),
                 hash >> 24);
}

// ---- Control flow

CaseColor branches(P p) {
    if (p.x % 3 == 0) return color(std::sin(p.u), p.y > 5 ? std::exp(-p.u) : 1, 0.25, 0.25);
    if (p.x > 30) return color(0.25, 0.25, p.u * p.u * p.u, 0.25);
    return color(0.25, 0.25, 0.25, p.y == five ? std::cos(p.u) : 0.25);
}

CaseColor breakAndContinue(P p) {
    std::int64_t total = 0, i = 0, skipped = 0;
    for (; i < 20; ++i) {
        if ((i + p.x) % 3 == 0) {
            ++skipped;
            continue;
        }
        total += i;
        if (total > p.x + p.y) return bytes(total * 6, i * 12, skipped * 40, 255);
    }
    return bytes(total * 3, i * 12, skipped * 40, 255);
}

CaseColor discarding(P p) {
    int n = (p.x + p.y) % 5;
    if (n == 0 || n == 4 || p.y == five || p.x > 39) return std::nullopt;
    while (n < 50) n *= 3;
    return bytes(n, p.x, p.y, 255);
}

CaseColor earlyReturn(P p) {
    if (p.x < p.y) return bytes(10, 20, 30, 40);
    for (std::int64_t i = 0; i < five; ++i) {
        for (std::int64_t j = 0; j <= i; ++j) {
            if (i * j + p.y == p.x) return bytes(i * 50, j * 50, 255, 255);
        }
    }
    return bytes(p.x, p.y, 0, 99);
}

CaseColor functions(P p) {
    const bool twice = p.x >= 20;
    const std::int64_t n = twice ? p.x / 4 + p.y : p.x;
    return bytes((n < 8 ? -1 : n / 4) * 20, n % 4 * 60, twice ? 200 : 100, 255);
}

CaseColor guardedLoop(P p) {
    constexpr int ends[] = {0, 128, 128, 192};
    constexpr std::int64_t steps[] = {0, 7, 6, 6};
    return bytes(ends[p.x % 4], steps[p.x % 4] * 30, 0, 255);
}

CaseColor nestedLoops(P p) {
    std::int64_t total = 0, last = 0;
    for (std::int64_t i = 0; i < p.x % 5; ++i) {
        std::int64_t j = 0;
        do {
            total += i * j + 1;
            if (total % 7 == 0) break;
            last = j;
        } while (++j < (p.x + p.y) % 4);
        total += j;
    }
    return bytes(total * 5, last * 60, 0, 255);
}

CaseColor switchInLoop(P p) {
    std::int64_t total = 0;
    for (std::int64_t i = 0; i < five; ++i) {
        const std::int64_t which = (p.x + i * p.y) % 4;
        if (which == 2 && total > 20) return bytes(total, i * 50, 255, 255);
        if (which != 0) total += which == 1 ? 13 : 10;
    }
    return bytes(total * 3, 0, 0, 255);
}

CaseColor switches(P p) {
    const int values[] = {10, 110, 110, 70, 255 - p.y, p.y > 8 ? 0 : 200, 255 - p.y};
    return bytes(values[p.x % 7], p.x * std::int64_t{5}, 0, 255);
}

CaseColor uniformLoop(P p) {
    const std::int64_t x = p.x, y = p.y;
    return bytes(y * 5, x * 5, y * (0 + 2 + 4) + x * (1 + 3), 63);
}

CaseColor varyingLoop(P p) {
    std::int64_t steps = 0, peak = 0;
    for (std::int64_t n = p.x + p.y * 3 + 1; n != 1; ++steps) {
        n = n % 2 == 1 ? 3 * n + 1 : n / 2;
        peak = std::max(peak, n);
    }
    return bytes(steps, steps * 9, peak, 255);
}

// ---- Memory

CaseColor constantTable(P p) {
    constexpr int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
    constexpr double seconds[] = {0.2, 0.5, 0.9};
    return color(primes[(p.x + p.y) % 8] / 20.0, 13 / 20.0, seconds[p.x % 3], 0.1 + 0.3 * (p.y % 3));
}

CaseColor dithering(P p) {
    // A Bayer matrix interleaves the bits of y and of x ^ y, in reverse.
    const auto pair = [&](int bit) { return std::int64_t{((p.x ^ p.y) >> bit & 1) * 2 + (p.y >> bit & 1)}; };
    const bool hit = p.x % 3 == 1 && p.y % 3 == 2;
    return bytes((pair(0) * 4 + pair(1)) * 16, pair(0) * 60, hit ? 200 : 7, p.x + (p.x % 2 == p.y % 2 ? 100 : p.y % 2));
}

CaseColor parameters(P p) {
    constexpr double stops[] = {0.15, 0.35, 0.55};
    constexpr double tint[] = {0.1, 0.2, 0.3};
    return color(0.3 * 3, 0.25 * p.u + 0.75 * p.v, stops[p.x % 3], tint[p.x % 3]);
}

CaseColor sorting(P p) {
    std::array<int, five> items{};
    for (int i = 0; i < five; ++i) items[i] = (p.x * 37 + p.y * 11) * (i + 3) % 256;
    std::ranges::sort(items);
    return bytes(items[0], items[1], items[3], items[4]);
}

CaseColor structs(P p) {
    const int i = (p.x + p.y) % 3;
    return color(p.u / (i + 1), i * 0.3, p.x > i * 15 ? 1 : 0, p.y * i / 40.0);
}

CaseColor swizzles(P p) {
    std::array channels{p.u, p.v, p.v, p.u};
    channels[p.x % 4] = channels[(p.y + five) % 4];
    return channels;
}

CaseColor varyingArray(P p) {
    std::int64_t counts[6]{};
    for (int i = 0; i < five; ++i) {
        if (((p.x >> i) & 1) != 0) counts[(i * p.x + p.y) % 6] += 10 + i;
    }
    return bytes(counts[p.x % 6] * 4, counts[five] * 4, counts[0] * 4, counts[p.y % 6] * 4);
}

// ---- Textures

CaseColor boxBlur(P p) {
    std::array<double, 4> total{};
    for (int y = p.y - 2; y <= p.y + 2; ++y) {
        for (int x = p.x - 2; x <= p.x + 2; ++x) {
            const Rgba8 texel = p.input.at(std::clamp(x, 0, caseSize.width - 1), std::clamp(y, 0, caseSize.height - 1));
            for (int i = 0; const int channel : {texel.r, texel.g, texel.b, texel.a})
                total[i++] += channel / (25 * 255.0);
        }
    }
    return total;
}

CaseColor copying(P p) {
    const Rgba8 texel = p.input.at(p.x, p.y);
    return bytes(texel.r, texel.g, texel.b, texel.a);
}

CaseColor gathering(P p) {
    return bytes(p.input.at(44 - p.x, (p.x * 7 + p.y) % 19).r, p.input.at(p.x / 2, p.y).g,
                 p.input.at(std::clamp(p.x - five, 0, 30), p.y).b, p.input.at(five, p.y).a);
}

}  // namespace

std::vector<ShaderCase> shaderCases() {
    // clang-format off
#define CLOSE(name) {&shaders::name, name, false}
#define EXACT(name) {&shaders::name, name, true}
    return {CLOSE(angles), CLOSE(arithmetic), EXACT(bits), CLOSE(boxBlur), CLOSE(branches), EXACT(breakAndContinue),
            EXACT(casts), CLOSE(constantTable), EXACT(copying), EXACT(discarding), EXACT(dithering), EXACT(earlyReturn), CLOSE(fractions),
            EXACT(functions), EXACT(gathering), CLOSE(geometry), EXACT(guardedLoop), CLOSE(hyperbolic), EXACT(logic),
            CLOSE(matrices), EXACT(nestedLoops), CLOSE(optics), CLOSE(parameters), CLOSE(powers), CLOSE(ranges),
            CLOSE(roots), CLOSE(rounding), EXACT(signedIntegers), EXACT(sorting), CLOSE(structs), EXACT(switchInLoop),
            EXACT(switches), CLOSE(swizzles), EXACT(uniformLoop), EXACT(unsignedIntegers), EXACT(varyingArray),
            EXACT(varyingLoop), CLOSE(waves)};
    // clang-format on
}

std::vector<std::uint32_t> caseRecord() {
    std::vector<std::uint32_t> words{five};
    const auto floats = [&](std::initializer_list<float> values) {
        for (const float value : values) words.push_back(std::bit_cast<std::uint32_t>(value));
    };
    floats({0.1F, 0.2F, 0.3F});
    words.insert(words.end(), {3, 99, 1});
    floats({0.5F, 0.125F, 0.25F, 0.75F});
    floats({0.05F, 0.15F, 0.25F, 0.35F, 0.45F, 0.55F});
    return words;
}

}  // namespace weft::test
