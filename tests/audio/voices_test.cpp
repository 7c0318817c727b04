// Who plays, and what a mixer does with mistakes.
#include <weft/error.h>
#include <weft/limits.h>

#include "audio/listening.h"
#include "core/files.h"
#include "support/heap.h"

namespace weft::test {
namespace {

class Voices : public testing::Test {
protected:
    SoundVoice play(SoundOptions options = {}) {
        options.loop = true;
        return mixer.play(level, options);
    }
    /// The sum of the volumes that are heard, once any short fade is over.
    double volumeHeard() { return hear(mixer, 2 * shortFade).stereo.back() * 1024; }

    SoundMixer mixer;
    LoadedSound level = soundOf(steady(1. / 1024), mixRate, 0.1);
};

TEST_F(Voices, PastTheLimitTheLeastImportantGivesWay) {
    mixer.voiceLimit(5);
    mixer.listen({0, 0, 100, 100});
    const SoundVoice music = mixer.playMusic(musicOf(steady(0)));
    const SoundVoice old = play(), young = play(), far = play({.at = Point{50, 150}});
    const SoundVoice low = play({.volume = 9, .priority = -1}), leaving = play({.priority = 9});
    volumeHeard();
    leaving.stop(60);
    for (const SoundVoice& next : {leaving, low, far, old, young}) {
        EXPECT_TRUE(next.playing());
        EXPECT_TRUE(play().playing());
        EXPECT_FALSE(next.playing());
    }
    EXPECT_FALSE(play({.volume = 0.9}).playing());
    EXPECT_FALSE(play({.volume = 9, .priority = -1}).playing());
    EXPECT_EQ(volumeHeard(), 5);
    mixer.voiceLimit(2);
    EXPECT_EQ(volumeHeard(), 2);
    EXPECT_TRUE(music.playing());
}

TEST_F(Voices, AnyNumberMayBePlayedBetweenTwoMixes) {
    EXPECT_EQ(mixer.voiceLimit(), 64);
    const LoadedMusic music = musicOf(steady(1. / 1024), mixRate, 0.1);
    for (const int limit : {64, limits::soundVoices, limits::soundVoices}) {
        mixer.voiceLimit(limit);
        for (int i = 0; i < 1000; ++i) ASSERT_TRUE(play().playing());
        for (int i = 0; i < 40; ++i) ASSERT_TRUE(mixer.playMusic(music, {.fade = 0.005}).playing());
        EXPECT_EQ(volumeHeard(), limit + 1);
    }
}

TEST_F(Voices, WhatIsSetBeforeTheFirstMixHoldsFromTheFirstFrame) {
    play().stop();
    const SoundVoice waiting = play(), turned = play();
    waiting.pause();
    turned.volume(3);
    turned.pan(1);
    const Heard heard = hear(mixer, 0.1);
    EXPECT_EQ(heard.errorFrom(steady(0), 0), 0);
    EXPECT_EQ(heard.errorFrom(steady(3. / 1024), 1), 0);
    EXPECT_EQ(waiting.position(), 0);
}

TEST_F(Voices, AGroupPausesWhatIsPlayingAndResumesOnlyThat) {
    const SoundVoice alone = play({.volume = 1}), rest = play({.volume = 2});
    mixer.playMusic(musicOf(steady(4. / 1024)));
    alone.pause();
    mixer.pause(SoundGroup::Effects);
    play({.volume = 8});
    EXPECT_EQ(volumeHeard(), 4 + 8);
    EXPECT_TRUE(rest.paused());
    mixer.resume(SoundGroup::All);
    EXPECT_EQ(volumeHeard(), 2 + 4 + 8);
    mixer.stop(SoundGroup::Music);
    alone.stop(60);
    EXPECT_EQ(volumeHeard(), 2 + 8);
    EXPECT_FALSE(alone.playing());
}

TEST_F(Voices, AFadeOutCanBeHurriedButNotUndone) {
    const SoundVoice voice = play();
    voice.stop(60);
    volumeHeard();
    voice.stop(0.03);
    volumeHeard();
    voice.resume();
    voice.stop(60);
    EXPECT_EQ(volumeHeard(), 0);
    EXPECT_FALSE(voice.playing());
}

TEST_F(Voices, OneThatHasEndedDoesNotTouchTheNextInItsChannel) {
    const SoundVoice ended = mixer.play(level);
    hear(mixer, 0.2);
    play();
    for (const SoundVoice& voice : {ended, SoundVoice{}, SoundMixer{}.play(level)}) {
        voice.volume(5);
        voice.pause();
        voice.stop();
        EXPECT_FALSE(voice.playing() || voice.paused() || voice.position() != 0);
    }
    EXPECT_EQ(volumeHeard(), 1);
}

TEST_F(Voices, KeepTheirSoundAliveAndThenFreeIt) {
    const std::size_t before = liveHeapBytes();
    mixer.play(soundOf(sine(440), mixRate, 0.1));
    mixer.playMusic(musicOf(sine(440), mixRate, 0.1), {.loop = false});
    EXPECT_LT(hear(mixer, 0.1).errorFrom(sine(440, 1)), 1e-6);
    mixer.update();
    EXPECT_EQ(liveHeapBytes(), before);
}

TEST_F(Voices, MusicIsNotDecodedWhole) {
    const FileBytes file = wavOf(Samples(std::size_t{1} << 20), {.rate = 8000, .bits = 8, .floating = false});
    const std::size_t before = liveHeapBytes();
    mixer.playMusic(mixer.loadMusicFromMemory(file));
    mixer.advance(5);
    EXPECT_LT(liveHeapBytes() - before, file.size() * 11 / 10);
}

TEST_F(Voices, PlayingAllocatesNothing) {
    const auto tick = [&] {
        for (int i = 0; i < 9; ++i) mixer.play(level, {.pitch = 1.1, .at = Point{1, 2}}).volume(0.5, 1);
        mixer.listen({0, 0, 320, 180});
        mixer.update();
        mixer.advance(1. / 600);
    };
    EXPECT_EQ(allocationsIn([&] {
                  for (int i = 0; i < 100; ++i) tick();
              }),
              0U);
}

TEST_F(Voices, AReloadedFileTakesOverWhereTheOldOneWas) {
    const ScratchDir folder;
    const auto save = [&](const Signal& signal, int rate) {
        detail::replaceFile(folder / "a.wav", wavOf(sampled({signal}, rate, 1), {.rate = rate}));
    };
    save(sine(100), mixRate);
    const LoadedSound sound = mixer.loadSound(folder / "a.wav");
    const LoadedMusic music = mixer.loadMusic(folder / "a.wav");
    const SoundVoice voice = mixer.play(sound, {.pan = -1}), paused = mixer.play(sound);
    mixer.playMusic(music, {.volume = 0.5, .pan = 1});
    paused.pause();
    Heard heard = hear(mixer, 0.1025);

    detail::replaceFile(folder / "a.wav", FileBytes(9));
    EXPECT_THROW(sound.reload(), FileError);
    save(sine(130), 24000);
    sound.reload();
    music.reload();
    mixer.update();
    heard += hear(mixer, 0.0975);
    EXPECT_LT(heard.largestStep(), 0.012);
    heard = hear(mixer, 0.1);
    EXPECT_LT(heard.errorFrom(sine(130), 0), 1e-4);
    EXPECT_LT(heard.errorFrom(sine(130, 0.25), 1), 1e-4);
    EXPECT_NEAR(voice.position(), 0.3, 1e-4);
    EXPECT_TRUE(paused.paused() && mixer.music().playing());
    EXPECT_THROW(level.reload(), std::logic_error);
}

TEST_F(Voices, ACaptureHasEveryFrameOfTicksThatAreNoWholeNumberOfThem) {
    EXPECT_THROW(mixer.stopCapture(), std::logic_error);
    mixer.play(soundOf(sine(440)));
    mixer.startCapture();
    for (int tick = 0; tick < 144; ++tick) mixer.advance(1. / 144);
    const Heard heard{mixer.stopCapture()};
    EXPECT_EQ(heard.frames(), mixRate);
    EXPECT_LT(heard.errorFrom(sine(440)), 1e-7);
}

TEST_F(Voices, WrongNumbersAreRefusedAndChangeNothing) {
    const SoundVoice voice = play();
    Samples odd(3);
    const std::function<void()> mistakes[] = {
        [&] { play({.volume = -1}); },
        [&] { play({.pan = 1.5}); },
        [&] { play({.pitch = 0}); },
        [&] { play({.fade = NAN}); },
        [&] { play({.start = INFINITY}); },
        [&] { play({.at = Point{NAN, 0}}); },
        [&] { mixer.playMusic(musicOf(steady(0), mixRate, 0.01), {.pitch = 17}); },
        [&] { voice.volume(NAN); },
        [&] { voice.volume(0, -1); },
        [&] { voice.pitch(1e9); },
        [&] { voice.pan(NAN); },
        [&] { voice.stop(-1); },
        [&] { voice.pause(1e9); },
        [&] { voice.moveTo({0, INFINITY}); },
        [&] { mixer.volume(SoundGroup::All, 17); },
        [&] { mixer.stop(SoundGroup{3}); },
        [&] { mixer.listen({}); },
        [&] { mixer.listen({NAN, 0, 1, 1}); },
        [&] { mixer.listen({0, 0, 1, 1}, -1); },
        [&] { mixer.voiceLimit(0); },
        [&] { mixer.voiceLimit(limits::soundVoices + 1); },
        [&] { mixer.mix(odd); },
        [&] { mixer.advance(-1); },
        [&] { mixer.makeSound(odd, mixRate, 2); },
        [&] { mixer.makeSound(odd, mixRate, 3); },
        [&] { mixer.makeSound(odd, 0); },
        [&] { mixer.makeSound(Samples{NAN}, mixRate); },
        [&] { SoundMixer({.sampleRate = 1}); },
    };
    for (const auto& mistake : mistakes) EXPECT_THROW(mistake(), std::invalid_argument) << &mistake - mistakes;
    EXPECT_EQ(volumeHeard(), 1);
}

TEST_F(Voices, WhatIsEmptyOrMovedFromThrows) {
    EXPECT_THROW(mixer.play({}), std::logic_error);
    EXPECT_THROW(LoadedMusic{}.seconds(), std::logic_error);
    const LoadedSound other = std::move(level);
    EXPECT_THROW(play(), std::logic_error);
    EXPECT_TRUE(mixer.play(other).playing());
}

TEST(ExtremeRates, StillGiveTheRightTone) {
    SoundMixer slow{{.sampleRate = limits::lowestSampleRate}}, fast{{.sampleRate = limits::highestSampleRate}};
    slow.playMusic(musicOf(sine(10), limits::highestSampleRate, 0.1), {.pitch = 16});
    EXPECT_LT(hear(slow, 0.1).errorFrom(sine(160), 0, 0.01), 1e-3);
    fast.playMusic(musicOf(sine(1000), limits::lowestSampleRate, 0.1), {.pitch = 0.0625});
    EXPECT_LT(hear(fast, 0.2).errorFrom(sine(62.5), 0, 0.07), 1e-3);
}

}  // namespace
}  // namespace weft::test
