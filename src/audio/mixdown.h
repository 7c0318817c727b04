// All that the audio thread runs: channels into two buses, their volumes, and a limiter. Its memory is fixed.
#pragma once

#include <weft/limits.h>

#include "audio/channel.h"

namespace weft::detail {

class Mixdown {
public:
    /// A voice that gives way keeps its channel while it fades out, so there are more channels than voices.
    static constexpr int musicChannels = 16;
    static constexpr int allChannels = musicChannels + 2 * limits::soundVoices + 16;

    explicit Mixdown(const SoundMixerOptions& options);

    int sampleRate() const { return tools_.sampleRate; }
    void mix(std::span<float> stereo);

    /// Those for music come first.
    std::array<Channel, allChannels> channels;
    /// None past this many has ever been used.
    std::atomic<int> channelsUsed{0};
    /// By SoundGroup.
    std::array<SharedGoal, 3> volumes;

private:
    struct Bus {
        std::array<std::array<float, mixBlockFrames + mixGroupFrames>, 2> sides{};
        Ramp volume{1};
        bool sounded = false;
    };

    void mixBlock(std::span<float> stereo);
    void fillBus(Bus& bus, SoundGroup group, std::span<Channel> from, int frames);
    void followVolume(Ramp& volume, SoundGroup group, bool sounded) const;

    /// Keeps out a game that mixes while its device does.
    std::atomic<bool> mixing_{false};
    MixTools tools_;
    Bus effects_, music_;
    Ramp master_{1};
    float limiterGain_ = 1;
};

}  // namespace weft::detail
