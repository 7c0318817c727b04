#include "app/engine_state.h"

namespace weft {

using namespace detail;

SoundOutput::SoundOutput(const SoundMixerOptions& options) : mixer{options} {}
SoundOutput::~SoundOutput() = default;

void SoundOutput::afterTick(double seconds) {
    constexpr double longestAdvance = 3600;
    mixer.update();
    if (!heard_) mixer.advance(std::min(seconds, longestAdvance));
}

void SoundOutput::beforePresent() {}

SoundMixer& GameEngine::audio() {
    State& s = state();
    if (!s.sound) {
        s.sound = s.display->kind() == DisplayKind::Headless ? std::make_unique<SoundOutput>() : openSoundDevice();
    }
    return s.sound->mixer;
}

}  // namespace weft
