// Tones to play, and ways to compare what was mixed with a formula.
#pragma once

#include <gtest/gtest.h>
#include <weft/audio.h>

#include <cmath>
#include <numbers>

#include "support/places.h"

namespace weft::test {

using Samples = std::vector<float>;
using FileBytes = std::vector<std::uint8_t>;
/// A level at a time in seconds.
using Signal = std::function<double(double)>;

inline constexpr int mixRate = 48000;
inline constexpr double shortFade = 0.01;

inline Signal sine(double hertz, double level = 0.5) {
    return [=](double t) { return level * std::sin(2 * std::numbers::pi * hertz * t); };
}
inline Signal steady(double level) {
    return [=](double) { return level; };
}
/// From 0 to 1 over `seconds`, and then 1.
inline double share(double t, double seconds) { return std::clamp(t / seconds, 0., 1.); }
inline double quarterSine(double x) { return std::sin(x * std::numbers::pi / 2); }

/// Interleaved.
Samples sampled(const std::vector<Signal>& channels, int rate, double seconds);
LoadedSound soundOf(const Signal& signal, int rate = mixRate, double seconds = 1);

struct Heard {
    Samples stereo;
    int rate = mixRate;

    int frames() const { return static_cast<int>(stereo.size() / 2); }
    /// The largest difference from `expected` on a side, 0 or 1, leaving out `margin` seconds at each end.
    double errorFrom(const Signal& expected, int side = 0, double margin = 0) const;
    /// The largest change from one frame to the next.
    double largestStep() const;
    /// How strong a tone is, over a whole number of its cycles.
    double levelAt(double hertz, int side = 0) const;
    Heard& operator+=(const Heard& later);
};

Heard hear(SoundMixer& mixer, double seconds);
/// All of a file, at its own `rate`, so that nothing is resampled.
Heard hearFile(std::span<const std::uint8_t> file, int rate);

std::filesystem::path soundFilePath(const char* name);
FileBytes soundFile(const char* name);

struct WavOptions {
    int rate = mixRate;
    int channels = 1;
    int bits = 32;
    bool floating = true;
    /// Makes it WAVE_FORMAT_EXTENSIBLE, with this channel mask.
    std::optional<std::uint32_t> mask{};
    /// Whole chunks.
    FileBytes before{}, after{};
};

FileBytes wavChunk(std::string_view id, const FileBytes& body);
/// `last` is the loop's last frame.
FileBytes samplerChunk(std::uint32_t first, std::uint32_t last);
FileBytes wavOf(const Samples& samples, const WavOptions& options = {});
LoadedMusic musicOf(const Signal& signal, int rate = mixRate, double seconds = 1);

}  // namespace weft::test
