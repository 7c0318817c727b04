// Read here, since stb_image drops a BMP's palette, has no run-length coding and takes a truncated file for a whole
// one, and SDL's reader is not in every build.
#include <algorithm>
#include <array>
#include <bit>

#include "formats/common/byte_reader.h"
#include "formats/raster/pixels.h"
#include "formats/raster/raster.h"

namespace weft::detail {
namespace {

enum class BmpCoding : std::uint32_t { Plain = 0, Runs8 = 1, Runs4 = 2, Masks = 3, MasksWithAlpha = 6 };

/// Runs pack 128 pixels in a byte. The rest is room for jumps.
constexpr std::int64_t mostPixelsInARunByte = 4096;

struct BmpHeader {
    PixelSize size{};
    bool topDown = false;
    int bits = 0;
    BmpCoding coding = BmpCoding::Plain;
    /// Red, green, blue and alpha.
    std::array<std::uint32_t, 4> masks{};
    std::uint32_t colors = 0;
    int bytesInAColor = 4;

    bool hasRuns() const { return coding == BmpCoding::Runs8 || coding == BmpCoding::Runs4; }
    /// Where the `n`th row of the file goes.
    int rowOf(int n) const { return topDown ? n : size.height - 1 - n; }
    std::int64_t rowBytes() const { return (std::int64_t{size.width} * bits + 7) / 8; }
};

void checkCoding(const BmpHeader& header, const ByteReader& in) {
    const int bits = header.bits;
    const bool masked = header.coding == BmpCoding::Masks || header.coding == BmpCoding::MasksWithAlpha;
    const bool known = header.coding == BmpCoding::Plain
                           ? bits == 24 || (bits <= 32 && std::has_single_bit(static_cast<unsigned>(bits)))
                       : masked ? bits == 16 || bits == 32
                                : header.hasRuns() && bits == (header.coding == BmpCoding::Runs8 ? 8 : 4);
    if (!known) {
        in.refuse("a BMP of ", bits, " bits with compression ", static_cast<std::uint32_t>(header.coding),
                  " is not supported");
    }
}

BmpHeader readBmpHeader(ByteReader& in) {
    const std::uint32_t length = in.u32();
    if (length != 12 && length < 40) in.refuse("a BMP header of ", length, " bytes is not supported");
    ByteReader fields = in.part(length - 4);
    const bool os2 = length == 12;
    BmpHeader header{.bytesInAColor = os2 ? 3 : 4};
    header.size.width = os2 ? fields.u16() : fields.i32();
    const int height = os2 ? fields.u16() : std::max(fields.i32(), -INT32_MAX);
    header.size.height = std::abs(height);
    header.topDown = height < 0;
    fields.skip(2);
    header.bits = fields.u16();
    if (!os2) {
        header.coding = BmpCoding{fields.u32()};
        fields.skip(12);
        header.colors = fields.u32();
        fields.skip(4);
    }
    checkCoding(header, fields);

    if (header.coding == BmpCoding::Masks || header.coding == BmpCoding::MasksWithAlpha) {
        // The masks follow the oldest header, and are part of the later ones.
        const bool alpha = length >= 56 || header.coding == BmpCoding::MasksWithAlpha;
        for (int i = 0; i < (alpha ? 4 : 3); ++i) header.masks[i] = (fields.left() > 0 ? fields : in).u32();
    } else if (header.bits == 16) {
        header.masks = {0x7C00, 0x3E0, 0x1F, 0};
    } else {
        header.masks = {0xFF0000, 0xFF00, 0xFF, header.bits == 32 ? 0xFF000000 : 0};
    }
    return header;
}

/// `in` ends where the pixels start.
std::vector<Rgba8> readBmpPalette(ByteReader in, const BmpHeader& header) {
    const std::uint32_t most = 1U << header.bits;
    std::vector<Rgba8> palette(std::min<std::size_t>(header.colors > 0 ? std::min(header.colors, most) : most,
                                                     in.left() / header.bytesInAColor));
    if (palette.empty()) in.refuse("the palette is missing");
    for (Rgba8& color : palette) color = rgb(in.number(header.bytesInAColor) & 0xFFFFFF);
    return palette;
}

/// The `n`th of a run of indices, which fill each byte from its top.
std::uint8_t indexAt(std::span<const std::uint8_t> packed, int n, int bits) {
    const int inAByte = 8 / bits;
    return static_cast<std::uint8_t>(packed[n / inAByte] >> (8 - bits - n % inAByte * bits) & ((1 << bits) - 1));
}

/// Calls `take(y, bytes)` on each row. Rows are padded to four bytes, though some writers leave the last one short.
void forEachBmpRow(ByteReader& in, const BmpHeader& header, const auto& take) {
    for (int n = 0; n < header.size.height; ++n) {
        if (n > 0) in.skip(static_cast<std::size_t>(-header.rowBytes() & 3));
        take(header.rowOf(n), in.bytes(header.rowBytes()));
    }
}

/// Pixels that the runs jump over keep index 0.
void readRuns(ByteReader& in, const BmpHeader& header, std::vector<std::uint8_t>& indices) {
    const int width = header.size.width;
    int x = 0, n = 0;
    const auto put = [&](std::uint8_t index) {
        if (x < width) indices[static_cast<std::size_t>(header.rowOf(n)) * width + x++] = index;
    };
    while (n < header.size.height) {
        const int count = in.u8();
        const std::span<const std::uint8_t> value = in.bytes(1);
        if (count > 0) {
            for (int i = 0; i < count; ++i) put(indexAt(value, i % (8 / header.bits), header.bits));
        } else if (value[0] == 0) {
            x = 0;
            ++n;
        } else if (value[0] == 1) {
            return;
        } else if (value[0] == 2) {
            x = std::min(x + in.u8(), width);
            n += in.u8();
        } else {
            const std::span<const std::uint8_t> literal = in.bytes((value[0] * header.bits + 15) / 16 * 2);
            for (int i = 0; i < value[0]; ++i) put(indexAt(literal, i, header.bits));
        }
    }
}

void readIndices(ByteReader& in, const BmpHeader& header, LoadedImage& loaded) {
    loaded.indices.resize(loaded.image.pixels().size());
    if (header.hasRuns()) return readRuns(in, header, loaded.indices);
    forEachBmpRow(in, header, [&](int y, std::span<const std::uint8_t> row) {
        std::uint8_t* to = &loaded.indices[static_cast<std::size_t>(y) * header.size.width];
        for (int x = 0; x < header.size.width; ++x) to[x] = indexAt(row, x, header.bits);
    });
}

/// The bits of `pixel` under `mask`, scaled to a byte.
std::uint8_t channelOf(std::uint32_t pixel, std::uint32_t mask) {
    if (mask == 0) return 0;
    const int shift = std::countr_zero(mask);
    const std::uint64_t value = (pixel & mask) >> shift, most = mask >> shift;
    return static_cast<std::uint8_t>(most == 255 ? value : (value * 255 + most / 2) / most);
}

void readColors(ByteReader& in, const BmpHeader& header, Image& image) {
    const auto& masks = header.masks;
    forEachBmpRow(in, header, [&](int y, std::span<const std::uint8_t> row) {
        ByteReader pixels{row, {}};
        for (Rgba8& to : image.span().row(y)) {
            const std::uint32_t pixel = pixels.number(header.bits / 8);
            to = {channelOf(pixel, masks[0]), channelOf(pixel, masks[1]), channelOf(pixel, masks[2]),
                  channelOf(pixel, masks[3])};
        }
    });
    // With no mask for it, the fourth byte is alpha to some writers, and the others leave it zero.
    const bool declared = header.coding != BmpCoding::Plain && masks[3] != 0;
    if (!declared && std::ranges::all_of(image.pixels(), [](Rgba8 pixel) { return pixel.a == 0; })) {
        for (Rgba8& pixel : image.pixels()) pixel.a = 255;
    }
}

}  // namespace

LoadedImage decodeBmp(std::span<const std::uint8_t> bytes, std::string_view name) {
    ByteReader in{bytes, name};
    in.skip(10);
    const std::uint32_t pixelsStart = in.u32();
    const BmpHeader header = readBmpHeader(in);
    const PixelSize size = header.size;
    checkImageSize(size, name);
    checkFileHolds(size, header.hasRuns() ? size.area() / mostPixelsInARunByte : header.rowBytes() * size.height,
                   bytes.size(), name);
    const std::size_t headerEnd = bytes.size() - in.left();
    if (pixelsStart < headerEnd) in.refuse("the pixels start at byte ", pixelsStart, ", inside the header");
    const ByteReader palette = in.part(pixelsStart - headerEnd);

    LoadedImage loaded{.image = Image{size}};
    if (header.bits > 8) {
        readColors(in, header, loaded.image);
    } else {
        loaded.palette = readBmpPalette(palette, header);
        readIndices(in, header, loaded);
        colorIndices(loaded);
    }
    return loaded;
}

}  // namespace weft::detail
