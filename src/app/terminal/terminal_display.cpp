#include "app/terminal/terminal_display.h"

#include <weft/limits.h>
#include <weft/timestep.h>

#include <utility>

#include "app/terminal/cells.h"
#include "app/terminal/key_decoder.h"
#include "app/terminal/tty.h"
#include "app/terminal/tty_input.h"
#include "core/environment.h"

namespace weft::detail {
namespace {

terminal::CellStyle styleFor(DisplayKind kind) {
    if (!environment("NO_COLOR").empty()) return terminal::CellStyle::PlainAscii;
    return kind == DisplayKind::Terminal ? terminal::CellStyle::HalfBlocks : terminal::CellStyle::ColorAscii;
}

class TerminalDisplay final : public Display {
public:
    TerminalDisplay(DisplayKind kind, PixelSize picture) : kind_{kind}, picture_{picture}, screen_{styleFor(kind)} {
        measure();
    }

    DisplayKind kind() const override { return kind_; }

    BackendOptions target() override {
        return {.screen = {.size = [this] { return state_.pixels; },
                           .show = [this](ImageView picture) { tty_.write(screen_.draw(picture)); }}};
    }

    void connect(Input& input) override { input_ = &input; }

    std::optional<int> poll() override {
        measure();
        keys_.decode(ttyInput_.take(), std::chrono::duration<double>{Clock::system().now()}.count(), *input_);
        state_.focused = keys_.focused;
        if (tty_.resumed()) {
            screen_.reset(state_.size);
            input_->apply(FocusLostEvent{});
        }
        return tty_.exitRequest();
    }

    void setPictureSize(PixelSize size) override { picture_ = size; }
    void setTextInput(bool on) override { keys_.textInput = on; }

private:
    /// A terminal too small for the picture poses as a larger window of its own shape, which the cells average down.
    void measure() {
        const PixelSize cells = tty_.size();
        if (std::exchange(state_.size, cells) != cells) screen_.reset(cells);
        const double shrink = std::max({1.0, 1.0 * picture_.width / cells.width, 0.5 * picture_.height / cells.height});
        const auto side = [&](int length) {
            return static_cast<int>(std::min<double>(std::ceil(length * shrink - 1e-6), limits::textureSize));
        };
        state_.pixels = {side(cells.width), side(cells.height * 2)};
        keys_.cellSize = {1.0 * state_.pixels.width / cells.width, 1.0 * state_.pixels.height / cells.height};
    }

    DisplayKind kind_;
    PixelSize picture_;
    Input* input_ = nullptr;
    terminal::Tty tty_;
    terminal::TtyInput ttyInput_;
    terminal::CellScreen screen_;
    terminal::KeyDecoder keys_;
};

}  // namespace

std::unique_ptr<Display> openTerminal(DisplayKind kind, PixelSize picture) {
    return std::make_unique<TerminalDisplay>(kind, picture);
}

}  // namespace weft::detail
