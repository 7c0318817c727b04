#include "compose/cell_packer.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "compose/held_cells.h"
#include "compose/tile_pieces.h"
#include "core/note_once.h"
#include "device/art_store.h"

namespace weft::detail {
namespace {

using CellWords = std::array<std::uint64_t, 2>;
static_assert(std::has_unique_object_representations_v<TileCell>, "cells are compared as bytes");

constexpr std::uint64_t tagBits = std::bit_cast<CellWords>(TileCell{.tag = 0xff})[1];

constexpr auto substituted = [](const auto& tile) { return std::pair{tile.atlas, tile.tile}; };

}  // namespace

bool CellPacker::update(const TileContent& content, IntRect seen) {
    const TileCell* cells = content.cells.data();
    const std::size_t count = content.cells.size();
    // Looks that edits have left unused are dropped by starting over, once they outnumber the cells. Those of an
    // atlas that has gone, as when a level is loaded again, can never come back.
    const auto isGone = [&](const Look& look) { return look.cell.atlas && !core_.art().holds(look.cell.atlas); };
    const bool fresh = count != packed_.size() || content.columns != columns_ || looks_.size() > 2 * count + 1024 ||
                       (artLayout_ != core_.art().layoutVersion() && std::ranges::any_of(looks_, isGone));
    if (fresh) restart(content);

    if (const std::uint64_t edits = heldCellEdits(); std::exchange(heldEdits_, edits) != edits) gameVersion_.reset();
    const bool untouched =
        content.contentChanged ? !*content.contentChanged : content.version && content.version == gameVersion_;
    // A cell out of view may still be packed as one that the game has replaced, and whose art is wrong or gone.
    followArt();
    const bool resolvesAll = patchesStale_ || tileSize_ != content.tileSize;
    if (fresh || content.contentChanged == true) {
        pack(cells, 0, count);
        allPacked_ = true;
    } else if (!untouched || !allPacked_ || cells != address_) {
        if (content.contentChanged || resolvesAll) seen = {0, 0, columns_, static_cast<int>(count / columns_)};
        packInView(cells, seen);
        allPacked_ = seen.size().area() == std::ssize(packed_);
    }
    address_ = cells;
    gameVersion_ = content.version;

    if (dirtyBegin_ >= dirtyEnd_) return false;
    changedBegin_ = std::exchange(dirtyBegin_, SIZE_MAX);
    changedEnd_ = std::exchange(dirtyEnd_, 0);
    ++version_;
    return true;
}

void CellPacker::restart(const TileContent& content) {
    packed_.assign(content.cells.size(), 0);
    columns_ = content.columns;
    looks_.assign(1, {{}, packed_.size()});
    index_.assign(1024, 0);
    dirtyBegin_ = 0;
    dirtyEnd_ = packed_.size();
    patchesStale_ = true;
}

void CellPacker::packInView(const TileCell* cells, IntRect seen) {
    const int rows = static_cast<int>(packed_.size() / columns_);
    const int beforeWrap = std::min(seen.width, columns_ - seen.x);
    for (int y = seen.y; y < seen.bottom(); ++y) {
        const std::size_t row = std::size_t(y < rows ? y : y - rows) * columns_;
        packIfChanged(cells, row + seen.x, beforeWrap);
        if (beforeWrap < seen.width) packIfChanged(cells, row, seen.width - beforeWrap);
    }
}

void CellPacker::packIfChanged(const TileCell* cells, std::size_t begin, std::size_t count) {
    // The packed cells are the copy to compare with: each leads to what it was made from, but for its tag.
    const auto difference = [&](std::size_t i) {
        const auto given = std::bit_cast<CellWords>(cells[i]), kept = std::bit_cast<CellWords>(looks_[packed_[i]].cell);
        return (given[0] ^ kept[0]) | ((given[1] ^ kept[1]) & ~tagBits);
    };
    std::uint64_t any = 0;
    for (std::size_t i = begin; i < begin + count; ++i) any |= difference(i);
    for (std::size_t i = begin; any != 0 && i < begin + count; ++i) {
        if (difference(i) != 0) pack(cells, i, i + 1);
    }
}

void CellPacker::pack(const TileCell* cells, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
        const std::uint32_t look = lookOf(cells[i]);
        if (look == packed_[i]) continue;
        --looks_[packed_[i]].uses;
        if (looks_[look].uses++ == 0) patchesStale_ = true;
        packed_[i] = look;
        dirtyBegin_ = std::min(dirtyBegin_, i);
        dirtyEnd_ = std::max(dirtyEnd_, i + 1);
    }
}

[[gnu::always_inline]] inline std::size_t CellPacker::slotOf(const TileCell& cell) const {
    // Clearing the tag in the cell itself would stall the load of its word.
    auto words = std::bit_cast<CellWords>(cell);
    words[1] &= ~tagBits;
    const std::size_t mask = index_.size() - 1;
    const std::uint64_t mixed = words[0] + words[1] * 0x9e3779b97f4a7c15;
    auto slot = static_cast<std::size_t>((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93 >> 32) & mask;
    const auto differs = [&](const TileCell& other) {
        const auto kept = std::bit_cast<CellWords>(other);
        return ((kept[0] ^ words[0]) | (kept[1] ^ words[1])) != 0;
    };
    while (index_[slot] != 0 && differs(looks_[index_[slot]].cell)) slot = (slot + 1) & mask;
    return slot;
}

std::uint32_t CellPacker::lookOf(const TileCell& cell) {
    if (!cell.atlas) return 0;
    const std::size_t slot = slotOf(cell);
    if (index_[slot] != 0) return index_[slot];
    const auto look = static_cast<std::uint32_t>(looks_.size());
    looks_.emplace_back(Look{cell, 0}).cell.tag = 0;
    index_[slot] = look;
    if (looks_.size() * 4 > index_.size()) {
        index_.assign(index_.size() * 2, 0);
        for (std::uint32_t each = 1; each <= look; ++each) index_[slotOf(looks_[each].cell)] = each;
    }
    return look;
}

seam::Retained<seam::Patch> CellPacker::patches(const TileContent& content) {
    Fingerprint substitutions;
    substitutions.addItems(content.substitutions);
    if (const std::uint64_t now = substitutions.value(); std::exchange(substitutions_, now) != now) {
        sortedSubstitutions_.assign(content.substitutions.begin(), content.substitutions.end());
        std::ranges::sort(sortedSubstitutions_, {}, substituted);
        patchesStale_ = true;
    }
    followArt();
    patchesStale_ |= std::exchange(tileSize_, content.tileSize) != content.tileSize;
    if (patchesStale_) {
        const std::span<seam::Patch> draft = patches_.draft(looks_.size() - 1);
        art_.clear();
        for (std::size_t i = 0; i < draft.size(); ++i) {
            draft[i] = looks_[i + 1].uses > 0 ? patchOf(looks_[i + 1].cell, content.tileSize) : seam::Patch{};
        }
        patches_.commit(draft.size());
        patchesStale_ = false;
    }
    return patches_.retained();
}

void CellPacker::followArt() {
    const ArtStore& store = core_.art();
    const std::uint64_t resolvedAt = std::exchange(artLayout_, store.layoutVersion());
    if (resolvedAt == artLayout_) return;
    for (const auto& [atlas, palette] : art_) patchesStale_ |= !store.isLaidOutAsAt(resolvedAt, atlas, palette);
}

seam::Patch CellPacker::patchOf(TileCell cell, PixelSize tileSize) {
    const std::optional<IntPoint> piece = takePiece(cell);
    const auto found = std::ranges::lower_bound(sortedSubstitutions_, substituted(cell), {}, substituted);
    if (found != sortedSubstitutions_.end() && substituted(*found) == substituted(cell)) {
        cell.tile = found->shownTile;
        if (found->shownAtlas) cell.atlas = found->shownAtlas;
    }
    if (cell.turn > QuarterTurn::Left) fail<std::invalid_argument>("unknown QuarterTurn ", static_cast<int>(cell.turn));
    seam::Patch patch = core_.art().tilePatch(cell.atlas, cell.palette, cell.tile, tileSize);
    noteOnce(art_, {cell.atlas, cell.palette});
    patch.orientation = orientationOf(cell.flipX, cell.flipY, cell.turn);
    if (piece) patch = pieceOf(patch, *piece, tileSize);
    if (patch.size() != tileSize) {
        fail<std::invalid_argument>("tile ", cell.tile, " shows as ", patch.size(), " in a layer of ", tileSize,
                                    " tiles");
    }
    return patch;
}

}  // namespace weft::detail
