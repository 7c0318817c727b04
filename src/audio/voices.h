// The game's side of the channels: it owns what they play, and decides who gets one. Arguments are already checked.
#pragma once

#include "audio/mixdown.h"

namespace weft::detail {

struct Voice {
    /// What a SoundVoice finds it by; a later one's is greater. 0 once it has been cut off, though it keeps its channel
    /// for the shortest fade.
    std::uint64_t id = 0;
    /// Null while the channel is free.
    std::shared_ptr<const Recording> recording;
    std::shared_ptr<SoundAsset> asset;
    std::shared_ptr<MusicStream> stream;
    /// As the game last set them.
    SoundOptions options;
    bool stopping = false, pausedAlone = false, pausedWithGroup = false;

    bool paused() const { return pausedAlone || pausedWithGroup; }
};

class Voices : public std::enable_shared_from_this<Voices> {
public:
    explicit Voices(const SoundMixerOptions& options) : mixdown{options}, realTime_{options.realTime} {}

    /// Calls `act(voices, voice)`, unless `handle`'s voice has ended.
    static void with(const SoundVoice& handle, const auto& act) {
        const std::shared_ptr<Voices> voices = handle.voices_.lock();
        if (Voice* voice = voices ? voices->find(handle.id_) : nullptr) act(*voices, *voice);
    }
    /// Calls `act(voice)` for each in `group` that has not ended.
    void forEach(SoundGroup group, const auto& act) {
        for (Voice& voice : voicesOf(group)) {
            if (isLive(voice)) act(voice);
        }
    }

    SoundVoice play(const std::shared_ptr<SoundAsset>& asset, const SoundOptions& options);
    void stop(Voice& voice, double fade);
    /// Each of these two tells the channel what has changed in `voice`.
    void sendPause(Voice& voice, double fade);
    void sendPlace(Voice& voice);
    void listen(const Rect& view, double range);
    void limit(int count);
    int limit() const { return limit_; }
    void update();

    Channel& channelOf(const Voice& voice) { return mixdown.channels[&voice - voices_.data()]; }
    double position(const Voice& voice);
    int framesIn(double seconds) const;
    /// A change of level, which is never quicker than the shortest fade.
    Goal fadeTo(double level, double seconds) const;

    Mixdown mixdown;

private:
    std::span<Voice> voicesOf(SoundGroup group);
    bool isLive(const Voice& voice) { return voice.id != 0 && channelOf(voice).phase != ChannelPhase::Done; }
    Voice* find(std::uint64_t id);
    Voice* findFree(bool forMusic);
    void freeEnded();
    void begin(Voice& slot, Voice voice);
    void cutOff(Voice& voice);
    bool matters(const Voice& more, const Voice& less) const;
    Voice* leastIfFull(SoundGroup group, int room);
    double nearness(const SoundOptions& options) const;
    void followReload(Voice& voice);

    bool realTime_;
    /// One for each channel.
    std::array<Voice, Mixdown::allChannels> voices_;
    std::uint64_t lastId_ = 0;
    int limit_ = 64;
    Rect view_;
    double range_ = 0;
    StreamThread streamThread_;
};

}  // namespace weft::detail
