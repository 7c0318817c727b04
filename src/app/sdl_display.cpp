#include "app/window_display.h"

#include <SDL3/SDL_mouse.h>
#include <weft/error.h>

#include "app/sdl_events.h"
#include "app/sdl_input.h"
#include "core/text.h"

namespace weft::detail {
namespace {

/// SDL shows a surface through OpenGL, which gives vsync. With no GPU that is emulated, at several times the cost of
/// drawing the frame, and X11 can take the pixels directly.
bool wouldEmulateOpenGl() {
    std::error_code unreadable;
    return std::string_view{SDL_GetCurrentVideoDriver()} == "x11" && !std::filesystem::exists("/dev/dri", unreadable) &&
           !std::filesystem::exists("/dev/nvidiactl", unreadable);
}

/// With no desktop, SDL falls back to drivers whose windows nobody sees.
bool showsWindows(const SdlSubsystem& video) {
    if (!video) return false;
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

class SdlDisplay final : public Display, private SdlListener {
public:
    SdlDisplay(const EngineConfig& config, SdlSubsystem video) : SdlListener{std::move(video)} {
        const Enhancements& look = config.enhancements;
        // Hidden until it is sized, which needs the density of the display that it lands on.
        window_.reset(SDL_CreateWindow(
            config.title.c_str(), config.viewport.width, config.viewport.height,
            SDL_WINDOW_HIGH_PIXEL_DENSITY | SDL_WINDOW_HIDDEN | (config.resizable ? SDL_WINDOW_RESIZABLE : 0)));
        if (!window_) fail<Error>("cannot open a window: ", SDL_GetError());
        windowId = SDL_GetWindowID(window());
        readState();
        const PixelSize viewport = config.viewport.size();
        const int scale = chooseWindowScale(state_, shownSize(viewport, look.pixelAspect), look.windowScale);
        resize(sizeForPixels(state_, shownSize(viewport, look.pixelAspect, scale)));
        SDL_SetWindowPosition(window(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
        SDL_SetWindowFullscreen(window(), look.fullscreen);
        SDL_ShowWindow(window());
        SDL_SyncWindow(window());
        readState();
    }

    DisplayKind kind() const override { return DisplayKind::Window; }

    BackendOptions target() override {
        return {.screen = {.size = [this] { return surfaceSize(); },
                           .show = [this](ImageView picture) { show(picture); },
                           .setPresentInterval = [this](int interval) { return setInterval(interval); }},
                .window = window()};
    }

    void connect(Input& input) override { input_.emplace(input); }

    std::optional<int> poll() override {
        dispatch();
        return std::exchange(closing_, false) ? std::optional{0} : std::nullopt;
    }

    void resize(PixelSize size) override { SDL_SetWindowSize(window(), size.width, size.height); }
    void setFullscreen(bool on) override { SDL_SetWindowFullscreen(window(), on); }
    void setTitle(const std::string& title) override { SDL_SetWindowTitle(window(), title.c_str()); }
    void setIcon(ImageView icon) override {
        // SDL only reads the pixels, and keeps a copy.
        SDL_Surface* surface =
            SDL_CreateSurfaceFrom(icon.width, icon.height, SDL_PIXELFORMAT_RGBA32, const_cast<Rgba8*>(icon.pixels),
                                  static_cast<int>(icon.stride * sizeof(Rgba8)));
        SDL_SetWindowIcon(window(), surface);
        SDL_DestroySurface(surface);
    }
    bool rumble(const RumbleOptions& options) override { return !anotherHasFocus() && input_->rumble(options); }
    void setCursorVisible(bool visible) override {
        hidesCursor_ = !visible;
        if (SDL_GetMouseFocus() == window()) applyCursor();
    }
    void setTextInput(bool on) override { on ? SDL_StartTextInput(window()) : SDL_StopTextInput(window()); }

private:
    SDL_Window* window() const { return window_.get(); }

    void handle(const SDL_Event& event) override {
        const bool aboutWindow = event.type >= SDL_EVENT_WINDOW_FIRST && event.type <= SDL_EVENT_WINDOW_LAST;
        if (aboutWindow || (event.type >= SDL_EVENT_DISPLAY_FIRST && event.type <= SDL_EVENT_DISPLAY_LAST)) readState();
        if (event.type == SDL_EVENT_WINDOW_MOUSE_ENTER) applyCursor();
        closing_ |= event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED;
        if (input_) input_->translate(event, {density_, state_.pixels, anotherHasFocus()});
    }

    /// SDL has one cursor for all windows, so the one under it decides. A game's own call to SDL is left alone.
    void applyCursor() const {
        static bool hidden = false;
        if (std::exchange(hidden, hidesCursor_) != hidesCursor_ || hidden) hidden ? SDL_HideCursor() : SDL_ShowCursor();
    }

    void readState() {
        SDL_GetWindowSize(window(), &state_.size.width, &state_.size.height);
        SDL_GetWindowSizeInPixels(window(), &state_.pixels.width, &state_.pixels.height);
        if (!state_.size.empty()) {
            density_ = {1.0 * state_.pixels.width / state_.size.width, 1.0 * state_.pixels.height / state_.size.height};
        }
        if (SDL_Rect safe; SDL_GetWindowSafeArea(window(), &safe)) {
            const IntPoint corner{Point{safe.x * density_.x, safe.y * density_.y}};
            state_.safeArea = {corner.x, corner.y, static_cast<int>(safe.w * density_.x),
                               static_cast<int>(safe.h * density_.y)};
        }
        if (const float scale = SDL_GetWindowDisplayScale(window()); scale > 0) state_.scale = scale;

        const SDL_DisplayID display = SDL_GetDisplayForWindow(window());
        const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(display);
        state_.refreshHz = mode != nullptr && mode->refresh_rate >= 1 ? mode->refresh_rate : 0;
        if (SDL_Rect usable; SDL_GetDisplayUsableBounds(display, &usable)) {
            state_.usablePixels = {static_cast<int>(usable.w * density_.x), static_cast<int>(usable.h * density_.y)};
        }

        const SDL_WindowFlags flags = SDL_GetWindowFlags(window());
        state_.fullscreen = (flags & SDL_WINDOW_FULLSCREEN) != 0;
        state_.visible = (flags & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) == 0;
        state_.focused = (flags & SDL_WINDOW_INPUT_FOCUS) != 0;
    }

    // A window that has a surface cannot have a swapchain, so the surface is first touched by the CPU back end's calls.

    SDL_Surface* windowSurface() const {
        if (SDL_WindowHasSurface(window())) return SDL_GetWindowSurface(window());
        const ScopedHint direct{SDL_HINT_FRAMEBUFFER_ACCELERATION, wouldEmulateOpenGl() ? "0" : nullptr};
        return SDL_GetWindowSurface(window());
    }

    PixelSize surfaceSize() {
        const SDL_Surface* surface = state_.visible ? windowSurface() : nullptr;
        return surface != nullptr ? PixelSize{surface->w, surface->h} : PixelSize{};
    }

    void show(ImageView picture) {
        SDL_Surface* surface = windowSurface();
        if (surface == nullptr) return;
        // The picture is opaque, and without alpha SDL has a SIMD swizzle to every usual surface format.
        SDL_ConvertPixels(std::min(picture.width, surface->w), std::min(picture.height, surface->h),
                          SDL_PIXELFORMAT_RGBX32, picture.pixels, static_cast<int>(picture.stride * sizeof(Rgba8)),
                          surface->format, surface->pixels, surface->pitch);
        SDL_UpdateWindowSurface(window());
    }

    bool setInterval(int interval) {
        return windowSurface() != nullptr && SDL_SetWindowSurfaceVSync(window(), interval) && interval > 0;
    }

    struct DestroyWindow {
        void operator()(SDL_Window* window) const {
            const std::lock_guard lock{processMutex()};
            SDL_DestroyWindow(window);
        }
    };

    std::unique_ptr<SDL_Window, DestroyWindow> window_;
    std::optional<SdlInput> input_;
    Point density_{1, 1};
    bool closing_ = false;
    bool hidesCursor_ = false;
};

}  // namespace

std::unique_ptr<Display> openWindow(const EngineConfig& config) {
    const std::lock_guard lock{processMutex()};
    SdlSubsystem video = startDesktopVideo();
    if (!showsWindows(video)) {
        throw Error{"no display to open a window on; WEFT_DISPLAY=terminal or WEFT_DISPLAY=headless needs none"};
    }
    return std::make_unique<SdlDisplay>(config, std::move(video));
}

bool windowsAvailable() { return showsWindows(startDesktopVideo()); }

}  // namespace weft::detail
