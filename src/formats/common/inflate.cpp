#include "formats/common/inflate.h"

#define ZLIB_CONST
#include <weft/error.h>
#include <weft/limits.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "core/text.h"

namespace weft::detail {
namespace {

using Taker = std::function<void(std::span<const std::uint8_t>)>;

/// A larger block is measured first, so that one whose size is false is refused before it has taken any memory.
constexpr std::size_t trustedSize = 1 << 22;
constexpr std::size_t pieceSize = 1 << 18;

/// What one call of a decoder did. It returns when the input is used up, the room is full or the stream ends.
struct Progress {
    std::size_t written = 0;
    bool ended = false;
    const char* damage = nullptr;
};

class ZlibDecoder {
public:
    explicit ZlibDecoder(std::span<const std::uint8_t> packed) {
        constexpr int zlibOrGzipHeader = 32;
        stream_.next_in = packed.data();
        stream_.avail_in = static_cast<uInt>(packed.size());
        if (inflateInit2(&stream_, MAX_WBITS + zlibOrGzipHeader) != Z_OK) throw std::bad_alloc{};
    }
    ~ZlibDecoder() { inflateEnd(&stream_); }
    ZlibDecoder(const ZlibDecoder&) = delete;
    ZlibDecoder& operator=(const ZlibDecoder&) = delete;

    Progress fill(std::span<std::uint8_t> room) {
        stream_.next_out = room.data();
        stream_.avail_out = static_cast<uInt>(room.size());
        const int status = inflate(&stream_, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
            return {.damage = stream_.msg != nullptr ? stream_.msg : zError(status)};
        }
        return {room.size() - stream_.avail_out, status == Z_STREAM_END};
    }

private:
    z_stream stream_{};
};

class ZstdDecoder {
public:
    explicit ZstdDecoder(std::span<const std::uint8_t> packed) : input_{packed.data(), packed.size(), 0} {
        if (!context_) throw std::bad_alloc{};
    }

    Progress fill(std::span<std::uint8_t> room) {
        ZSTD_outBuffer output{room.data(), room.size(), 0};
        const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &input_);
        if (ZSTD_isError(status) != 0) return {.damage = ZSTD_getErrorName(status)};
        return {output.pos, status == 0};
    }

private:
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_inBuffer input_;
};

/// Expands a block of exactly `size` bytes through `room`, which it fills as often as it takes, and shows to `take`.
void drain(auto&& decoder, std::span<std::uint8_t> room, std::size_t size, std::string_view where, const Taker& take) {
    std::size_t filled = 0;
    for (Progress progress; !progress.ended;) {
        progress = decoder.fill(room);
        if (progress.damage != nullptr) fail<FileError>(where, ": damaged compressed data: ", progress.damage);
        filled += progress.written;
        if (filled > size) {
            fail<FileError>(where, ": compressed data expands past the decompressed size limit of ", size,
                            " bytes that its dimensions set");
        }
        if (!progress.ended && progress.written < room.size()) fail<FileError>(where, ": compressed data is truncated");
        if (take) take(room.first(progress.written));
    }
    if (filled < size) fail<FileError>(where, ": compressed data holds ", filled, " bytes, not ", size);
}

/// Returns the room, of `roomSize` bytes, that it worked in.
std::vector<std::uint8_t> expandBlock(Compression compression, std::span<const std::uint8_t> packed, std::uint64_t size,
                                      std::string_view where, std::size_t roomSize, const Taker& take = {}) {
    if (size > limits::fileBytes) {
        fail<FileError>(where, ": ", size, " bytes is past the decompressed size limit of ", limits::fileBytes);
    }
    std::vector<std::uint8_t> room(roomSize);
    if (compression == Compression::Zstd) {
        drain(ZstdDecoder{packed}, room, size, where, take);
    } else {
        drain(ZlibDecoder{packed}, room, size, where, take);
    }
    return room;
}

}  // namespace

std::vector<std::uint8_t> decompress(Compression compression, std::span<const std::uint8_t> packed, std::uint64_t size,
                                     std::string_view where) {
    if (size > trustedSize) expandBlock(compression, packed, size, where, pieceSize);
    // One spare byte shows a block that is too long without expanding the rest of it.
    std::vector<std::uint8_t> bytes = expandBlock(compression, packed, size, where, size + 1);
    bytes.pop_back();
    return bytes;
}

void decompressInPieces(Compression compression, std::span<const std::uint8_t> packed, std::uint64_t size,
                        std::string_view where, const Taker& take) {
    if (size <= trustedSize) return take(decompress(compression, packed, size, where));
    expandBlock(compression, packed, size, where, pieceSize);
    expandBlock(compression, packed, size, where, pieceSize, take);
}

}  // namespace weft::detail
