// Where an engine's sound goes. The engine makes only virtual calls on it, so a game that never calls
// `GameEngine::audio` links no mixer and no decoder.
#pragma once

#include <weft/audio.h>

namespace weft::detail {

/// By itself it has no device, and mixes by ticks.
class SoundOutput {
public:
    explicit SoundOutput(const SoundMixerOptions& options = {});
    virtual ~SoundOutput();
    SoundOutput(const SoundOutput&) = delete;
    SoundOutput& operator=(const SoundOutput&) = delete;

    virtual void afterTick(double seconds);
    /// Once a frame, after its ticks: a device's turn on the game's thread.
    virtual void beforePresent();

    SoundMixer mixer;

protected:
    /// Whether a device is calling `mix`. While none is, the ticks do, so that sounds still end.
    bool heard_ = false;
};

/// The platform's own. It does not fail for want of a device.
std::unique_ptr<SoundOutput> openSoundDevice();

}  // namespace weft::detail
