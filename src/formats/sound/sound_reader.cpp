#include "formats/sound/sound_reader.h"

#include <weft/error.h>
#include <weft/limits.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/text.h"
#include "formats/mp3/id3.h"

namespace weft::detail {
namespace {

std::unique_ptr<SoundDecoder> openAnySound(std::span<const std::uint8_t> file, std::string_view name) {
    // Taggers put ID3 in front of any kind of file.
    const auto body = file.subspan(id3Size(file));
    if (startsWith(body, "RIFF") || startsWith(body, "RF64")) return openWav(body, name);
    if (startsWith(body, "OggS")) return openVorbis(body, name);
    if (auto mp3 = openMp3(file, name)) return mp3;
    fail<FileError>(name, ": ", file.empty() ? "the file is empty" : "not a WAV, Ogg Vorbis or MP3 file");
}

/// A count of frames, or a time such as 12.5 or 1:02.5.
std::optional<double> framesInTag(std::string_view value, int rate) {
    double minutes = 0, number = 0, place = 0;
    bool digits = false;
    for (const char c : value) {
        if (c >= '0' && c <= '9') {
            digits = true;
            place /= 10;
            number = place > 0 ? number + (c - '0') * place : number * 10 + (c - '0');
        } else if (c == '.' && place == 0) {
            place = 1;
        } else if (c == ':' && place == 0) {
            minutes = minutes * 60 + std::exchange(number, 0);
        } else if (static_cast<unsigned char>(c) > ' ') {
            return std::nullopt;
        }
    }
    if (!digits) return std::nullopt;
    return value.find_first_of(":.") == value.npos ? number : std::round((minutes * 60 + number) * rate);
}

}  // namespace

float tamedSample(float sample) { return std::abs(sample) > 1e-15F ? std::clamp(sample, -16.F, 16.F) : 0; }

void checkSoundFormat(const SoundHeader& header, std::string_view name) {
    if (header.channels < 1 || header.channels > limits::soundChannels) {
        fail<FileError>(name, ": has ", header.channels, " channels; the limit is 1 to ", limits::soundChannels);
    }
    if (header.rate < limits::lowestSampleRate || header.rate > limits::highestSampleRate) {
        fail<FileError>(name, ": has a sample rate of ", header.rate, " Hz; the limit is ", limits::lowestSampleRate,
                        " to ", limits::highestSampleRate);
    }
}

SoundReader::SoundReader(std::span<const std::uint8_t> file, std::string_view name)
    : name_{name}, decoder_{openAnySound(file, name)} {
    const SoundHeader& header = decoder_->header;
    checkSoundFormat(header, name);
    if (header.frames < 0 || header.frames > limits::musicFrames) {
        fail<FileError>(name, ": has ", header.frames, " frames; the limit is ", limits::musicFrames);
    }
    layout_ = {static_cast<int>(header.rate), std::min(header.channels, 2), header.frames, 0, header.frames};
    readLoopTags();
    seek(0);
}

void SoundReader::readLoopTags() {
    const auto frames = static_cast<double>(layout_.frames);
    double start = 0, length = 0, end = 0;
    for (const std::string_view tag : decoder_->header.tags) {
        const std::size_t equals = tag.find('=');
        std::string key{tag.substr(0, equals)};
        std::erase_if(key, [](char c) { return c == '_' || c == '-' || c == ' '; });
        double* field = sameIgnoringCase(key, "loopstart")    ? &start
                        : sameIgnoringCase(key, "looplength") ? &length
                        : sameIgnoringCase(key, "loopend")    ? &end
                                                              : nullptr;
        if (field == nullptr) continue;
        const std::optional<double> value = framesInTag(tag.substr(equals + 1), layout_.rate);
        if (value && (field != &start || *value < frames)) {
            *field = *value;
        } else {
            ignoredTag_ = printable(tag.substr(0, 60));
        }
    }
    if (length > 0) end = start + length;
    layout_.loopStart = static_cast<std::int64_t>(start);
    // An end that is 0, or that a later trim left past the last frame, is common.
    if (end > start && end < frames) layout_.loopEnd = static_cast<std::int64_t>(end);
}

void SoundReader::verify() {
    decoder_->verify();
    seek(0);
    if (!ignoredTag_.empty()) warn(text(name_, ": ignoring \"", ignoredTag_, "\", which is no place in the sound"));
}

void SoundReader::seek(std::int64_t frame) {
    pending_ = {};
    toSkip_ = frame - decoder_->seek(frame);
}

void SoundReader::read(SoundPlanes to, std::int64_t count) {
    const SoundHeader& header = decoder_->header;
    const int channels = header.channels;
    for (std::int64_t done = 0; done < count;) {
        if (pending_.empty()) pending_ = decoder_->next();
        if (pending_.empty()) fail<FileError>(name_, ": the sound ends before its stated length");
        const std::int64_t have = std::ssize(pending_) / channels;
        const std::int64_t skipped = std::min(have, toSkip_);
        const std::int64_t taken = std::min(have - skipped, count - done);
        const float* from = pending_.data() + skipped * channels;
        for (const std::int64_t end = done + taken; done < end; ++done, from += channels) {
            Speaker sum{from[0], from[channels - 1]};
            if (channels > 2) {
                sum = {};
                for (int c = 0; c < channels; ++c) {
                    sum.left += from[c] * header.speakers[c].left;
                    sum.right += from[c] * header.speakers[c].right;
                }
            }
            to[0][done] = tamedSample(sum.left);
            if (channels > 1) to[1][done] = tamedSample(sum.right);
        }
        toSkip_ -= skipped;
        pending_ = pending_.subspan(static_cast<std::size_t>((skipped + taken) * channels));
    }
}

}  // namespace weft::detail
