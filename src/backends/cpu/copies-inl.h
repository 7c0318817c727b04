// Writing the copies that stamps and tile sheets hold.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// As many neighbouring palette entries as two vectors hold, which are looked up with no loads.
class PaletteWindow {
public:
    static constexpr int entries = 2 * lanes;

    HWY_INLINE PaletteWindow(const Source& source, std::uint32_t first)
        : first_{hn::Set(du, first)}, low_{load(source, first)}, high_{load(source, first + lanes)} {}

    /// `otherwise`, where an index is outside the window.
    HWY_INLINE V colors(V indices, V otherwise) const {
        const V offsets = hn::Sub(indices, first_), inside = hn::And(offsets, hn::Set(du, entries - 1));
        const V found = hn::TwoTablesLookupLanes(du, low_, high_, hn::IndicesFromVec(du, inside));
        return hn::IfThenElse(hn::Eq(offsets, inside), found, otherwise);
    }

    /// The same for its first vector of entries alone.
    HWY_INLINE V firstColors(V indices, V otherwise) const {
        const V offsets = hn::Sub(indices, first_), inside = hn::And(offsets, hn::Set(du, lanes - 1));
        return hn::IfThenElse(hn::Eq(offsets, inside), hn::TableLookupLanes(low_, hn::IndicesFromVec(du, inside)),
                              otherwise);
    }

private:
    static HWY_INLINE V load(const Source& source, std::uint32_t first) {
        if (first >= source.paletteSize) return hn::Zero(du);
        return hn::IfThenElseZero(isDrawn(source, hn::Iota(du, first)), hn::LoadU(du, source.palette + first));
    }

    V first_, low_, high_;
};

/// Calls `shade(stored, old pixels)` for each vector of a copy, and writes what it gives. It goes down strips of
/// columns, where flips and enlargement are one fixed shuffle of what is loaded from each row.
HWY_INLINE Opacity shadeCopy(const Source& source, const CopyJob& job, const auto& shade) {
    constexpr int rowsInBlock = 32;
    const int scale = job.scale, width = source.size.width * scale;
    const std::ptrdiff_t stride = job.stride;
    const bool neighbours = std::abs(source.stepX) == 1;
    const float perPixel = 1.0F / static_cast<float>(scale);
    OpacityTally tally;
    for (int top = 0; top < source.size.height; top += rowsInBlock) {
        const int rows = std::min(rowsInBlock, source.size.height - top);
        for (int x = 0; x < width; x += lanes) {
            std::ptrdiff_t from = source.start + top * source.stepY + x;
            std::uint32_t* to = job.out + top * scale * stride + x;
            if (HWY_LIKELY(scale == 1 && x + lanes <= width && source.stepX == 1)) {
                for (int y = 0; y < rows; ++y, from += source.stepY, to += stride) {
                    const V pixels = shade(storedFrom(source, from), hn::LoadU(du, to));
                    hn::StoreU(pixels, du, to);
                    tally.add(pixels);
                }
                continue;
            }
            // Lanes past the right edge repeat the last pixel.
            const VI columns = hn::Min(texelsUnder(x, perPixel), hn::Set(di, source.size.width - 1));
            const VI elements = hn::Mul(columns, hn::Set(di, source.stepX));
            const int lowest = hn::GetLane(source.stepX > 0 ? elements : hn::BroadcastLane<lanes - 1>(elements));
            const VI offsets = hn::Sub(elements, hn::Set(di, lowest));
            const auto picks = hn::IndicesFromVec(du, hn::And(offsets, hn::Set(di, lanes - 1)));
            const Mask inside = hn::FirstN(du, width - x);
            from += lowest - x;
            for (int y = 0; y < rows; ++y, from += source.stepY) {
                const V stored = HWY_LIKELY(neighbours)
                                     ? hn::TableLookupLanes(storedFrom(source, from), picks)
                                     : storedAt(source, hn::Add(offsets, hn::Set(di, static_cast<int>(from))));
                const V pixels = shade(stored, hn::LoadU(du, to));
                for (int again = 0; again < scale; ++again, to += stride) storeWhere(pixels, inside, du, to);
                tally.add(hn::IfThenElse(inside, pixels, hn::BroadcastLane<0>(pixels)));
            }
        }
    }
    return tally.opacity();
}

/// Rewrites the pixels of an upright copy of bytes that show a window's entries, a row at a time.
HWY_INLINE void recolorRows(const Source& source, const CopyJob& job, const auto& colors) {
    const auto* from = reinterpret_cast<const std::uint8_t*>(source.texels) + source.start;
    std::uint32_t* to = job.out;
    for (int y = 0; y < source.size.height; ++y, from += source.stepY, to += job.stride) {
        for (std::ptrdiff_t x = 0; x < source.size.width; x += lanes) {
            const V indices = hn::PromoteTo(du, hn::LoadU(hn::Rebind<std::uint8_t, Pixels>{}, from + x));
            hn::StoreU(colors(indices, hn::LoadU(du, to + x)), du, to + x);
        }
    }
}

HWY_FLATTEN CopyResult writeCopy(const Source& shared, const CopyJob& sharedJob) {
    // Copies, so that the compiler can see that no store changes them.
    const Source source = shared;
    const CopyJob job = sharedJob;
    const int changed = job.endEntry - job.firstEntry;
    const bool partly = changed > 0 && changed <= PaletteWindow::entries;
    const PaletteWindow window{source, partly ? std::uint32_t(job.firstEntry) : 0};
    if (partly && job.opacity && job.scale == 1 && source.stepX == 1 && source.size.width % lanes == 0 &&
        source.format == seam::PixelFormat::Index8) {
        recolorRows(source, job, [&](V indices, V old) HWY_ATTR {
            return changed <= lanes ? window.firstColors(indices, old) : window.colors(indices, old);
        });
        return {*job.opacity, 0};
    }
    if (partly)
        return {shadeCopy(source, job, [&](V stored, V old) HWY_ATTR { return window.colors(stored, old); }), 0};

    V blocks = hn::Zero(du);
    const Opacity opacity = shadeCopy(source, job, [&](V stored, V) HWY_ATTR {
        if (source.palette == nullptr) return stored;
        const V block = hn::Min(hn::ShiftRightSame(stored, job.blockShift), hn::Set(du, 31));
        blocks = hn::Or(blocks, hn::Shl(hn::Set(du, 1), block));
        return source.paletteSize <= PaletteWindow::entries ? window.colors(stored, hn::Zero(du))
                                                            : throughPalette(source, stored);
    });
    return {opacity, unionOf(blocks)};
}

/// One walk down each strip of 32 rows sets a bit in each column's word for an opaque pixel, and finds the bounds of
/// what is not zero.
IntRect traceStamp(const Source& pixels, std::uint32_t* masks) {
    const int stride = pixels.stepY;
    const auto [width, height] = pixels.size;
    IntRect bounds;
    for (int top = 0; top < height; top += maskRows) {
        for (int x = 0; x < width; x += lanes) {
            V solid = hn::Zero(du), nonZero = hn::Zero(du);
            // From the bottom up, so that each row shifts its bit in.
            for (int y = std::min(height, top + maskRows) - 1; y >= top; --y) {
                const V row = hn::LoadU(du, pixels.row(y) + x);
                solid = hn::Or(hn::Add(solid, solid), hn::ShiftRight<31>(row));
                nonZero = hn::Or(hn::Add(nonZero, nonZero), hn::Min(row, hn::Set(du, 1)));
            }
            const Mask inside = hn::FirstN(du, width - x);
            storeWhere(solid, inside, du, masks + (top / maskRows + 1) * stride + x);
            nonZero = hn::IfThenElseZero(inside, nonZero);
            const std::uint32_t rows = unionOf(nonZero);
            if (rows == 0) continue;
            const Mask columns = hn::Ne(nonZero, hn::Zero(du));
            bounds = bounds.united(
                IntRect::fromEdges(x + int(hn::FindKnownFirstTrue(du, columns)), top + std::countr_zero(rows),
                                   x + int(hn::FindKnownLastTrue(du, columns)) + 1, top + int(std::bit_width(rows))));
        }
    }
    return bounds;
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
