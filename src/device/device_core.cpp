#include "device/device_core.h"

#include <weft/error.h>
#include <weft/limits.h>

#include <cstring>
#include <limits>
#include <utility>

#include "core/text.h"
#include "device/art_store.h"

namespace weft::detail {
namespace {

using seam::TextureId;

std::ptrdiff_t shadowPitch(const seam::TextureDesc& desc, int level) {
    return std::ptrdiff_t{mipSize(desc.size, level).width} * seam::bytesPerPixel(desc.format);
}

void checkSize(const seam::TextureDesc& desc, int limit) {
    if (desc.size.empty()) fail<std::invalid_argument>("a texture cannot be ", desc.size);
    const bool couldBePalette = desc.use == seam::TextureUse::Art && desc.size.height == 1;
    if (desc.size.width > (couldBePalette ? limits::paletteColors : limit) || desc.size.height > limit) {
        fail<std::invalid_argument>("a texture of ", desc.size, " is past the limit of ", limit, " pixels a side");
    }
}

}  // namespace

auto DeviceCore::guarded(auto call) {
    if (backend_) {
        try {
            return call();
        } catch (const DeviceLost&) {
            backend_.reset();
        }
    }
    recover();
    try {
        return call();
    } catch (const DeviceLost&) {
        backend_.reset();
        throw;
    }
}

void DeviceCore::unguarded(auto call) noexcept {
    try {
        if (backend_) call();
    } catch (const Error&) {
        backend_.reset();
    }
}

DeviceCore::DeviceCore(BackendMaker make, int threads)
    : make_{std::move(make)},
      threads_{threads},
      backend_{make_()},
      capabilities_{backend_->capabilities()},
      art_{std::make_unique<ArtStore>(*this)} {
    capabilities_.maxTextureSize = std::min(capabilities_.maxTextureSize, limits::textureSize);
}

DeviceCore::~DeviceCore() = default;

void DeviceCore::disown(const void* part) noexcept {
    std::erase_if(parts_, [part](const std::shared_ptr<void>& kept) { return kept.get() == part; });
}

void DeviceCore::checkSupport(const seam::QuadBatch& batch) {
    guarded([&] { backend_->checkSupport(batch); });
}

// ---- Textures

TextureId DeviceCore::createTexture(const seam::TextureDesc& desc) {
    checkSize(desc, capabilities_.maxTextureSize);
    Texture texture{.desc = desc, .live = true};
    if (desc.use != seam::TextureUse::Target) texture.shadows.resize(desc.levels);
    // The id is chosen inside the call because a handler, run during recovery, may make textures too.
    return guarded([&] {
        if (freeIds_.empty()) {
            if (textures_.size() > std::numeric_limits<std::uint16_t>::max()) {
                fail<std::invalid_argument>("past the limit of 65535 textures, atlases and palettes on one device");
            }
            // Room for every id now, so that releasing cannot fail.
            if (freeIds_.capacity() < textures_.size()) freeIds_.reserve(2 * textures_.size());
            heldIds_.reserve(freeIds_.capacity());
            textures_.emplace_back();
            freeIds_.push_back(static_cast<TextureId>(textures_.size() - 1));
        }
        const TextureId id = freeIds_.back();
        backend_->createTexture(id, desc);
        freeIds_.pop_back();
        touch(entry(id) = std::move(texture));
        return id;
    });
}

void DeviceCore::updateTexture(TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) {
    if (area.empty()) return;
    settleClear();
    Texture& texture = entry(id);
    const std::ptrdiff_t keptPitch = shadowPitch(texture.desc, level);
    const bool shadowed = !texture.shadows.empty();
    if (shadowed) texture.shadows[level].resize(keptPitch * mipSize(texture.desc.size, level).height);
    guarded([&] { backend_->updateTexture(id, level, area, pixels, pitch); });
    const std::ptrdiff_t each = seam::bytesPerPixel(texture.desc.format);
    for (int y = 0; shadowed && y < area.height; ++y) {
        std::memcpy(texture.shadows[level].data() + (area.y + y) * keptPitch + area.x * each,
                    static_cast<const std::byte*>(pixels) + y * pitch, area.width * each);
    }
    texture.authoredLevels |= 1U << level;
    touch(texture);
}

void DeviceCore::readTexture(TextureId id, IntPoint at, ImageSpan out, int level) {
    if (out.size().empty()) return;
    const Texture& texture = entry(id);
    if (texture.shadows.empty()) {
        settleClear();
        guarded([&] { backend_->readTexture(id, at, out); });
    } else if (texture.shadows[level].empty()) {
        for (int y = 0; y < out.height; ++y) std::ranges::fill(out.row(y), colors::transparent);
    } else {
        const PixelSize size = mipSize(texture.desc.size, level);
        const ImageView kept{reinterpret_cast<const Rgba8*>(texture.shadows[level].data()), size.width, size.height};
        copyPixels(kept.cropped({at.x, at.y, out.width, out.height}), out);
    }
}

void DeviceCore::releaseTexture(TextureId id) noexcept {
    if (id == TextureId::None) return;
    for (DrawState& state : drawStates_) {
        if (state.bound == id) rebind(state.boundObject, nullptr);
    }
    if (!batches_.empty()) {
        heldIds_.push_back(id);
    } else {
        drop(id);
    }
}

void DeviceCore::flushBatches() {
    for (std::size_t i = 0; handlersRunning_ == 0 && i < batches_.size(); ++i) batches_[i]->flush();
}

void DeviceCore::closeBatch(OpenBatch& batch) noexcept {
    std::erase(batches_, &batch);
    if (!batches_.empty()) return;
    for (const TextureId id : heldIds_) drop(id);
    heldIds_.clear();
}

void DeviceCore::drop(TextureId id) noexcept {
    if (clear_ && clear_->target == id) clear_.reset();
    unguarded([&] { backend_->releaseTexture(id); });
    touch(entry(id));
    entry(id) = {};
    freeIds_.push_back(id);
}

void DeviceCore::touch(Texture& texture) {
    texture.version = ++lastVersion_;
    if (texture.desc.use == seam::TextureUse::Art) artVersion_ = lastVersion_;
}

// ---- Drawing

seam::ShaderId DeviceCore::shader(const ShaderVariants& variants) {
    const auto known = std::ranges::find(shaders_, &variants);
    if (known != shaders_.end()) return static_cast<seam::ShaderId>(known - shaders_.begin() + 1);
    return guarded([&] {
        const auto id = static_cast<seam::ShaderId>(shaders_.size() + 1);
        backend_->createShader(id, variants);
        shaders_.push_back(&variants);
        return id;
    });
}

void DeviceCore::releaseBuffer(seam::BufferId id) noexcept {
    unguarded([&] { backend_->releaseBuffer(id); });
}

void DeviceCore::clear(TextureId target, Rgba8 color) {
    if (clear_ && clear_->target != target) settleClear();
    clear_ = {target, color};
    touch(entry(target));
}

void DeviceCore::settleClear() {
    // A loop, because a handler that runs during recovery may clear as well.
    while (const std::optional<Clear> clear = std::exchange(clear_, std::nullopt)) {
        const seam::Pass pass = seam::DrawPass{.target = clear->target, .clear = clear->color};
        guarded([&] { backend_->execute({&pass, 1}); });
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
    guarded([&] { backend_->execute(passes); });
    touchTargets(passes);
}

void DeviceCore::executeInto(std::span<const seam::Pass> passes, TextureId result, ImageSpan out) {
    settleClear();
    guarded([&] { backend_->executeInto(passes, result, out); });
    touchTargets(passes);
}

void DeviceCore::touchTargets(std::span<const seam::Pass> passes) {
    for (const seam::Pass& pass : passes) touch(entry(std::visit([](const auto& any) { return any.target; }, pass)));
}

void DeviceCore::finish() {
    settleClear();
    guarded([&] { backend_->finish(); });
}

PixelSize DeviceCore::screenSize() {
    return guarded([&] { return backend_->screenSize(); });
}

bool DeviceCore::setPresentInterval(int interval) {
    const bool waits = guarded([&] { return backend_->setPresentInterval(interval); });
    presentInterval_ = interval;
    return waits;
}

bool DeviceCore::present(TextureId image, IntRect area, seam::Scaling scaling) {
    settleClear();
    return guarded([&] { return backend_->present(image, area, scaling); });
}

// ---- Draw state

DrawState& DeviceCore::editDrawState() {
    ++drawStateVersion_;
    return drawStates_.back();
}

void DeviceCore::pushDrawState(const DrawState& state) {
    drawStates_.push_back(state);
    ++drawStateVersion_;
}

void DeviceCore::popDrawState() noexcept {
    drawStates_.pop_back();
    ++drawStateVersion_;
}

void DeviceCore::rebind(const RenderTarget2D* from, RenderTarget2D* to) noexcept {
    for (DrawState& state : drawStates_) {
        if (state.boundObject != from) continue;
        state.boundObject = to;
        if (to == nullptr) state.bind();
        ++drawStateVersion_;
    }
}

void DeviceCore::unbind(const Texture2D& texture) noexcept {
    for (const DrawState& state : drawStates_) {
        if (state.boundObject == &texture) rebind(state.boundObject, nullptr);
    }
}

// ---- Loss

void DeviceCore::simulateLoss() {
    settleClear();
    backend_.reset();
    recover();
}

void DeviceCore::recover() {
    // Recovery may take several calls to succeed; it is still one loss.
    if (!std::exchange(lossReported_, true)) report(DeviceEvent::Lost);
    if (!backend_ && !std::exchange(resettingReported_, true)) report(DeviceEvent::Resetting);
    // A handler that used the device has recovered it already.
    if (backend_) return;
    std::unique_ptr<seam::Backend> fresh;
    try {
        fresh = make_();
        refill(*fresh);
    } catch (const Error& error) {
        fail<DeviceLost>("the graphics device was lost and did not come back: ", error.what());
    }
    backend_ = std::move(fresh);
    lossReported_ = resettingReported_ = false;
    ++generation_;
    for (Texture& texture : textures_) touch(texture);
    report(DeviceEvent::Reset);
    settleClear();
    if (!backend_) throw DeviceLost{"the graphics device was lost again while it was being refilled"};
}

void DeviceCore::refill(seam::Backend& fresh) const {
    for (std::size_t index = 1; index < textures_.size(); ++index) {
        const Texture& texture = textures_[index];
        if (!texture.live) continue;
        const auto id = static_cast<TextureId>(index);
        fresh.createTexture(id, texture.desc);
        for (int level = 0; level < std::ssize(texture.shadows); ++level) {
            if (texture.shadows[level].empty()) continue;
            fresh.updateTexture(id, level, IntRect::of(mipSize(texture.desc.size, level)),
                                texture.shadows[level].data(), shadowPitch(texture.desc, level));
        }
    }
    for (std::size_t index = 0; index < shaders_.size(); ++index) {
        fresh.createShader(static_cast<seam::ShaderId>(index + 1), *shaders_[index]);
    }
    if (presentInterval_) fresh.setPresentInterval(*presentInterval_);
}

void DeviceCore::report(DeviceEvent event) {
    // A copy, since the handler may replace itself.
    const auto handler = handler_;
    if (!handler) return;
    ++handlersRunning_;
    try {
        handler(event);
    } catch (...) {
        --handlersRunning_;
        throw;
    }
    --handlersRunning_;
}

}  // namespace weft::detail
