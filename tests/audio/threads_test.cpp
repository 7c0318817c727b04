// A mixer whose `mix` runs on a thread of its own.
#include <atomic>
#include <thread>
#include <utility>

#include "audio/listening.h"

namespace weft::test {
namespace {

TEST(RealTime, MusicGoesOnWhileTheGameDoesNothingAndNeverSteps) {
    // It is mixed far faster than it plays, so the decoder falls behind again and again. The music must then wait, and
    // lose nothing.
    SoundMixer mixer{{.sampleRate = 8000, .realTime = true}};
    const Signal rising = [](double t) { return 0.25 + t / 100; };
    const SoundVoice music = mixer.playMusic(musicOf(rising, 8000, 40), {.loop = false});
    double largestStep = 0, reached = 0;
    Heard heard = hear(mixer, 0.01);
    int gaps = 0;
    while (music.position() < 39 && music.playing()) {
        heard.stereo.erase(heard.stereo.begin(), heard.stereo.end() - 2);
        heard += hear(mixer, 0.1);
        largestStep = std::max(largestStep, heard.largestStep());
        ASSERT_LE(std::exchange(reached, music.position()), music.position());
        ASSERT_LE(heard.stereo.back(), rising(reached));
        if (heard.stereo.back() > 0) continue;
        ++gaps;
        std::this_thread::yield();
    }
    RecordProperty("gaps", gaps);
    EXPECT_GE(reached, 39);
    EXPECT_LT(largestStep, 0.66 / (shortFade * 8000));
}

TEST(RealTime, MusicStartsAtOnceAndIsExactWhileItsDecoderKeepsUp) {
    SoundMixer mixer{{.realTime = true}};
    mixer.playMusic(musicOf(sine(440), 44100, 0.1));
    EXPECT_LT(hear(mixer, 0.2).errorFrom(sine(440), 0, 0.002), 1e-4);
}

TEST(RealTime, AGameMayDoAnythingWhileAnotherThreadMixes) {
    SoundMixer mixer{{.realTime = true}};
    mixer.voiceLimit(8);
    std::atomic<int> blocks{0};
    std::atomic<bool> over{false}, wild{false};
    std::thread device{[&] {
        for (Samples block(128); !over; ++blocks) {
            mixer.mix(block);
            if (!std::ranges::all_of(block, [](float sample) { return std::abs(sample) <= 1; })) wild = true;
        }
    }};
    const LoadedMusic music = mixer.loadMusic(soundFilePath("stereo.mp3"));
    for (int i = 0; i < 2000 || blocks < 2000; ++i) {
        // The voice alone owns the sound, so freeing it early would be seen by a sanitizer.
        const SoundVoice voice = mixer.play(mixer.makeSound(Samples(300, 0.1F), 22050), {.loop = i % 3 == 0});
        voice.pitch(1 + i % 5, 0.01);
        if (i % 7 == 0) voice.stop(i % 2 * 0.02);
        if (i % 11 == 0) mixer.pause(SoundGroup::All), mixer.resume(SoundGroup::All);
        if (i % 50 == 0) mixer.playMusic(music, {.fade = 0.1, .start = 0.2});
        if (i % 170 == 0) music.reload();
        mixer.update();
    }
    over = true;
    device.join();
    EXPECT_FALSE(wild);
    mixer.stop(SoundGroup::All);
    hear(mixer, 0.05);
    EXPECT_EQ(hear(mixer, 0.05).errorFrom(steady(0)), 0);
}

}  // namespace
}  // namespace weft::test
