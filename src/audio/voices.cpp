#include "audio/voices.h"

#include <cmath>
#include <tuple>
#include <utility>

#include "core/text.h"

namespace weft::detail {

int Voices::framesIn(double seconds) const { return static_cast<int>(std::lround(seconds * mixdown.sampleRate())); }

Goal Voices::fadeTo(double level, double seconds) const {
    return {tamedSample(static_cast<float>(level)), std::max(framesIn(seconds), shortestFade(mixdown.sampleRate()))};
}

std::span<Voice> Voices::voicesOf(SoundGroup group) {
    const auto used = std::span{voices_}.first(std::max(Mixdown::musicChannels, mixdown.channelsUsed.load()));
    if (group == SoundGroup::All) return used;
    return group == SoundGroup::Music ? used.first(Mixdown::musicChannels) : used.subspan(Mixdown::musicChannels);
}

Voice* Voices::find(std::uint64_t id) {
    for (Voice& voice : voicesOf(SoundGroup::All)) {
        if (voice.id == id && isLive(voice)) return &voice;
    }
    return nullptr;
}

Voice* Voices::findFree(bool forMusic) {
    const auto all = forMusic ? voicesOf(SoundGroup::Music) : std::span{voices_}.subspan(Mixdown::musicChannels);
    const auto found = std::ranges::find(all, nullptr, &Voice::recording);
    return found == all.end() ? nullptr : &*found;
}

void Voices::freeEnded() {
    for (Voice& voice : voicesOf(SoundGroup::All)) {
        if (channelOf(voice).phase != ChannelPhase::Done) continue;
        channelOf(voice).phase = ChannelPhase::Free;
        const Voice ended = std::exchange(voice, {});
        if (ended.stream && !ended.stream->fault().empty()) warn(text(ended.stream->fault(), "; the music ends there"));
    }
}

SoundVoice Voices::play(const std::shared_ptr<SoundAsset>& asset, const SoundOptions& options) {
    freeEnded();
    // There is none only if hundreds of voices gave way in the last 10 ms.
    Voice* slot = findFree(asset->isMusic);
    if (slot == nullptr) return {};
    Voice voice{.id = ++lastId_, .recording = asset->current, .asset = asset, .stream = {}, .options = options};
    if (asset->isMusic) {
        begin(*slot, std::move(voice));
        forEach(SoundGroup::Music, [&](Voice& other) {
            if (&other != slot) stop(other, options.fade);
        });
        constexpr int musicAtOnce = 4;
        if (Voice* least = leastIfFull(SoundGroup::Music, musicAtOnce + 1)) cutOff(*least);
    } else {
        if (Voice* least = leastIfFull(SoundGroup::Effects, limit_)) {
            if (matters(*least, voice)) return {};
            cutOff(*least);
        }
        begin(*slot, std::move(voice));
    }
    SoundVoice handle;
    handle.voices_ = weak_from_this();
    handle.id_ = lastId_;
    return handle;
}

/// If it throws, as opening music may, nothing has changed.
void Voices::begin(Voice& slot, Voice voice) {
    const SoundOptions options = voice.options;
    const SoundLayout& layout = voice.recording->layout;
    const SoundTimeline timeline{layout, options.loop && layout.frames > 0};
    const std::int64_t first = std::min<std::int64_t>(std::llround(options.start * layout.rate), timeline.end());
    if (voice.asset->isMusic) {
        voice.stream = std::make_shared<MusicStream>(voice.recording, timeline, first);
        if (realTime_) {
            // Enough to start at once, while the stream's thread wakes.
            voice.stream->fill(first + layout.rate / 4);
            streamThread_.add(voice.stream);
        }
    }
    slot = std::move(voice);

    Channel& channel = channelOf(slot);
    channel.start = {.timeline = timeline,
                     .sound = slot.recording.get(),
                     .stream = slot.stream.get(),
                     .index = first,
                     .volume = fadeTo(options.volume, 0).value,
                     .pitch = static_cast<float>(options.pitch),
                     .fadesIn = options.fade > 0 || first > 0};
    channel.volume.set({channel.start.volume, 0});
    channel.pitch.set({channel.start.pitch, 0});
    channel.stopping = false;
    channel.reached = first;
    sendPause(slot, slot.paused() ? 0 : options.fade);
    sendPlace(slot);
    channel.phase = ChannelPhase::Pending;
    mixdown.channelsUsed = std::max(mixdown.channelsUsed.load(), static_cast<int>(&slot - voices_.data()) + 1);
}

void Voices::stop(Voice& voice, double fade) {
    if (fade == 0) return cutOff(voice);
    voice.stopping = true;
    channelOf(voice).gate.set(fadeTo(0, fade));
    channelOf(voice).stopping = true;
}

void Voices::cutOff(Voice& voice) {
    Channel& channel = channelOf(voice);
    // One that has not been heard yet is taken back, so any number can be played between two calls of `mix`.
    if (ChannelPhase pending = ChannelPhase::Pending;
        channel.phase.compare_exchange_strong(pending, ChannelPhase::Free)) {
        voice = {};
        return;
    }
    voice.id = 0;
    channel.gate.set(fadeTo(0, 0));
    channel.stopping = true;
}

void Voices::sendPause(Voice& voice, double fade) {
    if (!voice.stopping) {
        channelOf(voice).gate.set(fadeTo(voice.paused() ? 0 : 1, fade));
    } else if (voice.paused()) {
        stop(voice, fade);
    }
}

double Voices::nearness(const SoundOptions& options) const {
    if (!options.at || view_.empty()) return 1;
    const double outside = std::hypot(std::max({0., view_.x - options.at->x, options.at->x - view_.right()}),
                                      std::max({0., view_.y - options.at->y, options.at->y - view_.bottom()}));
    return outside == 0 ? 1 : outside < range_ ? 1 - outside / range_ : 0;
}

void Voices::sendPlace(Voice& voice) {
    const SoundOptions& options = voice.options;
    const double offset = options.at && !view_.empty() ? (options.at->x - view_.x) / view_.width - 0.5 : 0;
    const double pan = std::clamp(options.pan + offset, -1., 1.), level = nearness(options);
    channelOf(voice).left.set(fadeTo(level * std::min(1., 1 - pan), 0));
    channelOf(voice).right.set(fadeTo(level * std::min(1., 1 + pan), 0));
}

void Voices::listen(const Rect& view, double range) {
    view_ = view;
    range_ = range;
    forEach(SoundGroup::All, [&](Voice& voice) { sendPlace(voice); });
}

bool Voices::matters(const Voice& more, const Voice& less) const {
    const auto rank = [&](const Voice& voice) {
        return std::tuple{!voice.stopping, voice.options.priority, voice.options.volume * nearness(voice.options),
                          voice.id};
    };
    return rank(more) > rank(less);
}

/// The voice of `group` that matters least, if it has `room` voices or more.
Voice* Voices::leastIfFull(SoundGroup group, int room) {
    Voice* least = nullptr;
    forEach(group, [&](Voice& voice) {
        --room;
        if (least == nullptr || matters(*least, voice)) least = &voice;
    });
    return room <= 0 ? least : nullptr;
}

void Voices::limit(int count) {
    limit_ = count;
    while (Voice* least = leastIfFull(SoundGroup::Effects, limit_ + 1)) cutOff(*least);
}

double Voices::position(const Voice& voice) {
    const Channel& channel = channelOf(voice);
    const SoundTimeline& timeline = channel.start.timeline;
    return static_cast<double>(timeline.frameAt(std::min(channel.reached.load(), timeline.end()))) /
           timeline.layout.rate;
}

/// The new version takes over in another channel, under the same id, and the two cross-fade.
void Voices::followReload(Voice& voice) {
    Voice* slot = findFree(voice.asset->isMusic);
    if (slot == nullptr) return;
    Voice next = voice;
    next.recording = voice.asset->current;
    next.options.start = position(voice);
    next.options.fade = 0;
    begin(*slot, std::move(next));
    cutOff(voice);
}

void Voices::update() {
    freeEnded();
    forEach(SoundGroup::All, [&](Voice& voice) {
        if (voice.recording != voice.asset->current && !voice.stopping) followReload(voice);
    });
}

}  // namespace weft::detail
