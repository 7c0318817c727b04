// SoundMixer and SoundVoice: the checks on what a game gives them.
#include <cmath>
#include <utility>

#include "audio/voices.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

void checkWithin(const char* what, double value, double lowest, double highest) {
    if (!(value >= lowest && value <= highest)) {
        fail<std::invalid_argument>(what, " cannot be ", value, "; it is from ", lowest, " to ", highest);
    }
}

void checkVolume(double volume) { checkWithin("a volume", volume, 0, 16); }
void checkPan(double pan) { checkWithin("a pan", pan, -1, 1); }
void checkPitch(double pitch) { checkWithin("a pitch", pitch, 1. / 16, 16); }
void checkSeconds(double seconds) { checkWithin("a time in seconds", seconds, 0, 3600); }

void checkPlace(Point at) {
    if (!std::isfinite(at.x) || !std::isfinite(at.y))
        fail<std::invalid_argument>("a sound cannot be at ", at.x, ", ", at.y);
}

void checkSoundOptions(const SoundOptions& options) {
    checkVolume(options.volume);
    checkPan(options.pan);
    checkPitch(options.pitch);
    checkSeconds(options.fade);
    checkWithin("a start in seconds", options.start, 0, 1e7);
    if (options.at) checkPlace(*options.at);
}

SoundGroup checkedGroup(SoundGroup group) {
    if (group > SoundGroup::Music) fail<std::invalid_argument>("there is no sound group ", static_cast<int>(group));
    return group;
}

void setPaused(Voices& voices, Voice& voice, bool alone, bool withGroup, double fade) {
    voice.pausedAlone = alone;
    voice.pausedWithGroup = withGroup;
    voices.sendPause(voice, fade);
}

}  // namespace

bool SoundVoice::playing() const {
    bool found = false;
    Voices::with(*this, [&](Voices&, Voice&) { found = true; });
    return found;
}

bool SoundVoice::paused() const {
    bool paused = false;
    Voices::with(*this, [&](Voices&, Voice& voice) { paused = voice.paused(); });
    return paused;
}

double SoundVoice::position() const {
    double seconds = 0;
    Voices::with(*this, [&](Voices& voices, Voice& voice) { seconds = voices.position(voice); });
    return seconds;
}

void SoundVoice::stop(double fade) const {
    checkSeconds(fade);
    Voices::with(*this, [&](Voices& voices, Voice& voice) { voices.stop(voice, fade); });
}

void SoundVoice::pause(double fade) const {
    checkSeconds(fade);
    Voices::with(*this, [&](Voices& voices, Voice& voice) { setPaused(voices, voice, true, false, fade); });
}

void SoundVoice::resume(double fade) const {
    checkSeconds(fade);
    Voices::with(*this, [&](Voices& voices, Voice& voice) { setPaused(voices, voice, false, false, fade); });
}

void SoundVoice::volume(double volume, double seconds) const {
    checkVolume(volume);
    checkSeconds(seconds);
    Voices::with(*this, [&](Voices& voices, Voice& voice) {
        voice.options.volume = volume;
        voices.channelOf(voice).volume.set(voices.fadeTo(volume, seconds));
    });
}

void SoundVoice::pitch(double pitch, double seconds) const {
    checkPitch(pitch);
    checkSeconds(seconds);
    Voices::with(*this, [&](Voices& voices, Voice& voice) {
        voice.options.pitch = pitch;
        voices.channelOf(voice).pitch.set({static_cast<float>(pitch), voices.framesIn(seconds)});
    });
}

void SoundVoice::pan(double pan) const {
    checkPan(pan);
    Voices::with(*this, [&](Voices& voices, Voice& voice) {
        voice.options.pan = pan;
        voices.sendPlace(voice);
    });
}

void SoundVoice::moveTo(Point at) const {
    checkPlace(at);
    Voices::with(*this, [&](Voices& voices, Voice& voice) {
        voice.options.at = at;
        voices.sendPlace(voice);
    });
}

struct SoundMixer::State {
    std::shared_ptr<Voices> voices;
    SoundVoice music{};
    std::array<double, 3> volumes{1, 1, 1};
    /// The part of a frame that `advance` has been given and has not mixed.
    double owed = 0;
    std::optional<std::vector<float>> capture{};
};

SoundMixer::SoundMixer(const SoundMixerOptions& options) {
    checkSampleRate(options.sampleRate);
    state_ = std::make_unique<State>(State{std::make_shared<Voices>(options)});
}

SoundMixer::~SoundMixer() = default;

SoundVoice SoundMixer::play(const LoadedSound& sound, const SoundOptions& options) {
    checkSoundOptions(options);
    return state_->voices->play(SoundAsset::of(sound), options);
}

SoundVoice SoundMixer::playMusic(const LoadedMusic& music, const MusicOptions& options) {
    const auto [volume, pan, pitch, loop, fade, start] = options;
    const SoundOptions asSound{
        .volume = volume, .pan = pan, .pitch = pitch, .loop = loop, .fade = fade, .start = start};
    checkSoundOptions(asSound);
    return state_->music = state_->voices->play(SoundAsset::of(music), asSound);
}

SoundVoice SoundMixer::music() const { return state_->music; }

void SoundMixer::stop(SoundGroup group, double fade) {
    checkSeconds(fade);
    Voices& voices = *state_->voices;
    voices.forEach(checkedGroup(group), [&](Voice& voice) { voices.stop(voice, fade); });
}

void SoundMixer::pause(SoundGroup group, double fade) {
    checkSeconds(fade);
    Voices& voices = *state_->voices;
    voices.forEach(checkedGroup(group), [&](Voice& voice) { setPaused(voices, voice, voice.pausedAlone, true, fade); });
}

void SoundMixer::resume(SoundGroup group, double fade) {
    checkSeconds(fade);
    Voices& voices = *state_->voices;
    voices.forEach(checkedGroup(group), [&](Voice& voice) {
        if (voice.pausedWithGroup) setPaused(voices, voice, voice.pausedAlone, false, fade);
    });
}

void SoundMixer::volume(SoundGroup group, double volume, double seconds) {
    checkVolume(volume);
    checkSeconds(seconds);
    const auto index = static_cast<std::size_t>(checkedGroup(group));
    State& s = *state_;
    s.volumes[index] = volume;
    s.voices->mixdown.volumes[index].set(s.voices->fadeTo(volume, seconds));
}

double SoundMixer::volume(SoundGroup group) const { return state_->volumes[static_cast<int>(checkedGroup(group))]; }

void SoundMixer::listen(const Rect& view, std::optional<double> range) {
    if (view.empty() || !std::isfinite(view.right()) || !std::isfinite(view.bottom())) {
        fail<std::invalid_argument>("cannot listen from a view of ", view.width, "x", view.height, " at ", view.x, ", ",
                                    view.y);
    }
    if (range && !(*range >= 0 && std::isfinite(*range))) fail<std::invalid_argument>("a range cannot be ", *range);
    state_->voices->listen(view, range.value_or(view.width));
}

void SoundMixer::voiceLimit(int count) {
    checkWithin("a voice limit", count, 1, limits::soundVoices);
    state_->voices->limit(count);
}

int SoundMixer::voiceLimit() const { return state_->voices->limit(); }
int SoundMixer::sampleRate() const { return state_->voices->mixdown.sampleRate(); }
void SoundMixer::update() { state_->voices->update(); }

void SoundMixer::mix(std::span<float> stereo) {
    if (stereo.size() % 2 != 0) fail<std::invalid_argument>("cannot mix stereo into ", stereo.size(), " samples");
    state_->voices->mixdown.mix(stereo);
}

void SoundMixer::advance(double seconds) {
    checkSeconds(seconds);
    State& s = *state_;
    s.owed += seconds * sampleRate();
    std::array<float, 2 * mixBlockFrames> block;
    for (std::int64_t left = std::llround(s.owed); left > 0; left -= mixBlockFrames) {
        const auto frames = static_cast<int>(std::min<std::int64_t>(left, mixBlockFrames));
        const auto samples = std::span{block}.first(2 * frames);
        mix(samples);
        s.owed -= frames;
        if (s.capture) s.capture->insert(s.capture->end(), samples.begin(), samples.end());
    }
}

void SoundMixer::startCapture() { state_->capture.emplace(); }

std::vector<float> SoundMixer::stopCapture() {
    if (!state_->capture) fail<std::logic_error>("there is no capture of sound to stop");
    return *std::exchange(state_->capture, std::nullopt);
}

}  // namespace weft
