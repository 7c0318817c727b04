// 64 voices at different pitches, against the time that they take to hear.
#include <hwy/targets.h>
#include <weft/audio.h>

#include <cmath>
#include <numbers>

#include "harness.h"

namespace weft::bench {
namespace {

constexpr int mixVoices = 64, mixSourceRate = 44100, mixedFrames = 480;

/// Each voice has a second of sound to itself, so that they do not share a cache. Every other one is stereo.
struct MixedVoice {
    explicit MixedVoice(int number)
        : channels{1 + number % 2},
          hertz{100. + 37 * number},
          pitch{static_cast<float>(std::exp2(2. * number / (mixVoices - 1) - 1))},
          pan{number % 9 / 4. - 1} {}

    double sample(double seconds, int channel) const {
        return std::sin(2 * std::numbers::pi * (hertz + 50 * channel) * seconds) / mixVoices;
    }
    double heardOnTheRight(double seconds) const {
        return std::min(1., 1 + pan) * sample(seconds * pitch, channels - 1);
    }

    int channels;
    double hertz, pitch, pan;
};

Contest mix() {
    const auto mixer = std::make_shared<SoundMixer>(SoundMixerOptions{.realTime = true});
    std::vector<MixedVoice> voices;
    for (int number = 0; number < mixVoices; ++number) {
        const MixedVoice& voice = voices.emplace_back(number);
        std::vector<float> samples(mixSourceRate * voice.channels);
        for (int i = 0; i < std::ssize(samples); ++i) {
            const int frame = i / voice.channels;
            samples[i] = static_cast<float>(voice.sample(1. * frame / mixSourceRate, i % voice.channels));
        }
        mixer->play(mixer->makeSound(samples, mixSourceRate, voice.channels),
                    {.pan = voice.pan, .pitch = voice.pitch, .loop = true});
    }

    std::vector<float> block(2 * mixedFrames);
    for (int i = 0; i < 2; ++i) mixer->mix(block);
    for (int frame = 0; frame < mixedFrames; ++frame) {
        double expected = 0;
        for (const MixedVoice& voice : voices)
            expected += voice.heardOnTheRight(1. * (mixedFrames + frame) / mixer->sampleRate());
        if (!(std::abs(block[2 * frame + 1] - expected) < 1e-4)) throw std::runtime_error{"the mix is not its formula"};
    }
    return {{.name = "Weft",
             .draw = [mixer, block](int) mutable { mixer->mix(block); },
             .hardware = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front())},
            {{.name = "Real time", .fixedMs = 1000. * mixedFrames / mixer->sampleRate()}}};
}

const Workload mixWorkload{70, "mix", 50, mix};

}  // namespace
}  // namespace weft::bench
