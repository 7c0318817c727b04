#include "backends/direct2d/direct2d_backend.h"

#include <weft/error.h>

#include "backends/direct2d/route.h"
#include "backends/direct2d/swap_chain.h"
#include "core/text.h"

namespace weft::detail::direct2d {
namespace {

using namespace seam;

class Direct2DBackend final : public Backend {
public:
    explicit Direct2DBackend(const BackendOptions& options)
        : device_{options.debug || switchedOn("WEFT_DIRECT2D_DEBUG_LAYER")}, screen_{options.screen} {
        if (options.nativeWindow != nullptr) window_.emplace(device_, static_cast<HWND>(options.nativeWindow));
    }

    const Capabilities& capabilities() const override { return capabilities_; }
    void checkSupport(const QuadBatch& batch) const override;

    void createTexture(TextureId id, const TextureDesc& desc) override { textures_.create(id, desc); }
    void updateTexture(TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) override {
        textures_.update(id, level, area, pixels, pitch);
    }
    void readTexture(TextureId id, IntPoint at, ImageSpan out) override {
        if (!out.size().empty()) device_.read(textures_[id].bitmaps[0].Get(), at, out);
    }
    void releaseTexture(TextureId id) override { textures_.release(id); }

    void createShader(ShaderId /*id*/, const ShaderVariants& variants) override {
        fail<NotSupported>("Direct2D cannot run the shader ", variants.name);
    }

    void execute(std::span<const Pass> passes) override;
    void finish() override { device_.finish(); }

    PixelSize screenSize() override;
    bool setPresentInterval(int interval) override;
    bool present(TextureId image, IntRect area, Scaling scaling) override;

private:
    void checkPass(const Pass& pass) const;
    void draw(const QuadBatch& batch);

    Device device_;
    Painter painter_{device_};
    Features features_ = probe(device_, painter_);
    Capabilities capabilities_{BackendKind::Direct2D, device_.name(), device_.maxBitmapSize(), false, false, false};
    TextureStore textures_{device_, painter_};
    std::optional<SwapChain> window_;
    PixelScreen screen_;
    int presentInterval_ = 1;
};

void Direct2DBackend::checkSupport(const QuadBatch& batch) const {
    checkBlending(batch.blending, features_);
    for (const Quad& quad : batch.quads.items.subspan(batch.first, batch.count)) {
        routeOf(quad, batch, textures_[quad.patch.texture], features_);
    }
}

void Direct2DBackend::checkPass(const Pass& pass) const {
    if (std::holds_alternative<ShaderPass>(pass)) throw NotSupported{"Direct2D cannot run shaders"};
    for (const Draw& one : std::get<DrawPass>(pass).draws) {
        if (std::holds_alternative<TileMap>(one)) throw NotSupported{"Direct2D cannot draw tile maps"};
        if (std::holds_alternative<TriangleBatch>(one)) throw NotSupported{"Direct2D cannot draw triangles"};
        checkSupport(std::get<QuadBatch>(one));
    }
}

void Direct2DBackend::execute(std::span<const Pass> passes) {
    // A refusal must come before the first pixel changes.
    for (const Pass& pass : passes) checkPass(pass);
    for (const Pass& any : passes) {
        const auto& pass = std::get<DrawPass>(any);
        painter_.paint(textures_.edit(pass.target), [&] {
            if (pass.clear) painter_.clear(*pass.clear);
            for (const Draw& one : pass.draws) draw(std::get<QuadBatch>(one));
        });
    }
    device_.logDebugMessages();
}

void Direct2DBackend::draw(const QuadBatch& batch) {
    for (const Quad& quad : batch.quads.items.subspan(batch.first, batch.count)) {
        const Texture& texture = textures_[quad.patch.texture];
        const Route route = routeOf(quad, batch, texture, features_);
        const IntRect pixels = route.placement.pixels;
        if (pixels.empty()) continue;
        Picture picture = route.resample
                              ? Picture{device_.makeBitmap(resampled(quad, batch, texture.levels, pixels)),
                                        Placement::stretched(pixels.size(), pixels)}
                              : textures_.picture(quad.patch.texture, route.level, route.placement, route.ink);
        picture.opacity = route.opacity;
        if (route.erase) painter_.erase(pixels);
        painter_.draw(picture, *route.blend);
    }
}

PixelSize Direct2DBackend::screenSize() {
    if (window_) return window_->clientSize();
    return screen_.size && screen_.show ? screen_.size() : PixelSize{};
}

bool Direct2DBackend::setPresentInterval(int interval) {
    if (!window_) return screen_.setPresentInterval && screen_.setPresentInterval(interval);
    presentInterval_ = interval;
    return interval != 0;
}

bool Direct2DBackend::present(TextureId image, IntRect area, Scaling scaling) {
    if (scaling == Scaling::Sharp) throw NotSupported{"Direct2D cannot present with sharp scaling"};
    if (scaling == Scaling::Linear && !features_.linear)
        throw NotSupported{"this Direct2D runtime lacks linear filtering"};
    const PixelSize size = screenSize();
    if (size.empty()) return false;
    const Texture& texture = textures_[image];
    Placement placement =
        Placement::stretched(texture.desc.size, area, scaling == Scaling::Linear ? Filter::Linear : Filter::Nearest);
    placement.pixels = area.intersected(IntRect::of(size));
    const Bitmap target = window_ ? Bitmap{window_->buffer(size)} : device_.makeTarget(size);
    painter_.paint(target.Get(), [&] {
        painter_.clear(colors::black);
        if (!placement.pixels.empty()) painter_.draw(textures_.picture(image, 0, placement, {}));
    });
    if (window_) return window_->present(presentInterval_);
    Image shown{size};
    device_.read(target.Get(), {}, shown);
    screen_.show(shown);
    return true;
}

}  // namespace

std::unique_ptr<Backend> makeBackend(const BackendOptions& options) {
    return std::make_unique<Direct2DBackend>(options);
}

}  // namespace weft::detail::direct2d
