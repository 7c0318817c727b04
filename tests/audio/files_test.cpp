#include <weft/error.h>
#include <weft/limits.h>

#include <numeric>

#include "app/engine_kit.h"
#include "audio/listening.h"
#include "support/damage.h"

namespace weft::test {
namespace {

/// How far a lossy file may be from its tone. One frame too early or too late would be over 0.03.
constexpr double lossy = 0.02;

FileBytes joined(FileBytes first, const FileBytes& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

FileBytes bytesOf(std::string_view letters) { return {letters.begin(), letters.end()}; }

FileBytes overwritten(FileBytes file, std::size_t at, const FileBytes& bytes) {
    std::ranges::copy(bytes, file.begin() + static_cast<std::ptrdiff_t>(at));
    return file;
}

FileBytes cutTo(FileBytes file, std::size_t size) {
    file.resize(size);
    return file;
}

std::size_t placeOf(const FileBytes& file, std::string_view letters, std::size_t from = 0) {
    return std::string_view{reinterpret_cast<const char*>(file.data()), file.size()}.find(letters, from);
}

/// An Ogg file that was edited, with its checksums put right.
FileBytes resealed(FileBytes file) {
    for (std::size_t page = 0; page < file.size();) {
        const std::uint8_t* segments = &file[page + 27];
        const std::size_t size = std::accumulate(segments, segments + file[page + 26], 27U + file[page + 26]);
        std::fill_n(&file[page + 22], 4, 0);
        std::uint32_t sum = 0;
        for (const std::uint32_t byte : std::span{file}.subspan(page, size)) {
            sum ^= byte << 24;
            for (int bit = 0; bit < 8; ++bit) sum = sum << 1 ^ (sum >> 31) * 0x04C11DB7;
        }
        for (int i = 0; i < 4; ++i) file[page + 22 + i] = static_cast<std::uint8_t>(sum >> 8 * i);
        page += size;
    }
    return file;
}

FileBytes taggedOgg(std::initializer_list<std::string> tags) {
    FileBytes file = soundFile("stereo.ogg");
    for (std::string tag : tags) {
        tag.resize(24, ' ');
        file = overwritten(file, placeOf(file, "SPARE="), bytesOf(tag));
    }
    return resealed(file);
}

/// Its one page of sound is followed by a copy, which says that the file ends at the little-endian number `frames`.
FileBytes oggClaiming(const FileBytes& frames) {
    constexpr std::size_t flagsAt = 5, endAt = 6, numberAt = 18;
    const FileBytes ogg = soundFile("stereo.ogg");
    const std::size_t lastPage = placeOf(ogg, "OggS", placeOf(ogg, "OggS", 1) + 1);
    FileBytes copy = overwritten({ogg.begin() + static_cast<std::ptrdiff_t>(lastPage), ogg.end()}, endAt, frames);
    ++copy[numberAt];
    return resealed(joined(overwritten(ogg, lastPage + flagsAt, {0}), copy));
}

/// As a sound and as music, the file plays its frames up to `end`, and then those from `start` over and over.
testing::AssertionResult loopsBetween(const FileBytes& file, int rate, int start, int end) {
    const Heard once = hearFile(file, rate);
    SoundMixer mixer{{.sampleRate = rate}};
    for (const bool streamed : {false, true}) {
        const SoundVoice voice = streamed ? mixer.playMusic(mixer.loadMusicFromMemory(file))
                                          : mixer.play(mixer.loadSoundFromMemory(file), {.loop = true});
        const Heard heard = hear(mixer, 3. * end / rate);
        for (int i = 0; i < 2 * heard.frames(); ++i) {
            const int frame = i / 2 < end ? i / 2 : start + (i / 2 - start) % (end - start);
            if (!(std::abs(heard.stereo[i] - once.stereo[2 * frame + i % 2]) < 1e-5)) {
                return testing::AssertionFailure()
                       << (streamed ? "music" : "a sound") << " is wrong at frame " << i / 2;
            }
        }
        voice.stop();
        hear(mixer, 0.1);
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult bothRefuse(const FileBytes& file, std::string_view cause) {
    const auto sound = refuses([&] { SoundMixer::loadSoundFromMemory(file, "bad"); }, "bad", cause);
    return sound ? refuses([&] { SoundMixer::loadMusicFromMemory(file, "bad"); }, "bad", cause) : sound;
}

TEST(Wav, ReadsEveryDepthPlainOrExtensible) {
    const Samples tones = sampled({sine(440), sine(660, 0.9)}, 11111, 0.2);
    for (const auto& [bits, floating] :
         {std::pair{8, false}, {16, false}, {24, false}, {32, false}, {32, true}, {64, true}}) {
        for (const auto mask : {std::optional<std::uint32_t>{}, {3}}) {
            const Heard heard = hearFile(
                wavOf(tones, {.rate = 11111, .channels = 2, .bits = bits, .floating = floating, .mask = mask}), 11111);
            const double halfStep = std::ldexp(1, -bits) + 1e-7;
            EXPECT_EQ(heard.stereo.size(), tones.size());
            EXPECT_LE(heard.errorFrom(sine(440), 0), halfStep) << bits;
            EXPECT_LE(heard.errorFrom(sine(660, 0.9), 1), halfStep) << bits;
        }
    }
}

TEST(Wav, DecodesCompressedCodingsAsSoxDoes) {
    for (const std::string coding : {"ima-adpcm", "ms-adpcm", "mu-law", "a-law"}) {
        const Heard heard = hearFile(soundFile((coding + ".wav").c_str()), 8000);
        Heard expected = hearFile(soundFile((coding + "-decoded.wav").c_str()), 8000);
        // Sox keeps the padding of a last block.
        expected.stereo.resize(2 * 800);
        EXPECT_EQ(heard.stereo, expected.stereo) << coding;
        EXPECT_NEAR(heard.levelAt(660, 1), 0.5, 0.02) << coding;
    }
}

TEST(Wav, IsTheSameHoweverItWasSaved) {
    const Samples tone = sampled({sine(440)}, 8000, 0.1);
    const auto saved = [&](FileBytes before, FileBytes after) {
        return wavOf(tone, {.rate = 8000, .before = std::move(before), .after = std::move(after)});
    };
    const FileBytes clean = saved({}, {}), odd = wavChunk("LIST", bytesOf("INFOodd"));
    const std::size_t dataSize = placeOf(clean, "data") + 4;
    const FileBytes id3 = joined(bytesOf({"ID3\3\0\0\0\0\0\5", 10}), FileBytes(5));
    const FileBytes ways[] = {
        saved(odd, odd),
        saved(cutTo(odd, odd.size() - 1), {}),
        saved({}, cutTo(odd, 10)),
        saved(wavChunk("fact", {1, 0, 0, 0}), samplerChunk(0, 0)),
        joined(clean, joined(bytesOf("TAGA title"), FileBytes(118))),
        joined(id3, clean),
        overwritten(clean, 4, {0, 0, 0, 0}),
        overwritten(overwritten(clean, 4, {36, 0, 0, 0}), dataSize, {0, 0, 0, 0}),
        overwritten(overwritten(clean, 0, bytesOf("RF64\xFF\xFF\xFF\xFF")), dataSize, {255, 255, 255, 255}),
    };
    for (const FileBytes& file : ways)
        EXPECT_EQ(hearFile(file, 8000).stereo, hearFile(clean, 8000).stereo) << &file - ways;
}

TEST(Wav, MayHoldMp3) {
    const FileBytes mp3 = soundFile("mono.mp3");
    const FileBytes head = overwritten(cutTo(wavOf({}, {.rate = 22050}), 36), 20, {0x55, 0});
    EXPECT_EQ(hearFile(joined(head, wavChunk("data", mp3)), 22050).stereo, hearFile(mp3, 22050).stereo);
}

TEST(Wav, LoopsAsItsSamplerChunkSays) {
    const Samples rising = sampled({[](double t) { return t / 4; }}, 8000, 3);
    const auto withLoop = [&](int first, int last) {
        return wavOf(rising, {.rate = 8000, .after = samplerChunk(first, last)});
    };
    EXPECT_TRUE(loopsBetween(withLoop(1000, 20999), 8000, 1000, 21000));
    EXPECT_TRUE(loopsBetween(withLoop(700, 701), 8000, 700, 702));
    EXPECT_TRUE(loopsBetween(withLoop(5, 99999), 8000, 5, 24000));
    EXPECT_TRUE(loopsBetween(withLoop(0, 0), 8000, 0, 24000));
    const FileBytes adpcm = soundFile("ima-adpcm.wav");
    EXPECT_TRUE(loopsBetween(joined(adpcm, samplerChunk(600, 750)), 8000, 600, 751));
}

TEST(SoundFiles, MixSurroundDownToStereo) {
    // Left, right, centre, low frequency and the two behind, as make_files.sh has them.
    const std::vector<double> hertz{300, 400, 500, 100, 600, 700};
    const double half = std::sqrt(0.5);
    const std::vector<double> toLeft{1, 0, half, 0, half, 0}, toRight{0, 1, half, 0, 0, half};
    std::vector<Signal> tones;
    std::ranges::transform(hertz, std::back_inserter(tones), [](double each) { return sine(each); });
    const Samples samples = sampled(tones, 16000, 0.25);
    for (const FileBytes& file : {soundFile("surround.ogg"), wavOf(samples, {.rate = 16000, .channels = 6}),
                                  wavOf(samples, {.rate = 16000, .channels = 6, .mask = 0x60F})}) {
        SoundMixer mixer{{.sampleRate = 16000}};
        mixer.play(mixer.loadSoundFromMemory(file), {.volume = 0.5});
        const Heard heard = hear(mixer, 0.2);
        for (int c = 0; c < 6; ++c) {
            EXPECT_NEAR(heard.levelAt(hertz[c], 0), toLeft[c] / 4, 0.01) << c;
            EXPECT_NEAR(heard.levelAt(hertz[c], 1), toRight[c] / 4, 0.01) << c;
        }
    }
}

TEST(SoundFiles, LossyOnesKeepTheirLengthAndTiming) {
    for (const char* name : {"stereo.ogg", "stereo.mp3"}) {
        const Heard heard = hearFile(soundFile(name), 44100);
        EXPECT_EQ(heard.frames(), 22050) << name;
        EXPECT_LT(heard.errorFrom(sine(440), 0, 0.02), lossy) << name;
        EXPECT_LT(heard.errorFrom(sine(660), 1, 0.02), lossy) << name;
    }
    const Heard mono = hearFile(soundFile("mono.mp3"), 22050);
    EXPECT_EQ(mono.frames(), 11025);
    // At a constant bit rate, LAME turns a sound down by a twentieth.
    EXPECT_LT(mono.errorFrom(sine(440, 0.475), 1, 0.02), lossy);
}

TEST(SoundFiles, MusicSeeksToTheVeryFrame) {
    for (const auto& [name, rate] : {std::pair{"stereo.ogg", 44100},
                                     {"stereo.mp3", 44100},
                                     {"mono.mp3", 22050},
                                     {"bare.mp3", 8000},
                                     {"ms-adpcm.wav", 8000}}) {
        const Heard whole = hearFile(soundFile(name), rate);
        const LoadedMusic music = SoundMixer::loadMusic(soundFilePath(name));
        SoundMixer mixer{{.sampleRate = rate}};
        for (int start = 1; start < whole.frames() - rate / 25; start += whole.frames() / 13) {
            mixer.playMusic(music, {.loop = false, .start = 1. * start / rate});
            const Heard heard = hear(mixer, 0.04);
            const auto expected = [&](double t) { return whole.stereo[2 * (start + std::lround(t * rate)) + 1]; };
            EXPECT_LT(heard.errorFrom(expected, 1, shortFade), 1e-5) << name << " from " << start;
        }
    }
}

TEST(Vorbis, LoopsAsItsTagsSay) {
    EXPECT_TRUE(loopsBetween(taggedOgg({}), 44100, 0, 22050));
    EXPECT_TRUE(loopsBetween(taggedOgg({"LOOPSTART=5001"}), 44100, 5001, 22050));
    EXPECT_TRUE(loopsBetween(taggedOgg({"looplength=7001", "LoopStart=5001"}), 44100, 5001, 12002));
    EXPECT_TRUE(loopsBetween(taggedOgg({"loop_start=5001", "LOOPend=9000"}), 44100, 5001, 9000));
    EXPECT_TRUE(loopsBetween(taggedOgg({"LOOPSTART=0:00.1", "LOOPEND=0.25"}), 44100, 4410, 11025));
    EXPECT_TRUE(loopsBetween(taggedOgg({"LOOPSTART=5001", "LOOPLENGTH=9999999999999"}), 44100, 5001, 22050));
}

TEST(Vorbis, ChainedFilesPlayInTurnAndALongLoopSeeks) {
    FileBytes chain = taggedOgg({"LOOPSTART=3333"});
    // Each link needs a serial number of its own; those of the two files are 1 and 2.
    for (std::uint8_t serial = 3; serial <= 5; ++serial) {
        FileBytes link = soundFile("stereo.ogg");
        for (std::size_t page = 0; page != std::string::npos; page = placeOf(link, "OggS", page + 1))
            link[page + 14] = serial;
        chain = joined(chain, resealed(link));
    }
    EXPECT_TRUE(loopsBetween(chain, 44100, 3333, 4 * 22050));
    EXPECT_TRUE(bothRefuse(joined(chain, soundFile("surround.ogg")), "changes part way"));
}

TEST(Vorbis, WarnsOfALoopTagThatIsNoPlace) {
    for (const char* tag : {"LOOPSTART=22050", "LOOPSTART=soon", "LOOPSTART=-5", "LOOPEND="}) {
        WarningLog warnings;
        SoundMixer::loadMusicFromMemory(taggedOgg({tag}));
        EXPECT_TRUE(warnings.saidOnce(tag));
        EXPECT_TRUE(loopsBetween(taggedOgg({tag}), 44100, 0, 22050));
    }
}

TEST(Mp3, LoopsAsItsId3TagsSay) { EXPECT_TRUE(loopsBetween(soundFile("stereo.mp3"), 44100, 4410, 13230)); }

TEST(Mp3, IsTheSameWhateverSurroundsIt) {
    const FileBytes clean = soundFile("mono.mp3");
    // The tag holds what looks like sound, as cover art may.
    const FileBytes id3 = joined(bytesOf({"ID3\4\0\0\0\0\10\0", 10}), cutTo(clean, 1024));
    const FileBytes ways[] = {joined(id3, clean), joined(joined(id3, id3), joined(FileBytes(3000), clean)),
                              joined(bytesOf("\xFF\xFB\x90 stray"), clean), joined(clean, FileBytes(99)),
                              joined(clean, joined(bytesOf("APETAGEX"), clean))};
    for (const FileBytes& file : ways)
        EXPECT_EQ(hearFile(file, 22050).stereo, hearFile(clean, 22050).stereo) << &file - ways;
}

TEST(Mp3, WithNoGaplessHeaderPlaysEveryFrame) {
    const Heard heard = hearFile(soundFile("bare.mp3"), 8000);
    EXPECT_EQ(heard.frames(), std::ssize(soundFile("bare.mp3")) / 144 * 576);
    EXPECT_NEAR(heard.levelAt(440) * heard.frames() / 4000, 0.475, 0.03);
}

TEST(SoundFiles, ComeFromTheDiskOrAFileSource) {
    EXPECT_EQ(SoundMixer::loadSound(soundFilePath("stereo.ogg")).seconds(), 0.5);
    const FileSource archive{[](const std::filesystem::path& path) {
        return path == "theme.bin" ? std::optional{soundFile("stereo.mp3")} : std::nullopt;
    }};
    EXPECT_EQ(SoundMixer::loadSound("theme.bin", archive).seconds(), 0.5);
    EXPECT_EQ(SoundMixer::loadMusic("theme.bin", archive).path(), "theme.bin");
    EXPECT_TRUE(refuses([&] { SoundMixer::loadMusic("other.bin", archive); }, "other.bin"));
    EXPECT_TRUE(refuses([&] { SoundMixer::loadSound("missing.wav"); }, "missing.wav"));
}

TEST(SoundFiles, WithNoFramesLoadAndEndAtOnce) {
    SoundMixer mixer;
    const SoundVoice sound = mixer.play(mixer.loadSoundFromMemory(wavOf({})), {.loop = true});
    const SoundVoice music = mixer.playMusic(mixer.loadMusicFromMemory(wavOf({})));
    EXPECT_EQ(hear(mixer, 0.01).errorFrom(steady(0)), 0);
    EXPECT_FALSE(sound.playing() || music.playing());
}

TEST(DamagedSoundFiles, AreRefusedByCause) {
    const FileBytes wav = wavOf(Samples(100)), ogg = soundFile("stereo.ogg"), mp3 = soundFile("stereo.mp3");
    const std::size_t secondPage = placeOf(ogg, "OggS", 1), lastPage = placeOf(ogg, "OggS", secondPage + 1);
    const FileBytes adpcm = soundFile("ms-adpcm.wav");
    const std::pair<FileBytes, const char*> cases[] = {
        {{}, "empty"},
        {FileBytes(5000, 0xFF), "not a WAV, Ogg Vorbis or MP3"},
        {FileSource{}.read(sourceDir() / "examples/picture_test.png"), "not a WAV, Ogg Vorbis or MP3"},
        {overwritten(wav, 8, bytesOf("AVI ")), "not WAV"},
        {cutTo(wav, wav.size() - 4), "truncated"},
        {cutTo(wav, 36), "no data chunk"},
        {overwritten(wav, 20, {0x31, 0}), "coding 49"},
        {overwritten(wav, 22, {0, 0}), "0 channels"},
        {overwritten(wav, 22, {9, 0}), "9 channels"},
        {overwritten(wav, 24, {0, 0, 0, 0}), "0 Hz"},
        {overwritten(wav, 24, {255, 255, 255, 255}), "4294967295 Hz"},
        {wavOf({0, 0, NAN}), "not a usable number"},
        {overwritten(adpcm, placeOf(adpcm, "data") + 8, {200}), "predictor"},
        {overwritten(adpcm, 32, {3, 0}), "block"},
        {cutTo(ogg, ogg.size() - 1), "truncated"},
        {cutTo(ogg, lastPage), "truncated"},
        {cutTo(ogg, 100), "truncated"},
        {overwritten(ogg, ogg.size() - 100, {1, 2, 3}), "page is damaged"},
        {resealed(overwritten(ogg, lastPage + 18, {7})), "page is missing"},
        {resealed(overwritten(ogg, 28, bytesOf("OpusHead"))), "not Vorbis"},
        {oggClaiming({0, 0, 0, 0, 0, 1}), "the limit"},
        {cutTo(mp3, mp3.size() / 2), "truncated"},
        {overwritten(mp3, mp3.size() / 2, FileBytes(700)), "damaged"},
        {joined(soundFile("mono.mp3"), soundFile("bare.mp3")), "changes part way"},
    };
    for (const auto& each : cases) EXPECT_TRUE(bothRefuse(each.first, each.second)) << &each - cases;
}

TEST(DamagedSoundFiles, ALengthThatIsNotThereIsRefusedOrEndsTheMusic) {
    const FileBytes file = oggClaiming({0, 0, 2});
    EXPECT_TRUE(refuses([&] { SoundMixer::loadSoundFromMemory(file, "bad"); }, "bad", "before its stated length"));

    WarningLog warnings;
    SoundMixer mixer;
    const SoundVoice music = mixer.playMusic(mixer.loadMusicFromMemory(file));
    mixer.advance(1.5);
    mixer.update();
    EXPECT_FALSE(music.playing());
    EXPECT_TRUE(warnings.saidOnce("the music ends there"));
}

TEST(DamagedSoundFiles, AtRandomLoadAndPlayOrAreRefused) {
    const WarningLog quiet;
    SoundMixer mixer;
    for (const char* name : {"stereo.ogg", "stereo.mp3", "bare.mp3", "ima-adpcm.wav", "ms-adpcm.wav", "a-law.wav"}) {
        const FileBytes file = soundFile(name);
        for (unsigned seed = 0; seed < 60; ++seed) {
            const FileBytes bad = damaged(file, seed);
            EXPECT_TRUE(loadsOrRefuses([&] { mixer.play(mixer.loadSoundFromMemory(bad, "bad")).stop(0.02); }, "bad"));
            EXPECT_TRUE(
                loadsOrRefuses([&] { mixer.playMusic(mixer.loadMusicFromMemory(bad, "bad"), {.start = 0.4}); }, "bad"));
            EXPECT_LE(hear(mixer, 0.05).errorFrom(steady(0)), 1) << name << ' ' << seed;
        }
    }
}

}  // namespace
}  // namespace weft::test
