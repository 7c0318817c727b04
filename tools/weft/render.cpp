#include <weft/error.h>
#include <weft/gif.h>
#include <weft/graphics_device.h>
#include <weft/limits.h>
#include <weft/png.h>

#include "core/files.h"
#include "core/text.h"
#include "effect_option.h"
#include "progress.h"
#include "subject.h"

namespace weft::cli {

using namespace detail;

namespace {

/// What PNG readers take by default.
constexpr std::int64_t longestSide = 1'000'000;
constexpr std::int64_t mostPixels = std::int64_t{1} << 34;
/// A larger picture is drawn in strips of about this many pixels.
constexpr std::int64_t stripPixels = std::int64_t{1} << 22;
/// Effects need the whole picture at once.
constexpr std::int64_t mostEffectPixels = std::int64_t{1} << 25;

struct RenderSettings {
    SubjectOptions subject;
    std::filesystem::path output;
    BackendKind backend = BackendKind::Cpu;
    int scale = 1;
    std::optional<IntRect> view;
    std::vector<EffectRequest> effects;
};

IntRect parseView(std::string_view value) {
    const std::vector<std::string_view> parts = split(value, ',');
    if (parts.size() != 4) fail<UsageError>('"', value, "\" is not X,Y,W,H");
    constexpr int reach = limits::mapCoordinate;
    return {parseInteger(parts[0], -reach, reach), parseInteger(parts[1], -reach, reach),
            parseInteger(parts[2], 1, reach), parseInteger(parts[3], 1, reach)};
}

/// Draws a view of any size, strip by strip, and enlarges it row by row.
class Easel {
public:
    Easel(Renderer& renderer, Subject& subject, IntRect view, int scale, std::span<const EffectRequest> effects)
        : renderer_{renderer}, subject_{subject}, view_{view}, scale_{scale}, effects_{effects} {
        const auto rows =
            std::clamp<std::int64_t>(stripPixels / view.width, 1, std::min(view.height, limits::textureSize));
        block_ = {std::min(view.width, limits::textureSize), effects.empty() ? static_cast<int>(rows) : view.height};
        renderer.viewport({block_.width, block_.height});
    }

    PixelSize size() const { return {view_.width * scale_, view_.height * scale_}; }
    int strips() const { return (view_.height + block_.height - 1) / block_.height; }

    /// Hands over each row of the picture, from the top, with straight alpha.
    void draw(std::int64_t milliseconds, Progress& progress, const std::function<void(ImageView)>& takeRow) {
        Image strip{{view_.width, block_.height}};
        Image row{{size().width, 1}};
        for (int top = 0; top < view_.height; top += block_.height) {
            for (int left = 0; left < view_.width; left += block_.width) {
                const std::vector<Rgba8> pixels = capture(view_.position() + IntPoint{left, top}, milliseconds);
                const int width = std::min(block_.width, view_.width - left);
                copyPixels({pixels.data(), width, block_.height, block_.width},
                           strip.span().cropped({left, 0, width, block_.height}));
            }
            for (int y = 0; y < std::min(block_.height, view_.height - top); ++y) {
                Rgba8* to = row.pixels().data();
                for (const Rgba8 pixel : strip.view().row(y)) to = std::fill_n(to, scale_, pixel);
                for (int copy = 0; copy < scale_; ++copy) takeRow(row);
            }
            progress.step();
        }
    }

private:
    std::vector<Rgba8> capture(IntPoint corner, std::int64_t milliseconds) {
        Camera camera{{.viewport = renderer_.viewport()}};
        camera.moveTo(corner);
        frame_.clear();
        subject_.fill(frame_, camera, milliseconds);
        addEffects(frame_, effects_, block_);
        return renderer_.captureViewport(frame_);
    }

    Renderer& renderer_;
    Subject& subject_;
    IntRect view_;
    int scale_;
    std::span<const EffectRequest> effects_;
    PixelSize block_;
    FrameDrawState frame_;
};

void writePng(Easel& easel, const std::filesystem::path& output) {
    Progress progress{easel.strips()};
    PngWriter png{output, easel.size()};
    easel.draw(0, progress, [&](ImageView row) { png.write(row); });
    png.finish();
}

void writeGif(Easel& easel, std::span<const int> durations, const std::filesystem::path& output) {
    Progress progress{easel.strips() * std::ssize(durations)};
    GifWriter gif{output, easel.size()};
    Image picture{easel.size()};
    std::int64_t time = 0;
    for (const int duration : durations) {
        int y = 0;
        easel.draw(time, progress,
                   [&](ImageView row) { copyPixels(row, picture.span().cropped({0, y++, row.width, 1})); });
        gif.add(picture, duration);
        time += duration;
    }
    gif.finish();
}

void checkSize(const RenderSettings& settings, IntRect view, bool gif) {
    const std::string name = pathText(settings.subject.file);
    if (view.empty()) fail<FileError>(name, ": the picture has no pixels");
    const bool tooLarge =
        std::max(view.width, view.height) > limits::textureSize / 2 || view.size().area() > mostEffectPixels;
    if (!settings.effects.empty() && tooLarge) {
        fail<FileError>(name, ": ", view.size(), " is past the limit for effects of ", limits::textureSize / 2,
                        " pixels a side or ", mostEffectPixels, " in all; draw part of it with --view");
    }
    const std::int64_t width = std::int64_t{view.width} * settings.scale;
    const std::int64_t height = std::int64_t{view.height} * settings.scale;
    const std::int64_t most = gif ? limits::imagePixels : mostPixels;
    if (std::max(width, height) > longestSide || width * height > most) {
        fail<FileError>(name, ": a picture of ", width, 'x', height, " is past the limit of ", longestSide,
                        " pixels a side or ", most, " in all; draw part of it with --view");
    }
}

void render(const RenderSettings& settings) {
    GraphicsDevice device{settings.backend};
    Renderer renderer{device};
    const bool gif = extensionOf(settings.output) == ".gif";
    SubjectOptions options = settings.subject;
    if (!gif) options.frame = options.frame.value_or(0);
    const std::unique_ptr<Subject> subject = openSubject(renderer, options);
    for (const std::filesystem::path& input : subject->files()) {
        if (std::error_code absent; std::filesystem::equivalent(input, settings.output, absent)) {
            fail<FileError>(pathText(settings.output), ": the picture is drawn from this file, so it is not replaced");
        }
    }
    const IntRect view = settings.view.value_or(subject->bounds());
    checkSize(settings, view, gif);
    Easel easel{renderer, *subject, view, settings.scale, settings.effects};
    if (gif) {
        writeGif(easel, subject->durations(), settings.output);
    } else {
        writePng(easel, settings.output);
    }
}

std::filesystem::path parseOutput(std::string_view value) {
    std::filesystem::path path = parsePath(value);
    const std::string extension = extensionOf(path);
    if (!extension.empty() && extension != ".png" && extension != ".gif") {
        fail<UsageError>('"', value, "\" does not end in .png or .gif");
    }
    return path;
}

}  // namespace

Command renderCommand() {
    const auto settings = std::make_shared<RenderSettings>();
    std::vector<Option> options = subjectOptions(settings->subject);
    options.push_back({.names = "-o,--output",
                       .value = "FILE",
                       .help = "The PNG to write, or an animated GIF if it ends in .gif",
                       .take = [settings](const std::string& value) { settings->output = parseOutput(value); },
                       .required = true});
    options.push_back(
        {.names = "--scale",
         .value = "N",
         .help = "Make each pixel N by N",
         .take = [settings](const std::string& value) { settings->scale = parseInteger(value, 1, 256); }});
    options.push_back({.names = "--view",
                       .value = "X,Y,W,H",
                       .help = "Only this rectangle, in the file's own pixels",
                       .take = [settings](const std::string& value) { settings->view = parseView(value); }});
    options.push_back(effectOption(settings->effects));
    options.push_back(backendOption(settings->backend));
    return {"render", "Draw a map, a sprite or a picture to a PNG or a GIF", std::move(options),
            [settings] { render(*settings); }};
}

}  // namespace weft::cli
