// What both ways of drawing share: the back end, and a record of everything made on it, from which a lost device is
// rebuilt. Every call that reaches the back end recovers from DeviceLost before it returns.
#pragma once

#include <weft/graphics_device.h>
#include <weft/texture.h>

#include <deque>
#include <functional>
#include <memory>

#include "device/draw_state.h"
#include "device/stages.h"
#include "seam/backend.h"

namespace weft::detail {

class ArtStore;

constexpr PixelSize mipSize(PixelSize size, int level) {
    return {std::max(1, size.width >> level), std::max(1, size.height >> level)};
}

/// Draws that have been asked for and not yet sent.
class OpenBatch {
public:
    virtual void flush() = 0;

protected:
    ~OpenBatch() = default;
};

class DeviceCore {
public:
    using BackendMaker = std::function<std::unique_ptr<seam::Backend>()>;

    /// `make` is called now, and again after each loss.
    explicit DeviceCore(BackendMaker make, int threads = 0);
    ~DeviceCore();
    DeviceCore(const DeviceCore&) = delete;
    DeviceCore& operator=(const DeviceCore&) = delete;

    const seam::Capabilities& capabilities() const { return capabilities_; }
    /// For drawing on the CPU, as in BackendOptions.
    int threads() const { return threads_; }
    /// Throws NotSupported if the back end cannot draw `batch` exactly.
    void checkSupport(const seam::QuadBatch& batch);
    /// Atlases and palettes.
    ArtStore& art() { return *art_; }
    /// Games' own shaders.
    StageRegistry& stages() { return stages_; }
    /// Grows with each recovery, after which every target is transparent.
    std::uint64_t generation() const { return generation_; }

    /// Art and images keep a shadow copy. Throws std::invalid_argument for a size past the back end's limit.
    seam::TextureId createTexture(const seam::TextureDesc& desc);
    void updateTexture(seam::TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch);
    /// Reads any Rgba8 texture.
    void readTexture(seam::TextureId id, IntPoint at, ImageSpan out, int level = 0);
    void releaseTexture(seam::TextureId id) noexcept;
    const seam::TextureDesc& describe(seam::TextureId id) const { return entry(id).desc; }
    /// Never repeats: it changes when the texture is made, updated, drawn into or lost.
    std::uint64_t version(seam::TextureId id) const { return entry(id).version; }
    /// Changes whenever any Art does.
    std::uint64_t artVersion() const { return artVersion_; }
    /// Bit n is set if level n has been written. Level 0 always counts.
    std::uint32_t authoredLevels(seam::TextureId id) const { return entry(id).authoredLevels; }
    /// Between these two, which nest, released textures live on: an open batch still names them.
    void openBatch(OpenBatch& batch) { batches_.push_back(&batch); }
    void closeBatch(OpenBatch& batch) noexcept;
    /// Draws what is waiting in every open batch, unless a device event is being handled, which may be inside one.
    void flushBatches();

    /// The shader made from `variants`, made on first use. It is known by its address, and must outlive the device.
    seam::ShaderId shader(const ShaderVariants& variants);
    /// An id that has never been used.
    seam::BufferId createBuffer() { return seam::BufferId{++lastBuffer_}; }
    void releaseBuffer(seam::BufferId id) noexcept;

    /// Fills a target with a premultiplied colour. It is put off, to join the next pass that draws there.
    void clear(seam::TextureId target, Rgba8 color);
    /// After a loss the passes are run again on the new back end.
    void execute(std::span<const seam::Pass> passes);
    void executeInto(std::span<const seam::Pass> passes, seam::TextureId result, ImageSpan out);
    void finish();

    PixelSize screenSize();
    bool setPresentInterval(int interval);
    bool present(seam::TextureId image, IntRect area, seam::Scaling scaling);

    const DrawState& drawState() const { return drawStates_.back(); }
    DrawState& editDrawState();
    /// Changes whenever the draw state may have.
    std::uint64_t drawStateVersion() const { return drawStateVersion_; }
    void pushDrawState(const DrawState& state);
    void popDrawState() noexcept;
    /// Wherever `from` is bound, binds `to` in its place, or the back buffer if that is null.
    void rebind(const RenderTarget2D* from, RenderTarget2D* to) noexcept;
    void unbind(const Texture2D& texture) noexcept;

    /// Keeps `part` until `disown`, or until the core goes. A part that needs the core to be destroyed can then serve
    /// something that outlives it.
    void own(std::shared_ptr<void> part) { parts_.push_back(std::move(part)); }
    void disown(const void* part) noexcept;

    void onEvent(std::function<void(DeviceEvent)> handler) { handler_ = std::move(handler); }
    void simulateLoss();
    bool inEventHandler() const { return handlersRunning_ > 0; }

private:
    struct Texture {
        seam::TextureDesc desc{};
        bool live = false;
        std::uint32_t authoredLevels = 1;
        std::uint64_t version = 0;
        /// One for each level, empty until it is written; none for a target.
        std::vector<std::vector<std::byte>> shadows{};
    };
    struct Clear {
        seam::TextureId target;
        Rgba8 color;
    };

    Texture& entry(seam::TextureId id) { return textures_[static_cast<std::size_t>(id)]; }
    const Texture& entry(seam::TextureId id) const { return textures_[static_cast<std::size_t>(id)]; }
    void touch(Texture& texture);
    void touchTargets(std::span<const seam::Pass> passes);
    void drop(seam::TextureId id) noexcept;
    void settleClear();

    /// Returns `call()`, which is run once more if it meets a loss.
    auto guarded(auto call);
    /// For calls that must not throw: a loss is left for the next call to recover from.
    void unguarded(auto call) noexcept;
    void recover();
    void refill(seam::Backend& fresh) const;
    void report(DeviceEvent event);

    BackendMaker make_;
    int threads_;
    StageRegistry stages_;
    /// Null from a loss until recovery succeeds.
    std::unique_ptr<seam::Backend> backend_;
    seam::Capabilities capabilities_;
    /// By id. A deque, so that references last while a handler makes more.
    std::deque<Texture> textures_{1};
    std::vector<seam::TextureId> freeIds_;
    std::vector<seam::TextureId> heldIds_;
    std::vector<OpenBatch*> batches_;
    /// Shader n is at n - 1.
    std::vector<const ShaderVariants*> shaders_;
    std::optional<Clear> clear_;
    std::optional<int> presentInterval_;
    std::vector<DrawState> drawStates_{1};
    std::function<void(DeviceEvent)> handler_;
    bool lossReported_ = false, resettingReported_ = false;
    int handlersRunning_ = 0;
    std::uint32_t lastBuffer_ = 0;
    std::uint64_t generation_ = 0;
    std::uint64_t lastVersion_ = 0;
    std::uint64_t artVersion_ = 0;
    std::uint64_t drawStateVersion_ = 0;
    std::unique_ptr<ArtStore> art_;
    std::vector<std::shared_ptr<void>> parts_;
};

/// The parts of a texture that games do not see.
struct TextureAccess {
    static seam::TextureId id(const Texture2D& texture) { return seam::TextureId{texture.id_}; }
    /// A texture's weak pointer keeps its core's memory, so no later core can have that address.
    static bool belongsTo(const Texture2D& texture, const DeviceCore& core) { return texture.owner_ == &core; }
    /// Null if the texture is stale.
    static std::shared_ptr<DeviceCore> core(const Texture2D& texture) { return texture.core_.lock(); }
};

/// The core behind a device. Resources hold it weakly, so that they can outlive the device.
const std::shared_ptr<DeviceCore>& coreOf(const GraphicsDevice& device);
/// Throws std::invalid_argument if `texture` is stale or belongs to another device.
seam::TextureId textureIdOf(const Texture2D& texture, const DeviceCore& core);

}  // namespace weft::detail
