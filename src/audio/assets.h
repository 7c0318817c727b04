#pragma once

#include <weft/audio.h>

#include "formats/sound/sound_reader.h"

namespace weft::detail {

/// One version of a sound or of music. It never changes, so any thread may read it.
struct Recording {
    SoundLayout layout;
    /// A sound's samples.
    std::array<std::vector<float>, 2> planes;
    /// Music's file, and its name for messages.
    std::vector<std::uint8_t> file;
    std::string name;
};

/// What the copies of a LoadedSound or a LoadedMusic share.
struct SoundAsset {
    /// Throws std::logic_error if `loaded` is empty.
    static const std::shared_ptr<SoundAsset>& of(const LoadedAudio& loaded);
    template <class Loaded>
    static Loaded wrap(SoundAsset asset) {
        Loaded loaded;
        loaded.asset_ = std::make_shared<SoundAsset>(std::move(asset));
        return loaded;
    }

    bool isMusic = false;
    std::shared_ptr<const Recording> current;
    std::filesystem::path path{};
    FileSource source{};
};

/// Throws std::invalid_argument for one that is past the limits.
void checkSampleRate(int rate);

}  // namespace weft::detail
