// Wick's sound effects and music.
#pragma once

#include <weft/game_engine.h>

#include <map>

namespace wick {

using namespace weft;

class Sounds {
public:
    /// Loads every WAV file in `folder` as an effect and every Ogg file as music, each under its file's name.
    Sounds(GameEngine& engine, const std::filesystem::path& folder);

    void play(std::string_view effect, const SoundOptions& options = {}) const;
    /// Cross-fades to it, unless it is playing already.
    void playMusic(std::string_view name);

private:
    SoundMixer* mixer_;
    std::map<std::string, LoadedSound, std::less<>> effects_;
    std::map<std::string, LoadedMusic, std::less<>> music_;
    std::string playing_;
    std::vector<Watch> watches_;
};

}  // namespace wick
