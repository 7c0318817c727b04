// Plays on the system's default device. SDL follows that as it changes, and goes on asking for sound, at the same pace,
// after the last device is unplugged.
#include <SDL3/SDL_audio.h>

#include <array>

#include "app/sound_output.h"
#include "backends/sdl_system.h"
#include "core/text.h"

namespace weft::detail {
namespace {

class SdlSound final : public SoundOutput {
public:
    SdlSound() : SoundOutput{{.realTime = true}} {
        if (!audio_ || !open()) warn(text("there is no sound: ", SDL_GetError()));
    }

    /// A device may be plugged in after the game has begun.
    void beforePresent() override {
        if (!audio_ || heard_) return;
        int devices = 0;
        SDL_free(SDL_GetAudioPlaybackDevices(&devices));
        if (std::exchange(devicesSeen_, devices) < devices) open();
    }

private:
    bool open() {
        // 11 ms at a time, which is half of SDL's own choice.
        const ScopedHint period{SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "512"};
        const SDL_AudioSpec format{SDL_AUDIO_F32, 2, mixer.sampleRate()};
        stream_.reset(SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, supply, &mixer));
        heard_ = stream_ && SDL_ResumeAudioStreamDevice(stream_.get());
        return heard_;
    }

    /// On SDL's thread. Nothing else touches the stream, so its lock is never waited for.
    static void supply(void* mixer, SDL_AudioStream* stream, int bytesWanted, int /*bytesInAll*/) {
        constexpr int blockFrames = 512, frameBytes = 2 * sizeof(float);
        std::array<float, 2 * blockFrames> block;
        for (int left = (bytesWanted + frameBytes - 1) / frameBytes; left > 0; left -= blockFrames) {
            const int frames = std::min(left, blockFrames);
            static_cast<SoundMixer*>(mixer)->mix(std::span{block}.first(2 * frames));
            SDL_PutAudioStreamData(stream, block.data(), frames * frameBytes);
        }
    }

    SdlSubsystem audio_{SDL_INIT_AUDIO};
    std::unique_ptr<SDL_AudioStream, decltype(&SDL_DestroyAudioStream)> stream_{nullptr, SDL_DestroyAudioStream};
    int devicesSeen_ = 0;
};

}  // namespace

std::unique_ptr<SoundOutput> openSoundDevice() { return std::make_unique<SdlSound>(); }

}  // namespace weft::detail
