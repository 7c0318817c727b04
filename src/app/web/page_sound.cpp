// Plays through Web Audio. A page has one thread, so each frame mixes what the queue in cmake/web/sound.js lacks.
#include <emscripten.h>

#include <vector>

#include "app/sound_output.h"
#include "app/web/page.h"

// clang-format off
EM_JS(int, weft_sound_wanted, (), { return Module.page.soundWanted(); });

EM_JS(void, weft_sound_queue, (const float* stereo, int frames), {
    Module.page.queueSound(new Float32Array(HEAPU8.buffer, stereo, 2 * frames));
});
// clang-format on

namespace weft::detail {
namespace {

class PageSound final : public SoundOutput {
public:
    PageSound() { page::call("openSound", mixer.sampleRate()); }
    ~PageSound() override { page::tell("closeSound"); }

    void beforePresent() override {
        const int frames = weft_sound_wanted();
        heard_ = frames >= 0;
        if (frames <= 0) return;
        block_.resize(2 * static_cast<std::size_t>(frames));
        mixer.mix(block_);
        weft_sound_queue(block_.data(), frames);
    }

private:
    std::vector<float> block_;
};

}  // namespace

std::unique_ptr<SoundOutput> openSoundDevice() { return std::make_unique<PageSound>(); }

}  // namespace weft::detail
