#include <weft/error.h>
#include <weft/limits.h>

#include <csetjmp>
#include <cstdio>

#include "core/text.h"
#include "formats/raster/pixels.h"
#include "formats/raster/raster.h"

// These need <cstdio> first, and this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace weft::detail {
namespace {

/// A block of 64 pixels takes at least a bit, and subsampling can halve the blocks.
constexpr std::int64_t mostPixelsInAByte = 1024;

/// Owns libjpeg's decoder, and turns its errors into exceptions.
class JpegSession {
public:
    explicit JpegSession(std::string_view name) : name_{name} {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = onError;
        errors_.emit_message = onMessage;
        progress_.progress_monitor = onProgress;
        run([&](jpeg_decompress_struct& jpeg) {
            jpeg_create_decompress(&jpeg);
            jpeg.progress = &progress_;
        });
    }
    ~JpegSession() { jpeg_destroy_decompress(&jpeg_); }
    JpegSession(const JpegSession&) = delete;
    JpegSession& operator=(const JpegSession&) = delete;

    const jpeg_decompress_struct& facts() const { return jpeg_; }

    /// Calls `step(jpeg)`. libjpeg leaves by longjmp, so `step` must hold nothing that has a destructor.
    void run(const auto& step) {
        if (setjmp(exit_) != 0) refuse();
        step(jpeg_);
    }

private:
    static JpegSession& of(j_common_ptr jpeg) { return *static_cast<JpegSession*>(jpeg->client_data); }

    [[noreturn]] static void onError(j_common_ptr jpeg) { std::longjmp(of(jpeg).exit_, 1); }

    /// libjpeg only warns where pixels are lost, and makes them up.
    static void onMessage(j_common_ptr jpeg, int) {
        switch (jpeg->err->msg_code) {
        case JWRN_JPEG_EOF:
        case JWRN_HIT_MARKER:
        case JWRN_HUFF_BAD_CODE:
        case JWRN_MUST_RESYNC: onError(jpeg);
        default: break;
        }
    }

    /// A scan of a few bytes can cost a pass over the whole picture.
    static void onProgress(j_common_ptr jpeg) {
        if (of(jpeg).jpeg_.input_scan_number > limits::jpegScans) onError(jpeg);
    }

    [[noreturn]] void refuse() {
        if (jpeg_.input_scan_number > limits::jpegScans) {
            fail<FileError>(name_, ": past the limit of ", limits::jpegScans, " scans in a JPEG");
        }
        if (errors_.msg_code == JWRN_JPEG_EOF) fail<FileError>(name_, ": damaged JPEG: the file is truncated");
        char cause[JMSG_LENGTH_MAX]{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), cause);
        fail<FileError>(name_, ": damaged or unsupported JPEG: ", printable(cause));
    }

    std::string_view name_;
    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf exit_{};
};

/// CMYK is stored as Photoshop stores it, with 255 for no ink.
Rgba8 fromInks(Rgba8 inks) { return {mul255(inks.r, inks.a), mul255(inks.g, inks.a), mul255(inks.b, inks.a)}; }

}  // namespace

LoadedImage decodeJpeg(std::span<const std::uint8_t> bytes, std::string_view name) {
    JpegSession session{name};
    session.run([&](jpeg_decompress_struct& jpeg) {
        jpeg_mem_src(&jpeg, bytes.data(), static_cast<unsigned long>(bytes.size()));
        jpeg_read_header(&jpeg, TRUE);
    });
    const jpeg_decompress_struct& facts = session.facts();
    // Only some builds of the library have these, and a file must load on every platform or on none.
    const bool hasPredictor = !facts.progressive_mode && facts.Ss != 0 && facts.Se == 0;
    if (hasPredictor) fail<FileError>(name, ": a lossless JPEG is not supported");
    if (facts.arith_code) fail<FileError>(name, ": a JPEG with arithmetic coding is not supported");
    const PixelSize size{static_cast<int>(facts.image_width), static_cast<int>(facts.image_height)};
    checkImageSize(size, name);
    checkFileHolds(size, size.area() / mostPixelsInAByte, bytes.size(), name);

    const bool inks = facts.out_color_space == JCS_CMYK;
    LoadedImage loaded{.image = Image{size}};
    session.run([&](jpeg_decompress_struct& jpeg) {
        if (!inks) jpeg.out_color_space = JCS_EXT_RGBA;
        jpeg.do_block_smoothing = FALSE;
        jpeg_start_decompress(&jpeg);
        for (int y = 0; y < size.height; ++y) {
            auto* row = reinterpret_cast<JSAMPROW>(&loaded.image.at(0, y));
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
    });
    if (inks) std::ranges::transform(loaded.image.pixels(), loaded.image.pixels().begin(), fromInks);
    return loaded;
}

}  // namespace weft::detail
