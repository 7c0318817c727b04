// A page's canvas as the game's window. The page decides its size, and the browser when frames run.
#include <weft/error.h>

#include "app/terminal/terminal_display.h"
#include "app/web/page.h"
#include "app/window_display.h"

namespace weft::detail {
namespace {

using page::Json;

Point pointOf(const Json& event) { return {event["x"].get<double>(), event["y"].get<double>()}; }

void applyPageEvent(Input& input, const Json& event) {
    const std::string type = event["type"];
    if (type == "button") {
        if (const std::optional<Button> button = parseButton(event["name"].get<std::string>())) {
            input.apply(ButtonEvent{*button, event["value"], event.value("player", 0)});
        }
    } else if (type == "mouse") {
        input.apply(MouseEvent{pointOf(event), true});
    } else if (type == "touch") {
        input.applyTouch({event["phase"], event["finger"], pointOf(event), true});
    } else if (type == "wheel") {
        input.apply(WheelEvent{{event["x"].get<float>(), event["y"].get<float>()}});
    } else if (type == "text") {
        input.apply(TextEvent{event["character"].get<std::uint32_t>()});
    } else if (type == "gamepad") {
        input.apply(GamepadEvent{event["player"], event["connected"]});
    } else if (type == "mouseLeft") {
        input.apply(MouseLeftWindowEvent{});
    } else if (type == "focusLost") {
        input.apply(FocusLostEvent{});
    }
}

class PageDisplay final : public Display {
public:
    explicit PageDisplay(const EngineConfig& config) {
        readState(page::call("open", {{"players", maxPlayers}}));
        setTitle(config.title);
        if (config.enhancements.fullscreen) setFullscreen(true);
        taken = true;
    }
    ~PageDisplay() override {
        taken = false;
        page::tell("close");
    }

    static inline bool taken = false;

    DisplayKind kind() const override { return DisplayKind::Window; }

    BackendOptions target() override {
        return {.screen = {.size = [this] { return state_.visible ? state_.pixels : PixelSize{}; },
                           .show = [](ImageView picture) { page::sendPixels("show", picture); }}};
    }

    void connect(Input& input) override { input_ = &input; }

    std::optional<int> poll() override {
        // No event could reach a loop that waits for one and presents nothing.
        if (std::exchange(polled_, true) && page::now() - resumed_ > longestHold) waitForNextFrame();
        for (const Json& event : page::call("takeEvents")) {
            event["type"] == "state" ? readState(event) : applyPageEvent(*input_, event);
        }
        return std::nullopt;
    }

    bool drivesGame() const override { return true; }
    void waitForNextFrame() override {
        page::waitForFrame();
        resumed_ = page::now();
        polled_ = false;
    }

    void setFullscreen(bool on) override { page::call("setFullscreen", on); }
    void setTitle(const std::string& title) override { page::call("setTitle", title); }
    void setIcon(ImageView icon) override { page::sendPixels("setIcon", icon); }
    void setCursorVisible(bool visible) override { page::call("setCursorVisible", visible); }
    void setTextInput(bool on) override { page::call("setTextInput", on); }
    bool rumble(const RumbleOptions& options) override {
        const auto [low, high, seconds, player] = options;
        return page::call("rumble", {{"low", low}, {"high", high}, {"seconds", seconds}, {"player", player}});
    }

private:
    /// In milliseconds.
    static constexpr double longestHold = 8;

    void readState(const Json& state) {
        state_.size = {state["width"].get<int>(), state["height"].get<int>()};
        state_.pixels = state_.usablePixels = {state["pixelsWide"].get<int>(), state["pixelsHigh"].get<int>()};
        state_.scale = state["scale"];
        state_.refreshHz = state["refreshHz"];
        state_.fullscreen = state["fullscreen"];
        state_.visible = state["visible"];
        state_.focused = state["focused"];
    }

    Input* input_ = nullptr;
    double resumed_ = page::now();
    /// Since the browser last ran.
    bool polled_ = false;
};

}  // namespace

std::unique_ptr<Display> openWindow(const EngineConfig& config) {
    if (!page::exists()) throw Error{"no page to show the game in; WEFT_DISPLAY=headless needs none"};
    if (PageDisplay::taken) throw NotSupported{"a page has one window, and another engine has it"};
    return std::make_unique<PageDisplay>(config);
}

bool windowsAvailable() { return page::exists(); }

std::unique_ptr<Display> openTerminal(DisplayKind, PixelSize) { throw NotSupported{"a browser has no terminal"}; }

}  // namespace weft::detail
