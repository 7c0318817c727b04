#include "device/pass_list.h"

#include <utility>

#include "core/hash.h"

namespace weft::detail {
namespace {

using namespace seam;

/// Scratch textures outlast a few seconds without the effect that used them.
constexpr int framesUntilFreed = 240;

/// Hashes everything that decides a pass's pixels. Each structured binding names every field, so a field added to the
/// seam does not compile until it is hashed here.
class Fingerprint {
public:
    Fingerprint(const DeviceCore& core, std::span<TextureId> drawnSpace) : core_{core}, drawn_{drawnSpace} {
        add(core.generation(), core.artVersion());
    }

    std::uint64_t value() const { return hash_; }

    void operator()(const DrawPass& pass) {
        const auto& [target, clear, draws] = pass;
        add(target, clear.has_value(), clear.value_or(Rgba8{}), draws.size());
        for (const Draw& draw : draws) std::visit(*this, draw);
        drawn_[drawnCount_++] = target;
    }

    void operator()(const ShaderPass& pass) {
        const auto& [target, format, clear, shader, inputs, rects, data, combine] = pass;
        add(target, format, clear, shader, combine);
        for (const TextureId input : inputs) addInput(input);
        addItems(rects);
        addItems(data);
        drawn_[drawnCount_++] = target;
    }

    void operator()(const QuadBatch& batch) {
        const auto& [quads, warps, first, count, clip, blending, scale, block] = batch;
        add(first, count, clip, blending, scale, block);
        if (quads.buffer != BufferId::None) {
            addItems(quads);
            addItems(warps);
            return;
        }
        // Many batches may share one long list.
        addItems(quads.items.subspan(first, count));
        for (const Quad& quad : quads.items.subspan(first, count)) {
            if (quad.warp != 0) add(warps.items[quad.warp - 1]);
        }
    }

    void operator()(const TileMap& map) {
        const auto& [cells, patches, size, tileSize, wrapX, wrapY, scroll, rowScroll, columnScroll, warp, clip, scale,
                     tint, blend] = map;
        add(size, tileSize, wrapX, wrapY, scroll, clip, scale, tint, blend, warp.has_value());
        addItems(cells);
        addItems(patches);
        addItems(rowScroll);
        addItems(columnScroll);
        if (patches.items.size() == 1) addInput(patches.items[0].texture);
        if (!warp) return;
        const auto& [projection, fraction, footprint, stretch, block] = *warp;
        add(projection, fraction, footprint, stretch, block);
    }

private:
    /// Each field must have no padding.
    void add(const auto&... fields) {
        std::array<std::byte, (sizeof(fields) + ...)> packed;
        std::byte* next = packed.data();
        ((next = std::ranges::copy(std::as_bytes(std::span{&fields, 1}), next).out), ...);
        hash_ = hashBytes(packed, hash_);
    }

    template <class T>
    void addItems(std::span<const T> items) {
        hash_ = hashBytes(std::as_bytes(items), hash_);
    }

    template <class T>
    void addItems(const Retained<T>& retained) {
        if (retained.buffer == BufferId::None) {
            addItems(retained.items);
        } else {
            add(retained.buffer, retained.version);
        }
    }

    /// What an earlier pass of the list drew is hashed already, and its version moves on every frame.
    void addInput(TextureId id) {
        const auto drawn = drawn_.first(drawnCount_);
        const bool outside = id != TextureId::None && std::find(drawn.rbegin(), drawn.rend(), id) == drawn.rend();
        add(id, outside ? core_.version(id) : 0);
    }

    const DeviceCore& core_;
    std::span<TextureId> drawn_;
    std::size_t drawnCount_ = 0;
    std::uint64_t hash_ = 0;
};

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
                           .clip = IntRect::of(core_.describe(target).size),
                           .blending = Blending::copy()});
}

void PassList::shade(const ShaderPass& pass) {
    passes_.emplace_back(pass);
    drawEnds_.push_back(draws_.size());
}

TextureId PassList::scratch(PixelSize size, PixelFormat format) {
    for (Scratch& scratch : scratch_) {
        const TextureDesc& desc = core_.describe(scratch.id);
        if (scratch.taken || desc.size != size || desc.format != format) continue;
        scratch = {scratch.id, true, 0};
        return scratch.id;
    }
    scratch_.push_back({core_.createTexture({.size = size, .format = format, .use = TextureUse::Target}), true, 0});
    return scratch_.back().id;
}

void PassList::recycle(TextureId id) {
    const auto found = std::ranges::find(scratch_, id, &Scratch::id);
    if (found != scratch_.end()) found->taken = false;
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

std::uint64_t PassList::fingerprint() {
    Fingerprint fingerprint{core_, arena_.allocate<TextureId>(passes_.size())};
    for (const Pass& pass : passes()) std::visit(fingerprint, pass);
    return fingerprint.value();
}

void PassList::reset() {
    passes_.clear();
    draws_.clear();
    drawEnds_.clear();
    arena_.reset();
    // A window being dragged to a new size leaves a set of textures behind on every frame; those go at once.
    const bool crowded = scratch_.size() > 32;
    for (Scratch& scratch : scratch_) {
        scratch.taken = false;
        if (++scratch.idleFrames > (crowded ? 2 : framesUntilFreed)) {
            core_.releaseTexture(std::exchange(scratch.id, TextureId::None));
        }
    }
    std::erase_if(scratch_, [](const Scratch& scratch) { return scratch.id == TextureId::None; });
}

}  // namespace weft::detail
