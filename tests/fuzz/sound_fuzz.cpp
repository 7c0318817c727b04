#include <weft/audio.h>
#include <weft/log.h>

#include <array>
#include <cmath>
#include <numeric>

#include "refusal.h"

namespace {

/// Puts right the checksum of each Ogg page, or no change to one would get past it.
void reseal(std::span<std::uint8_t> file) {
    constexpr std::size_t checksumAt = 22, fixedHeader = 27;
    while (file.size() >= fixedHeader && file[0] == 'O' && file.size() >= fixedHeader + file[fixedHeader - 1]) {
        const auto segments = file.subspan(fixedHeader, file[fixedHeader - 1]);
        const std::size_t size = std::accumulate(segments.begin(), segments.end(), fixedHeader + segments.size());
        if (size > file.size()) return;
        std::ranges::fill(file.subspan(checksumAt, 4), 0);
        std::uint32_t sum = 0;
        for (const std::uint32_t byte : file.first(size)) {
            sum ^= byte << 24;
            for (int bit = 0; bit < 8; ++bit) sum = sum << 1 ^ (sum >> 31) * 0x04C11DB7;
        }
        for (int i = 0; i < 4; ++i) file[checksumAt + i] = static_cast<std::uint8_t>(sum >> 8 * i);
        file = file.subspan(size);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static weft::SoundMixer mixer;
    weft::setLogHandler([](std::string_view) {});
    std::vector<std::uint8_t> file{data, data + size};
    reseal(file);
    weft::fuzz::readOrRefuse([&] {
        const weft::LoadedMusic music = mixer.loadMusicFromMemory(file);
        // Near the end, so that it seeks and then loops.
        mixer.playMusic(music, {.pitch = 2, .start = std::max(0., music.seconds() - 0.01)});
        // A long sound is allowed, but only makes the same code slower.
        if (music.seconds() < 1) mixer.play(mixer.loadSoundFromMemory(file), {.pitch = 16, .loop = true});
    });
    std::array<float, 2048> mixed{};
    mixer.mix(mixed);
    if (!std::ranges::all_of(mixed, [](float sample) { return std::abs(sample) <= 1; })) std::abort();
    mixer.stop(weft::SoundGroup::All);
    return 0;
}
