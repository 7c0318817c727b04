// A cell of a Map's making may show one piece of a slot that is larger than its layer's tiles. `TileCell::tile` then
// holds the slot and the piece, as a negative number that no game has a use for.
#pragma once

#include <weft/frame.h>

#include "seam/passes.h"

namespace weft::detail {

inline constexpr int mostPiecesAcross = 16, mostPieceSlots = 1 << 20;
inline constexpr std::uint32_t tilePieceMark = 0xa;

/// `piece` counts from the top left of the tile as it shows.
inline TileCell withPiece(TileCell cell, IntPoint piece) {
    cell.tile |= static_cast<int>(tilePieceMark << 28) | piece.y << 24 | piece.x << 20;
    return cell;
}

/// Undoes `withPiece`, if that made the cell.
inline std::optional<IntPoint> takePiece(TileCell& cell) {
    if (static_cast<std::uint32_t>(cell.tile) >> 28 != tilePieceMark) return std::nullopt;
    const IntPoint piece{cell.tile >> 20 & 15, cell.tile >> 24 & 15};
    cell.tile &= mostPieceSlots - 1;
    return piece;
}

/// `area` of a patch as it shows.
inline seam::Patch partOf(const seam::Patch& whole, IntRect area) {
    if ((whole.orientation & seam::MirrorX) != 0) area.x = whole.size().width - area.right();
    if ((whole.orientation & seam::MirrorY) != 0) area.y = whole.size().height - area.bottom();
    if ((whole.orientation & seam::SwapAxes) != 0) area = {area.y, area.x, area.height, area.width};
    seam::Patch patch = seam::Patch::of(whole.texture, area.moved({whole.x, whole.y}), whole.palette);
    patch.orientation = whole.orientation;
    return patch;
}

/// A piece of `size`; `whole` itself if it has no such piece.
inline seam::Patch pieceOf(const seam::Patch& whole, IntPoint piece, PixelSize size) {
    const IntRect area = IntRect::of(size).moved({piece.x * size.width, piece.y * size.height});
    return IntRect::of(whole.size()).contains(area) ? partOf(whole, area) : whole;
}

}  // namespace weft::detail
