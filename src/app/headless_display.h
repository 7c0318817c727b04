#pragma once

#include "app/display.h"

namespace weft::detail {

/// A window in memory, which grants every request at once.
class HeadlessDisplay : public Display {
public:
    explicit HeadlessDisplay(PixelSize size) { state_.size = state_.pixels = size; }

    DisplayKind kind() const override { return DisplayKind::Headless; }
    BackendOptions target() override {
        return {.screen = {.size = [this] { return state_.visible ? state_.pixels : PixelSize{}; },
                           .show = [this](ImageView shown) { keep(shown); }}};
    }
    std::optional<int> poll() override { return std::nullopt; }
    void resize(PixelSize size) override { state_.size = state_.pixels = size; }
    void setFullscreen(bool on) override { state_.fullscreen = on; }
    const Image* picture() const override { return &picture_; }

private:
    void keep(ImageView shown) {
        if (picture_.size() != shown.size()) picture_ = Image{shown.size()};
        copyPixels(shown, picture_);
    }

    Image picture_;
};

}  // namespace weft::detail
