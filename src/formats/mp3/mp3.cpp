// Finds the packets of an MP3 file, which its standard calls frames, and trims what the encoder added at each end.
#include <weft/error.h>

#include <algorithm>
#include <array>
#include <optional>

#include "core/text.h"
#include "formats/mp3/frame_decoder.h"
#include "formats/mp3/id3.h"
#include "formats/sound/decoder.h"

namespace weft::detail {
namespace {

using Mp3Bytes = std::span<const std::uint8_t>;

struct Mp3Packet {
    int rate = 0, channels = 0, frames = 0;
    /// Its header and side information, with no checksum; and all of it.
    std::size_t headBytes = 0, bytes = 0;

    bool sameFormat(const Mp3Packet& other) const { return rate == other.rate && channels == other.channels; }
};

/// The Layer III packet whose header starts `bytes`. The rest of it may be missing.
std::optional<Mp3Packet> packetAt(Mp3Bytes bytes) {
    static constexpr std::array<std::array<int, 16>, 2> kilobits{
        {{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0},
         {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0}}};
    static constexpr std::array<int, 4> rates{44100, 48000, 32000, 0}, rateShare{1, 0, 2, 4};
    if (bytes.size() < 4 || bytes[0] != 0xFF || (bytes[1] & 0xE6) != 0xE2) return std::nullopt;
    const int version = bytes[1] >> 3 & 3;
    const bool mpeg1 = version == 3, mono = bytes[3] >> 6 == 3;
    const int rate = rates[bytes[2] >> 2 & 3] * rateShare[version] / 4, bitRate = 1000 * kilobits[mpeg1][bytes[2] >> 4];
    if (rate == 0 || bitRate == 0) return std::nullopt;
    const int frames = mpeg1 ? 1152 : 576, sideBytes = mpeg1 ? (mono ? 17 : 32) : (mono ? 9 : 17);
    return Mp3Packet{rate, mono ? 1 : 2, frames, static_cast<std::size_t>(4 + sideBytes),
                     static_cast<std::size_t>(frames / 8 * bitRate / rate + (bytes[2] >> 1 & 1))};
}

bool isTrailingTag(Mp3Bytes bytes) {
    return startsWith(bytes, "TAG") || startsWith(bytes, "APETAGEX") || startsWith(bytes, "LYRICSBEGIN");
}

/// Any bytes may look like one header, but not like three packets in a row.
bool packetsStartAt(Mp3Bytes bytes) {
    const std::optional<Mp3Packet> first = packetAt(bytes);
    for (int i = 0; i < 3; ++i) {
        const std::optional<Mp3Packet> packet = packetAt(bytes);
        if (!packet || !packet->sameFormat(*first)) return false;
        if (packet->bytes > bytes.size()) return i > 0;
        bytes = bytes.subspan(packet->bytes);
        if (i > 0 && (bytes.empty() || isTrailingTag(bytes))) break;
    }
    return true;
}

/// The first place from `from` and before `to` at which packets start.
std::optional<std::size_t> findPackets(Mp3Bytes file, std::size_t from, std::size_t to) {
    for (std::size_t at = from; at < std::min(to, file.size()); ++at) {
        if (packetsStartAt(file.subspan(at))) return at;
    }
    return std::nullopt;
}

/// What an encoder says in a first packet that holds no sound.
struct Mp3Summary {
    std::size_t packets = 0;
    /// Frames to drop from the start, and from both ends together.
    int delay = 0, added = 0;
};

std::optional<Mp3Summary> summaryIn(Mp3Bytes packet, std::size_t headBytes) {
    const auto from = [&](std::size_t at) { return packet.subspan(std::min(at, packet.size())); };
    const auto number = [&](std::size_t at, std::size_t width) {
        std::uint32_t value = 0;
        for (const std::uint8_t byte : from(at).first(std::min(width, from(at).size()))) value = value << 8 | byte;
        return value;
    };
    if (startsWith(from(36), "VBRI")) return Mp3Summary{};
    if (!startsWith(from(headBytes), "Xing") && !startsWith(from(headBytes), "Info")) return std::nullopt;
    const std::uint32_t has = number(headBytes + 4, 4);
    Mp3Summary summary{.packets = has & 1 ? number(headBytes + 8, 4) : 0};
    const std::size_t encoder =
        headBytes + 8 + (has & 1 ? 4 : 0) + (has & 2 ? 4 : 0) + (has & 4 ? 100 : 0) + (has & 8 ? 4 : 0);
    if (number(encoder, 1) != 0) {
        constexpr int decoderDelay = 529;
        const auto trims = static_cast<int>(number(encoder + 21, 3));
        summary.delay = (trims >> 12) + decoderDelay;
        summary.added = (trims >> 12) + std::max(trims & 0xFFF, decoderDelay);
    }
    return summary;
}

class Mp3Decoder final : public SoundDecoder {
public:
    Mp3Decoder(Mp3Bytes file, std::size_t at, std::string_view name)
        : file_{file}, format_{*packetAt(file.subspan(at))} {
        const auto summary = summaryIn(file.subspan(at, format_.bytes), format_.headBytes);
        listPackets(summary ? at + format_.bytes : at, name);
        if (summary) summary_ = *summary;
        // Encoders differ in whether they count the packet that says so.
        if (starts_.size() + 1 < summary_.packets) fail<FileError>(name, ": the data is truncated");
        header.rate = format_.rate;
        header.channels = format_.channels;
        header.frames = std::max<std::int64_t>(0, std::int64_t{format_.frames} * std::ssize(starts_) - summary_.added);
        readId3Texts(file, header.tags);
    }

    std::int64_t seek(std::int64_t frame) override {
        // A packet's sound overlaps that of the two before, whose own data may lie up to 511 bytes back.
        const std::int64_t wanted =
            std::min<std::int64_t>((frame + summary_.delay) / format_.frames, std::ssize(starts_));
        next_ = static_cast<std::size_t>(std::max<std::int64_t>(0, wanted - 2));
        constexpr int checksumBytes = 2;
        for (int missing = 511; missing > 0 && next_ > 0;) {
            const auto bytes = static_cast<int>(packet(--next_).size());
            missing -= std::max(1, bytes - static_cast<int>(format_.headBytes) - checksumBytes);
        }
        library_.restart();
        return static_cast<std::int64_t>(next_) * format_.frames - summary_.delay;
    }

    std::span<const float> next() override {
        static constexpr std::array<float, 2 * 1152> silence{};
        if (next_ == starts_.size()) return {};
        const std::span<const float> samples = library_.decode(packet(next_++));
        const std::size_t whole = format_.frames * format_.channels;
        return samples.size() == whole ? samples : std::span{silence}.first(whole);
    }

private:
    Mp3Bytes packet(std::size_t index) const {
        const Mp3Bytes rest = file_.subspan(starts_[index]);
        return rest.first(packetAt(rest)->bytes);
    }

    void listPackets(std::size_t at, std::string_view name) {
        while (at < file_.size() && !isTrailingTag(file_.subspan(at))) {
            const Mp3Bytes rest = file_.subspan(at);
            const std::optional<Mp3Packet> found = packetAt(rest);
            if (found && found->sameFormat(format_)) {
                if (found->bytes > rest.size()) return;
                starts_.push_back(static_cast<std::uint32_t>(at));
                at += found->bytes;
            } else if (const std::size_t tag = id3Size(rest)) {
                at += tag;
            } else if (const auto resumed = findPackets(file_, at, file_.size())) {
                fail<FileError>(name, ": byte ", at,
                                *resumed == at ? ": the sample rate or the number of channels changes part way"
                                               : ": the MP3 data is damaged");
            } else {
                return;
            }
        }
    }

    Mp3Bytes file_;
    Mp3Packet format_;
    Mp3Summary summary_;
    std::vector<std::uint32_t> starts_;
    std::size_t next_ = 0;
    Mp3FrameDecoder library_;
};

}  // namespace

std::unique_ptr<SoundDecoder> openMp3(std::span<const std::uint8_t> file, std::string_view name) {
    std::size_t at = 0;
    while (const std::size_t tag = id3Size(file.subspan(at))) at += tag;
    while (at < file.size() && file[at] == 0) ++at;
    // A file that was cut from a longer one may start inside a packet.
    constexpr std::size_t longestPacket = 1441;
    const std::optional<std::size_t> first = findPackets(file, at, at + longestPacket);
    return first ? std::make_unique<Mp3Decoder>(file, *first, name) : nullptr;
}

}  // namespace weft::detail
