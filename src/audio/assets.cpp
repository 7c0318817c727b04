#include "audio/assets.h"

#include <weft/error.h>
#include <weft/limits.h>

#include <cmath>

#include "core/files.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

std::shared_ptr<const Recording> decodeWhole(std::span<const std::uint8_t> file, std::string_view name) {
    SoundReader reader{file, name};
    auto sound = std::make_shared<Recording>();
    const SoundLayout& layout = sound->layout = reader.layout();
    if (layout.frames > limits::soundFrames) {
        fail<FileError>(name, ": has ", layout.frames, " frames; the limit for a sound is ", limits::soundFrames,
                        ", so load it as music");
    }
    reader.verify();
    for (int c = 0; c < layout.channels; ++c) sound->planes[c].resize(static_cast<std::size_t>(layout.frames));
    reader.read({sound->planes[0].data(), sound->planes[1].data()}, layout.frames);
    return sound;
}

std::shared_ptr<const Recording> keepForStreaming(std::vector<std::uint8_t> file, std::string_view name) {
    auto music = std::make_shared<Recording>();
    music->file = std::move(file);
    music->name = name;
    SoundReader reader{music->file, name};
    reader.verify();
    music->layout = reader.layout();
    return music;
}

std::shared_ptr<const Recording> readRecording(bool isMusic, const std::filesystem::path& path,
                                               const FileSource& source) {
    const std::string name = printable(pathText(path));
    return isMusic ? keepForStreaming(source.read(path), name) : decodeWhole(source.read(path), name);
}

void checkFileLimit(std::span<const std::uint8_t> bytes, std::string_view name) {
    if (bytes.size() > std::uint64_t{limits::fileBytes}) {
        fail<FileError>(name, ": larger than the file size limit of ", limits::fileBytes, " bytes");
    }
}

}  // namespace

void detail::checkSampleRate(int rate) {
    if (rate < limits::lowestSampleRate || rate > limits::highestSampleRate) {
        fail<std::invalid_argument>("a sample rate cannot be ", rate, " Hz; it is from ", limits::lowestSampleRate,
                                    " to ", limits::highestSampleRate);
    }
}

const std::shared_ptr<SoundAsset>& SoundAsset::of(const LoadedAudio& loaded) {
    if (!loaded) fail<std::logic_error>("this sound or music was never loaded, or was moved from");
    return loaded.asset_;
}

double LoadedAudio::seconds() const {
    const SoundLayout& layout = SoundAsset::of(*this)->current->layout;
    return static_cast<double>(layout.frames) / layout.rate;
}

const std::filesystem::path& LoadedAudio::path() const { return SoundAsset::of(*this)->path; }

void LoadedAudio::reload() const {
    SoundAsset& asset = *SoundAsset::of(*this);
    if (asset.path.empty()) fail<std::logic_error>("a sound or music from memory has no file to reload");
    asset.current = readRecording(asset.isMusic, asset.path, asset.source);
}

LoadedSound SoundMixer::loadSound(const std::filesystem::path& path, const FileSource& source) {
    return SoundAsset::wrap<LoadedSound>({false, readRecording(false, path, source), path, source});
}

LoadedMusic SoundMixer::loadMusic(const std::filesystem::path& path, const FileSource& source) {
    return SoundAsset::wrap<LoadedMusic>({true, readRecording(true, path, source), path, source});
}

LoadedSound SoundMixer::loadSoundFromMemory(std::span<const std::uint8_t> bytes, std::string_view name) {
    checkFileLimit(bytes, name);
    return SoundAsset::wrap<LoadedSound>({false, decodeWhole(bytes, name)});
}

LoadedMusic SoundMixer::loadMusicFromMemory(std::span<const std::uint8_t> bytes, std::string_view name) {
    checkFileLimit(bytes, name);
    return SoundAsset::wrap<LoadedMusic>({true, keepForStreaming({bytes.begin(), bytes.end()}, name)});
}

LoadedSound SoundMixer::makeSound(std::span<const float> samples, int sampleRate, int channels) {
    checkSampleRate(sampleRate);
    if (channels != 1 && channels != 2) fail<std::invalid_argument>("a sound has 1 or 2 channels, not ", channels);
    const std::int64_t frames = std::ssize(samples) / channels;
    if (frames * channels != std::ssize(samples)) fail<std::invalid_argument>("a stereo sound needs pairs of samples");
    if (frames > limits::soundFrames) {
        fail<std::invalid_argument>("a sound cannot have ", frames, " frames; the limit is ", limits::soundFrames);
    }
    auto sound = std::make_shared<Recording>();
    sound->layout = {sampleRate, channels, frames, 0, frames};
    for (int c = 0; c < channels; ++c) sound->planes[c].reserve(static_cast<std::size_t>(frames));
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (!std::isfinite(samples[i])) fail<std::invalid_argument>("sample ", i, " of a sound is not finite");
        sound->planes[i % channels].push_back(tamedSample(samples[i]));
    }
    return SoundAsset::wrap<LoadedSound>({false, std::move(sound)});
}

}  // namespace weft
