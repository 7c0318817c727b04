#include "sounds.h"

#include <weft/error.h>

namespace wick {
namespace {

const auto& soundNamed(const auto& loaded, std::string_view name) {
    const auto found = loaded.find(name);
    if (found == loaded.end()) throw Error{"there is no sound named " + std::string{name}};
    return found->second;
}

}  // namespace

Sounds::Sounds(GameEngine& engine, const std::filesystem::path& folder) : mixer_{&engine.audio()} {
    for (const std::filesystem::path& file : std::filesystem::directory_iterator{folder}) {
        const std::string name = file.stem().string();
        if (file.extension() == ".wav") effects_[name] = SoundMixer::loadSound(file);
        if (file.extension() == ".ogg") music_[name] = SoundMixer::loadMusic(file);
    }
    for (const auto& [name, effect] : effects_) watches_.push_back(engine.hotReload().watch(effect));
    for (const auto& [name, music] : music_) watches_.push_back(engine.hotReload().watch(music));
}

void Sounds::play(std::string_view effect, const SoundOptions& options) const {
    mixer_->play(soundNamed(effects_, effect), options);
}

void Sounds::playMusic(std::string_view name) {
    if (name == playing_) return;
    mixer_->playMusic(soundNamed(music_, name), {.fade = 1.5});
    playing_ = name;
}

}  // namespace wick
