#include "device/draw_state.h"

#include <stdexcept>

#include "device/device_core.h"

namespace weft::detail {

DrawState& DrawStates::edit() {
    ++version_;
    return stack_.back();
}

void DrawStates::push(const DrawState& state) {
    stack_.push_back(state);
    ++version_;
}

void DrawStates::pop() noexcept {
    stack_.pop_back();
    ++version_;
}

void DrawStates::rebind(const RenderTarget2D* from, RenderTarget2D* to) noexcept {
    for (DrawState& state : stack_) {
        if (state.boundObject != from) continue;
        state.boundObject = to;
        if (to == nullptr) state.bind();
        ++version_;
    }
}

void DrawStates::unbind(const Texture2D& texture) noexcept {
    for (const DrawState& state : stack_) {
        if (state.boundObject == &texture) rebind(state.boundObject, nullptr);
    }
}

void DrawStates::unbind(seam::TextureId id) noexcept {
    for (const DrawState& state : stack_) {
        if (state.bound == id) rebind(state.boundObject, nullptr);
    }
}

IntRect targetBounds(const DeviceCore& core) {
    const DrawState& state = core.drawState();
    if (state.bound != seam::TextureId::None) return IntRect::of(core.textures().describe(state.bound).size);
    const auto units = [&](int pixels) { return (pixels + state.drawScale - 1) / state.drawScale; };
    return {0, 0, units(state.backBufferSize.width), units(state.backBufferSize.height)};
}

seam::TextureId backBufferOf(DeviceCore& core) {
    if (core.drawState().backBuffer == seam::TextureId::None) {
        const seam::TextureId made =
            core.createTexture({.size = core.drawState().backBufferSize, .use = seam::TextureUse::Target});
        core.drawStates().edit().backBuffer = made;
    }
    return core.drawState().backBuffer;
}

Surface surfaceOf(DeviceCore& core) {
    const seam::TextureId bound = core.drawState().bound;
    const seam::TextureId target = bound != seam::TextureId::None ? bound : backBufferOf(core);
    const DrawState& state = core.drawState();
    const int scale = state.scale();
    const IntRect viewport = state.viewport.value_or(targetBounds(core));
    const IntRect cut = viewport.intersected(state.scissor.value_or(viewport));
    const IntRect clip{cut.x * scale, cut.y * scale, cut.width * scale, cut.height * scale};
    return {target, viewport.position() * scale, clip.intersected(IntRect::of(core.textures().describe(target).size)),
            scale};
}

void failSamplingBoundTarget() {
    throw std::logic_error{"a render target cannot be sampled while it is bound; bind another first"};
}

void checkNotInOverlay(const DeviceCore& core, const char* call) {
    if (core.drawState().inOverlay) fail<std::logic_error>(call, " was called while a Renderer was drawing a frame");
}

void checkMayPresent(const DeviceCore& core, const char* call) {
    checkNotInOverlay(core, call);
    if (core.drawState().bound != seam::TextureId::None) {
        fail<std::logic_error>(call, " was called with a render target bound; call setRenderTarget(nullptr) first");
    }
}

OverlayScope::OverlayScope(DeviceCore& core, seam::TextureId target) : core_{core} {
    core.drawStates().push(
        {.backBuffer = target, .backBufferSize = core.textures().describe(target).size, .inOverlay = true});
}

OverlayScope::~OverlayScope() { core_.drawStates().pop(); }

}  // namespace weft::detail
