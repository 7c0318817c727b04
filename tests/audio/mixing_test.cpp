// What is mixed, against formulas.
#include <hwy/targets.h>

#include "audio/listening.h"

namespace weft::test {
namespace {

double decibels(double ratio) { return 20 * std::log10(ratio); }

/// A steady level makes any step plain to see.
SoundVoice hum(SoundMixer& mixer, double level = 0.5, SoundOptions options = {}) {
    options.loop = true;
    return mixer.play(soundOf(steady(level), mixRate, 0.1), options);
}

TEST(Mixing, ASoundAtTheMixersRateComesOutUnchangedAndEnds) {
    SoundMixer mixer;
    const Samples samples = sampled({sine(440), sine(23000, 1)}, mixRate, 0.1);
    const SoundVoice voice = mixer.play(mixer.makeSound(samples, mixRate, 2));
    const Heard heard = hear(mixer, 0.1);
    for (std::size_t i = 0; i < samples.size(); ++i) ASSERT_NEAR(heard.stereo[i], samples[i], 1e-15) << i;
    EXPECT_FALSE(voice.playing());
    EXPECT_EQ(hear(mixer, 0.1).errorFrom(steady(0)), 0);
}

TEST(Mixing, VolumesMultiplyAndPanScalesTheFarSide) {
    for (const double pan : {-1., -0.25, 0., 0.5, 1.}) {
        SoundMixer mixer;
        mixer.volume(SoundGroup::All, 0.5);
        mixer.volume(SoundGroup::Effects, 0.8);
        mixer.volume(SoundGroup::Music, 0.3);
        mixer.play(soundOf(sine(440), mixRate, 0.1), {.volume = 1.5, .pan = pan});
        mixer.playMusic(musicOf(sine(1000), mixRate, 0.1), {.volume = 0.9, .pan = -pan});
        const Heard heard = hear(mixer, 0.1);
        for (const int side : {0, 1}) {
            const double towards = side == 0 ? -pan : pan;
            const auto expected = [&](double t) {
                return 0.5 * (0.8 * 1.5 * std::min(1., 1 + towards) * sine(440)(t) +
                              0.3 * 0.9 * std::min(1., 1 - towards) * sine(1000)(t));
            };
            EXPECT_LT(heard.errorFrom(expected, side), 1e-6) << pan;
        }
        EXPECT_EQ(mixer.volume(SoundGroup::Music), 0.3);
    }
}

TEST(Mixing, PitchAndRateGiveTheRightToneOnEveryInstructionSet) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        SoundMixer mixer;
        for (const int rate : {8000, 44100, 48000, 192000}) {
            const LoadedSound sound = mixer.makeSound(sampled({sine(400), sine(700)}, rate, 0.05), rate, 2);
            const LoadedMusic music = musicOf(sine(900), rate, 0.05);
            for (const float pitch : {0.0625F, 0.7F, 1.F, 1.01F, 1.5F, 2.F, 3.7F, 16.F}) {
                mixer.stop(SoundGroup::All);
                mixer.advance(2 * shortFade);
                mixer.play(sound, {.pitch = pitch, .loop = true});
                mixer.playMusic(music, {.volume = 0.5, .pitch = pitch});
                const Heard heard = hear(mixer, 0.1);
                for (const int side : {0, 1}) {
                    const auto expected = [&](double t) {
                        return sine(side ? 700 : 400)(t * pitch) + sine(900, 0.25)(t * pitch);
                    };
                    EXPECT_LT(heard.errorFrom(expected, side, 0.035), rate * pitch > 16 * mixRate ? 0.01 : 2e-4)
                        << hwy::TargetName(target) << ", " << rate << " Hz, pitch " << pitch;
                }
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Mixing, APitchedSoundLastsInProportion) {
    SoundMixer mixer;
    const SoundVoice voice = mixer.play(soundOf(sine(440), 22050, 1), {.pitch = 2});
    hear(mixer, 0.499);
    EXPECT_NEAR(voice.position(), 0.998, 1e-4);
    hear(mixer, 0.002);
    EXPECT_FALSE(voice.playing());
}

TEST(Mixing, AGlideFollowsTheIntegralOfItsPitch) {
    SoundMixer mixer;
    mixer.play(soundOf(sine(200)), {.pitch = 0.5, .loop = true}).pitch(2.5, 0.5);
    const auto expected = [](double t) { return sine(200)(t < 0.5 ? 0.5 * t + 2 * t * t : 0.75 + 2.5 * (t - 0.5)); };
    EXPECT_LT(hear(mixer, 0.7).errorFrom(expected, 0, 0.002), 3e-4);
}

// docs/sound.md gives these figures.
TEST(Resampling, IsFlatAndAddsNothingWithinHearing) {
    double worstLoss = 0, worstStray = -200;
    SoundMixer mixer;
    for (const float pitch : {0.31F, 0.5F, 0.99F, 1.F, 1.09F, 1.23F, 1.37F, 1.64F, 2.F, 2.19F, 4.4F, 11.F}) {
        for (int hertz = 500; hertz <= 18500; hertz += 1000) {
            const double tone = static_cast<double>(pitch) * hertz;
            // What lies just past the limit may fold back, to above 20 kHz.
            if (tone > 20000 && tone < 28000) continue;
            mixer.stop(SoundGroup::All);
            mixer.play(soundOf(sine(hertz), 44100, 0.01), {.pitch = pitch, .loop = true});
            const Heard heard = hear(mixer, 0.05);
            // The filter is symmetric, so all that is not the tone in its own phase is an alias, an image or noise.
            double along = 0, power = 0;
            for (int frame = 600; frame < 1800 && tone <= 20000; ++frame) {
                const double ideal = sine(tone)(1. * frame / mixRate);
                along += ideal * heard.stereo[2 * frame];
                power += ideal * ideal;
            }
            const double gain = power > 0 ? along / power : 0;
            worstStray = std::max(worstStray, decibels(heard.errorFrom(sine(tone, 0.5 * gain), 0, 0.0125) / 0.5));
            if (tone <= 16500) worstLoss = std::max(worstLoss, std::abs(decibels(gain)));
        }
    }
    RecordProperty("loss", std::to_string(worstLoss));
    RecordProperty("stray", std::to_string(worstStray));
    EXPECT_LT(worstLoss, 0.1);
    EXPECT_LT(worstStray, -75);
}

TEST(Loops, HaveNoSeamWhenResampled) {
    // An introduction of 0.1 s and then whole cycles: one endless tone. The long loop outlasts the stream's ring.
    for (const int lap : {100, 3000, 25000}) {
        Samples samples = sampled({sine(400)}, 8000, (800 + lap) / 8000.);
        samples.resize(samples.size() + 500, 1);
        const FileBytes file = wavOf(samples, {.rate = 8000, .after = samplerChunk(800, 800 + lap - 1)});
        SoundMixer mixer;
        mixer.play(mixer.loadSoundFromMemory(file), {.pan = -1, .pitch = 7.25, .loop = true});
        const SoundVoice music = mixer.playMusic(mixer.loadMusicFromMemory(file), {.pan = 1, .pitch = 7.25});
        const Heard heard = hear(mixer, 1);
        EXPECT_LT(heard.errorFrom(sine(2900), 0, 0.002), 1e-4) << lap;
        EXPECT_LT(heard.errorFrom(sine(2900), 1, 0.002), 1e-4) << lap;
        EXPECT_NEAR(music.position(), (800 + (58000 - 800) % lap) / 8000., 1.1 / 8000 + (lap == 100 ? 0.0125 : 0));
    }
}

TEST(Fades, InAndOutFollowAQuarterSine) {
    SoundMixer mixer;
    const SoundVoice voice = hum(mixer, 0.5, {.fade = 0.2});
    EXPECT_LT(hear(mixer, 0.3).errorFrom([](double t) { return 0.5 * quarterSine(share(t, 0.2)); }), 1e-5);
    voice.stop(0.25);
    EXPECT_TRUE(voice.playing());
    EXPECT_LT(hear(mixer, 0.3).errorFrom([](double t) { return 0.5 * quarterSine(1 - share(t, 0.25)); }), 1e-5);
    EXPECT_FALSE(voice.playing());
}

TEST(Fades, OfVolumeAreStraightEvenIfAskedForOnEveryTick) {
    SoundMixer mixer;
    const SoundVoice voice = hum(mixer, 0.5, {.volume = 0});
    Heard heard;
    for (int tick = 0; tick < 30; ++tick) {
        voice.volume(0.8, 0.3);
        heard += hear(mixer, 1. / 60);
    }
    EXPECT_LT(heard.errorFrom([](double t) { return 0.4 * share(t, 0.3); }), 1e-6);
    mixer.volume(SoundGroup::Effects, 0.5, 0.1);
    EXPECT_LT(hear(mixer, 0.2).errorFrom([](double t) { return 0.4 - 0.2 * share(t, 0.1); }), 1e-6);
}

TEST(Fades, NothingThatAGameDoesMakesAStep) {
    using Act = std::function<void(SoundMixer&, SoundVoice)>;
    const std::pair<Act, double> acts[] = {
        {[](SoundMixer&, const SoundVoice& voice) { voice.stop(); }, 0},
        {[](SoundMixer&, const SoundVoice& voice) { voice.stop(9), voice.stop(); }, 0},
        {[](SoundMixer&, const SoundVoice& voice) { voice.pause(); }, 0},
        {[](SoundMixer&, const SoundVoice& voice) { voice.volume(0); }, 0},
        {[](SoundMixer&, const SoundVoice& voice) { voice.pan(1); }, 0},
        {[](SoundMixer&, const SoundVoice& voice) { voice.moveTo({1e9, 0}); }, 0},
        {[](SoundMixer&, const SoundVoice& voice) { voice.pitch(3.3); }, 0.5},
        {[](SoundMixer& mixer, const SoundVoice&) { mixer.stop(SoundGroup::All); }, 0},
        {[](SoundMixer& mixer, const SoundVoice&) { mixer.pause(SoundGroup::Effects); }, 0},
        {[](SoundMixer& mixer, const SoundVoice&) { mixer.volume(SoundGroup::All, 0); }, 0},
        {[](SoundMixer& mixer, const SoundVoice&) { mixer.volume(SoundGroup::Effects, 2); }, 1},
        {[](SoundMixer& mixer, const SoundVoice&) { hum(mixer, 0); }, 0},
        {[](SoundMixer& mixer, const SoundVoice&) { hum(mixer, 0.5, {.start = 0.05}); }, 0.5},
    };
    const double steepest = 0.5 * std::numbers::pi / 2 / (shortFade * mixRate);
    for (const auto& each : acts) {
        SoundMixer mixer;
        mixer.voiceLimit(1);
        mixer.listen({0, 0, 100, 100});
        const SoundVoice voice = hum(mixer);
        Heard heard = hear(mixer, 0.013);
        each.first(mixer, voice);
        heard += hear(mixer, shortFade + 0.001);
        EXPECT_LE(heard.largestStep(), steepest) << &each - acts;
        EXPECT_NEAR(heard.stereo.end()[-2], each.second, 1e-6) << &each - acts;
    }
}

TEST(Fades, APausedVoiceGoesOnFromWhereItFellSilent) {
    for (const bool streamed : {false, true}) {
        SoundMixer mixer;
        const SoundVoice voice = streamed ? mixer.playMusic(musicOf(sine(333))) : mixer.play(soundOf(sine(333)));
        hear(mixer, 0.1);
        voice.pause(0.05);
        hear(mixer, 0.05);
        EXPECT_EQ(hear(mixer, 2).errorFrom(steady(0)), 0);
        EXPECT_TRUE(voice.playing() && voice.paused());
        EXPECT_EQ(voice.position(), 0.15);
        voice.resume();
        const auto expected = [](double t) { return sine(333)(t + 0.15) * quarterSine(share(t, shortFade)); };
        EXPECT_LT(hear(mixer, 0.1).errorFrom(expected), 1e-3);
    }
}

TEST(Fades, MusicCrossFadesAtASteadyPower) {
    SoundMixer mixer;
    const SoundVoice first = mixer.playMusic(musicOf(sine(300)));
    hear(mixer, 0.1);
    mixer.playMusic(musicOf(sine(500)), {.fade = 0.4});
    const auto expected = [](double t) {
        const double angle = share(t, 0.4) * std::numbers::pi / 2;
        return std::cos(angle) * sine(300)(t) + std::sin(angle) * sine(500)(t);
    };
    EXPECT_LT(hear(mixer, 0.5).errorFrom(expected), 1e-5);
    EXPECT_FALSE(first.playing());
    EXPECT_TRUE(mixer.music().playing());
}

TEST(Places, PanByTheViewAndFadeOutsideIt) {
    SoundMixer mixer;
    const SoundVoice voice = hum(mixer, 1, {.at = Point{}});
    const auto levelsAt = [&](Point at) {
        voice.moveTo(at);
        const Heard heard = hear(mixer, 0.02);
        return std::pair{heard.stereo.end()[-2], heard.stereo.end()[-1]};
    };
    mixer.listen({1000, 500, 320, 180});
    EXPECT_EQ(levelsAt({1160, 510}), std::pair(1.F, 1.F));
    EXPECT_EQ(levelsAt({1080, 600}), std::pair(1.F, 0.75F));
    EXPECT_EQ(levelsAt({1320, 600}), std::pair(0.5F, 1.F));
    EXPECT_EQ(levelsAt({840, 600}), std::pair(0.5F, 0.F));
    EXPECT_EQ(levelsAt({1160, 760}), std::pair(0.75F, 0.75F));
    EXPECT_EQ(levelsAt({1e308, -1e308}), std::pair(0.F, 0.F));

    voice.moveTo({1160, 760});
    mixer.listen({1160, 500, 320, 180}, 160);
    EXPECT_LT(hear(mixer, 0.03).errorFrom(steady(0.25), 1, shortFade), 1e-6);
}

TEST(Limiter, TurnsALoudSumDownWithoutClippingItAndRecovers) {
    SoundMixer mixer;
    for (int i = 0; i < 8; ++i) mixer.play(soundOf(sine(500), mixRate, 0.3));
    hear(mixer, 0.1);
    const Heard loud = hear(mixer, 0.2);
    EXPECT_LE(loud.errorFrom(steady(0)), 1);
    EXPECT_LT(loud.errorFrom(sine(500, 1)), 0.01);
    hear(mixer, 0.5);
    mixer.play(soundOf(sine(500, 1)));
    EXPECT_LT(hear(mixer, 0.1).errorFrom(sine(500, 1)), 1e-7);
}

TEST(Mixing, DoesNotDependOnHowItIsCutIntoCalls) {
    const auto mixedIn = [](int frames) {
        SoundMixer mixer;
        mixer.play(soundOf(sine(440), 22050, 0.03), {.pitch = 1.3, .loop = true}).volume(0.2, 0.05);
        mixer.playMusic(mixer.loadMusic(soundFilePath("stereo.ogg")), {.volume = 0.5});
        Heard heard;
        while (heard.frames() < 4620) heard += hear(mixer, 1. * frames / mixRate);
        return heard;
    };
    const Heard whole = mixedIn(4620);
    for (const int frames : {1, 7, 330}) {
        EXPECT_LT(mixedIn(frames).errorFrom([&](double t) { return whole.stereo[2 * std::lround(t * mixRate)]; }),
                  1e-6);
    }
}

}  // namespace
}  // namespace weft::test
