#include <weft/error.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cstring>

#include "core/text.h"
#include "formats/sound/decoder.h"

namespace weft::detail {
namespace {

std::vector<Speaker> vorbisSpeakers(int channels) {
    using namespace speaker;
    switch (channels) {
    case 3: return {left, centre, right};
    case 4: return {left, right, rearLeft, rearRight};
    case 5: return {left, centre, right, rearLeft, rearRight};
    case 6: return {left, centre, right, rearLeft, rearRight, lowFrequency};
    case 7: return {left, centre, right, rearLeft, rearRight, rearCentre, lowFrequency};
    case 8: return {left, centre, right, rearLeft, rearRight, rearLeft, rearRight, lowFrequency};
    default: return {};
    }
}

/// libvorbisfile skips a bad page or stops at a short one without a word, so each page is checked here.
void verifyOggPages(std::span<const std::uint8_t> file, std::string_view name) {
    constexpr std::size_t checksumAt = 22, fixedHeader = 27;
    std::size_t at = 0;
    bool ended = false;
    long expectedPage = 0;
    const auto refuse = [&](const char* cause) { fail<FileError>(name, ": byte ", at, ": ", cause); };
    std::vector<std::uint8_t> head;
    // A tag may follow the last page.
    while (at < file.size() && (!ended || startsWith(file.subspan(at), "OggS"))) {
        const auto rest = file.subspan(at);
        const std::size_t headBytes = rest.size() < fixedHeader ? fixedHeader : fixedHeader + rest[fixedHeader - 1];
        if (headBytes > rest.size()) refuse("the data is truncated");
        if (!startsWith(rest, "OggS")) refuse("an Ogg page is damaged");
        head.assign(rest.data(), rest.data() + headBytes);
        std::size_t bodyBytes = 0;
        for (const std::uint8_t segment : std::span{head}.subspan(fixedHeader)) bodyBytes += segment;
        if (headBytes + bodyBytes > rest.size()) refuse("the data is truncated");

        ogg_page page{head.data(), static_cast<long>(headBytes), const_cast<std::uint8_t*>(rest.data() + headBytes),
                      static_cast<long>(bodyBytes)};
        ogg_page_checksum_set(&page);
        if (std::memcmp(&head[checksumAt], &rest[checksumAt], 4) != 0) refuse("an Ogg page is damaged");
        if (!ogg_page_bos(&page) && ogg_page_pageno(&page) != expectedPage) refuse("an Ogg page is missing");
        expectedPage = static_cast<long>(static_cast<unsigned long>(ogg_page_pageno(&page)) + 1);
        ended = ogg_page_eos(&page) != 0;
        at += headBytes + bodyBytes;
    }
    if (!ended) refuse("the data is truncated");
}

/// An open file, which libvorbisfile reads from memory.
class VorbisFile {
public:
    VorbisFile(std::span<const std::uint8_t> bytes, std::string_view name) : bytes_{bytes} {
        const int fault = ov_open_callbacks(this, &file, nullptr, 0, {read, seek, nullptr, tell});
        if (fault == 0) return;
        verifyOggPages(bytes, name);
        fail<FileError>(name, fault == OV_ENOTVORBIS
                                  ? ": an Ogg file that is not Vorbis; Opus and FLAC are not supported"
                                  : ": the Vorbis headers are damaged");
    }
    ~VorbisFile() { ov_clear(&file); }
    VorbisFile(const VorbisFile&) = delete;
    VorbisFile& operator=(const VorbisFile&) = delete;

    std::span<const std::uint8_t> bytes() const { return bytes_; }

    OggVorbis_File file{};

private:
    static std::size_t read(void* to, std::size_t size, std::size_t count, void* source) {
        auto& self = *static_cast<VorbisFile*>(source);
        count = std::min(count, (self.bytes_.size() - self.at_) / size);
        std::memcpy(to, self.bytes_.data() + self.at_, count * size);
        self.at_ += count * size;
        return count;
    }
    static int seek(void* source, ogg_int64_t offset, int whence) {
        auto& self = *static_cast<VorbisFile*>(source);
        offset += whence == SEEK_END ? std::ssize(self.bytes_) : whence == SEEK_CUR ? tell(source) : 0;
        if (offset < 0 || offset > std::ssize(self.bytes_)) return -1;
        self.at_ = static_cast<std::size_t>(offset);
        return 0;
    }
    static long tell(void* source) { return static_cast<long>(static_cast<VorbisFile*>(source)->at_); }

    std::span<const std::uint8_t> bytes_;
    std::size_t at_ = 0;
};

class VorbisDecoder final : public SoundDecoder {
public:
    VorbisDecoder(std::span<const std::uint8_t> bytes, std::string_view name) : name_{name}, vorbis_{bytes, name} {
        OggVorbis_File* file = &vorbis_.file;
        header.rate = ov_info(file, 0)->rate;
        header.channels = ov_info(file, 0)->channels;
        for (int link = 1; link < ov_streams(file); ++link) {
            if (ov_info(file, link)->rate != header.rate || ov_info(file, link)->channels != header.channels) {
                fail<FileError>(name, ": the sample rate or the number of channels changes part way");
            }
        }
        header.frames = ov_pcm_total(file, -1);
        header.speakers = vorbisSpeakers(header.channels);
        const vorbis_comment& comments = *ov_comment(file, 0);
        // No loop tag is long, and cover art is.
        for (int i = 0; i < comments.comments; ++i) {
            header.tags.emplace_back(comments.user_comments[i], std::min(comments.comment_lengths[i], 100));
        }
    }

    void verify() override { verifyOggPages(vorbis_.bytes(), name_); }

    std::int64_t seek(std::int64_t frame) override {
        if (ov_pcm_tell(&vorbis_.file) != frame && ov_pcm_seek(&vorbis_.file, frame) != 0) refuse();
        return frame;
    }

    std::span<const float> next() override {
        float** planes = nullptr;
        const long frames = ov_read_float(&vorbis_.file, &planes, 1024, nullptr);
        if (frames < 0) refuse();
        samples_.clear();
        for (long i = 0; i < frames; ++i) {
            for (int c = 0; c < header.channels; ++c) samples_.push_back(planes[c][i]);
        }
        return samples_;
    }

private:
    [[noreturn]] void refuse() const { fail<FileError>(name_, ": the Vorbis data is damaged"); }

    std::string_view name_;
    VorbisFile vorbis_;
    std::vector<float> samples_;
};

}  // namespace

std::unique_ptr<SoundDecoder> openVorbis(std::span<const std::uint8_t> file, std::string_view name) {
    return std::make_unique<VorbisDecoder>(file, name);
}

}  // namespace weft::detail
