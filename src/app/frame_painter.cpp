#include "app/frame_painter.h"

#include "compose/dead_locals.h"
#include "compose/drawing_now.h"
#include "device/device_core.h"

namespace weft::detail {

void FramePainter::inBatch(const auto& use) {
    // Also drops any viewport and scissor that the last user left.
    renderer_.device().setRenderTarget(nullptr);
    batch_.begin({.sampler = SamplerState::PointClamp});
    try {
        use(batch_);
    } catch (...) {
        if (batch_.active()) batch_.end();
        throw;
    }
    if (batch_.active()) batch_.end();
}

void FramePainter::describe() {
    described_ = false;
    scale_ = renderer_.frameScale();
    const DescribingScope describing{scale_};
    frame_.clear();
    if (draw.frame) draw.frame(frame_);
    if (draw.both) {
        describeWithSheet();
    } else {
        sheet_.reset();
    }
    for (const auto& state : states_.visible()) state->draw(frame_);
    warnedOfLocal_ = warnedOfLocal_ || warnOfDeadLocal(frame_);
    described_ = true;
}

void FramePainter::describeWithSheet() {
    GraphicsDevice& device = renderer_.device();
    const PixelSize size{renderer_.viewport().width * scale_, renderer_.viewport().height * scale_};
    if (!sheet_ || sheet_->size() != size) sheet_.emplace(device, size);
    DeviceCore& core = *coreOf(device);
    const OverlayScope scope{core, textureIdOf(*sheet_, core)};
    device.setDrawScale(scale_);
    device.clear(colors::transparent);
    inBatch([&](SpriteBatch& batch) { draw.both(frame_, batch); });
}

bool FramePainter::paint() {
    if (!std::exchange(described_, false)) return false;
    const DescribingScope describing{scale_};
    // Each overlay costs a copy of the picture, so there is none unless someone may draw on it.
    FrameOverlays overlays;
    const bool covered = curtain && curtain->showing();
    if (covered || sheet_ || draw.sprites || !states_.empty()) {
        overlays.viewport = [this](int scale) { paintSprites(scale); };
    }
    if (covered || drawUi || statistics || notice.showing() || showsTouchControls() ||
        std::ranges::any_of(states_.visible(), &GameState::hasUi_)) {
        overlays.window = [this] { paintUi(); };
    }
    renderer_.renderFrame(frame_, overlays);
    if (covered) {
        // The window took the picture uncovered, so that the UI could go under the curtain. Screenshots need it too.
        const OverlayScope scope{*coreOf(renderer_.device()), picture_};
        inBatch([&](SpriteBatch& batch) { curtain->drawOverPicture(batch); });
    }
    return true;
}

void FramePainter::paintSprites(int scale) {
    picture_ = backBufferOf(*coreOf(renderer_.device()));
    if (sheet_)
        inBatch([&](SpriteBatch& batch) {
            const PixelSize size = renderer_.device().viewport().size();
            batch.draw(*sheet_, {.size = Vec2{size.width, size.height}});
        });
    renderer_.device().setDrawScale(scale);
    if (draw.sprites) inBatch(draw.sprites);
    for (const auto& state : states_.visible()) inBatch([&](SpriteBatch& batch) { state->drawSprites(batch); });
}

void FramePainter::paintUi() {
    if (drawUi) inBatch(drawUi);
    for (const auto& state : states_.visible()) inBatch([&](SpriteBatch& batch) { state->drawUi(batch); });
    if (curtain && curtain->showing()) inBatch([&](SpriteBatch& batch) { curtain->drawOverWindow(batch); });
    if (showsTouchControls()) inBatch([&](SpriteBatch& batch) { touchControls->draw(batch); });
    GraphicsDevice& device = renderer_.device();
    const auto scale = [&] { return std::max(1, device.viewport().height / 360); };
    if (statistics) inBatch([&](SpriteBatch& batch) { statistics->draw(batch, device, scale()); });
    if (notice.showing()) inBatch([&](SpriteBatch& batch) { notice.draw(batch, device.viewport().size(), scale()); });
}

}  // namespace weft::detail
