#include "formats/wav/adpcm.h"

#include <weft/limits.h>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr std::array<int, 89> imaSteps{
    7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
    31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
    130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
    544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
    2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
    9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
constexpr int lastImaStep = imaSteps.size() - 1;

int clampedTo16Bits(std::int64_t sample) { return static_cast<int>(std::clamp<std::int64_t>(sample, -32768, 32767)); }
float from16Bits(int sample) { return static_cast<float>(sample) / 32768; }

struct ImaChannel {
    int sample = 0, index = 0;

    float next(unsigned code) {
        const int step = imaSteps[index], size = static_cast<int>(code & 7);
        const int change = step / 8 + (code & 1 ? step / 4 : 0) + (code & 2 ? step / 2 : 0) + (code & 4 ? step : 0);
        sample = clampedTo16Bits(code & 8 ? sample - change : sample + change);
        index = std::clamp(index + (size < 4 ? -1 : 2 * size - 6), 0, lastImaStep);
        return from16Bits(sample);
    }
};

struct MicrosoftChannel {
    AdpcmPredictor weights{};
    int step = 0, last = 0, beforeLast = 0;

    float next(int code) {
        static constexpr std::array<int, 9> growth{230, 230, 230, 230, 307, 409, 512, 614, 768};
        const int change = code < 8 ? code : code - 16;
        const std::int64_t predicted = (std::int64_t{last} * weights[0] + std::int64_t{beforeLast} * weights[1]) >> 8;
        beforeLast = last;
        last = clampedTo16Bits(predicted + change * step);
        step = std::clamp(step * growth[std::abs(change)] / 256, 16, 1 << 20);
        return from16Bits(last);
    }
};

}  // namespace

int imaAdpcmFrames(int bytes, int channels) {
    const int words = bytes / (4 * channels);
    return words < 1 ? 0 : 1 + (words - 1) * 8;
}

int microsoftAdpcmFrames(int bytes, int channels) {
    return bytes < 7 * channels ? 0 : 2 + (bytes - 7 * channels) * 2 / channels;
}

void decodeImaAdpcm(ByteReader block, int channels, std::span<float> out) {
    std::array<ImaChannel, limits::soundChannels> states;
    for (int c = 0; c < channels; ++c) {
        states[c] = {block.i16(), block.u8()};
        if (states[c].index > lastImaStep) block.refuse("an ADPCM block has the step index ", states[c].index);
        block.skip(1);
        out[c] = from16Bits(states[c].sample);
    }
    // The channels take turns, eight samples at a time.
    for (int first = channels; first < std::ssize(out); first += 8 * channels) {
        for (int c = 0; c < channels; ++c) {
            std::uint32_t codes = block.u32();
            for (int i = 0; i < 8; ++i, codes >>= 4) out[first + i * channels + c] = states[c].next(codes & 15);
        }
    }
}

void decodeMicrosoftAdpcm(ByteReader block, int channels, std::span<const AdpcmPredictor> predictors,
                          std::span<float> out) {
    std::array<MicrosoftChannel, limits::soundChannels> all;
    const auto states = std::span{all}.first(channels);
    for (MicrosoftChannel& state : states) {
        const std::size_t predictor = block.u8();
        if (predictor >= predictors.size()) block.refuse("an ADPCM block names the missing predictor ", predictor);
        state.weights = predictors[predictor];
    }
    for (MicrosoftChannel& state : states) state.step = block.i16();
    for (int c = 0; c < channels; ++c) out[channels + c] = from16Bits(states[c].last = block.i16());
    for (int c = 0; c < channels; ++c) out[c] = from16Bits(states[c].beforeLast = block.i16());
    const auto codes = block.rest();
    for (int i = 0; 2 * channels + i < std::ssize(out); ++i) {
        out[2 * channels + i] = states[i % channels].next(i % 2 == 0 ? codes[i / 2] >> 4 : codes[i / 2] & 15);
    }
}

}  // namespace weft::detail
