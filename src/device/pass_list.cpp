#include "device/pass_list.h"

#include <utility>

namespace weft::detail {
namespace {

using namespace seam;

/// Scratch textures outlast a few seconds without the effect that used them.
constexpr int framesUntilFreed = 240;

}  // namespace

PassList::~PassList() {
    for (const Scratch& scratch : scratch_) core_.releaseTexture(scratch.id);
}

void PassList::clear(TextureId target, Rgba8 color) {
    passes_.emplace_back(DrawPass{.target = target, .clear = color});
    drawEnds_.push_back(draws_.size());
}

void PassList::draw(TextureId target, const Draw& draw) {
    const DrawPass* last = passes_.empty() ? nullptr : std::get_if<DrawPass>(&passes_.back());
    if (last == nullptr || last->target != target) {
        passes_.emplace_back(DrawPass{.target = target});
        drawEnds_.emplace_back();
    }
    draws_.push_back(draw);
    drawEnds_.back() = draws_.size();
}

void PassList::copy(TextureId source, IntRect area, TextureId target, IntPoint at) {
    const std::array quad{Quad{.patch = Patch::of(source, area), .x = at.x, .y = at.y}};
    draw(target, QuadBatch{.quads = {arena_.copy(quad)},
                           .count = 1,
                           .clip = IntRect::of(core_.textures().describe(target).size),
                           .blending = Blending::copy()});
}

void PassList::shade(const ShaderPass& pass) {
    passes_.emplace_back(pass);
    drawEnds_.push_back(draws_.size());
}

TextureId PassList::scratch(PixelSize size, PixelFormat format) {
    for (Scratch& scratch : scratch_) {
        const TextureDesc& desc = core_.textures().describe(scratch.id);
        if (scratch.taken || desc.size != size || desc.format != format) continue;
        scratch = {scratch.id, true, 0};
        return scratch.id;
    }
    scratch_.push_back({core_.createTexture({.size = size, .format = format, .use = TextureUse::Target}), true, 0});
    return scratch_.back().id;
}

void PassList::recycle(TextureId id) {
    const auto found = std::ranges::find(scratch_, id, &Scratch::id);
    if (found != scratch_.end() && !keepsScratch_) found->taken = false;
}

bool PassList::isPreparation(std::size_t pass) const {
    return std::ranges::any_of(preparations_, [&](const auto& run) { return pass >= run.first && pass < run.second; });
}

std::span<const Pass> PassList::passes() {
    std::size_t begin = 0;
    for (std::size_t i = 0; i < passes_.size(); ++i) {
        if (auto* pass = std::get_if<DrawPass>(&passes_[i]))
            pass->draws = std::span{draws_}.subspan(begin, drawEnds_[i] - begin);
        begin = drawEnds_[i];
    }
    return passes_;
}

void PassList::reset(bool ages) {
    passes_.clear();
    draws_.clear();
    drawEnds_.clear();
    arena_.reset();
    keepsScratch_ = false;
    preparations_.clear();
    dependencies_ = 0;
    ++round_;
    // A window being dragged to a new size leaves a set of textures behind on every frame; those go at once.
    const bool crowded = scratch_.size() > 32;
    for (Scratch& scratch : scratch_) {
        scratch.taken = false;
        if (ages && ++scratch.idleFrames > (crowded ? 2 : framesUntilFreed)) {
            core_.releaseTexture(std::exchange(scratch.id, TextureId::None));
        }
    }
    std::erase_if(scratch_, [](const Scratch& scratch) { return scratch.id == TextureId::None; });
}

}  // namespace weft::detail
