#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "formats/sound/decoder.h"
#include "formats/wav/adpcm.h"

namespace weft::detail {
namespace {

enum class WavCoding : int {
    Integer = 1,
    MicrosoftAdpcm = 2,
    Float = 3,
    ALaw = 6,
    MuLaw = 7,
    ImaAdpcm = 0x11,
    Mp3 = 0x55,
    Extensible = 0xFFFE,
};

struct WavChunks {
    std::optional<ByteReader> format, data;
    /// From `fact`, for codings whose last block is padded.
    std::int64_t statedFrames = 0;
    std::vector<std::string> loopTags;
};

/// The first loop of a `smpl` chunk, whose end is its last frame.
std::vector<std::string> samplerLoop(ByteReader chunk) {
    constexpr std::size_t beforeCount = 28, fromCountToStart = 12, throughEnd = 52;
    if (chunk.left() < throughEnd) return {};
    chunk.skip(beforeCount);
    if (chunk.u32() == 0) return {};
    chunk.skip(fromCountToStart);
    const std::uint64_t start = chunk.u32(), last = chunk.u32();
    return {text("LOOPSTART=", start), text("LOOPEND=", last > start ? last + 1 : 0)};
}

WavChunks findChunks(ByteReader file) {
    file.skip(4);
    const std::uint32_t riffBytes = file.u32();
    if (!startsWith(file.bytes(4), "WAVE")) file.refuse("a RIFF file that is not WAV");
    WavChunks found;
    while (file.left() >= 8) {
        const auto id = file.bytes(4);
        std::uint64_t size = file.u32();
        if (startsWith(id, "data") && !found.data) {
            // A program that writes to a pipe cannot go back for the sizes, and leaves them 0 or huge.
            if (size >= 0x7FFF0000 || (size == 0 && riffBytes < file.left())) size = file.left();
            found.data = file.part(size);
        } else if (size > file.left() && found.format && found.data) {
            break;  // Whatever follows the sound, such as an ID3v1 tag, is not worth refusing it for.
        } else {
            ByteReader chunk = file.part(size);
            if (startsWith(id, "fmt ") && !found.format) found.format = chunk;
            if (startsWith(id, "fact") && size >= 4) found.statedFrames = chunk.u32();
            if (startsWith(id, "smpl")) found.loopTags = samplerLoop(chunk);
        }
        // Some programs leave out the zero that should pad an odd chunk.
        if (size % 2 != 0 && file.left() > 0 && ByteReader{file}.u8() == 0) file.skip(1);
    }
    if (!found.format || !found.data) file.refuse("there is no ", found.format ? "data" : "fmt", " chunk");
    return found;
}

std::vector<Speaker> wavSpeakers(int channels, std::uint32_t mask) {
    using namespace speaker;
    static constexpr std::array byBit{left, right, centre,     lowFrequency, rearLeft, rearRight,
                                      left, right, rearCentre, rearLeft,     rearRight};
    static constexpr std::array<std::uint32_t, 9> usual{0, 0x4, 0x3, 0x7, 0x33, 0x37, 0x3F, 0x70F, 0x63F};
    if (mask == 0) mask = usual.at(channels);
    std::vector<Speaker> speakers;
    for (int c = 0; c < channels; ++c, mask &= mask - 1) {
        const std::size_t bit = std::countr_zero(mask);
        speakers.push_back(bit < byBit.size() ? byBit[bit] : rearCentre);
    }
    return speakers;
}

/// The two codings of ITU-T G.711.
float expandedSample(WavCoding coding, int byte) {
    const int code = byte ^ (coding == WavCoding::ALaw ? 0xD5 : 0xFF), exponent = code >> 4 & 7, mantissa = code & 15;
    const int size = coding == WavCoding::MuLaw ? ((mantissa * 8 + 132) << exponent) - 132
                     : exponent == 0            ? mantissa * 16 + 8
                                                : (mantissa * 8 + 132) << exponent;
    return static_cast<float>(code & 0x80 ? -size : size) / 32768;
}

class WavDecoder final : public SoundDecoder {
public:
    WavDecoder(const WavChunks& chunks, std::string_view name) : data_{*chunks.data}, rest_{data_} {
        readFormat(*chunks.format, name);
        if (coding_ == WavCoding::Mp3) return;
        const auto bytes = static_cast<std::int64_t>(data_.left());
        header.frames = bytes / blockBytes_ * blockFrames_ + framesIn(static_cast<int>(bytes % blockBytes_));
        if (isAdpcm() && chunks.statedFrames > std::max<std::int64_t>(0, header.frames - blockFrames_)) {
            header.frames = std::min(header.frames, chunks.statedFrames);
        }
    }

    bool holdsMp3() const { return coding_ == WavCoding::Mp3; }

    void verify() override {
        // Any bytes are a valid sound in the other codings.
        while ((isAdpcm() || coding_ == WavCoding::Float) && !next().empty()) {
        }
    }

    std::int64_t seek(std::int64_t frame) override {
        const std::int64_t block = frame / blockFrames_;
        rest_ = data_;
        rest_.skip(static_cast<std::size_t>(block * blockBytes_));
        return block * blockFrames_;
    }

    std::span<const float> next() override {
        const int bytes = static_cast<int>(std::min<std::size_t>(rest_.left(), blockBytes_));
        ByteReader block = rest_.part(bytes);
        samples_.resize(framesIn(bytes) * header.channels);
        if (samples_.empty()) return {};
        switch (coding_) {
        case WavCoding::ImaAdpcm: decodeImaAdpcm(block, header.channels, samples_); break;
        case WavCoding::MicrosoftAdpcm: decodeMicrosoftAdpcm(block, header.channels, predictors_, samples_); break;
        default:
            for (float& sample : samples_) sample = readSample(block);
        }
        return samples_;
    }

private:
    bool isAdpcm() const { return coding_ == WavCoding::ImaAdpcm || coding_ == WavCoding::MicrosoftAdpcm; }

    int framesIn(int bytes) const {
        if (coding_ == WavCoding::ImaAdpcm) return imaAdpcmFrames(bytes, header.channels);
        if (coding_ == WavCoding::MicrosoftAdpcm) return microsoftAdpcmFrames(bytes, header.channels);
        return bytes / (width_ * header.channels);
    }

    void readFormat(ByteReader format, std::string_view name) {
        coding_ = WavCoding{format.u16()};
        header.channels = format.u16();
        header.rate = format.u32();
        format.skip(4);
        blockBytes_ = format.u16();
        const int bits = format.u16();
        checkSoundFormat(header, name);
        std::uint32_t mask = 0;
        if (coding_ == WavCoding::Extensible) {
            format.skip(4);
            mask = format.u32();
            coding_ = WavCoding{format.u16()};
        } else if (coding_ == WavCoding::MicrosoftAdpcm) {
            format.skip(4);
            for (int count = format.u16(); count > 0; --count) predictors_.push_back({format.i16(), format.i16()});
        }
        if (holdsMp3()) return;
        header.speakers = wavSpeakers(header.channels, mask);

        width_ = (bits + 7) / 8;
        // Older programs say 24 bits for samples that they keep in four bytes.
        if (bits == 24 && blockBytes_ == 4 * header.channels) width_ = 4;
        const bool companded = coding_ == WavCoding::ALaw || coding_ == WavCoding::MuLaw;
        const bool known = (coding_ == WavCoding::Integer && bits >= 1 && bits <= 32) || (companded && bits == 8) ||
                           (coding_ == WavCoding::Float && (bits == 32 || bits == 64)) || (isAdpcm() && bits == 4);
        if (!known) format.refuse("WAV coding ", static_cast<int>(coding_), " with ", bits, " bits is not supported");
        constexpr int plainBlockFrames = 512;
        if (!isAdpcm()) blockBytes_ = plainBlockFrames * width_ * header.channels;
        blockFrames_ = framesIn(blockBytes_);
        if (blockFrames_ == 0) format.refuse("an ADPCM block cannot be ", blockBytes_, " bytes");
    }

    float readSample(ByteReader& from) const {
        if (coding_ == WavCoding::Integer) {
            // Only 8-bit samples are unsigned.
            const std::uint32_t raised = (from.number(width_) << (32 - 8 * width_)) ^ (width_ == 1 ? 1U << 31 : 0);
            return static_cast<float>(static_cast<std::int32_t>(raised)) * 0x1p-31F;
        }
        if (coding_ != WavCoding::Float) return expandedSample(coding_, from.u8());
        const std::uint32_t low = from.u32();
        const double sample =
            width_ == 4 ? std::bit_cast<float>(low) : std::bit_cast<double>(std::uint64_t{from.u32()} << 32 | low);
        if (!(std::abs(sample) < 1e30)) from.refuse("a sample is not a usable number");
        return static_cast<float>(sample);
    }

    ByteReader data_, rest_;
    WavCoding coding_ = WavCoding::Integer;
    /// Bytes in a sample.
    int width_ = 0;
    int blockBytes_ = 0, blockFrames_ = 0;
    std::vector<AdpcmPredictor> predictors_;
    std::vector<float> samples_;
};

}  // namespace

std::unique_ptr<SoundDecoder> openWav(std::span<const std::uint8_t> file, std::string_view name) {
    WavChunks chunks = findChunks({file, name});
    auto wav = std::make_unique<WavDecoder>(chunks, name);
    std::unique_ptr<SoundDecoder> decoder = wav->holdsMp3() ? openMp3(chunks.data->rest(), name) : std::move(wav);
    if (!decoder) fail<FileError>(name, ": the MP3 data in this WAV file is damaged");
    decoder->header.tags = std::move(chunks.loopTags);
    return decoder;
}

}  // namespace weft::detail
