// Where a SpriteBatch's sprites go: the bound target, the viewport and the scissor.
#pragma once

#include <weft/texture.h>

#include <vector>

#include "seam/textures.h"

namespace weft::detail {

class DeviceCore;

struct DrawState {
    /// The game's render target; None and null for the back buffer.
    seam::TextureId bound{};
    RenderTarget2D* boundObject = nullptr;
    /// Made on first use, since a game that has only a Renderer needs none.
    seam::TextureId backBuffer{};
    PixelSize backBufferSize{};
    /// The back buffer is an overlay's target, which the game may neither resize nor present.
    bool inOverlay = false;
    /// Back buffer pixels to a unit of drawing.
    int drawScale = 1;
    /// In units of drawing.
    std::optional<IntRect> viewport{};
    std::optional<IntRect> scissor{};

    int scale() const { return bound == seam::TextureId::None ? drawScale : 1; }
    void bind(seam::TextureId id = {}, RenderTarget2D* object = nullptr) {
        bound = id;
        boundObject = object;
        viewport = scissor = std::nullopt;
    }
};

/// The game's draw state, and over it that of any overlay being drawn.
class DrawStates {
public:
    const DrawState& current() const { return stack_.back(); }
    DrawState& edit();
    /// Changes whenever `current` may have.
    std::uint64_t version() const { return version_; }

    void push(const DrawState& state);
    void pop() noexcept;

    /// Wherever `from` is bound, binds `to` in its place, or the back buffer if that is null.
    void rebind(const RenderTarget2D* from, RenderTarget2D* to) noexcept;
    /// Wherever this is bound, binds the back buffer.
    void unbind(const Texture2D& texture) noexcept;
    void unbind(seam::TextureId id) noexcept;

private:
    std::vector<DrawState> stack_{1};
    std::uint64_t version_ = 0;
};

/// The draw state in target pixels.
struct Surface {
    seam::TextureId target{};
    IntPoint origin{};
    IntRect clip{};
    int scale = 1;
};

/// All of the current target, in units of drawing.
IntRect targetBounds(const DeviceCore& core);
seam::TextureId backBufferOf(DeviceCore& core);
Surface surfaceOf(DeviceCore& core);
[[noreturn]] void failSamplingBoundTarget();
/// These throw a std::logic_error that names `call`.
void checkNotInOverlay(const DeviceCore& core, const char* call);
void checkMayPresent(const DeviceCore& core, const char* call);

/// While it lives, an Rgba8 target stands in for the back buffer and is the one drawn to. It keeps its pixels.
class OverlayScope {
public:
    OverlayScope(DeviceCore& core, seam::TextureId target);
    ~OverlayScope();
    OverlayScope(const OverlayScope&) = delete;
    OverlayScope& operator=(const OverlayScope&) = delete;

private:
    DeviceCore& core_;
};

}  // namespace weft::detail
