#include "device/device_core.h"

#include <weft/limits.h>

#include <utility>

#include "core/text.h"
#include "device/art_store.h"

namespace weft::detail {
namespace {

using seam::TextureId;

void checkSize(const seam::TextureDesc& desc, int limit) {
    if (desc.size.empty()) fail<std::invalid_argument>("a texture cannot be ", desc.size);
    const bool couldBePalette = desc.use == seam::TextureUse::Art && desc.size.height == 1;
    if (desc.size.width > (couldBePalette ? limits::paletteColors : limit) || desc.size.height > limit) {
        fail<std::invalid_argument>("a texture of ", desc.size, " is past the limit of ", limit, " pixels a side");
    }
}

}  // namespace

auto DeviceCore::withBackend(const auto& call) {
    const DeviceUse use{users_};
    return recovery_.retrying(call);
}

DeviceCore::DeviceCore(BackendMaker make, std::shared_ptr<ThreadPool> threads)
    : threads_{std::move(threads)},
      recovery_{std::move(make), *this},
      capabilities_{withBackend([](seam::Backend& backend) { return backend.capabilities(); })},
      art_{std::make_unique<ArtStore>(*this)} {
    capabilities_.maxTextureSize = std::min(capabilities_.maxTextureSize, limits::textureSize);
}

DeviceCore::~DeviceCore() = default;

void DeviceCore::disown(const void* part) noexcept {
    std::erase_if(parts_, [part](const std::shared_ptr<void>& kept) { return kept.get() == part; });
}

void DeviceCore::refill(seam::Backend& fresh) {
    textures_.refill(fresh);
    for (std::size_t index = 0; index < shaders_.size(); ++index) {
        fresh.createShader(static_cast<seam::ShaderId>(index + 1), *shaders_[index]);
    }
    if (presentInterval_) fresh.setPresentInterval(*presentInterval_);
}

// ---- Resources

TextureId DeviceCore::createTexture(const seam::TextureDesc& desc) {
    checkSize(desc, capabilities_.maxTextureSize);
    // The id is chosen inside the call because a handler, run during recovery, may make textures too.
    return withBackend([&](seam::Backend& backend) { return textures_.add(backend, desc); });
}

void DeviceCore::updateTexture(TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) {
    if (area.empty()) return;
    settleClear();
    withBackend([&](seam::Backend& backend) {
        textures_.reserve(id, level);
        backend.updateTexture(id, level, area, pixels, pitch);
        textures_.write(id, level, area, pixels, pitch);
    });
}

void DeviceCore::readTexture(TextureId id, IntPoint at, ImageSpan out, int level) {
    if (out.size().empty()) return;
    if (textures_.keepsPixels(id)) return textures_.read(id, level, at, out);
    settleClear();
    withBackend([&](seam::Backend& backend) { backend.readTexture(id, at, out); });
}

void DeviceCore::releaseTexture(TextureId id) noexcept {
    if (id == TextureId::None) return;
    const DeviceUse use{users_};
    drawStates_.unbind(id);
    batches_.empty() ? drop(id) : textures_.hold(id);
}

void DeviceCore::drop(TextureId id) noexcept {
    if (clear_ && clear_->target == id) clear_.reset();
    recovery_.ifAlive([&](seam::Backend& backend) { backend.releaseTexture(id); });
    textures_.remove(id);
}

seam::ShaderId DeviceCore::shader(const ShaderVariants& variants) {
    const auto known = std::ranges::find(shaders_, &variants);
    if (known != shaders_.end()) return static_cast<seam::ShaderId>(known - shaders_.begin() + 1);
    return withBackend([&](seam::Backend& backend) {
        const auto id = static_cast<seam::ShaderId>(shaders_.size() + 1);
        backend.createShader(id, variants);
        shaders_.push_back(&variants);
        return id;
    });
}

void DeviceCore::releaseBuffer(seam::BufferId id) noexcept {
    recovery_.ifAlive([&](seam::Backend& backend) { backend.releaseBuffer(id); });
}

// ---- Drawing

void DeviceCore::closeBatch(OpenBatch& batch) noexcept {
    batches_.remove(batch);
    if (batches_.empty()) textures_.releaseHeld([this](TextureId id) { drop(id); });
}

void DeviceCore::flushBatches() {
    if (!recovery_.inEventHandler()) batches_.flush();
}

void DeviceCore::checkSupport(const seam::QuadBatch& batch) {
    withBackend([&](seam::Backend& backend) { backend.checkSupport(batch); });
}

void DeviceCore::clear(TextureId target, Rgba8 color) {
    if (clear_ && clear_->target != target) settleClear();
    clear_ = {target, color};
    textures_.touch(target);
}

void DeviceCore::settleClear() {
    // A loop, because a handler that runs during recovery may clear as well.
    while (const std::optional<Clear> clear = std::exchange(clear_, std::nullopt)) {
        const seam::Pass pass = seam::DrawPass{.target = clear->target, .clear = clear->color};
        withBackend([&](seam::Backend& backend) { backend.execute({&pass, 1}); });
    }
}

void DeviceCore::execute(std::span<const seam::Pass> passes) {
    const auto* only = passes.size() == 1 ? std::get_if<seam::DrawPass>(passes.data()) : nullptr;
    seam::Pass joined;
    if (clear_ && only != nullptr && only->target == clear_->target) {
        joined = seam::DrawPass{only->target, only->clear.value_or(clear_->color), only->draws};
        passes = {&joined, 1};
        clear_.reset();
    }
    settleClear();
    withBackend([&](seam::Backend& backend) { backend.execute(passes); });
    touchTargets(passes);
}

void DeviceCore::executeInto(std::span<const seam::Pass> passes, TextureId result, ImageSpan out) {
    settleClear();
    withBackend([&](seam::Backend& backend) { backend.executeInto(passes, result, out); });
    touchTargets(passes);
}

void DeviceCore::touchTargets(std::span<const seam::Pass> passes) {
    for (const seam::Pass& pass : passes) textures_.touch(std::visit([](const auto& any) { return any.target; }, pass));
}

void DeviceCore::finish() {
    settleClear();
    withBackend([&](seam::Backend& backend) { backend.finish(); });
}

PixelSize DeviceCore::screenSize() {
    return withBackend([&](seam::Backend& backend) { return backend.screenSize(); });
}

bool DeviceCore::setPresentInterval(int interval) {
    const bool waits = withBackend([&](seam::Backend& backend) { return backend.setPresentInterval(interval); });
    presentInterval_ = interval;
    return waits;
}

bool DeviceCore::present(TextureId image, IntRect area, seam::Scaling scaling) {
    settleClear();
    return withBackend([&](seam::Backend& backend) { return backend.present(image, area, scaling); });
}

}  // namespace weft::detail
