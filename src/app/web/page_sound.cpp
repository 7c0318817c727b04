#include "app/sound_output.h"

namespace weft::detail {

std::unique_ptr<SoundOutput> openSoundDevice() { return std::make_unique<SoundOutput>(); }

}  // namespace weft::detail
