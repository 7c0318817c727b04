// giflib gives each frame's own rectangle of indices, a row at a time. Putting them together is left to its callers.
#include "formats/gif/read.h"

#include <gif_lib.h>
#include <weft/error.h>
#include <weft/limits.h>

#include <algorithm>
#include <optional>

#include "core/text.h"
#include "formats/raster/pixels.h"

namespace weft::detail {
namespace {

struct GifFrame {
    IntRect area{};
    GraphicsControlBlock control{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
};

/// giflib, reading from memory.
class GifDecoder {
public:
    GifDecoder(std::span<const std::uint8_t> bytes, std::string_view name) : rest_{bytes}, name_{name} {
        int error = 0;
        gif_.reset(DGifOpen(this, read, &error));
        if (!gif_) refuse(error);
    }
    GifDecoder(const GifDecoder&) = delete;
    GifDecoder& operator=(const GifDecoder&) = delete;

    /// The canvas. It grows to hold the first frame, which must have been reached.
    PixelSize size() const { return size_; }
    int framesReached() const { return frames_; }

    /// Reads up to the pixels of the next frame. Some writers leave out the mark that ends the file.
    std::optional<GifFrame> nextFrame() {
        GifFrame frame;
        for (GifRecordType record{}; skipPadding() || frames_ == 0;) {
            check(DGifGetRecordType(gif_.get(), &record));
            if (record == TERMINATE_RECORD_TYPE) break;
            if (record == IMAGE_DESC_RECORD_TYPE) return GifFrame{startFrame(), frame.control};
            readExtension(frame.control);
        }
        if (frames_ == 0) fail<FileError>(name_, ": the GIF has no picture");
        return std::nullopt;
    }

    /// Padded with black to 256 colours, of which the file has `count`.
    std::vector<Rgba8> palette(int& count) const {
        const ColorMapObject* map = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        if (map == nullptr) fail<FileError>(name_, ": frame ", frames_ - 1, " has no palette");
        std::vector<Rgba8> colors(256, colors::black);
        count = map->ColorCount;
        for (int i = 0; i < count; ++i) colors[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue};
        return colors;
    }

    /// Calls `take(y, indices)` on each row of `area`.
    void readRows(IntRect area, const auto& take) {
        if (area.empty()) return skipRows();
        std::vector<std::uint8_t> row(area.width);
        const auto pass = [&](int first, int step) {
            for (int y = first; y < area.height; y += step) {
                check(DGifGetLine(gif_.get(), row.data(), area.width));
                take(area.y + y, row);
            }
        };
        if (!gif_->Image.Interlace) return pass(0, 1);
        pass(0, 8);
        for (int step = 8; step > 1; step /= 2) pass(step / 2, step);
    }

    void skipRows() {
        GifByteType* block = nullptr;
        do {
            check(DGifGetCodeNext(gif_.get(), &block));
        } while (block != nullptr);
    }

private:
    struct Close {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    static int read(GifFileType* gif, GifByteType* to, int count) {
        GifDecoder& self = *static_cast<GifDecoder*>(gif->UserData);
        const std::size_t given = std::min<std::size_t>(count, self.rest_.size());
        std::copy_n(self.rest_.data(), given, to);
        self.rest_ = self.rest_.subspan(given);
        self.truncated_ |= static_cast<int>(given) < count;
        return static_cast<int>(given);
    }

    /// Some writers end a block twice, or pad the file with zeros. Returns whether anything follows them.
    bool skipPadding() {
        while (!rest_.empty() && rest_.front() == 0) rest_ = rest_.subspan(1);
        return !rest_.empty();
    }

    void readExtension(GraphicsControlBlock& control) {
        int kind = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(gif_.get(), &kind, &block));
        if (kind == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control);
        while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
    }

    IntRect startFrame() {
        if (frames_ == limits::sheetFrames) {
            fail<FileError>(name_, ": past the limit of ", limits::sheetFrames, " frames in a sheet");
        }
        check(DGifGetImageHeader(gif_.get()));
        const IntRect area{gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height};
        if (!area.empty()) checkImageSize(area.size(), name_);
        if (frames_++ == 0) {
            size_ = {std::max(gif_->SWidth, area.right()), std::max(gif_->SHeight, area.bottom())};
            checkImageSize(size_, name_);
        }
        return area;
    }

    void check(int result) const {
        if (result == GIF_ERROR) refuse(gif_->Error);
    }

    [[noreturn]] void refuse(int error) const {
        const char* cause = truncated_ ? "the file is truncated" : GifErrorString(error);
        fail<FileError>(name_, ": damaged GIF: ", cause != nullptr ? cause : "it cannot be decoded");
    }

    std::span<const std::uint8_t> rest_;
    std::string_view name_;
    bool truncated_ = false;
    int frames_ = 0;
    PixelSize size_;
    std::unique_ptr<GifFileType, Close> gif_;
};

}  // namespace

GifOutline readGifOutline(std::span<const std::uint8_t> bytes, std::string_view name) {
    GifDecoder decoder{bytes, name};
    GifOutline outline;
    while (const std::optional<GifFrame> frame = decoder.nextFrame()) {
        outline.milliseconds.push_back(frame->control.DelayTime < 2 ? 0 : 10 * frame->control.DelayTime);
        decoder.skipRows();
    }
    outline.size = decoder.size();
    return outline;
}

/// One playing, from the first frame on.
class GifPlayer::Run {
public:
    Run(std::span<const std::uint8_t> bytes, std::string_view name) : decoder_{bytes, name}, name_{name} {}

    int shown() const { return decoder_.framesReached() - 1; }

    void advance() {
        const std::optional<GifFrame> frame = decoder_.nextFrame();
        if (!frame) fail<FileError>(name_, ": there is no frame ", shown() + 1);
        int count = 0;
        std::vector<Rgba8> colors = decoder_.palette(count);
        const int clear = frame->control.TransparentColor;
        if (clear >= 0) colors[clear] = colors::transparent;
        if (shown() == 0) start({colors.data(), colors.data() + std::max(count, clear + 1)}, *frame);
        if (!cover_.image.size().empty()) paste(cover_, canvas, coverAt_);

        const IntRect visible = frame->area.intersected(IntRect::of(decoder_.size()));
        prepareCover(frame->control.DisposalMode, visible);
        decoder_.readRows(frame->area, [&](int y, std::span<const std::uint8_t> row) {
            if (visible.empty() || y >= visible.bottom()) return;
            for (int x = 0; x < visible.width; ++x) {
                if (row[x] != clear) put({visible.x + x, y}, row[x], colors[row[x]]);
            }
        });
    }

    LoadedImage canvas;

private:
    void start(std::vector<Rgba8> palette, const GifFrame& first) {
        hole_ = first.control.TransparentColor;
        const bool covered = first.area.size() == decoder_.size();
        if (hole_ < 0 && !covered && palette.size() < 256) {
            hole_ = static_cast<int>(palette.size());
            palette.push_back(colors::transparent);
        }
        canvas = {.image = Image{decoder_.size()}};
        if (hole_ < 0 && !covered) return;
        canvas.indices.assign(canvas.image.pixels().size(), static_cast<std::uint8_t>(hole_));
        canvas.palette = std::move(palette);
    }

    void prepareCover(int disposal, IntRect area) {
        cover_ = {};
        coverAt_ = area.position();
        if (area.empty() || (disposal != DISPOSE_BACKGROUND && disposal != DISPOSE_PREVIOUS)) return;
        cover_ = blankLike(canvas, area.size(), static_cast<std::uint8_t>(hole_));
        if (disposal == DISPOSE_PREVIOUS && shown() > 0) {
            paste(canvas, area, cover_, {});
        } else if (hole_ < 0) {
            cover_.indices = {};
        }
    }

    void put(IntPoint at, std::uint8_t index, Rgba8 color) {
        canvas.image.at(at.x, at.y) = color;
        if (!canvas.indexed()) return;
        if (index < canvas.palette.size() && canvas.palette[index] == color) {
            canvas.indices[static_cast<std::size_t>(at.y) * canvas.image.width() + at.x] = index;
        } else {
            canvas.indices = {};
            canvas.palette = {};
        }
    }

    GifDecoder decoder_;
    std::string_view name_;
    /// The canvas's transparent index, or -1.
    int hole_ = -1;
    /// What takes the place of the frame on show when it leaves; empty if it stays.
    LoadedImage cover_;
    IntPoint coverAt_;
};

GifPlayer::GifPlayer(std::span<const std::uint8_t> bytes, std::string_view name) : bytes_{bytes}, name_{name} {}
GifPlayer::~GifPlayer() = default;

const LoadedImage& GifPlayer::show(int frame) {
    // A run that throws is dropped, since it stopped in the middle of a frame.
    std::unique_ptr<Run> run = std::move(run_);
    if (!run || run->shown() > frame) run = std::make_unique<Run>(bytes_, name_);
    while (run->shown() < frame) run->advance();
    run_ = std::move(run);
    return run_->canvas;
}

LoadedImage decodeGif(std::span<const std::uint8_t> bytes, std::string_view name) {
    GifPlayer player{bytes, name};
    player.show(0);
    return std::move(player.run_->canvas);
}

}  // namespace weft::detail
