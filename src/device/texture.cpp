#include <weft/texture.h>

#include <bit>
#include <cstring>
#include <utility>

#include "device/checks.h"
#include "device/device_core.h"

namespace weft {

using namespace detail;

namespace {

[[noreturn]] void failStale() {
    throw std::invalid_argument{"the texture is stale: it is empty, was moved from or has outlived its device"};
}

std::shared_ptr<DeviceCore> liveCore(const Texture2D& texture) {
    std::shared_ptr<DeviceCore> core = TextureAccess::core(texture);
    if (!core) failStale();
    return core;
}

int levelsFor(PixelSize size, int wanted) {
    const int chain = std::bit_width(static_cast<unsigned>(std::max({size.width, size.height, 1})));
    if (wanted < 0 || wanted > chain) {
        fail<std::invalid_argument>("a texture of ", size, " has at most ", chain, " levels, not ", wanted);
    }
    return wanted == 0 ? chain : wanted;
}

void checkInside(const Texture2D& texture, IntRect area, int level) {
    const PixelSize size = texture.levelSize(level);
    if (!IntRect::of(size).contains(area)) {
        fail<std::invalid_argument>(area, " is outside level ", level, " of the texture, which is ", size);
    }
}

IntRect checkedArea(const Texture2D& texture, ImageView pixels, IntPoint at, int level) {
    const IntRect area{at.x, at.y, pixels.width, pixels.height};
    checkInside(texture, area, level);
    if (area.empty()) return area;
    if (pixels.pixels == nullptr) throw std::invalid_argument{"the pixels are null"};
    if (pixels.stride < pixels.width) {
        fail<std::invalid_argument>("a stride of ", pixels.stride, " is short of a row of ", pixels.width, " pixels");
    }
    return area;
}

/// A ByteLayout that has been checked against a texture and a number of bytes.
struct ByteRows {
    IntRect area;
    std::size_t length;
    std::size_t pitch;
};

ByteRows checkedRows(const Texture2D& texture, std::size_t bytes, const ByteLayout& layout) {
    const IntRect area = layout.area.value_or(IntRect::of(texture.levelSize(layout.level)));
    checkInside(texture, area, layout.level);
    if (area.empty()) return {};
    const std::size_t length = area.width * sizeof(Rgba8);
    const std::size_t pitch = layout.pitch == 0 ? length : layout.pitch;
    if (pitch < length) fail<std::invalid_argument>("a pitch of ", pitch, " is short of a row of ", length, " bytes");
    if (bytes < length || (bytes - length) / pitch < static_cast<std::size_t>(area.height - 1)) {
        fail<std::invalid_argument>(bytes, " bytes are too few for ", area.size(), " pixels at a pitch of ", pitch);
    }
    return {area, length, pitch};
}

PixelSize checkedTargetSize(PixelSize size, const RenderTargetOptions& options) {
    checkKnown(options.usage, RenderTargetUsage::PlatformContents, "RenderTargetUsage");
    if (options.mipMap) throw NotSupported{"mipmapped render targets are not supported"};
    checkSingleSampled(options.multiSampleCount);
    return size;
}

}  // namespace

seam::TextureId detail::textureIdOf(const Texture2D& texture, const DeviceCore& core) {
    if (TextureAccess::belongsTo(texture, core)) return TextureAccess::id(texture);
    if (!texture) failStale();
    throw std::invalid_argument{"the texture belongs to another device"};
}

Texture2D::Texture2D(GraphicsDevice& device, PixelSize size, int levels, bool isTarget)
    : core_{coreOf(device)}, owner_{coreOf(device).get()}, size_{size}, levels_{static_cast<std::uint16_t>(levels)} {
    const seam::TextureUse use = isTarget ? seam::TextureUse::Target : seam::TextureUse::Image;
    id_ = static_cast<std::uint16_t>(coreOf(device)->createTexture({.size = size, .use = use, .levels = levels}));
}

Texture2D::Texture2D(GraphicsDevice& device, PixelSize size, const TextureOptions& options)
    : Texture2D{device, size, levelsFor(size, options.levels), false} {}

Texture2D::Texture2D(GraphicsDevice& device, ImageView pixels, const TextureOptions& options)
    : Texture2D{device, pixels.size(), options} {
    setData(pixels);
}

Texture2D::~Texture2D() { release(); }

Texture2D::Texture2D(Texture2D&& other) noexcept { *this = std::move(other); }

Texture2D& Texture2D::operator=(Texture2D&& other) noexcept {
    if (this == &other) return *this;
    // A plain texture cannot be a target. RenderTarget2D has moved the binding before it comes here.
    if (const auto core = other.core_.lock()) core->drawStates().unbind(other);
    release();
    core_ = std::move(other.core_);
    owner_ = std::exchange(other.owner_, nullptr);
    size_ = std::exchange(other.size_, {});
    id_ = std::exchange(other.id_, 0);
    levels_ = std::exchange(other.levels_, 0);
    return *this;
}

void Texture2D::release() noexcept {
    if (const auto core = core_.lock()) core->releaseTexture(seam::TextureId{id_});
}

PixelSize Texture2D::levelSize(int level) const {
    if (!*this) failStale();
    if (level < 0 || level >= levels_) {
        fail<std::invalid_argument>("the texture has no level ", level, "; its last is ", levels_ - 1);
    }
    return mipSize(size_, level);
}

void Texture2D::setData(ImageView pixels, IntPoint at, int level) {
    const IntRect area = checkedArea(*this, pixels, at, level);
    liveCore(*this)->updateTexture(seam::TextureId{id_}, level, area, pixels.pixels,
                                   pixels.stride * std::ptrdiff_t{sizeof(Rgba8)});
}

void Texture2D::setData(std::span<const std::uint8_t> bytes, const ByteLayout& layout) {
    // Repacked, because a pitch need not be a whole number of pixels.
    const ByteRows rows = checkedRows(*this, bytes.size(), layout);
    Image packed{rows.area.size()};
    for (int y = 0; y < rows.area.height; ++y) {
        std::memcpy(static_cast<void*>(&packed.at(0, y)), &bytes[y * rows.pitch], rows.length);
    }
    setData(packed.view(), rows.area.position(), layout.level);
}

Image Texture2D::getData(int level) const {
    Image pixels{levelSize(level)};
    getData(pixels.span(), {}, level);
    return pixels;
}

void Texture2D::getData(ImageSpan out, IntPoint at, int level) const {
    checkedArea(*this, out, at, level);
    liveCore(*this)->readTexture(seam::TextureId{id_}, at, out, level);
}

void Texture2D::getData(std::span<std::uint8_t> bytes, const ByteLayout& layout) const {
    const ByteRows rows = checkedRows(*this, bytes.size(), layout);
    Image packed{rows.area.size()};
    getData(packed.span(), rows.area.position(), layout.level);
    for (int y = 0; y < rows.area.height; ++y) std::memcpy(&bytes[y * rows.pitch], &packed.at(0, y), rows.length);
}

RenderTarget2D::RenderTarget2D(GraphicsDevice& device, PixelSize size, const RenderTargetOptions& options)
    : Texture2D{device, checkedTargetSize(size, options), 1, true}, usage_{options.usage} {}

RenderTarget2D::RenderTarget2D(RenderTarget2D&& other) noexcept { *this = std::move(other); }

RenderTarget2D& RenderTarget2D::operator=(RenderTarget2D&& other) noexcept {
    if (this == &other) return *this;
    if (const auto core = TextureAccess::core(*this)) core->drawStates().unbind(*this);
    if (const auto core = TextureAccess::core(other)) core->drawStates().rebind(&other, this);
    usage_ = other.usage_;
    Texture2D::operator=(std::move(other));
    return *this;
}

}  // namespace weft
