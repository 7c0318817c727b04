#include <weft/png.h>

#include "core/files.h"
#include "formats/png/session.h"

namespace weft {

using namespace detail;

namespace {

/// Turns rows into the bytes of a PNG file, which collect in `output` for the caller to take.
class PngEncoder {
public:
    PngEncoder(PixelSize size, std::string_view name)
        : session_{PngSession::Direction::Write, text(name, ": cannot write: ")}, size_{size} {
        if (size.width < 1 || size.height < 1) fail<std::invalid_argument>("a PNG cannot be ", size);
        session_.run([&](png_structp png, png_infop info) {
            png_set_write_fn(png, &output, append, [](png_structp) {});
            png_set_IHDR(png, info, size.width, size.height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                         PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
            // Pixel art repeats exactly, and filters hide the repeats from deflate.
            png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
            png_write_info(png, info);
        });
    }

    void write(ImageView rows) {
        if (rows.width != size_.width || rows.height < 0 || rows.height > size_.height - rowsWritten_) {
            fail<std::invalid_argument>("a strip of ", rows.size(), " does not fit at row ", rowsWritten_,
                                        " of a PNG of ", size_);
        }
        session_.run([&](png_structp png, png_infop) {
            for (int y = 0; y < rows.height; ++y) {
                png_write_row(png, reinterpret_cast<png_const_bytep>(rows.row(y).data()));
            }
        });
        rowsWritten_ += rows.height;
    }

    void finish() {
        if (rowsWritten_ < size_.height) {
            fail<std::logic_error>("a PNG of ", size_, " was finished after ", rowsWritten_, " rows");
        }
        session_.run([](png_structp png, png_infop) { png_write_end(png, nullptr); });
    }

    std::vector<std::uint8_t> output;

private:
    static void append(png_structp png, png_bytep bytes, std::size_t count) {
        auto& to = *static_cast<std::vector<std::uint8_t>*>(png_get_io_ptr(png));
        bool appended = true;
        try {
            to.insert(to.end(), bytes, bytes + count);
        } catch (const std::bad_alloc&) {
            appended = false;
        }
        if (!appended) png_error(png, "out of memory");
    }

    PngSession session_;
    PixelSize size_;
    int rowsWritten_ = 0;
};

}  // namespace

struct PngWriter::State {
    State(const std::filesystem::path& path, PixelSize size) : encoder{size, pathText(path)}, file{path} {}

    void flush() {
        file.write(encoder.output);
        encoder.output.clear();
    }

    PngEncoder encoder;
    ReplacingFile file;
};

PngWriter::PngWriter(const std::filesystem::path& path, PixelSize size) : state_{std::make_unique<State>(path, size)} {}
PngWriter::~PngWriter() = default;
PngWriter::PngWriter(PngWriter&&) noexcept = default;
PngWriter& PngWriter::operator=(PngWriter&&) noexcept = default;

PngWriter::State& PngWriter::unfinished() {
    if (!state_) fail<std::logic_error>("this PngWriter has finished");
    return *state_;
}

void PngWriter::write(ImageView rows) {
    unfinished().encoder.write(rows);
    state_->flush();
}

void PngWriter::finish() {
    unfinished().encoder.finish();
    const std::unique_ptr<State> state = std::move(state_);
    state->flush();
    state->file.commit();
}

void savePng(const std::filesystem::path& path, ImageView image) {
    PngWriter writer{path, image.size()};
    writer.write(image);
    writer.finish();
}

std::vector<std::uint8_t> encodePng(ImageView image) {
    PngEncoder encoder{image.size(), "PNG data"};
    encoder.write(image);
    encoder.finish();
    return std::move(encoder.output);
}

}  // namespace weft
