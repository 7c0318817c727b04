// The seam: all that a back end does. Everything it is given has been validated, ordered and snapped already.
// Any call may throw DeviceLost; the device then makes a new back end and fills it again under the same ids.
#pragma once

#include <weft/backend.h>
#include <weft/shader.h>

#include <string>

#include "seam/passes.h"

namespace weft::detail::seam {

struct Capabilities {
    BackendKind kind = BackendKind::Cpu;
    /// The adapter, or the instruction set.
    std::string hardware{};
    int maxTextureSize = 0;
    /// Shader passes, tile maps, indexed art and blend modes: what the compositor needs.
    bool shaders = true;
    /// Blend equations beyond the Porter-Duff ones.
    bool anyBlendEquation = true;
    bool triangles = true;
    /// It has memory of its own, and saves uploads by moving what it keeps there: `QuadBatch::offset` and `sprites`.
    bool placesSprites = false;
    /// Quads that are `Filled`.
    bool fillsCutOuts = false;
    /// `QuadBatch::boxes`.
    bool fillsBoxes = false;
};

class Backend {
public:
    virtual ~Backend() = default;

    virtual const Capabilities& capabilities() const = 0;
    /// Throws NotSupported, naming the feature, if `execute` could not draw this exactly. Changes nothing.
    virtual void checkSupport(const QuadBatch& /*batch*/) const {}

    /// Ids are small, chosen by the caller and reused. A new texture is all zero.
    virtual void createTexture(TextureId id, const TextureDesc& desc) = 0;
    /// `pitch` is in bytes. Passes already executed keep the old pixels.
    virtual void updateTexture(TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) = 0;
    /// Reads an Rgba8 target from `at`, waiting for the passes that write it.
    virtual void readTexture(TextureId id, IntPoint at, ImageSpan out) = 0;
    virtual void releaseTexture(TextureId id) = 0;

    /// Throws NotSupported if there is no variant for this back end.
    virtual void createShader(ShaderId id, const ShaderVariants& variants) = 0;
    /// Drops whatever was kept for a `Retained::buffer`.
    virtual void releaseBuffer(BufferId /*id*/) {}

    /// Runs the passes in order. What they point to lasts only for the call.
    virtual void execute(std::span<const Pass> passes) = 0;
    /// Executes, and leaves all of `result` in `out` and not necessarily in the texture. The passes must not depend on
    /// what `result` held. This lets the CPU draw straight into the caller's memory.
    virtual void executeInto(std::span<const Pass> passes, TextureId result, ImageSpan out) {
        execute(passes);
        readTexture(result, {}, out);
    }
    /// Waits until every pass has been drawn.
    virtual void finish() {}

    /// The screen's size in pixels now, to which the back end resizes itself; empty if there is none or it is hidden.
    virtual PixelSize screenSize() = 0;
    /// Refreshes to wait for each frame: 0, 1 or 2. Returns whether `present` will now wait for the display.
    virtual bool setPresentInterval(int interval) = 0;
    /// Shows `image` over black, stretched to `area`, which may pass the screen's edges. False if nothing was shown.
    virtual bool present(TextureId image, IntRect area, Scaling scaling) = 0;
};

}  // namespace weft::detail::seam
