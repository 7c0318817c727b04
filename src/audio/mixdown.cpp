#include "audio/mixdown.h"

#include <cmath>
#include <utility>

namespace weft::detail {

Mixdown::Mixdown(const SoundMixerOptions& options)
    : tools_{.sampleRate = options.sampleRate, .decodes = !options.realTime} {
    for (SharedGoal& volume : volumes) volume.set({1, 0});
    // The first call chooses an instruction set, which asks the system.
    addToBus({});
}

void Mixdown::mix(std::span<float> stereo) {
    if (mixing_.exchange(true, std::memory_order_acquire)) {
        std::ranges::fill(stereo, 0.F);
        return;
    }
    while (!stereo.empty()) {
        const std::size_t samples = std::min<std::size_t>(stereo.size(), 2 * mixBlockFrames);
        mixBlock(stereo.first(samples));
        stereo = stereo.subspan(samples);
    }
    mixing_.store(false, std::memory_order_release);
}

void Mixdown::followVolume(Ramp& volume, SoundGroup group, bool sounded) const {
    const Goal goal = volumes[static_cast<int>(group)].get();
    if (sounded) {
        volume.follow(goal);
    } else {
        volume.followInSilence(goal, shortestFade(sampleRate()));
    }
}

void Mixdown::fillBus(Bus& bus, SoundGroup group, std::span<Channel> from, int frames) {
    bus.sides = {};
    bool sounds = false;
    for (Channel& channel : from) sounds |= channel.mix(tools_, {bus.sides[0].data(), bus.sides[1].data()}, frames);
    // After the channels, so that a volume which was set before a sound began is seen with it.
    followVolume(bus.volume, group, std::exchange(bus.sounded, sounds));
}

void Mixdown::mixBlock(std::span<float> stereo) {
    const int frames = static_cast<int>(stereo.size() / 2);
    const bool sounded = effects_.sounded || music_.sounded;
    const auto used = std::span{channels}.first(std::max(musicChannels, channelsUsed.load()));
    fillBus(music_, SoundGroup::Music, used.first(musicChannels), frames);
    fillBus(effects_, SoundGroup::Effects, used.subspan(musicChannels), frames);
    followVolume(master_, SoundGroup::All, sounded);

    // The limiter leaves alone whatever fits. A louder sum is turned down at once, and back up within half a second,
    // which distorts far less than clipping and adds no delay.
    const float recovery = 2.F / static_cast<float>(sampleRate());
    for (int frame = 0; frame < frames; ++frame) {
        const auto effects = static_cast<float>(effects_.volume.value() * master_.value());
        const auto music = static_cast<float>(music_.volume.value() * master_.value());
        const float left = effects_.sides[0][frame] * effects + music_.sides[0][frame] * music;
        const float right = effects_.sides[1][frame] * effects + music_.sides[1][frame] * music;
        const float peak = std::max(std::abs(left), std::abs(right));
        limiterGain_ = std::min(1.F, limiterGain_ + recovery);
        if (peak * limiterGain_ > 1) limiterGain_ = 1 / peak;
        stereo[2 * frame] = std::clamp(left * limiterGain_, -1.F, 1.F);
        stereo[2 * frame + 1] = std::clamp(right * limiterGain_, -1.F, 1.F);
        effects_.volume.advance(1);
        music_.volume.advance(1);
        master_.advance(1);
    }
}

}  // namespace weft::detail
