// One batch's quads on their way to the back end. Each is lowered as it arrives, so `flush` only sorts and submits.
#pragma once

#include <weft/batch_states.h>
#include <weft/sprite_batch.h>

#include "device/device_core.h"

namespace weft::detail {

class BatchEffects;

/// How a quad is coloured and ordered.
struct QuadStyle {
    Rgba8 tint = colors::white;
    float depth = 0;
    /// The texels have straight alpha.
    bool straightAlpha = false;
    /// If not 0, the patch is relative to this result of the batch's effects.
    std::uint32_t piece = 0;
};

/// Texels to draw, in any place and by any filter.
struct PlacedPatch {
    /// What sampling may reach; the sampler's address modes apply at its edges.
    seam::Patch patch{};
    /// What shows, relative to `patch`, which it may pass.
    IntRect area{};
    /// From the area's top left, in texels, to target pixels.
    Transform toTarget{};
    SamplerState sampler{};
    /// Bit n says that mip level n may be sampled.
    std::uint32_t levels = 1;
};

/// The first pixel whose centre is at or past `edge`, which is the top-left rule. `edge` must fit an int.
constexpr int firstPixelFrom(double edge) {
    const int truncated = static_cast<int>(edge - 0.5);
    return truncated + static_cast<int>(truncated < edge - 0.5);
}

/// Edges within this distance of the target can be ints, with room to add any size.
inline constexpr double pixelReach = 1 << 29;

class SpriteQueue final : private OpenBatch {
public:
    SpriteQueue() = default;
    ~SpriteQueue() { close(); }
    SpriteQueue(const SpriteQueue&) = delete;
    SpriteQueue& operator=(const SpriteQueue&) = delete;

    /// Throws, and stays closed, if the options are wrong or the back end cannot blend that way. `effects` may be null.
    void open(std::shared_ptr<DeviceCore> core, const BatchOptions& options, BatchEffects* effects);
    /// Drops whatever was not flushed.
    void close() noexcept;
    bool isOpen() const { return core_ != nullptr; }

    /// Catches up with the device's draw state.
    void prepare() {
        if (core_->drawStates().version() != stateVersion_) retarget();
    }
    /// Each public drawing call ends with this.
    void commit() {
        if (sort_ == SpriteSortMode::Immediate) flush();
    }
    void flush() override;
    /// Gives a texture its place in the Texture order, even if the sprite turns out not to show.
    void use(seam::TextureId texture) {
        if (sort_ == SpriteSortMode::Texture) rankThrough(texture);
    }

    DeviceCore& core() const { return *core_; }
    const Surface& surface() const { return surface_; }
    const SamplerState& sampler() const { return sampler_; }
    bool hasEffects() const { return effects_ != nullptr; }
    bool straightAlpha() const { return blending_.straightAlpha; }
    /// From the batch's units to target pixels.
    const Transform& toTarget() const { return toTarget_; }
    /// If `toTarget` only moves things and enlarges them by a whole number, that number; otherwise 0.
    int wholeScale() const { return wholeScale_; }
    /// Whether the sampler keeps an enlarged texel's edges hard.
    bool magnifiesNearest() const { return magnifiesNearest_; }

    /// A patch on whole pixels, each texel `scale` of them square.
    [[gnu::always_inline]] void add(const seam::Patch& patch, IntPoint at, int scale, const QuadStyle& style) {
        quads_.push_back({patch, at.x, at.y, style.tint});
        tags_.push_back({style.depth, style.piece, static_cast<std::uint16_t>(scale), style.straightAlpha});
    }
    /// Becomes a plain quad if that draws the same pixels, and otherwise a warped one. False if it does not show.
    bool add(const PlacedPatch& placed, const QuadStyle& style);
    /// Covers `area` of the batch's units with `white`, which must be white all over.
    void fill(const Rect& area, const seam::Patch& white, const QuadStyle& style);
    /// Queues the triangles that `append(list)` adds to the end of a list, as one item in the order.
    void addTriangles(seam::TextureId texture, const QuadStyle& style, const auto& append) {
        const std::size_t first = triangles_.size();
        append(triangles_);
        if (triangles_.size() == first) return;
        quads_.push_back({{.texture = texture}, static_cast<int>(first), static_cast<int>(triangles_.size() - first)});
        tags_.push_back({style.depth, 0, 0, style.straightAlpha, Kind::Mesh});
    }
    /// Queues a shape of up to `most` boxes, for a back end that fills them. `write(first)` returns where they end.
    void addBoxes(seam::TextureId texture, const QuadStyle& style, std::size_t most, const auto& write) {
        if (boxes_.size() < boxCount_ + most) boxes_.resize(2 * (boxCount_ + most));
        seam::Box* first = boxes_.data() + boxCount_;
        queueBoxes(texture, style, static_cast<int>(write(first) - first));
    }

private:
    /// Any but the first only holds a place in the order, for `y` triangles or boxes from number `x` on.
    enum class Kind : std::uint8_t { Quad, Mesh, Boxes };

    /// What decides a quad's place in the order, and which quads can share a QuadBatch with it.
    struct Tag {
        float depth;
        std::uint32_t piece;
        /// 0 for a warped quad, which any scale suits.
        std::uint16_t scale;
        bool straightAlpha;
        Kind kind = Kind::Quad;
    };

    void retarget();
    void queueBoxes(seam::TextureId texture, const QuadStyle& style, int count);
    bool addIfPlain(const PlacedPatch& placed, const QuadStyle& style);
    /// Ranks the textures of the quads so far, and then `texture`.
    void rankThrough(seam::TextureId texture);
    void sort();
    void placeResults();
    void splitIntoDraws();
    /// Each makes one draw of the items from `first` on, and returns where it ends.
    std::size_t drawQuadsFrom(std::size_t first, const seam::Blending& blending);
    std::size_t drawMeshesFrom(std::size_t first, const seam::Blending& blending);
    void discard() noexcept;

    std::shared_ptr<DeviceCore> core_;
    BatchEffects* effects_ = nullptr;
    SpriteSortMode sort_{};
    seam::Blending blending_;
    SamplerState sampler_;
    bool magnifiesNearest_ = false;
    Transform transform_;

    std::uint64_t stateVersion_ = 0;
    Surface surface_;
    Transform toTarget_;
    int wholeScale_ = 0;

    std::vector<seam::Quad> quads_, sortedQuads_;
    std::vector<Tag> tags_, sortedTags_;
    std::vector<seam::Warp> warps_;
    std::vector<seam::Triangle> triangles_;
    /// It only grows, and the first `boxCount_` are in use.
    std::vector<seam::Box> boxes_;
    std::size_t boxCount_ = 0;
    std::vector<std::uint64_t> order_;
    std::vector<std::uint32_t> textureRanks_;
    std::uint32_t rankedTextures_ = 0;
    std::size_t rankedQuads_ = 0;
    std::vector<seam::Draw> draws_;
};

}  // namespace weft::detail
