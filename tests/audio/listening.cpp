#include "audio/listening.h"

#include <bit>

namespace weft::test {
namespace {

void appendNumber(FileBytes& to, std::uint64_t number, int bytes) {
    for (int i = 0; i < bytes; ++i) to.push_back(static_cast<std::uint8_t>(number >> 8 * i));
}

void appendBytes(FileBytes& to, const auto& bytes) { to.insert(to.end(), bytes.begin(), bytes.end()); }

std::uint64_t encodedSample(float sample, const WavOptions& options) {
    if (options.floating) {
        return options.bits == 32 ? std::bit_cast<std::uint32_t>(sample) : std::bit_cast<std::uint64_t>(double{sample});
    }
    return std::llround(std::ldexp(sample, options.bits - 1)) + (options.bits == 8 ? 128 : 0);
}

}  // namespace

Samples sampled(const std::vector<Signal>& channels, int rate, double seconds) {
    Samples samples;
    for (long frame = 0; frame < std::lround(seconds * rate); ++frame) {
        for (const Signal& signal : channels) samples.push_back(static_cast<float>(signal(1. * frame / rate)));
    }
    return samples;
}

LoadedSound soundOf(const Signal& signal, int rate, double seconds) {
    return SoundMixer::makeSound(sampled({signal}, rate, seconds), rate);
}

LoadedMusic musicOf(const Signal& signal, int rate, double seconds) {
    return SoundMixer::loadMusicFromMemory(wavOf(sampled({signal}, rate, seconds), {.rate = rate}));
}

double Heard::errorFrom(const Signal& expected, int side, double margin) const {
    const auto skipped = static_cast<int>(std::lround(margin * rate));
    double worst = 2 * skipped < frames() ? 0 : HUGE_VAL;
    for (int frame = skipped; frame < frames() - skipped; ++frame) {
        const double error = std::abs(stereo[2 * frame + side] - expected(1. * frame / rate));
        worst = std::isnan(error) ? HUGE_VAL : std::max(worst, error);
    }
    return worst;
}

double Heard::largestStep() const {
    float largest = 0;
    for (std::size_t i = 2; i < stereo.size(); ++i) largest = std::max(largest, std::abs(stereo[i] - stereo[i - 2]));
    return largest;
}

double Heard::levelAt(double hertz, int side) const {
    double sines = 0, cosines = 0;
    for (int frame = 0; frame < frames(); ++frame) {
        const double angle = 2 * std::numbers::pi * hertz * frame / rate;
        sines += stereo[2 * frame + side] * std::sin(angle);
        cosines += stereo[2 * frame + side] * std::cos(angle);
    }
    return 2 * std::hypot(sines, cosines) / frames();
}

Heard& Heard::operator+=(const Heard& later) {
    stereo.insert(stereo.end(), later.stereo.begin(), later.stereo.end());
    return *this;
}

Heard hear(SoundMixer& mixer, double seconds) {
    Heard heard{Samples(2 * std::lround(seconds * mixer.sampleRate()), NAN), mixer.sampleRate()};
    mixer.mix(heard.stereo);
    return heard;
}

Heard hearFile(std::span<const std::uint8_t> file, int rate) {
    const LoadedSound sound = SoundMixer::loadSoundFromMemory(file);
    SoundMixer mixer{{.sampleRate = rate}};
    mixer.play(sound);
    return hear(mixer, sound.seconds());
}

std::filesystem::path soundFilePath(const char* name) { return sourceDir() / "tests/audio/files" / name; }
FileBytes soundFile(const char* name) { return FileSource{}.read(soundFilePath(name)); }

FileBytes wavChunk(std::string_view id, const FileBytes& body) {
    FileBytes chunk{id.begin(), id.end()};
    appendNumber(chunk, body.size(), 4);
    appendBytes(chunk, body);
    if (body.size() % 2 != 0) chunk.push_back(0);
    return chunk;
}

FileBytes samplerChunk(std::uint32_t first, std::uint32_t last) {
    FileBytes body(28);
    for (const std::uint32_t field : {1U, 0U, 0U, 0U, first, last, 0U, 0U}) appendNumber(body, field, 4);
    return wavChunk("smpl", body);
}

FileBytes wavOf(const Samples& samples, const WavOptions& options) {
    const int coding = options.floating ? 3 : 1, frameBytes = options.channels * options.bits / 8;
    FileBytes format, data, body{'W', 'A', 'V', 'E'};
    appendNumber(format, options.mask ? 0xFFFE : coding, 2);
    appendNumber(format, options.channels, 2);
    appendNumber(format, options.rate, 4);
    appendNumber(format, std::int64_t{options.rate} * frameBytes, 4);
    appendNumber(format, frameBytes, 2);
    appendNumber(format, options.bits, 2);
    if (options.mask) {
        appendNumber(format, 22, 2);
        appendNumber(format, options.bits, 2);
        appendNumber(format, *options.mask, 4);
        appendNumber(format, 0x0010'0000'0000'0000 + coding, 8);
        appendNumber(format, 0x719B'3800'AA00'0080, 8);
    }
    for (const float sample : samples) appendNumber(data, encodedSample(sample, options), options.bits / 8);
    for (const FileBytes& part : {wavChunk("fmt ", format), options.before, wavChunk("data", data), options.after}) {
        appendBytes(body, part);
    }
    return wavChunk("RIFF", body);
}

}  // namespace weft::test
