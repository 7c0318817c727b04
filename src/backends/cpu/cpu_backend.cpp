#include "backends/cpu/cpu_backend.h"

#include <weft/error.h>
#include <weft/limits.h>

#include "backends/cpu/draw_pass.h"
#include "backends/cpu/screen_scaler.h"
#include "backends/cpu/shader_pass.h"
#include "core/text.h"

namespace weft::detail::cpu {
namespace {

using namespace seam;

class CpuBackend final : public Backend {
public:
    CpuBackend(const BackendOptions& options, std::shared_ptr<ThreadPool> threads)
        : screen_{options.screen}, pool_{std::move(threads)} {
        chooseGathers();
    }

    const Capabilities& capabilities() const override { return capabilities_; }

    void createTexture(TextureId id, const TextureDesc& desc) override { textures_.create(id, desc); }
    void releaseTexture(TextureId id) override { textures_.release(id); }

    void updateTexture(TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) override {
        textures_.update(id, level, area, pixels, pitch);
    }

    void readTexture(TextureId id, IntPoint at, ImageSpan out) override {
        copyPixels(textures_[id].level().image().cropped({at.x, at.y, out.width, out.height}), out);
    }

    void createShader(ShaderId id, const ShaderVariants& variants) override {
        if (variants.cpu == nullptr)
            fail<NotSupported>("the shader ", variants.name, " has no variant for the CPU back end");
        shaders_.resize(std::max(shaders_.size(), static_cast<std::size_t>(id) + 1));
        shaders_[static_cast<std::size_t>(id)] = variants;
    }

    void releaseBuffer(BufferId id) override { draws_.releaseBuffer(id); }

    void execute(std::span<const Pass> passes) override {
        for (const Pass& pass : passes) std::visit([this](const auto& typed) { run(typed); }, pass);
    }

    void executeInto(std::span<const Pass> passes, TextureId result, ImageSpan out) override {
        const Level own =
            textures_.lend(result, {reinterpret_cast<std::byte*>(out.pixels), out.size(), out.stride, true});
        try {
            execute(passes);
        } catch (...) {
            textures_.lend(result, own);
            throw;
        }
        textures_.lend(result, own);
    }

    PixelSize screenSize() override { return screen_.size && screen_.show ? screen_.size() : PixelSize{}; }

    bool setPresentInterval(int interval) override {
        return screen_.setPresentInterval && screen_.setPresentInterval(interval) && interval > 0;
    }

    bool present(TextureId image, IntRect area, Scaling scaling) override {
        const PixelSize size = screenSize();
        if (size.empty()) return false;
        screen_.show(scaler_.scale(textures_[image].level().image(), size, area, scaling, *pool_));
        return true;
    }

private:
    void run(const DrawPass& pass) { draws_.run(pass); }
    void run(const ShaderPass& pass) {
        runShaderPass(pass, shaders_[static_cast<std::size_t>(pass.shader)], textures_, *pool_);
    }

    Capabilities capabilities_{.kind = BackendKind::Cpu,
                               .hardware = instructionSet(),
                               .maxTextureSize = limits::textureSize,
                               .fillsCutOuts = true,
                               .fillsBoxes = true};
    PixelScreen screen_;
    std::shared_ptr<ThreadPool> pool_;
    Textures textures_;
    std::vector<ShaderVariants> shaders_;
    DrawPassRunner draws_{textures_, *pool_};
    ScreenScaler scaler_;
};

}  // namespace

std::unique_ptr<Backend> makeBackend(const BackendOptions& options, std::shared_ptr<ThreadPool> threads) {
    return std::make_unique<CpuBackend>(options, std::move(threads));
}

}  // namespace weft::detail::cpu
