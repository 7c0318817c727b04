#include "effects/patch_effects.h"

#include "core/hash.h"
#include "effects/shelves.h"

namespace weft::detail {
namespace {

std::uint64_t hashOf(const Step& step, std::uint64_t hash) {
    const auto number = [](auto value) { return static_cast<float>(static_cast<int>(value)); };
    const auto [x, y, width, height] = step.mask.area;
    const std::array settings{step.alpha,        step.emission.radius,    number(step.blend),
                              number(step.edge), number(step.mask.baked), number(x),
                              number(y),         number(width),           number(height)};
    for (const std::span<const std::byte> bytes :
         {std::as_bytes(std::span<const float>{settings}), std::as_bytes(std::span{&step.shader, 1}),
          std::as_bytes(step.parameters), std::as_bytes(step.table), std::as_bytes(step.emission.parameters),
          std::as_bytes(step.mask.words)}) {
        hash = bytes.empty() ? hash + 1 : hashBytes(bytes, hash);
    }
    return hash;
}

}  // namespace

void PatchEffects::begin(int fineness) {
    fineness_ = fineness;
    pieces_.clear();
    steps_.clear();
    atlases_.clear();
}

std::optional<PatchEffects::Cell> PatchEffects::add(const seam::Patch& art, EffectList effects, bool straightAlpha) {
    const std::size_t first = steps_.size();
    Site site{Site::Kind::Art, art.size()};
    effects.wholePixels = fineness_ == 1;
    maker_.append(effects, site, steps_);
    if (steps_.size() == first) return std::nullopt;
    const int longest = passes_.core().capabilities().maxTextureSize / fineness_;
    if (std::max(site.readable.width, site.readable.height) > longest) {
        fail<std::invalid_argument>("its effects spread it over ", site.readable.size(), " pixels; the limit is ",
                                    longest);
    }
    pieces_.push_back({art, straightAlpha, site.readable, first, steps_.size() - first, pieces_.size()});
    return Cell{pieces_.size() - 1, site.readable};
}

void PatchEffects::removeLast() {
    steps_.resize(pieces_.back().firstStep);
    pieces_.pop_back();
}

std::uint64_t PatchEffects::keyOf(const Piece& piece) {
    std::uint64_t hash =
        hashBytes(std::as_bytes(std::span{&piece.art, 1}), 2 * fineness_ + (piece.straightAlpha ? 1 : 0));
    const auto addVersion = [&](seam::TextureId id) {
        hash = hash * 0x9e3779b97f4a7c15 + passes_.core().textures().version(id);
    };
    addVersion(piece.art.texture);
    addVersion(piece.art.palette);
    for (const Step& step : stepsOf(piece)) {
        addVersion(step.mask.baked);
        for (const seam::Patch& texture : step.textures) {
            addVersion(texture.texture);
            addVersion(texture.palette);
        }
        hash = hashOf(step, hash);
    }
    return hash;
}

std::span<PatchEffects::Piece*> PatchEffects::piecesToMake(PieceCache& kept) {
    using Entry = std::array<std::uint64_t, 2>;
    const auto hashes = passes_.arena().allocate<Entry>(pieces_.size());
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        hashes[i] = {pieces_[i].key = keyOf(pieces_[i]), i};
        passes_.dependOn(pieces_[i].key);
    }
    std::ranges::sort(hashes);
    for (std::size_t i = 1; i < hashes.size(); ++i) {
        if (hashes[i][0] == hashes[i - 1][0]) pieces_[hashes[i][1]].original = pieces_[hashes[i - 1][1]].original;
    }
    const auto distinct = passes_.arena().allocate<Piece*>(pieces_.size());
    std::size_t count = 0;
    for (Piece& piece : pieces_) {
        if (&pieces_[piece.original] != &piece) continue;
        piece.result = kept.find(piece.key);
        if (piece.result.texture == seam::TextureId::None) distinct[count++] = &piece;
    }
    return distinct.first(count);
}

void PatchEffects::keep(std::span<Piece*> pieces, PieceCache& kept) {
    const auto copies = passes_.arena().allocate<seam::Quad>(pieces.size());
    std::size_t count = 0;
    seam::TextureId page = seam::TextureId::None;
    const auto draw = [&] {
        if (count == 0) return;
        passes_.draw(page, seam::QuadBatch{.quads = {passes_.arena().copy(copies.first(count))},
                                           .count = count,
                                           .clip = {0, 0, PieceCache::pageSide, PieceCache::pageSide},
                                           .blending = seam::Blending::copy()});
        count = 0;
    };
    for (Piece* piece : pieces) {
        const seam::Patch room = kept.add(piece->key, piece->result.size());
        if (room.texture == seam::TextureId::None) continue;
        if (room.texture != page) draw();
        page = room.texture;
        promise_ = {page, passes_.core().textures().version(page), passes_.round()};
        copies[count++] = {std::exchange(piece->result, room), room.x, room.y};
    }
    draw();
}

void PatchEffects::drawArt(std::span<Piece*> pieces, std::span<const seam::Quad> quads, seam::TextureId atlas,
                           IntRect clip) {
    passes_.clear(atlas, colors::transparent);
    for (std::size_t first = 0, end = 0; first < quads.size(); first = end) {
        const bool straightAlpha = pieces[first]->straightAlpha;
        while (end < quads.size() && pieces[end]->straightAlpha == straightAlpha) ++end;
        passes_.draw(atlas, seam::QuadBatch{.quads = {quads},
                                            .first = first,
                                            .count = end - first,
                                            .clip = clip,
                                            .blending = {.straightAlpha = straightAlpha},
                                            .scale = fineness_});
    }
}

void PatchEffects::run(PieceCache& kept) {
    if (pieces_.empty()) return;
    if (promise_ && promise_->round != passes_.round()) {
        // Passes that were planned are not always run.
        if (passes_.core().textures().version(promise_->page) == promise_->version) kept.clear();
        promise_.reset();
    }
    const std::size_t firstPass = passes_.size();
    Arena& arena = passes_.arena();
    std::span<Piece*> pieces = piecesToMake(kept);
    std::span<PixelSize> sizes = arena.allocate<PixelSize>(pieces.size());
    std::ranges::transform(pieces, sizes.begin(), [](const Piece* piece) { return piece->extent.size(); });
    while (!pieces.empty()) {
        const Page page = packPage(sizes, fineness_, passes_);
        const seam::TextureId atlas = atlases_.emplace_back(passes_.scratch(page.size));
        const auto quads = arena.allocate<seam::Quad>(page.count);
        const auto chains = arena.allocate<std::span<const Step>>(page.count);
        for (std::size_t i = 0; i < page.count; ++i) {
            Piece& piece = *pieces[i];
            const IntRect extent = scaled(piece.extent, fineness_);
            const IntPoint origin = page.places[i] - extent.position();
            for (Step& step : stepsOf(piece)) step.site.origin = step.site.sourceOrigin = origin;
            quads[i] = {.patch = piece.art, .x = origin.x, .y = origin.y};
            chains[i] = stepsOf(piece);
            piece.result = seam::Patch::of(atlas, extent.moved(origin));
        }
        drawArt(pieces, quads, atlas, page.used);
        Canvas{runner_, {.scale = fineness_}, atlas}.applyChains(chains, page.used);
        keep(pieces.first(page.count), kept);
        pieces = pieces.subspan(page.count);
        sizes = sizes.subspan(page.count);
    }
    passes_.markAsPreparation(firstPass);
}

void PatchEffects::end() {
    for (const seam::TextureId atlas : atlases_) passes_.recycle(atlas);
    atlases_.clear();
}

}  // namespace weft::detail
