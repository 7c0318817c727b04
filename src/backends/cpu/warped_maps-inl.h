// Drawing tile maps under a warp, a column scroll or a smeared edge, where tiles do not land whole.
//
// A pixel takes two dependent loads, a cell and then a texel. Each way of drawing shares as many of them as it can:
//
//     strips   zoom, column scroll   a vector's texels are one load and a shuffle
//     blocks   rotation, shear       a block of pixels looks up four cells, and each pixel only its texel
//     rows     anything else         both for each pixel

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// Draws a column of a map, one vector wide, with the cheapest blend that its tiles allow.
class MapPen {
public:
    HWY_INLINE MapPen(const Band& band, const WarpedMap& view, const Paint& paint)
        : paint_{paint}, target_{band.target}, cutsOut_{paint.isPlain() && view.opacity() != Opacity::Translucent} {}

    /// Draws `pixels(i)` on row `y + i`, in the lanes of `mask`.
    HWY_INLINE void drawDown(int x, int y, int rows, Mask mask, const auto& pixels) const {
        std::uint32_t* to = target_.row<std::uint32_t>(y) + x;
        const std::ptrdiff_t stride = target_.stride;
        const int room = target_.size.width - x;
        if (HWY_LIKELY(cutsOut_ && room >= lanes)) {
            const V kept = hn::VecFromMask(du, mask);
            for (std::ptrdiff_t i = 0; i < rows; ++i, to += stride) {
                const V drawn = pixels(i);
                storeChosen(hn::And(drawn, kept), drawn, du, to);
            }
            return;
        }
        Strip strip;
        for (std::ptrdiff_t i = 0; i < rows; ++i) strip.put(i, mask, pixels(i));
        strip.blend(target_, {x, y}, UINT32_MAX >> (maskRows - rows), paint_);
    }

private:
    const Paint& paint_;
    Level target_;
    bool cutsOut_;
};

/// For some rows of the target, where the texels start that each shows of one column of cells.
class MapRows {
public:
    static constexpr int most = 2 * maskRows;

    explicit MapRows(const WarpedMap& view) : view_{view} {}

    bool holds(int top, int count) const { return top >= top_ && top + count <= top_ + count_; }

    HWY_NOINLINE void moveTo(int top, int count) {
        top_ = top;
        count_ = count;
        column_ = -1;
        for (int i = 0; i < count; i += lanes) {
            const VF v = downRows(view_.projection, 3, blockCentres(top + i, 0, view_.block));
            auto shown = hn::FirstN(di, count - i);
            const Divisor::Result at = view_.down.locate(hn::Iota(di, top + i), v, hn::Zero(di), shown);
            hn::Store(hn::Mul(at.quotient, hn::Set(di, view_.map.size.width)), di, cells_ + i);
            hn::Store(view_.rowStarts(at.remainder), di, inTile_ + i);
            hn::Store(hn::VecFromMask(di, shown), di, shown_ + i);
        }
    }

    HWY_INLINE void showColumn(int column) {
        if (std::exchange(column_, column) == column) return;
        const std::uint32_t* cells = view_.map.cells.items.data() + column;
        VI first = hn::Set(di, most), last = hn::Set(di, -1);
        for (int i = 0; i < count_; i += lanes) {
            const V tiles = hn::And(gatherListed(cells, cells_ + i), hn::BitCast(du, hn::Load(di, shown_ + i)));
            const V inTile = hn::BitCast(du, hn::Load(di, inTile_ + i));
            hn::Store(hn::MulAdd(tiles, hn::Set(du, view_.tileArea), inTile), du, starts_ + i);
            const auto filled = hn::Ne(hn::BitCast(di, tiles), hn::Zero(di));
            first = hn::Min(first, hn::IfThenElse(filled, hn::Iota(di, i), first));
            last = hn::IfThenElse(filled, hn::Iota(di, i), last);
        }
        filledBegin = top_ + hn::ReduceMin(di, first);
        filledEnd = top_ + hn::ReduceMax(di, last) + 1;
    }

    const std::uint32_t* startsFrom(int y) const { return starts_ + (y - top_); }

    /// Outside these rows, the column is empty or blank.
    int filledBegin = 0, filledEnd = 0;

private:
    const WarpedMap& view_;
    int top_ = 0, count_ = 0, column_ = -1;
    /// Where each row's cells start in the map, and its texels in a tile; and 0 if it is blank.
    HWY_ALIGN std::int32_t cells_[most], inTile_[most], shown_[most];
    HWY_ALIGN std::uint32_t starts_[most];
};

/// A strip is the lanes of a vector that show one column of cells, from texels that one load can reach. A column scroll
/// moves where it starts among the map's rows. Under a wave, lanes that are up to three rows apart share a strip, and
/// each picks from the last four rows that were loaded.
HWY_NOINLINE HWY_FLATTEN void drawMapByStrips(const Band& band, IntRect area, const WarpedMap& view,
                                              const Paint& paint) {
    MapRows rows{view};
    VI least = view.columnShifts(area.x, area.right()), most = least;
    for (int x = area.x + lanes; !view.map.columnScroll.empty() && x < area.right(); x += lanes) {
        const VI shifts = view.columnShifts(x, area.right());
        least = hn::Min(least, shifts);
        most = hn::Max(most, shifts);
    }
    // Rows that are blank must then be read too, and only a sheet has a blank tile.
    const int mostLag = view.sheet != nullptr && !view.map.columnScroll.empty() ? 3 : 0;
    const int highest = hn::ReduceMin(di, least), spanned = hn::ReduceMax(di, most) - highest + area.height + mostLag;
    if (spanned <= MapRows::most) rows.moveTo(area.y + highest, spanned);

    const MapPen pen{band, view, paint};
    const int behind = view.projection[0] < 0 ? lanes - 1 : 0;
    for (int x = area.x; x < area.right(); x += lanes) {
        const VF u = hn::MulAdd(blockCentres(x, 0, view.block), hn::Set(df, view.projection[0]),
                                hn::Set(df, view.projection[2]));
        auto left = hn::RebindMask(di, firstLanes(area.right() - x));
        const Divisor::Result at = view.across.locate(hn::Iota(di, x), u, hn::Zero(di), left);
        const VI shifts = view.columnShifts(x, area.right());
        const Spilled columns{at.quotient}, texels{at.remainder}, shiftOf{shifts};
        while (!hn::AllFalse(di, left)) {
            const std::size_t lane = hn::FindKnownFirstTrue(di, left);
            const int column = columns.lane[lane], first = std::max(texels.lane[lane] - behind, 0);
            const int own = shiftOf.lane[lane], lowest = std::clamp(shiftOf.lane[lanes - 1], own - mostLag, own);
            const VI offsets = hn::Sub(at.remainder, hn::Set(di, first)), lags = hn::Sub(shifts, hn::Set(di, lowest));
            const VI reached = hn::And(offsets, hn::Set(di, lanes - 1));
            const auto alike =
                hn::And(hn::Eq(at.quotient, hn::Set(di, column)), hn::Eq(lags, hn::And(lags, hn::Set(di, mostLag))));
            const auto taken = hn::And(hn::And(left, alike), hn::Eq(offsets, reached));
            left = hn::AndNot(taken, left);

            const bool level = mostLag == 0 || hn::AllFalse(di, hn::And(taken, hn::Ne(shifts, hn::Set(di, own))));
            const int shift = level ? own : lowest, lag = level ? 0 : mostLag;
            if (!rows.holds(area.y + shift, area.height + lag)) rows.moveTo(area.y + shift, area.height + lag);
            rows.showColumn(column);
            const int top = std::max(area.y + shift, rows.filledBegin - lag);
            const int count = std::min(area.bottom() + shift, rows.filledEnd) - top;
            if (count <= 0) continue;
            const std::uint32_t* starts = rows.startsFrom(top);
            const std::uint32_t* from = view.texels + first;
            const auto picks = hn::IndicesFromVec(du, reached);
            const auto row = [&](std::ptrdiff_t i)
                                 HWY_ATTR { return hn::TableLookupLanes(hn::LoadU(du, from + starts[i]), picks); };
            if (level) {
                pen.drawDown(x, top - shift, count, hn::RebindMask(du, taken), row);
                continue;
            }
            // Each lane's lag is two bits. Rows are paired by the low one, and pairs by the high one.
            const V odd = hn::BitCast(du, hn::ShiftLeft<31>(lags)), late = hn::BitCast(du, hn::ShiftLeft<30>(lags));
            const V second = row(1);
            V newest = row(2), older = chosen(odd, second, row(0)), newer = chosen(odd, newest, second);
            pen.drawDown(x, top - shift, count, hn::RebindMask(du, taken), [&](std::ptrdiff_t i) HWY_ATTR {
                const V next = row(i + 3), pair = chosen(odd, next, newest), pixels = chosen(late, pair, older);
                newest = next;
                older = newer;
                newer = pair;
                return pixels;
            });
        }
    }
}

/// Room for rounding, in map pixels, on each side of what a block covers.
inline constexpr float blockMargin = 0.25F;

/// How many rows a block a vector wide can have, and still lie within two cells each way.
HWY_INLINE int rowsInBlock(const WarpedMap& view) {
    const auto along = [](int tile, float perColumn, float perRow) {
        const float spare =
            static_cast<float>(std::min(tile, 64)) - 2 * blockMargin - std::abs(perColumn) * (lanes - 1);
        return spare < 0 ? 0 : 1 + std::min(spare / std::max(std::abs(perRow), 0x1p-20F), 15.0F);
    };
    const seam::Projection& m = view.projection;
    return static_cast<int>(
        std::min(along(view.map.tileSize.width, m[0], m[1]), along(view.map.tileSize.height, m[3], m[4])));
}

HWY_NOINLINE HWY_FLATTEN void drawMapByBlocks(const Band& band, IntRect area, const WarpedMap& view, const Paint& paint,
                                              int mostRows) {
    const MapPen pen{band, view, paint};
    // Copies, so that the compiler can see that no store changes them.
    const seam::Projection m = view.projection;
    const MapAxis across = view.across, down = view.down;
    const MapAxis::Range plainU = across.plainUnder({across.fraction, across.fraction});
    const MapAxis::Range plainV = down.plainUnder({down.fraction, down.fraction});
    const int width = view.map.tileSize.width, height = view.map.tileSize.height;
    const std::uint32_t *cells = view.map.cells.items.data(), *texels = view.texels;
    const int columns = view.map.size.width, stride = view.texelStride, tileArea = static_cast<int>(view.tileArea);
    const int firstRow = view.firstRow;
    HWY_ALIGN std::int32_t shown[maskRows * lanes];
    const int blocks = (area.height + mostRows - 1) / mostRows;
    for (int block = 0; block < blocks; ++block) {
        const int top = area.y + area.height * block / blocks, rows = area.y + area.height * (block + 1) / blocks - top;
        std::array<float, maskRows> rowU, rowV;
        for (int i = 0; i < rows; ++i) {
            rowU[i] = m[1] * blockCentre(top + i, 0, 1) + m[2];
            rowV[i] = m[4] * blockCentre(top + i, 0, 1) + m[5];
        }
        // What the block would cover at x = 0.
        const auto coverOf = [](float step, float first, float last) {
            const auto [least, most] = std::minmax({step * 0.5F, step * (lanes - 0.5F)});
            return MapAxis::Range{least + std::min(first, last) - blockMargin,
                                  most + std::max(first, last) + blockMargin};
        };
        const MapAxis::Range coverU = coverOf(m[0], rowU[0], rowU[rows - 1]),
                             coverV = coverOf(m[3], rowV[0], rowV[rows - 1]);
        for (int x = area.x; x < area.right(); x += lanes) {
            const MapAxis::Range u = coverU.moved(m[0] * static_cast<float>(x)),
                                 v = coverV.moved(m[3] * static_cast<float>(x));
            const Mask inside = firstLanes(area.right() - x);
            if (HWY_UNLIKELY(!plainU.holds(u) || !plainV.holds(v))) {
                if (across.isBlank(u) || down.isBlank(v)) continue;
                Strip strip;
                for (int i = 0; i < rows; ++i) strip.put(i, inside, view.pixelsAt(x, area.right(), top + i, 0));
                strip.blend(band.target, {x, top}, (1U << rows) - 1, paint);
                continue;
            }
            const MapAxis::Pair column = across.pairFrom(u.least), row = down.pairFrom(v.least);
            const std::uint32_t *upper = cells + row.first * columns, *lower = cells + row.second * columns;
            const std::array four{upper[column.first], upper[column.second], lower[column.first], lower[column.second]};
            if ((four[0] | four[1] | four[2] | four[3]) == 0) continue;
            // Where the pair's first texel would be, if each tile in turn were stretched over all four.
            const auto startOf = [&](int i) HWY_ATTR {
                const int start = static_cast<int>(four[i]) * tileArea + firstRow;
                return hn::Set(di, start - i % 2 * width - i / 2 * height * stride);
            };
            const VI topLeft = startOf(0), topRight = startOf(1), bottomLeft = startOf(2), bottomRight = startOf(3);
            const VF centres = blockCentres(x, 0, 1);
            const auto within = [&](float step, float start, float fraction, float origin) HWY_ATTR {
                const VF place =
                    hn::Add(hn::MulAdd(centres, hn::Set(df, step), hn::Set(df, start)), hn::Set(df, fraction));
                return hn::ConvertInRangeTo(di, hn::Sub(place, hn::Set(df, origin)));
            };
            // A loop of their own lets more of the loads wait at once.
            for (int i = 0; i < rows; ++i) {
                const VI atX = within(m[0], rowU[i], across.fraction, column.origin);
                const VI atY = within(m[3], rowV[i], down.fraction, row.origin);
                const VI right = hn::Sub(hn::Set(di, width - 1), atX), below = hn::Sub(hn::Set(di, height - 1), atY);
                const VI start =
                    chosen(below, chosen(right, bottomRight, bottomLeft), chosen(right, topRight, topLeft));
                hn::Store(hn::MulAdd(atY, hn::Set(di, stride), hn::Add(atX, start)), di, shown + i * lanes);
            }
            pen.drawDown(x, top, rows, inside,
                         [&](std::ptrdiff_t i) HWY_ATTR { return gatherListed(texels, shown + i * lanes); });
        }
    }
}

/// Up to `TexelLookups::most` columns, drawn a row at a time.
class MapColumns {
public:
    HWY_INLINE MapColumns(const WarpedMap& view, IntRect area) : view_{view}, area_{area} {
        VF least = hn::Set(df, FLT_MAX), most = hn::Set(df, -FLT_MAX);
        for (; count_ < area.width; count_ += lanes) {
            const VF lift = view.down.liftFor(view.columnShifts(area.x + count_, area.right()));
            hn::Store(blockCentres(area.x + count_, 0, view.block), df, centres_ + count_);
            hn::Store(lift, df, lifts_ + count_);
            least = hn::Min(least, lift);
            most = hn::Max(most, lift);
        }
        plainV_ = view.down.plainUnder({hn::ReduceMin(df, least), hn::ReduceMax(df, most)});
    }

    /// Draws `rows` rows that are all like row `y`. The plain places are a convex set, so only the vectors at the row's
    /// ends need to think of edges.
    HWY_INLINE void draw(const Band& band, int y, int rows, const Paint& paint) {
        std::uint32_t* out = band.staging;
        const seam::Projection& m = view_.projection;
        const int rowShift = view_.map.rowScroll.empty() ? 0 : view_.map.rowScroll[y / view_.map.scale];
        const float centre = blockCentre(y, 0, view_.block);
        const Line line{m[1] * centre + m[2], m[4] * centre + m[5], m[7] * centre + m[8],
                        hn::GetLane(view_.across.liftFor(hn::Set(di, rowShift)))};
        const auto weightAt = [&](int i) { return m[6] * centres_[i] + line.w; };
        if (weightAt(0) < 0 && weightAt(count_ - 1) < 0) return;
        const MapAxis::Range plainU = view_.across.plainUnder({line.lift, line.lift});
        const auto isPlain = [&](int i) {
            const float w = weightAt(i);
            return view_.texels != nullptr && w > 0 && plainU.holds((m[0] * centres_[i] + line.u) / w) &&
                   plainV_.holds((m[3] * centres_[i] + line.v) / w);
        };
        const auto fetchAny = [&](int i) HWY_ATTR {
            hn::StoreU(view_.pixelsAt(area_.x + i, area_.right(), y, rowShift), du, out + i);
        };
        int left = 0, right = count_;
        for (; left < right && !isPlain(left); left += lanes) fetchAny(left);
        while (left < right && !isPlain(right - 1)) fetchAny(right -= lanes);
        // The lookups leave the memory bus idle, and the next band starts with a clear.
        if (!band.upcoming.empty()) {
            const std::uint32_t* later = &band.upcoming[(y - band.top) * band.target.stride + area_.x];
            for (int x = 0; x < area_.width; x += widestVector) hwy::Prefetch(later + x);
        }
        if (left < right) {
            view_.across.isBinary() && view_.down.isBinary() && view_.firstRow == 0 && view_.texelStride <= INT16_MAX
                ? fetchPlain<true>(line, left, right, out)
                : fetchPlain<false>(line, left, right, out);
        }
        const IntRect area{area_.x, y, area_.width, rows};
        if (paint.isPlain() && view_.opacity() == Opacity::CutOut) {
            combineRows(band.target, area, {out, 0}, [](V s, V d) HWY_ATTR { return chosen(s, s, d); });
        } else {
            blendRows(band.target, area, {out, 0, view_.opacity()}, paint);
        }
    }

private:
    /// The projection at x = 0 of a row, and the row's scroll.
    struct Line {
        float u, v, w, lift;
    };

    /// Finding places is vector work and looking them up is mostly loads, so one loop does both at once, with the
    /// lookups a few vectors behind.
    template <bool binary>
    HWY_NOINLINE void fetchPlain(const Line line, std::ptrdiff_t left, std::ptrdiff_t right, std::uint32_t* out) {
        constexpr int lag = 4 * lanes;
        // Copies, so that the compiler can see that no store changes them.
        const MapAxis across = view_.across, down = view_.down;
        const seam::Projection m = view_.projection;
        const TexelLookups::Tables tables{view_.map.cells.items.data(), view_.texels, view_.tileArea};
        const VI columns = hn::Set(di, view_.map.size.width), texelStride = hn::Set(di, view_.texelStride);
        const VI firstRow = hn::Set(di, view_.firstRow);
        const BinaryAxes both{across, down, view_.texelStride};
        // Near the horizon, rounding could take a place that is between two plain ones off the map.
        const V lastCell = hn::Set(du, static_cast<std::uint32_t>(view_.map.cells.items.size() - 1));
        const V lastTexel =
            hn::Set(du, (view_.map.tileSize.height - 1) * std::abs(view_.texelStride) + view_.map.tileSize.width - 1);
        // Inverting a transform leaves traces where there should be zeros. One this small is rounded away.
        const bool level = std::abs(m[6]) * centres_[right - 1] <= line.w * 0x1p-26F;
        VF inverse = hn::Set(df, 1 / line.w);
        for (std::ptrdiff_t i = left; i < right + lag; i += lanes) {
            if (HWY_LIKELY(i < right)) {
                const VF x = hn::Load(df, centres_ + i);
                const auto along = [x](float step, float start)
                                       HWY_ATTR { return hn::MulAdd(x, hn::Set(df, step), hn::Set(df, start)); };
                if (HWY_UNLIKELY(!level)) inverse = hn::Div(hn::Set(df, 1), along(m[6], line.w));
                const VI u = floorToInt(hn::Add(hn::Mul(along(m[0], line.u), inverse), hn::Set(df, line.lift)));
                const VI v = floorToInt(hn::Add(hn::Mul(along(m[3], line.v), inverse), hn::Load(df, lifts_ + i)));
                Divisor::Result at;
                if constexpr (binary) {
                    at = both.locate(u, v);
                } else {
                    const Divisor::Result column = across.locatePlain(u), row = down.locatePlain(v);
                    const VI inFirstRow = hn::Add(column.remainder, firstRow);
                    const V offset = hn::BitCast(du, hn::MulAdd(row.remainder, texelStride, inFirstRow));
                    at = {hn::MulAdd(row.quotient, columns, column.quotient),
                          hn::BitCast(di, hn::Min(offset, lastTexel))};
                }
                hn::Store(hn::Min(hn::BitCast(du, at.quotient), lastCell), du, lookups_.cell + i);
                hn::Store(hn::BitCast(du, at.remainder), du, lookups_.offset + i);
            }
            if (HWY_LIKELY(i - lag >= left)) lookups_.run(tables, i - lag, out);
        }
    }

    const WarpedMap& view_;
    IntRect area_;
    /// The area's width, in whole vectors.
    int count_ = 0;
    MapAxis::Range plainV_{};
    HWY_ALIGN float centres_[TexelLookups::most], lifts_[TexelLookups::most];
    TexelLookups lookups_;
};

HWY_NOINLINE void drawMapByRows(const Band& band, IntRect area, const WarpedMap& view, const Paint& paint) {
    const seam::TileMap& map = view.map;
    // The rows of one block are alike, so they are found once.
    const int rowsAlike = map.rowScroll.empty() || view.block == map.scale ? view.block : 1;
    for (int x = area.x; x < area.right(); x += TexelLookups::most) {
        const int width = std::min(TexelLookups::most, area.right() - x);
        MapColumns columns{view, {x, area.y, width, area.height}};
        for (int y = area.y, end = 0; y < area.bottom(); y = end) {
            end = std::min(area.bottom(), (y / rowsAlike + 1) * rowsAlike);
            columns.draw(band, y, end - y, paint);
        }
    }
}

HWY_NOINLINE void drawWarpedMap(const Band& band, const BandEntry& entry, const Paint& paint) {
    // Past these, setting strips or blocks up costs more than they save.
    constexpr int leastRowsInBlock = 4;
    constexpr float mostTexelsToPixel = 4;
    const WarpedMap view{paint.draw, band.itemOf(entry)};
    const seam::Projection& m = view.projection;
    const IntRect area = band.areaOf(entry);
    if (view.texels != nullptr && m[6] == 0 && m[7] == 0 && m[8] == 1 && view.map.rowScroll.empty() &&
        (!view.map.warp || view.map.columnScroll.empty())) {
        if (m[1] == 0 && m[3] == 0 && std::abs(m[0]) <= mostTexelsToPixel)
            return drawMapByStrips(band, area, view, paint);
        if (const int rows = rowsInBlock(view); rows >= leastRowsInBlock && view.block == 1)
            return drawMapByBlocks(band, area, view, paint, rows);
    }
    drawMapByRows(band, area, view, paint);
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
