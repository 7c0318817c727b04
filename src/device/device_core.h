// What both ways of drawing share: the back end, and a record of everything made on it, from which a lost device is
// rebuilt. Every call that reaches the back end recovers from DeviceLost before it returns.
#pragma once

#include <functional>
#include <memory>

#include "seam/backend.h"

namespace weft {

class ArtStore;
class GraphicsDevice;
class Texture2D;

class DeviceCore {
public:
    using BackendMaker = std::function<std::unique_ptr<seam::Backend>()>;

    /// `make` is called now, and again after each loss.
    explicit DeviceCore(BackendMaker make);
    ~DeviceCore();

    const seam::Capabilities& capabilities() const;
    /// Atlases and palettes.
    ArtStore& art();
    /// Grows with each recovery, after which every target is transparent.
    std::uint64_t generation() const;

    /// Art and images keep a shadow copy. Throws std::invalid_argument for a size past the back end's limit.
    seam::TextureId createTexture(const seam::TextureDesc& desc);
    void updateTexture(seam::TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch);
    void readTexture(seam::TextureId id, IntPoint at, ImageSpan out);
    void releaseTexture(seam::TextureId id) noexcept;
    const seam::TextureDesc& describe(seam::TextureId id) const;
    /// Never repeats: it changes when the texture is made, updated, drawn into or lost.
    std::uint64_t version(seam::TextureId id) const;
    /// Changes whenever any Art does.
    std::uint64_t artVersion() const;

    /// The shader made from `variants`, made on first use. It is known by its address, and must outlive the device.
    seam::ShaderId shader(const ShaderVariants& variants);
    /// An id that has never been used.
    seam::BufferId createBuffer();
    void releaseBuffer(seam::BufferId id) noexcept;

    /// After a loss the passes are run again on the new back end.
    void execute(std::span<const seam::Pass> passes);
    void executeInto(std::span<const seam::Pass> passes, seam::TextureId result, ImageSpan out);
    void finish();

    PixelSize screenSize();
    bool setPresentInterval(int interval);
    bool present(seam::TextureId image, IntRect area, seam::Scaling scaling);
};

/// The core behind a device. Resources hold it weakly, so that they can outlive the device.
const std::shared_ptr<DeviceCore>& coreOf(const GraphicsDevice& device);
/// Throws std::invalid_argument if `texture` is stale or belongs to another device.
seam::TextureId textureIdOf(const Texture2D& texture, const DeviceCore& core);

}  // namespace weft
