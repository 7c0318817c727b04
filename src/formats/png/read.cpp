#include <weft/png.h>
#include <zlib.h>

#include <cstring>
#include <fstream>

#include "core/files.h"
#include "formats/png/outline.h"
#include "formats/png/session.h"
#include "formats/raster/pixels.h"

namespace weft {

using namespace detail;

namespace {

using Bytes = std::span<const std::uint8_t>;

constexpr std::size_t signatureBytes = 8;
/// Deflate cannot pack tighter than this.
constexpr std::int64_t deflateRatio = 1032;

struct Header {
    PixelSize size{};
    int bitsPerPixel = 0;
    bool indexed = false;
};

void checkSignature(Bytes start, std::string_view name) {
    if (start.empty()) fail<FileError>(name, ": the file is empty");
    if (png_sig_cmp(start.data(), 0, std::min(start.size(), signatureBytes)) != 0) {
        fail<FileError>(name, ": not a PNG file");
    }
}

void readBytes(png_structp png, png_bytep to, std::size_t count) {
    Bytes& rest = *static_cast<Bytes*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "the file is truncated");
    std::memcpy(to, rest.data(), count);
    rest = rest.subspan(count);
}

Header readHeader(png_structp png, png_infop info) {
    // Only the chunks that hold pixels are parsed, so a damaged profile or a huge comment does no harm.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, info);
    return {{static_cast<int>(png_get_image_width(png, info)), static_cast<int>(png_get_image_height(png, info))},
            png_get_bit_depth(png, info) * png_get_channels(png, info),
            png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE};
}

void checkSize(const Header& header, std::size_t fileBytes, std::string_view name) {
    checkImageSize(header.size, name);
    checkFileHolds(header.size, header.size.area() * header.bitsPerPixel / 8 / deflateRatio, fileBytes, name);
}

/// Reads one byte a pixel from an indexed file, and RGBA from any other.
void readPixels(png_structp png, png_infop info, const Header& header, png_bytep pixels) {
    if (header.indexed) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const std::size_t stride = png_get_rowbytes(png, info);
    for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < header.size.height; ++y) png_read_row(png, pixels + y * stride, nullptr);
    }
    png_read_end(png, nullptr);
}

std::vector<Rgba8> readPalette(PngSession& session) {
    png_colorp colors = nullptr;
    png_bytep alphas = nullptr;
    int colorCount = 0;
    int alphaCount = 0;
    session.run([&](png_structp png, png_infop info) {
        png_get_PLTE(png, info, &colors, &colorCount);
        png_get_tRNS(png, info, &alphas, &alphaCount, nullptr);
    });
    std::vector<Rgba8> palette(colorCount);
    for (int i = 0; i < colorCount; ++i) {
        palette[i] = {colors[i].red, colors[i].green, colors[i].blue, i < alphaCount ? alphas[i] : png_byte{255}};
    }
    return palette;
}

void readStream(png_structp png, png_bytep to, std::size_t count) {
    auto& file = *static_cast<std::istream*>(png_get_io_ptr(png));
    if (!file.read(reinterpret_cast<char*>(to), static_cast<std::streamsize>(count))) {
        png_error(png, "the file is truncated");
    }
}

/// Reads chunks up to the last, and checks the sums of those that hold pixels. libpng would inflate them.
void checkChunks(png_structp png) {
    png_byte head[8]{}, piece[1 << 14];
    while (std::memcmp(head + 4, "IEND", 4) != 0) {
        readStream(png, head, sizeof head);
        uLong sum = crc32(0, head + 4, 4);
        for (png_uint_32 left = png_get_uint_31(png, head); left > 0;) {
            const png_uint_32 count = std::min<png_uint_32>(left, sizeof piece);
            readStream(png, piece, count);
            sum = crc32(sum, piece, count);
            left -= count;
        }
        readStream(png, piece, 4);
        if (std::memcmp(head + 4, "IDAT", 4) == 0 && png_get_uint_32(piece) != sum) png_error(png, "IDAT: CRC error");
    }
}

}  // namespace

PngOutline detail::readPngOutline(const std::filesystem::path& path) {
    const std::string name = pathText(path);
    checkSignature(readFileStart(path, signatureBytes), name);
    std::ifstream file{path, std::ios::binary};
    PngSession session{PngSession::Direction::Read, text(name, ": damaged PNG: ")};
    Header header;
    session.run([&](png_structp png, png_infop info) {
        png_set_read_fn(png, static_cast<std::istream*>(&file), readStream);
        header = readHeader(png, info);
    });
    checkSize(header, std::filesystem::file_size(path), name);
    file.seekg(signatureBytes);
    session.run([](png_structp png, png_infop) { checkChunks(png); });
    return {header.size, header.indexed ? static_cast<int>(readPalette(session).size()) : 0};
}

LoadedImage decodePng(Bytes bytes, std::string_view name) {
    checkSignature(bytes, name);
    PngSession session{PngSession::Direction::Read, text(name, ": damaged PNG: ")};
    Bytes rest = bytes;
    Header header;
    session.run([&](png_structp png, png_infop info) {
        png_set_read_fn(png, &rest, readBytes);
        header = readHeader(png, info);
    });
    checkSize(header, bytes.size(), name);

    LoadedImage loaded{.image = Image{header.size}};
    if (header.indexed) loaded.indices.resize(header.size.area());
    auto* pixels = header.indexed ? loaded.indices.data() : reinterpret_cast<png_bytep>(loaded.image.pixels().data());
    session.run([&](png_structp png, png_infop info) { readPixels(png, info, header, pixels); });
    if (header.indexed) {
        loaded.palette = readPalette(session);
        colorIndices(loaded);
    }
    return loaded;
}

LoadedImage loadPng(const std::filesystem::path& path) { return decodePng(readFile(path), pathText(path)); }

}  // namespace weft
