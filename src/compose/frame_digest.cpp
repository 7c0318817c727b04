#include "compose/frame_digest.h"

#include "core/hash.h"
#include "device/art_store.h"

namespace weft::detail {
namespace {

/// Past this, comparing the cells in view is quicker than hashing them all.
constexpr std::size_t mostCells = 4096;

/// Structs are hashed whole, so only what they point to is named here.
class Digest {
public:
    explicit Digest(const DeviceCore& core) : core_{core} {}

    std::optional<std::uint64_t> value() const { return known_ ? std::optional{hash_} : std::nullopt; }

    void addBytes(const auto& range) {
        if (!range.empty()) hash_ = hashBytes(std::as_bytes(std::span{range.data(), range.size()}), hash_);
        ++hash_;
    }
    void addValues(const auto&... values) { (addBytes(std::span{&values, 1}), ...); }

    void add(std::span<const Effect> effects, std::span<const Region> regions) {
        addBytes(effects);
        for (const Effect& effect : effects) {
            addBytes(effect.paramTable);
            addBytes(effect.quantizePalette);
            addBytes(effect.arguments.entries());
        }
        addBytes(regions);
        for (const Region& region : regions) {
            known_ &= !region.shape.curveMask;
            addBytes(region.shape.points);
            addBytes(region.shape.curve.points);
            add(region.effects, {});
        }
    }

    void add(const LayerView& view) {
        addValues(*view.layer, view.key, view.scroll, view.alpha, view.transform);
        add(view.layer->effects, view.layer->regions);
        std::visit(*this, view.layer->content);
        addBytes(view.poses);
        for (const SpritePose& pose : view.poses) {
            if (pose.transform != nullptr) addValues(*pose.transform);
        }
    }

    void operator()(std::monostate) {}
    void operator()(const DepthContent&) { known_ = false; }

    void operator()(const TileContent& tiles) {
        if (tiles.contentChanged != false) {
            known_ &= tiles.cells.size() <= mostCells;
            if (known_) addBytes(tiles.cells);
        }
        addBytes(tiles.rowScroll);
        addBytes(tiles.columnScroll);
        addBytes(tiles.substitutions);
    }

    void operator()(const SpriteContent& content) {
        addBytes(content.sprites);
        for (const Sprite& sprite : content.sprites) {
            if (sprite.transform) addValues(*sprite.transform);
            if (!sprite.effects.empty() || !sprite.regions.empty()) {
                addValues(&sprite);
                add(sprite.effects, sprite.regions);
            }
        }
    }

    void operator()(const ImageContent& image) {
        known_ &= image.pixels.pixels == nullptr || image.version.has_value();
        if (image.texture == nullptr) return;
        known_ &= *image.texture && TextureAccess::belongsTo(*image.texture, core_);
        if (known_) addValues(core_.version(TextureAccess::id(*image.texture)));
    }

private:
    const DeviceCore& core_;
    std::uint64_t hash_ = 0;
    bool known_ = true;
};

}  // namespace

std::optional<std::uint64_t> digestOf(const FrameDrawState& frame, std::span<const LayerView> layers,
                                      const Stage& stage, DeviceCore& core) {
    Digest digest{core};
    digest.addValues(std::array{core.generation(), core.artVersion(), core.art().layoutVersion()},
                     std::array{stage.viewport.width, stage.viewport.height, stage.scale, stage.block},
                     frame.background, frame.blend);
    digest.add(frame.postEffects, frame.regions);
    for (const LayerView& view : layers) digest.add(view);
    return digest.value();
}

}  // namespace weft::detail
