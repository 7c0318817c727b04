// Sound effects and music. A game gets its mixer from `engine.audio()`. Times are in seconds. A volume is a factor on
// the samples, from 0 to 16. A number that is not finite or is out of range throws std::invalid_argument.
// Library: weft::audio
#pragma once

#include <weft/file_source.h>
#include <weft/geometry.h>

#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace weft {

namespace detail {
class Voices;
struct SoundAsset;

/// What LoadedSound and LoadedMusic share. Copies are cheap, and are the same sound. One that is empty, as made with no
/// arguments or moved from, throws std::logic_error.
class LoadedAudio {
public:
    explicit operator bool() const { return asset_ != nullptr; }

    double seconds() const;
    /// Empty if it came from memory.
    const std::filesystem::path& path() const;
    /// Reads the file again, for every copy; `HotReload::watch` calls this. What is playing goes on from the same time
    /// in the new version. Throws FileError, or std::logic_error if it came from memory.
    void reload() const;

private:
    friend struct SoundAsset;

    std::shared_ptr<SoundAsset> asset_;
};
}  // namespace detail

/// Decoded whole, to be played many times at once.
class LoadedSound : public detail::LoadedAudio {};
/// Kept as its file's bytes, and decoded as it plays.
class LoadedMusic : public detail::LoadedAudio {};

enum class SoundGroup : std::uint8_t { All, Effects, Music };

struct SoundOptions {
    double volume = 1;
    /// From -1, left, to 1, right. The other side is scaled by 1 - |pan|.
    double pan = 0;
    /// The speed, from 1/16 to 16: 2 is an octave up.
    double pitch = 1;
    /// Repeats the file's own loop, or else all of it.
    bool loop = false;
    /// The time that it takes to fade in.
    double fade = 0;
    /// How far into the sound to begin.
    double start = 0;
    /// A place in the world, which is heard from the view given to `SoundMixer::listen`.
    std::optional<Point> at{};
    /// When there are too many sounds, the lowest gives way.
    int priority = 0;
};

/// As SoundOptions.
struct MusicOptions {
    double volume = 1;
    double pan = 0;
    double pitch = 1;
    bool loop = true;
    /// The time that it takes to fade in, and that the music before it takes to fade out.
    double fade = 0;
    double start = 0;
};

/// One playing of a sound or of music, which goes on whether or not this is kept. Once it has ended, or its mixer has
/// gone, these calls do nothing. Whatever time is given, a change of level takes at least 10 ms, so it does not click.
class SoundVoice {
public:
    /// True until it ends, so also while it is paused or is fading out.
    bool playing() const;
    bool paused() const;
    /// How far into the sound it is; 0 once it has ended.
    double position() const;

    void stop(double fade = 0) const;
    void pause(double fade = 0) const;
    void resume(double fade = 0) const;
    /// Each of these two goes there in a straight line.
    void volume(double volume, double seconds = 0) const;
    void pitch(double pitch, double seconds = 0) const;
    void pan(double pan) const;
    void moveTo(Point at) const;

private:
    friend class detail::Voices;

    std::weak_ptr<detail::Voices> voices_;
    std::uint64_t id_ = 0;
};

struct SoundMixerOptions {
    int sampleRate = 48'000;
    /// For a device that calls `mix` on its own thread. Music is then decoded ahead, on another thread, and `mix` never
    /// allocates, frees, locks or waits. Otherwise `mix` decodes, and its output depends on nothing but the calls made.
    bool realTime = false;
};

/// Use it and its voices on one thread. Only `mix` may be called on another, and since that may be at any time, a mixer
/// cannot be moved.
class SoundMixer {
public:
    explicit SoundMixer(const SoundMixerOptions& options = {});
    ~SoundMixer();
    SoundMixer(const SoundMixer&) = delete;
    SoundMixer& operator=(const SoundMixer&) = delete;

    // ---- Loading WAV, Ogg Vorbis and MP3, on any thread. Each throws FileError.

    static LoadedSound loadSound(const std::filesystem::path& path, const FileSource& source = {});
    static LoadedMusic loadMusic(const std::filesystem::path& path, const FileSource& source = {});
    /// From a file's bytes, which need not be kept. `name` stands for the path in messages.
    static LoadedSound loadSoundFromMemory(std::span<const std::uint8_t> bytes, std::string_view name = "sound data");
    static LoadedMusic loadMusicFromMemory(std::span<const std::uint8_t> bytes, std::string_view name = "music data");
    /// From samples between -1 and 1, in one channel or two interleaved. Throws std::invalid_argument.
    static LoadedSound makeSound(std::span<const float> samples, int sampleRate, int channels = 1);

    // ---- Playing

    /// Past the voice limit, one sound gives way, which may be this one: one that is fading out, else the lowest in
    /// priority, then the quietest, then the oldest. Allocates nothing.
    SoundVoice play(const LoadedSound& sound, const SoundOptions& options = {});
    /// Takes the place of any music that is playing.
    SoundVoice playMusic(const LoadedMusic& music, const MusicOptions& options = {});
    /// What `playMusic` last returned.
    SoundVoice music() const;

    /// Each of these three acts on what is playing now. `resume` leaves alone a voice that was paused by itself.
    void stop(SoundGroup group, double fade = 0);
    void pause(SoundGroup group, double fade = 0);
    void resume(SoundGroup group, double fade = 0);
    /// Each is 1 at first. That of `All` multiplies the other two.
    void volume(SoundGroup group, double volume, double seconds = 0);
    double volume(SoundGroup group) const;

    /// Hears the world from `view`, such as `camera.view()`. A sound pans by its offset from the middle over the view's
    /// width. Outside the view it fades, to nothing at the distance `range`, which is that width if left out.
    void listen(const Rect& view, std::optional<double> range = {});
    /// The most sounds that play at once, music aside: 64 at first, and from 1 to `limits::soundVoices`.
    void voiceLimit(int count);
    int voiceLimit() const;

    // ---- Output. A GameEngine calls the first three.

    /// Frees what has ended, and takes up reloaded files. Call it now and then.
    void update();
    /// Fills `stereo` with the next frames, left then right, each within -1 and 1. Throws std::invalid_argument for an
    /// odd size. A call that overlaps one on another thread gives silence.
    void mix(std::span<float> stereo);
    /// Mixes the next `seconds`, up to an hour, for nobody to hear but a capture.
    void advance(double seconds);
    /// Keeps what `advance` mixes from now on, which in a headless engine is all that is heard.
    void startCapture();
    /// Returns it, as `mix` gives it. Throws std::logic_error if there is no capture.
    std::vector<float> stopCapture();
    int sampleRate() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace weft
