// Pictures on a device. They hold exactly the bytes that they are given, which SpriteBatch takes as premultiplied.
// Library: weft::render
#pragma once

#include <weft/image.h>

#include <filesystem>
#include <memory>
#include <optional>

namespace weft {

namespace detail {
class DeviceCore;
struct TextureAccess;
}  // namespace detail

class GraphicsDevice;

struct TextureOptions {
    /// Mip levels; 0 is the whole chain, down to 1x1. Weft never fills them: only those given to `setData` are sampled.
    int levels = 1;
};

/// Which texels a run of RGBA bytes stands for.
struct ByteLayout {
    /// The whole level if left out.
    std::optional<IntRect> area{};
    int level = 0;
    /// Bytes from one row to the next; 0 means no padding.
    std::size_t pitch = 0;
};

/// A wrong argument throws std::invalid_argument and changes nothing. So does any use of a stale texture: one that
/// is empty, was moved from or has outlived its device.
class Texture2D {
public:
    Texture2D() = default;
    /// Starts transparent.
    Texture2D(GraphicsDevice& device, PixelSize size, const TextureOptions& options = {});
    /// Starts with `pixels` as level 0.
    Texture2D(GraphicsDevice& device, ImageView pixels, const TextureOptions& options = {});
    ~Texture2D();
    Texture2D(Texture2D&& other) noexcept;
    Texture2D& operator=(Texture2D&& other) noexcept;

    /// False if it is stale.
    explicit operator bool() const { return !core_.expired(); }
    int width() const { return size_.width; }
    int height() const { return size_.height; }
    PixelSize size() const { return size_; }
    int levelCount() const { return levels_; }
    /// Each side is max(1, side >> level).
    PixelSize levelSize(int level) const;

    /// Writes `pixels` with their top left at `at`.
    void setData(ImageView pixels, IntPoint at = {}, int level = 0);
    void setData(std::span<const std::uint8_t> bytes, const ByteLayout& layout = {});
    /// A whole level.
    Image getData(int level = 0) const;
    /// Fills `out` with the texels from `at` on.
    void getData(ImageSpan out, IntPoint at = {}, int level = 0) const;
    /// Padding between rows is left as it is.
    void getData(std::span<std::uint8_t> bytes, const ByteLayout& layout = {}) const;

protected:
    Texture2D(GraphicsDevice& device, PixelSize size, int levels, bool isTarget);

private:
    friend detail::TextureAccess;

    void release() noexcept;

    std::weak_ptr<detail::DeviceCore> core_;
    /// Says which device it belongs to without the cost of locking `core_`.
    const detail::DeviceCore* owner_ = nullptr;
    PixelSize size_;
    std::uint16_t id_ = 0;
    std::uint16_t levels_ = 0;
};

/// Reads a PNG, JPEG, BMP or GIF and premultiplies it, ready for the default blend state. Throws FileError.
Texture2D loadTexture(GraphicsDevice& device, const std::filesystem::path& file);
Texture2D loadTextureFromMemory(GraphicsDevice& device, std::span<const std::uint8_t> file);

/// What becomes of a target's pixels when it is bound.
enum class RenderTargetUsage : std::uint8_t {
    /// They are cleared to opaque black.
    DiscardContents,
    PreserveContents,
    /// They are kept, on every back end.
    PlatformContents,
};

struct RenderTargetOptions {
    RenderTargetUsage usage = RenderTargetUsage::DiscardContents;
    /// Refused with NotSupported.
    bool mipMap = false;
    /// 0 or 1. More is refused with NotSupported.
    int multiSampleCount = 0;
};

/// A texture that can be drawn into. It starts transparent, and is transparent again after the device is lost.
class RenderTarget2D : public Texture2D {
public:
    RenderTarget2D() = default;
    RenderTarget2D(GraphicsDevice& device, PixelSize size, const RenderTargetOptions& options = {});
    /// A target stays bound when it is moved.
    RenderTarget2D(RenderTarget2D&& other) noexcept;
    RenderTarget2D& operator=(RenderTarget2D&& other) noexcept;

    RenderTargetUsage usage() const { return usage_; }

private:
    RenderTargetUsage usage_ = RenderTargetUsage::DiscardContents;
};

}  // namespace weft
