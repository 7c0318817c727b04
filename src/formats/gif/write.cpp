// A GIF frame can cover pixels but not uncover them: only the frame before can, by clearing its own rectangle as it
// leaves. So each frame is held back until the next one is known.
#include <gif_lib.h>
#include <weft/error.h>
#include <weft/gif.h>

#include <array>
#include <bit>
#include <exception>
#include <utility>

#include "core/files.h"
#include "core/text.h"
#include "formats/gif/quantize.h"

namespace weft {

using namespace detail;

namespace {

constexpr int largest = 65535;
/// In hundredths of a second.
constexpr double shortestDelay = 2;

/// giflib, writing to a file that is put in place when whole.
class GifEncoder {
public:
    GifEncoder(const std::filesystem::path& path, PixelSize size, int plays) : name_{pathText(path)}, file_{path} {
        int error = 0;
        gif_.reset(EGifOpen(this, write, &error));
        if (!gif_) throw std::bad_alloc{};
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, 0, nullptr));
        if (plays == 1) return;
        const int repeats = std::max(0, plays - 1);
        const std::array<GifByteType, 3> loop{1, static_cast<GifByteType>(repeats),
                                              static_cast<GifByteType>(repeats >> 8)};
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(gif_.get(), loop.size(), loop.data()));
        check(EGifPutExtensionTrailer(gif_.get()));
    }

    void put(IntRect area, Quantized pixels, int delay, bool clearAfter) {
        const int last = static_cast<int>(pixels.palette.size()) - 1;
        const GraphicsControlBlock control{clearAfter ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false, delay,
                                           pixels.palette.back().a == 0 ? last : NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

        std::array<GifColorType, 256> table{};
        std::ranges::transform(pixels.palette, table.begin(), [](Rgba8 c) { return GifColorType{c.r, c.g, c.b}; });
        const int bits = std::max<int>(1, std::bit_width(static_cast<unsigned>(last)));
        const ColorMapObject map{1 << bits, bits, false, table.data()};
        check(EGifPutImageDesc(gif_.get(), area.x, area.y, area.width, area.height, false, &map));
        check(EGifPutLine(gif_.get(), pixels.indices.data(), static_cast<int>(pixels.indices.size())));
    }

    void finish() {
        gif_.reset();
        check(GIF_OK);
        file_.commit();
    }

private:
    struct Close {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    static int write(GifFileType* gif, const GifByteType* bytes, int count) {
        auto& self = *static_cast<GifEncoder*>(gif->UserData);
        try {
            self.file_.write({bytes, static_cast<std::size_t>(count)});
            return count;
        } catch (...) {
            self.failure_ = std::current_exception();
            return 0;
        }
    }

    void check(int status) const {
        if (failure_) std::rethrow_exception(failure_);
        if (status != GIF_OK) fail<FileError>(name_, ": cannot write: giflib error ", gif_->Error);
    }

    std::string name_;
    ReplacingFile file_;
    std::exception_ptr failure_;
    std::unique_ptr<GifFileType, Close> gif_;
};

/// The smallest rectangle round the pixels for which `test(a's, b's)` holds.
IntRect boundsWhere(const Image& a, const Image& b, auto test) {
    IntRect bounds;
    for (int y = 0; y < a.height(); ++y) {
        int left = 0;
        int right = a.width();
        while (left < right && !test(a.at(left, y), b.at(left, y))) ++left;
        while (left < right && !test(a.at(right - 1, y), b.at(right - 1, y))) --right;
        bounds = bounds.united({left, y, right - left, 1});
    }
    return bounds;
}

Image cutOut(ImageView frame) {
    Image image{frame};
    for (Rgba8& pixel : image.pixels()) pixel = pixel.a < 128 ? colors::transparent : Rgba8{pixel.r, pixel.g, pixel.b};
    return image;
}

}  // namespace

class GifWriter::State {
public:
    State(const std::filesystem::path& path, PixelSize size, int plays) : shown_{size}, encoder_{path, size, plays} {}

    void add(ImageView frame, double milliseconds) {
        if (frame.size() != shown_.size()) {
            fail<std::invalid_argument>("a frame of ", frame.size(), " does not fit a GIF of ", shown_.size());
        }
        if (!std::isfinite(milliseconds) || milliseconds < 0) {
            fail<std::invalid_argument>("a frame cannot last ", milliseconds, " ms");
        }
        Image next = cutOut(frame);
        if (std::round(owed_) >= shortestDelay) writeHeld(next);
        held_ = std::move(next);
        owed_ += milliseconds / 10;
    }

    bool empty() const { return held_.size().empty(); }

    void finish() {
        writeHeld(held_);
        encoder_.finish();
    }

private:
    void writeHeld(const Image& next) {
        const IntRect uncovered = boundsWhere(held_, next, [](Rgba8 now, Rgba8 then) { return now.a > then.a; });
        IntRect area = boundsWhere(shown_, held_, std::not_equal_to{}).united(uncovered);
        // Some readers take the picture's size from its first frame.
        if (std::exchange(first_, false)) area = IntRect::of(held_.size());
        if (area.empty()) area = {0, 0, 1, 1};

        Quantized pixels = quantize(changesIn(area).pixels());
        if (approximate_ || !pixels.exact) {
            // Showing the frame whole frees the transparent entry, and mends what an earlier one left inexact.
            Quantized whole = quantize(held_.pixels());
            approximate_ = !whole.exact;
            if (whole.exact) {
                pixels = std::move(whole);
                area = IntRect::of(held_.size());
            }
        }
        const double delay = std::clamp<double>(std::round(owed_), shortestDelay, largest);
        encoder_.put(area, std::move(pixels), static_cast<int>(delay), !uncovered.empty());
        owed_ -= std::round(owed_);

        shown_ = held_;
        if (!uncovered.empty()) copyPixels(Image{area.size()}, shown_.span().cropped(area));
    }

    /// The held frame's `area`, transparent where what is shown is right already.
    Image changesIn(IntRect area) const {
        Image changes{held_.view().cropped(area)};
        for (int y = 0; y < area.height; ++y) {
            for (int x = 0; x < area.width; ++x) {
                if (changes.at(x, y) == shown_.at(area.x + x, area.y + y)) changes.at(x, y) = colors::transparent;
            }
        }
        return changes;
    }

    /// What a viewer has on screen just before the held frame, in the colours that were asked for.
    Image shown_;
    Image held_;
    /// Hundredths of a second that have been added and not yet written.
    double owed_ = 0;
    bool first_ = true;
    /// Some of `shown_` is on screen in reduced colours.
    bool approximate_ = false;
    GifEncoder encoder_;
};

GifWriter::GifWriter(const std::filesystem::path& path, PixelSize size, const GifOptions& options) {
    if (size.empty()) fail<std::invalid_argument>("a GIF cannot be ", size);
    if (options.plays < 0 || options.plays > largest + 1) {
        fail<std::invalid_argument>("a GIF cannot play ", options.plays, " times");
    }
    if (size.width > largest || size.height > largest) {
        fail<FileError>(pathText(path), ": ", size, " is past the GIF limit of ", largest, " pixels a side");
    }
    state_ = std::make_unique<State>(path, size, options.plays);
}

GifWriter::~GifWriter() = default;
GifWriter::GifWriter(GifWriter&&) noexcept = default;
GifWriter& GifWriter::operator=(GifWriter&&) noexcept = default;

GifWriter::State& GifWriter::unfinished() {
    if (!state_) fail<std::logic_error>("this GifWriter has finished");
    return *state_;
}

void GifWriter::add(ImageView frame, double milliseconds) { unfinished().add(frame, milliseconds); }

void GifWriter::finish() {
    if (unfinished().empty()) fail<std::logic_error>("a GIF needs a frame");
    std::exchange(state_, nullptr)->finish();
}

}  // namespace weft
