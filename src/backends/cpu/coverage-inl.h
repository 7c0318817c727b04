// Drawing cut-out quads from front to back, where they pile up.
//
// A band's coverage is one word for each column, with a bit for each row. A stamp keeps its opaque pixels in the same
// form, so a few operations on one vector tell which pixels of a whole sprite still show.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// Whether any pixel of an entry's rectangle is still uncovered.
HWY_INLINE bool mayShow(const std::uint32_t* coverage, const BandEntry& entry) {
    const int left = entry.left, right = entry.right;
    const VI past = hn::Set(di, right - left);
    const auto openAt = [&](int x) HWY_ATTR {
        return hn::IfThenElseZero(hn::RebindMask(du, hn::Lt(hn::Iota(di, x), past)),
                                  hn::Not(hn::LoadU(du, coverage + left + x)));
    };
    // Most sprites need no loop.
    V open = openAt(0);
    HWY_UNROLL(4)
    for (int x = lanes; x < widestVector; x += lanes) open = hn::Or(open, openAt(x));
    for (int x = widestVector; HWY_UNLIKELY(x < right - left); x += lanes) open = hn::Or(open, openAt(x));
    return !hn::AllTrue(du, hn::Eq(hn::And(open, hn::Set(du, entry.rows)), hn::Zero(du)));
}

/// The pieces of stamps that show, which are first found and later drawn. How many rows a piece has cannot be
/// predicted, and a wrong guess costs far less once the answer is waiting in a list. No two draw the same pixel.
class ShownPieces {
public:
    /// A piece's width. The target must be no narrower.
    static constexpr int width = std::min(2 * lanes, widestVector);

    /// Lists the pixels of a simple stamp that nothing covers yet, and covers them. The band's rows fall across two
    /// strips of the stamp's column masks, so two shifts line its opaque bits up with the coverage.
    HWY_INLINE void add(const Band& band, const BandEntry& entry) {
        const Item& item = band.itemOf(entry);
        const Stamp& stamp = *item.stamp;
        const std::ptrdiff_t stampStride = stamp.source.stepY;
        const int firstRow = band.top - item.y;
        // Counted from the stamp's zero strip.
        const auto offset = static_cast<unsigned>(firstRow + maskRows);
        const std::uint32_t* upper = stamp.columnMasks + offset / maskRows * stampStride;
        const auto shift = static_cast<int>(offset % maskRows);
        const V rows = hn::Set(du, entry.rows);
        const VI left = hn::Set(di, entry.left), right = hn::Set(di, entry.right);
        for (int next = entry.left; next < entry.right; next += width) {
            if (HWY_UNLIKELY(count_ == std::ssize(pieces_))) draw(band.target.stride);
            // At the target's edge a piece moves left, over columns that are covered already or not the entry's.
            const int x = std::min(next, band.target.size.width - width), inStamp = x - item.x;
            Piece& piece = pieces_[count_];
            V any = hn::Zero(du);
            HWY_UNROLL(2)
            for (int i = 0; i < width; i += lanes) {
                const V lower = hn::ShiftLeft<1>(hn::LoadU(du, upper + stampStride + inStamp + i));
                const V solid = hn::Or(hn::ShiftRightSame(hn::LoadU(du, upper + inStamp + i), shift),
                                       hn::ShiftLeftSame(lower, maskRows - 1 - shift));
                const VI columns = hn::Add(hn::Set(di, x), hn::Iota(di, i));
                const auto inside = hn::RebindMask(du, hn::AndNot(hn::Lt(columns, left), hn::Lt(columns, right)));
                const V covered = hn::LoadU(du, band.coverage + x + i);
                const V showing = hn::IfThenElseZero(inside, hn::AndNot(covered, hn::And(solid, rows)));
                hn::StoreU(hn::Or(covered, showing), du, band.coverage + x + i);
                hn::Store(showing, du, piece.columns + i);
                any = hn::Or(any, showing);
            }
            piece.texels = stamp.source.row(0) + inStamp;
            piece.pixels = band.target.row<std::uint32_t>(band.top) + x;
            piece.stampStride = stamp.source.stepY;
            piece.firstRow = firstRow;
            piece.tint = std::bit_cast<std::uint32_t>(item.tint);
            piece.rows = unionOf(any);
            ++count_;
        }
    }

    /// Draws the list, and empties it.
    HWY_NOINLINE void draw(std::ptrdiff_t stride) {
        std::uint64_t showing = 0;
        for (int i = std::exchange(count_, 0); i > 0; --i) showing = showing * 2 + (pieces_[i - 1].rows != 0 ? 1 : 0);
        for (; showing != 0; showing &= showing - 1) {
            const Piece& piece = pieces_[std::countr_zero(showing)];
            if (piece.tint == UINT32_MAX) {
                drawPiece(piece, stride, [](V texels) HWY_ATTR { return texels; });
            } else {
                drawPiece(piece, stride, Coloring::ofOccluder(std::bit_cast<Rgba8>(piece.tint)));
            }
        }
    }

private:
    struct Piece {
        /// The rows to draw in each column, and in any.
        HWY_ALIGN std::uint32_t columns[width];
        std::uint32_t rows;
        std::uint32_t tint;
        /// Its left edge, in the top rows of the stamp and of the band.
        const std::uint32_t* texels;
        std::uint32_t* pixels;
        int stampStride;
        /// The stamp's row at the top of the band.
        int firstRow;
    };

    /// Only the rows between the first and the last that show are visited. Going up, each row's bit comes to the top of
    /// its column's word in turn.
    static HWY_INLINE void drawPiece(const Piece& piece, std::ptrdiff_t stride, const auto& shade) {
        const int below = std::countl_zero(piece.rows), last = maskRows - 1 - below;
        const std::ptrdiff_t stampStride = piece.stampStride;
        V first = hn::ShiftLeftSame(hn::Load(du, piece.columns), below);
        V second = hn::ShiftLeftSame(hn::Load(du, piece.columns + width - lanes), below);
        const std::uint32_t* from = piece.texels + (piece.firstRow + last) * stampStride;
        std::uint32_t* to = piece.pixels + last * stride;
        for (int row = last - std::countr_zero(piece.rows);; --row, from -= stampStride, to -= stride) {
            storeChosen(first, shade(hn::LoadU(du, from)), du, to);
            if constexpr (width > lanes) storeChosen(second, shade(hn::LoadU(du, from + lanes)), du, to + lanes);
            if (row == 0) break;
            first = hn::Add(first, first);
            second = hn::Add(second, second);
        }
    }

    std::array<Piece, 64> pieces_;
    int count_ = 0;
};

/// Draws a cut-out stamp that is still to be enlarged, in strips of columns, where that is one fixed shuffle. If
/// `behind`, it draws only what nothing covers yet, and covers it.
HWY_NOINLINE void drawEnlarged(const Band& band, const BandEntry& entry, const Paint& paint, bool behind) {
    const Item& item = band.itemOf(entry);
    const Source& source = item.stamp->source;
    const int scale = item.stamp->magnify, top = std::countr_zero(entry.rows), y = band.top + top - item.y;
    const float perPixel = 1.0F / static_cast<float>(scale);
    HWY_ALIGN std::int32_t rowStarts[maskRows];
    for (int i = 0; i < maskRows; i += lanes)
        hn::Store(hn::Mul(texelsUnder(y % scale + i - top, perPixel), hn::Set(di, source.stepY)), di, rowStarts + i);
    const std::uint32_t* texels = source.row(y / scale);
    const std::ptrdiff_t stride = band.target.stride;
    const bool tinted = paint.tinted();
    const Coloring colored = Coloring::ofOccluder(paint.tint);
    for (int x = entry.left, right = entry.right; x < right; x += lanes) {
        const V covered = behind ? hn::LoadU(du, band.coverage + x) : hn::Zero(du);
        V open = hn::IfThenElseZero(firstLanes(right - x), hn::AndNot(covered, hn::Set(du, entry.rows)));
        if (hn::AllTrue(du, hn::Eq(open, hn::Zero(du)))) continue;
        const std::uint32_t rows = unionOf(open);
        const int first = std::countr_zero(rows), below = std::countl_zero(rows), room = band.target.size.width - x;
        const std::uint32_t* from = texels + (x - item.x) / scale;
        const auto picks = hn::IndicesFromVec(du, texelsUnder((x - item.x) % scale, perPixel));
        std::uint32_t* to = band.target.row<std::uint32_t>(band.top) + x;
        open = hn::ShiftLeftSame(open, below);
        V drawn = hn::Zero(du);
        for (std::ptrdiff_t row = maskRows - 1 - below; row >= first; --row, open = hn::Add(open, open)) {
            V pixels = hn::TableLookupLanes(hn::LoadU(du, from + rowStarts[row]), picks);
            const V chooser = hn::And(pixels, open);
            drawn = hn::Or(hn::Add(drawn, drawn), hn::ShiftRight<31>(chooser));
            if (HWY_UNLIKELY(tinted)) pixels = colored(pixels);
            updateWhere(isSolid(chooser), to + row * stride, room, [&](V) HWY_ATTR { return pixels; });
        }
        if (behind) hn::StoreU(hn::Or(covered, hn::ShiftLeftSame(drawn, first)), du, band.coverage + x);
    }
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
