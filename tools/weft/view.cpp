// `weft view`: the viewport is the whole window, so zooming is the camera's and every window pixel is used.
#include <weft/error.h>
#include <weft/game_engine.h>

#include <climits>
#include <cstdio>

#include "core/files.h"
#include "core/text.h"
#include "subject.h"

namespace weft::cli {

using namespace detail;

namespace {

struct ViewSettings {
    SubjectOptions subject{};
    BackendKind backend = BackendKind::Auto;
};

/// Whole ratios keep the pixels even.
constexpr double zooms[] = {1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};
constexpr int lastZoom = std::size(zooms) - 1;
constexpr double panPixelsPerTick = 10;
constexpr int statusHeight = 15;

Image checkerboard() {
    Image image{{16, 16}};
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 16; ++x) image.at(x, y) = rgb(x / 8 == y / 8 ? 0x28282c : 0x343438);
    }
    return image;
}

class Viewer final : public GameState {
public:
    Viewer(GameEngine& engine, SubjectOptions options)
        : engine_{engine},
          options_{std::move(options)},
          subject_{openSubject(engine.renderer(), options_)},
          checks_{engine.renderer().uploadAtlas(checkerboard()).atlasId},
          watch_{engine.hotReload().watch(subject_->files(), [this] { return reload(); })} {}

    void update(const Input& input) override {
        using enum Button;
        followWindow();
        if (input.pressed(Escape) || input.pressed(Q)) engine_.quit();
        if (input.pressed(Space)) paused_ = !paused_;
        if (!paused_) ++ticksPlayed_;

        const PixelSize size = engine_.renderer().viewport().size();
        const Point middle{size.width / 2, size.height / 2};
        if (input.repeated(Equals) || input.repeated(KeypadPlus)) zoomBy(1, middle);
        if (input.repeated(Minus) || input.repeated(KeypadMinus)) zoomBy(-1, middle);
        // A touchpad sends a notch in many small parts.
        wheel_ += input.wheel().y;
        if (const int notches = static_cast<int>(wheel_); notches != 0) {
            wheel_ -= static_cast<float>(notches);
            zoomBy(notches, input.mousePosition());
        }

        Point pan = Point{input.direction()} * panPixelsPerTick;
        const auto drags = [&](Button button) { return input.held(button) && !input.pressed(button); };
        if (drags(MouseLeft) || drags(MouseMiddle)) pan -= input.mouseDelta();
        if (pan != Point{}) panBy(pan);

        fitting_ |= input.pressed(Home) || input.pressed(Digit0);
        if (fitting_) fit();
    }

    void draw(FrameDrawState& frame) override {
        followWindow();
        try {
            subject_->fill(frame, camera_, ticksPlayed_ * 1000 / 60);
            problem_.clear();
        } catch (const Error& tooMuch) {
            frame.clear();
            problem_ = tooMuch.what();
        }
        if (frame.background.a != 0) return;
        frame.layers.push_back(
            {.key = "checkerboard",
             .z = INT_MIN,
             .content = ImageContent{.atlas = checks_, .wrapX = Wrap::Repeat, .wrapY = Wrap::Repeat}});
    }

    void drawSprites(SpriteBatch& batch) override {
        if (inTerminal()) return;
        const Point at = camera_.toWorld(engine_.input().mousePosition());
        char status[160];
        std::snprintf(status, sizeof status,
                      "%g%%   %.0f, %.0f      Drag or arrows: pan   Wheel, + or -: zoom   0: fit   Space: %s   Q: quit",
                      camera_.zoom() * 100, std::floor(at.x), std::floor(at.y), paused_ ? "play" : "pause");
        const PixelSize size = engine_.renderer().viewport().size();
        const auto scale = static_cast<float>(std::max(1.0, std::round(engine_.window().displayScale())));
        const double top = size.height - statusHeight * scale;
        batch.drawRectangle({0, top, 1.0 * size.width, statusHeight * scale}, {.color = {0, 0, 0, 180}});
        batch.drawText(problem_.empty() ? std::string_view{status} : problem_,
                       {.position = {4 * scale, top + 2 * scale}, .scale = scale});
    }

private:
    bool inTerminal() const {
        const DisplayKind kind = engine_.window().kind();
        return kind == DisplayKind::Terminal || kind == DisplayKind::TerminalAscii;
    }

    HotReload::Files reload() {
        try {
            subject_ = openSubject(engine_.renderer(), options_);
        } catch (const UsageError& tagOrFrameGone) {
            throw FileError{tagOrFrameGone.what()};
        }
        return subject_->files();
    }

    void followWindow() {
        const Window& window = engine_.window();
        const PixelSize size =
            inTerminal() ? PixelSize{window.size().width, window.size().height * 2} : window.drawableSize();
        if (size.empty() || size == camera_.options().viewport.size()) return;
        engine_.renderer().viewport({size.width, size.height});
        camera_.options({.viewport = {size.width, size.height}});
    }

    void fit() {
        const IntRect bounds = subject_->bounds();
        const PixelSize size = camera_.options().viewport.size();
        const auto fits = [&](double zoom) {
            return bounds.width * zoom <= size.width && bounds.height * zoom <= size.height;
        };
        zoom_ = lastZoom;
        while (zoom_ > 0 && !fits(zooms[zoom_])) --zoom_;
        camera_.zoom(zooms[zoom_]);
        camera_.centerOn({bounds.x + bounds.width / 2.0, bounds.y + bounds.height / 2.0});
    }

    void zoomBy(int steps, Point anchor) {
        zoom_ = std::clamp(zoom_ + steps, 0, lastZoom);
        camera_.zoomAt(zooms[zoom_], anchor);
        panBy({});
    }

    /// The window's middle stays over the picture, so that it cannot be lost.
    void panBy(Point pixels) {
        const IntRect bounds = subject_->bounds();
        const Point wanted = camera_.center() + pixels / camera_.zoom();
        camera_.centerOn({std::clamp<double>(wanted.x, bounds.x, bounds.right()),
                          std::clamp<double>(wanted.y, bounds.y, bounds.bottom())});
        fitting_ = false;
    }

    GameEngine& engine_;
    SubjectOptions options_;
    std::unique_ptr<Subject> subject_;
    AtlasId checks_;
    Watch watch_;
    Camera camera_;
    int zoom_ = 0;
    float wheel_ = 0;
    /// Until the user pans or zooms, the picture fits the window through resizes and reloads.
    bool fitting_ = true;
    bool paused_ = false;
    std::int64_t ticksPlayed_ = 0;
    std::string problem_;
};

}  // namespace

Command viewCommand() {
    const auto settings = std::make_shared<ViewSettings>();
    std::vector<Option> options = subjectOptions(settings->subject);
    options.push_back(backendOption(settings->backend));
    const auto run = [settings] {
        GameEngine engine{{.title = pathText(settings->subject.file.filename()) + " - weft view",
                           .viewport = {960, 600},
                           .backend = settings->backend,
                           .interpolation = false,
                           .application = "Weft",
                           .debugKeys = true}};
        engine.states().push<Viewer>(engine, settings->subject);
        engine.run();
    };
    return {"view", "Shows a picture, an Aseprite file, a map or a world in a window, and follows its changes", options,
            run};
}

}  // namespace weft::cli
