#include "batch/sprite_queue.h"

#include "batch/batch_effects.h"
#include "batch/sampling.h"
#include "core/stable_order.h"
#include "device/checks.h"
#include "seam/warp.h"

namespace weft::detail {
namespace {

/// Past this, a sprite is better drawn as a warp than as huge texels.
constexpr double largestWholeScale = 256;

int asWholeScale(double scale) {
    return scale >= 1 && scale <= largestWholeScale && scale == static_cast<int>(scale) ? static_cast<int>(scale) : 0;
}

bool isPlainAffine(const Transform& transform) { return transform.isAffine() && transform.m[8] == 1; }

bool isPorterDuff(const seam::Blending& blending) {
    using enum Blend;
    const auto [source, destination, function] = blending.color;
    if (blending.alpha != blending.color || function != BlendFunction::Add) return false;
    return (source == Zero || source == One || source == DestinationAlpha || source == InverseDestinationAlpha) &&
           (destination == Zero || destination == One || destination == SourceAlpha ||
            destination == InverseSourceAlpha);
}

seam::Blending checkedBlending(const BlendState& state, const seam::Capabilities& capabilities) {
    for (const BlendEquation& equation : {state.color, state.alpha}) {
        checkKnown(equation.source, Blend::SourceAlphaSaturation, "Blend");
        checkKnown(equation.destination, Blend::SourceAlphaSaturation, "Blend");
        checkKnown(equation.function, BlendFunction::Max, "BlendFunction");
    }
    constexpr BlendState usual;
    if (state.colorWriteChannels != usual.colorWriteChannels) throw NotSupported{"channel masks are not supported"};
    if (state.multiSampleMask != usual.multiSampleMask) throw NotSupported{"coverage masks are not supported"};
    if (state.blendFactor != usual.blendFactor) throw NotSupported{"blend factors other than white are not supported"};

    if (state == BlendState::NonPremultiplied) return {.straightAlpha = true};
    const seam::Blending blending{.color = state.color, .alpha = state.alpha};
    if (!capabilities.anyBlendEquation && !isPorterDuff(blending)) {
        fail<NotSupported>(state == BlendState::Additive ? "additive blending" : "a blend that is not Porter-Duff",
                           " is not supported on the ", backendName(capabilities.kind), " back end");
    }
    return blending;
}

}  // namespace

void SpriteQueue::open(std::shared_ptr<DeviceCore> core, const BatchOptions& options, BatchEffects* effects) {
    checkKnown(options.sort, SpriteSortMode::FrontToBack, "SpriteSortMode");
    checkKnown(options.sampler.filter, TextureFilter::MinPointMagLinearMipPoint, "TextureFilter");
    checkKnown(options.sampler.addressU, TextureAddressMode::Mirror, "TextureAddressMode");
    checkKnown(options.sampler.addressV, TextureAddressMode::Mirror, "TextureAddressMode");
    if (!options.transform.isFinite()) throw std::invalid_argument{"the batch's transform is not finite"};
    const seam::Blending blending = checkedBlending(options.blend, core->capabilities());
    core->checkSupport({.blending = blending});

    core->openBatch(*this);
    core_ = std::move(core);
    effects_ = effects;
    sort_ = options.sort;
    blending_ = blending;
    sampler_ = options.sampler;
    magnifiesNearest_ = magnifyingFilter(sampler_.filter) == seam::Filter::Nearest;
    transform_ = options.transform;
    stateVersion_ = core_->drawStates().version() - 1;
}

void SpriteQueue::close() noexcept {
    discard();
    effects_ = nullptr;
    if (core_) core_->closeBatch(*this);
    core_.reset();
}

void SpriteQueue::discard() noexcept {
    quads_.clear();
    tags_.clear();
    warps_.clear();
    triangles_.clear();
    boxCount_ = 0;
    draws_.clear();
    textureRanks_.clear();
    rankedQuads_ = rankedTextures_ = 0;
    if (effects_ != nullptr) effects_->reset();
}

void SpriteQueue::retarget() {
    flush();
    surface_ = surfaceOf(*core_);
    stateVersion_ = core_->drawStates().version();
    toTarget_ = transform_.then(Transform::scale(surface_.scale)).then(Transform::translation(surface_.origin));
    const auto& m = toTarget_.m;
    const bool uniform = isPlainAffine(toTarget_) && m[1] == 0 && m[3] == 0 && m[0] == m[4];
    wholeScale_ = uniform && !surface_.clip.empty() ? asWholeScale(m[0]) : 0;
}

bool SpriteQueue::addIfPlain(const PlacedPatch& placed, const QuadStyle& style) {
    const auto& m = placed.toTarget.m;
    const bool swapped = m[0] == 0 && m[4] == 0;
    const Point step = swapped ? Point{m[1], m[3]} : Point{m[0], m[4]};
    const int scale = asWholeScale(std::abs(step.x));
    if (scale == 0 || std::abs(step.y) != scale || !(swapped || (m[1] == 0 && m[3] == 0))) return false;
    if (!isPlainAffine(placed.toTarget) || !IntRect::of(placed.patch.size()).contains(placed.area)) return false;

    seam::Patch patch = seam::Patch::of(placed.patch.texture, placed.area.moved({placed.patch.x, placed.patch.y}),
                                        placed.patch.palette);
    patch.orientation =
        (swapped ? seam::SwapAxes : 0) | (step.x < 0 ? seam::MirrorX : 0) | (step.y < 0 ? seam::MirrorY : 0);
    const PixelSize shown = patch.size();
    const Point corner{m[2] + std::min(step.x, 0.0) * shown.width, m[5] + std::min(step.y, 0.0) * shown.height};
    if (!(std::abs(corner.x) < pixelReach && std::abs(corner.y) < pixelReach)) return false;
    const IntPoint at{firstPixelFrom(corner.x), firstPixelFrom(corner.y)};
    const bool blurs = magnifyingFilter(placed.sampler.filter) != seam::Filter::Nearest;
    if (blurs && (scale != 1 || Point{at} != corner)) return false;
    if (surface_.clip.overlaps({at.x, at.y, shown.width * scale, shown.height * scale})) add(patch, at, scale, style);
    return true;
}

bool SpriteQueue::add(const PlacedPatch& placed, const QuadStyle& style) {
    const std::size_t before = quads_.size();
    if (placed.area.empty() || addIfPlain(placed, style)) return quads_.size() > before;
    seam::Quad quad{.patch = placed.patch, .tint = style.tint};
    seam::Warp warp{.origin = placed.area.position(), .extent = placed.area.size()};
    if (!seam::warpQuad(quad, warp, placed.toTarget, surface_.clip)) return false;
    chooseSampling(warp, placed.sampler, placed.toTarget, placed.levels);
    warps_.push_back(warp);
    quad.warp = static_cast<std::uint32_t>(warps_.size());
    quads_.push_back(quad);
    tags_.push_back({style.depth, style.piece, 0, style.straightAlpha});
    return true;
}

void SpriteQueue::fill(const Rect& area, const seam::Patch& white, const QuadStyle& style) {
    if (area.empty()) return;
    if (!toTarget_.isAffine() || toTarget_.m[1] != 0 || toTarget_.m[3] != 0) {
        const Transform stretch{{area.width, 0, area.x, 0, area.height, area.y, 0, 0, 1}};
        add({white, {0, 0, 1, 1}, stretch.then(toTarget_), SamplerState::PointClamp}, style);
        return;
    }
    const IntRect& clip = surface_.clip;
    const auto& m = toTarget_.m;
    const auto edge = [&](double at, double least, double most) {
        return firstPixelFrom(std::min(most, std::max(least, at / m[8])));
    };
    const int x0 = edge(m[0] * area.x + m[2], clip.x, clip.right());
    const int x1 = edge(m[0] * area.right() + m[2], clip.x, clip.right());
    const int y0 = edge(m[4] * area.y + m[5], clip.y, clip.bottom());
    const int y1 = edge(m[4] * area.bottom() + m[5], clip.y, clip.bottom());
    if (x0 == x1 || y0 == y1 || !(m[8] > 0)) return;
    const IntRect pixels = IntRect::fromEdges(std::min(x0, x1), std::min(y0, y1), std::max(x0, x1), std::max(y0, y1));
    if (core_->capabilities().fillsBoxes) {
        // As quads, each new size would need a stamp.
        const auto narrow = [](int at) { return static_cast<std::uint16_t>(at); };
        return addBoxes(white.texture, style, 1, [&](seam::Box* out) {
            *out = {narrow(pixels.x), narrow(pixels.y), narrow(pixels.right()), narrow(pixels.bottom())};
            return out + 1;
        });
    }
    // Plain quads are the fastest that a GPU draws, and at the sprites' scale they do not split the batch.
    const bool inUnits = wholeScale_ > 1 && pixels.width % wholeScale_ == 0 && pixels.height % wholeScale_ == 0;
    const int scale = inUnits ? wholeScale_ : 1;
    for (int y = pixels.y; y < pixels.bottom(); y += white.height * scale) {
        for (int x = pixels.x; x < pixels.right(); x += white.width * scale) {
            const IntRect piece{white.x, white.y, std::min<int>(white.width, (pixels.right() - x) / scale),
                                std::min<int>(white.height, (pixels.bottom() - y) / scale)};
            add(seam::Patch::of(white.texture, piece), {x, y}, scale, style);
        }
    }
}

void SpriteQueue::queueBoxes(seam::TextureId texture, const QuadStyle& style, int count) {
    if (count == 0) return;
    if (!tags_.empty() && tags_.back().kind == Kind::Boxes && tags_.back().depth == style.depth &&
        quads_.back().tint == style.tint) {
        quads_.back().y += count;
    } else {
        quads_.push_back({{.texture = texture}, static_cast<int>(boxCount_), count, style.tint});
        tags_.push_back({style.depth, 0, 0, false, Kind::Boxes});
    }
    boxCount_ += count;
}

void SpriteQueue::rankThrough(seam::TextureId texture) {
    // By first use, and not by id: ids depend on what was released earlier.
    const auto rank = [&](seam::TextureId used) {
        const auto id = static_cast<std::size_t>(used);
        if (id >= textureRanks_.size()) textureRanks_.resize(id + 1);
        if (textureRanks_[id] == 0) textureRanks_[id] = ++rankedTextures_;
    };
    while (rankedQuads_ < quads_.size()) rank(quads_[rankedQuads_++].patch.texture);
    rank(texture);
}

void SpriteQueue::sort() {
    order_.clear();
    use(seam::TextureId::None);
    for (std::uint32_t index = 0; index < quads_.size(); ++index) {
        std::uint32_t key = rankOf(sort_ == SpriteSortMode::BackToFront ? -tags_[index].depth : tags_[index].depth);
        if (sort_ == SpriteSortMode::Texture)
            key = textureRanks_[static_cast<std::size_t>(quads_[index].patch.texture)];
        // With the index in the key the sort is stable, without the buffer that std::stable_sort allocates.
        order_.push_back(std::uint64_t{key} << 32 | index);
    }
    if (std::ranges::is_sorted(order_)) return;
    std::ranges::sort(order_);
    sortedQuads_.clear();
    sortedTags_.clear();
    for (const std::uint64_t entry : order_) {
        sortedQuads_.push_back(quads_[entry & 0xffffffff]);
        sortedTags_.push_back(tags_[entry & 0xffffffff]);
    }
    quads_.swap(sortedQuads_);
    tags_.swap(sortedTags_);
}

void SpriteQueue::placeResults() {
    effects_->plan();
    for (std::size_t index = 0; index < quads_.size(); ++index) {
        if (tags_[index].piece == 0) continue;
        const seam::Patch result = effects_->result(tags_[index].piece);
        seam::Patch& patch = quads_[index].patch;
        patch.texture = result.texture;
        patch.x = result.x;
        patch.y = result.y;
    }
}

std::size_t SpriteQueue::drawQuadsFrom(std::size_t first, const seam::Blending& blending) {
    const Kind kind = tags_[first].kind;
    int scale = 0;
    std::size_t end = first;
    for (; end < tags_.size() && tags_[end].straightAlpha == blending.straightAlpha && tags_[end].kind == kind; ++end) {
        if (scale == 0) scale = tags_[end].scale;
        if (tags_[end].scale != scale && tags_[end].scale != 0) break;
    }
    seam::QuadBatch batch{{quads_}, {warps_}, first, end - first, surface_.clip, blending, std::max(scale, 1)};
    if (kind == Kind::Boxes) batch.boxes = std::span{boxes_}.first(boxCount_);
    core_->checkSupport(batch);
    draws_.emplace_back(batch);
    return end;
}

std::size_t SpriteQueue::drawMeshesFrom(std::size_t first, const seam::Blending& blending) {
    const int start = quads_[first].x;
    int count = 0;
    std::size_t end = first;
    for (; end < tags_.size() && tags_[end].straightAlpha == blending.straightAlpha && tags_[end].kind == Kind::Mesh;
         ++end) {
        if (quads_[end].x != start + count) break;
        count += quads_[end].y;
    }
    draws_.emplace_back(seam::TriangleBatch{std::span{triangles_}.subspan(start, count), surface_.clip, blending});
    return end;
}

void SpriteQueue::splitIntoDraws() {
    for (std::size_t next = 0; next < tags_.size();) {
        seam::Blending blending = blending_;
        blending.straightAlpha = tags_[next].straightAlpha;
        next = tags_[next].kind == Kind::Mesh ? drawMeshesFrom(next, blending) : drawQuadsFrom(next, blending);
    }
}

void SpriteQueue::flush() {
    if (quads_.empty()) return;
    try {
        if (sort_ != SpriteSortMode::Deferred && sort_ != SpriteSortMode::Immediate) sort();
        if (effects_ != nullptr) placeResults();
        splitIntoDraws();
        const seam::DrawPass pass{.target = surface_.target, .draws = draws_};
        if (effects_ != nullptr) {
            effects_->execute(pass);
        } else {
            core_->execute(std::array{seam::Pass{pass}});
        }
    } catch (...) {
        discard();
        throw;
    }
    discard();
}

}  // namespace weft::detail
