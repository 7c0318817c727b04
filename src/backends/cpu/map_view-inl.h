// Finding the texel that a pixel shows, in a tile map under a warp, a column scroll or a smeared edge.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// One axis of a map: from a place in the target to a cell and a pixel of its tile, by the seam's formulas.
struct MapAxis {
    /// Within this many map pixels, floats hold a place well enough for `locatePlain`.
    static constexpr int plainReach = 1 << 19;

    /// `footprint` is 0 if there is none.
    MapAxis(const seam::TileMap& map, int count, int tileSide, seam::TileWrap wrapping, int scrolled, float part,
            int footprint)
        : cells{count},
          length{count * tileSide},
          side{tileSide},
          perTile{(1 << 16) / tileSide},
          wrap{wrapping},
          whole{length},
          tile{tileSide},
          scale{map.scale},
          perPixel{1.0F / static_cast<float>(map.scale)},
          warped{map.warp.has_value()},
          scroll{scrolled},
          fraction{warped ? part : static_cast<float>(seam::floorMod(scrolled, map.scale)) * perPixel},
          plainScroll{warped ? scrolled : seam::floorDiv(scrolled, map.scale)} {
        if (footprint != 0 && map.warp->stretch) {
            kept = {0.5F, static_cast<float>(footprint) - 0.5F};
        } else if (footprint != 0) {
            kept = seen = {0, std::min(seen.most, static_cast<float>(footprint) * (1 - 0x1p-24F))};
        }
        const float reach = length > 2 * plainReach ? -1 : plainReach * perPixel;
        plain = {-reach, reach};
        if (wrap == seam::TileWrap::Repeat) {
            plainScroll = seam::floorMod(plainScroll, length);
            mask = length - 1;
        } else {
            // A pixel to spare, for rounding.
            plain = plain.within({static_cast<float>(1 - plainScroll), static_cast<float>(length - 1 - plainScroll)});
        }
    }

    struct Range {
        float least, most;

        Range within(Range other) const { return {std::max(least, other.least), std::min(most, other.most)}; }
        bool holds(float value) const { return value >= least && value <= most; }
        bool holds(Range other) const { return other.least >= least && other.most <= most; }
        Range moved(float by) const { return {least + by, most + by}; }
    };

    /// What is added to a projected coordinate under a line scroll.
    HWY_INLINE VF liftFor(VI shift) const {
        return hn::MulAdd(hn::ConvertTo(df, shift), hn::Set(df, perPixel), hn::Set(df, fraction));
    }

    /// The cell and the pixel in it. Clears the lanes of `shown` that are blank. A warp goes by `projected`, and a map
    /// with none by `pixel` of the target.
    HWY_INLINE Divisor::Result locate(VI pixel, VF projected, VI shift, hn::Mask<Ints>& shown) const {
        if (warped) {
            const auto inside =
                hn::And(hn::Ge(projected, hn::Set(df, seen.least)), hn::Le(projected, hn::Set(df, seen.most)));
            shown = hn::And(shown, hn::RebindMask(di, inside));
            const VF held = hn::Clamp(projected, hn::Set(df, kept.least), hn::Set(df, kept.most));
            pixel = hn::Add(floorToInt(hn::IfThenElseZero(inside, hn::Add(held, liftFor(shift)))), hn::Set(di, scroll));
        } else {
            pixel = scale.divide(hn::Add(hn::Add(pixel, shift), hn::Set(di, scroll))).quotient;
        }
        const VI inside = wrap == seam::TileWrap::Repeat ? whole.divide(pixel).remainder
                                                         : hn::Clamp(pixel, hn::Zero(di), hn::Set(di, length - 1));
        if (wrap == seam::TileWrap::Blank) shown = hn::And(shown, hn::Eq(inside, pixel));
        return tile.divide(inside);
    }

    /// The projected coordinates that are neither blank nor clamped under any of `lifts`.
    Range plainUnder(Range lifts) const {
        return kept.within({-plainReach, plainReach}).within({plain.least - lifts.least, plain.most - lifts.most});
    }
    /// Whether nothing shows in a range of projected coordinates, with no line scroll.
    bool isBlank(Range range) const {
        if (range.most < seen.least || range.least > seen.most) return true;
        // The spare pixels cover rounding.
        const auto mapPixel = [&](float projected) {
            return 1.0 * std::clamp(projected, kept.least, kept.most) + scroll;
        };
        return wrap == seam::TileWrap::Blank && (mapPixel(range.most) < -4 || mapPixel(range.least) > length + 4);
    }
    /// Whether it suits `BinaryAxes`.
    bool isBinary() const {
        return tile.shift() >= 1 && length <= 1 << 16 && cells <= INT16_MAX &&
               (wrap != seam::TileWrap::Repeat || whole.shift() >= 0);
    }

    /// `locate`, for plain coordinates that have been lifted and floored.
    HWY_INLINE Divisor::Result locatePlain(VI floored) const {
        return tile.divideSmall(whole.divideSmall(hn::Add(floored, hn::Set(di, plainScroll))).remainder);
    }

    /// Two cells side by side, and the lifted coordinate at which the first starts.
    struct Pair {
        int first, second;
        float origin;
    };

    /// Those from a plain coordinate on.
    HWY_INLINE Pair pairFrom(float projected) const {
        const int floored = static_cast<int>(std::floor(projected + fraction));
        int pixel = floored + plainScroll;
        if (wrap == seam::TileWrap::Repeat) pixel = whole.shift() >= 0 ? pixel & mask : seam::floorMod(pixel, length);
        const int cell = tile.shift() >= 0 ? pixel >> tile.shift() : pixel / side, start = cell * side;
        return {cell, start + side == length ? 0 : cell + 1, static_cast<float>(floored - (pixel - start))};
    }

    int cells, length, side;
    /// One over `side`, in 65536ths.
    int perTile;
    seam::TileWrap wrap;
    Divisor whole, tile, scale;
    float perPixel;
    bool warped;
    int scroll;
    float fraction;
    /// In map pixels, and inside a map that repeats.
    int plainScroll, mask = -1;
    /// Of projected coordinates: those that show, and those that are not stretched.
    Range seen{-seam::TileWarp::reach, seam::TileWarp::reach}, kept = seen;
    /// Of lifted ones.
    Range plain{};
};

/// Both axes of a map that needs only masks and shifts, each in half of a lane.
class BinaryAxes {
public:
    HWY_INLINE BinaryAxes(const MapAxis& across, const MapAxis& down, int texelStride)
        : scroll_{halves(across.plainScroll, down.plainScroll)},
          inMap_{halves(across.mask, down.mask)},
          inTile_{halves(across.side - 1, down.side - 1)},
          perTile_{halves(across.perTile, down.perTile)},
          cellSteps_{halves(1, across.cells)},
          texelSteps_{halves(1, texelStride)} {}

    /// From `MapAxis::locatePlain`'s coordinates to the index of the cell, and of the texel in its tile.
    HWY_INLINE Divisor::Result locate(VI u, VI v) const {
        const V16 both = hn::OddEven(hn::BitCast(d16, hn::ShiftLeft<16>(v)), hn::BitCast(d16, u));
        const V16 pixel = hn::And(hn::Add(both, scroll_), inMap_);
        return {dot(hn::MulHigh(pixel, perTile_), cellSteps_), dot(hn::And(pixel, inTile_), texelSteps_)};
    }

private:
    using V16 = WidePixels::V16;
    static constexpr auto d16 = WidePixels::d16;

    static HWY_INLINE V16 halves(int low, int high) {
        return hn::BitCast(d16, hn::Set(du, (std::uint32_t(low) & 0xffff) | std::uint32_t(high) << 16));
    }
    static HWY_INLINE VI dot(V16 a, V16 b) {
        constexpr hn::Repartition<std::int16_t, Pixels> s16;
        return hn::WidenMulPairwiseAdd(di, hn::BitCast(s16, a), hn::BitCast(s16, b));
    }

    V16 scroll_, inMap_, inTile_, perTile_, cellSteps_, texelSteps_;
};

/// What the loops need of a map.
struct WarpedMap {
    HWY_NOINLINE WarpedMap(const PreparedDraw& draw, const Item& item)
        : WarpedMap{draw, item, draw.map->warp.value_or(seam::TileWarp{.projection = unwarped(draw.map->scale)})} {}

    WarpedMap(const PreparedDraw& draw, const Item& item, const seam::TileWarp& warp)
        : map{*draw.map},
          sheet{draw.sheet},
          stamp{item.stamp},
          projection{warp.projection},
          block{warp.block},
          across{map,
                 map.size.width,
                 map.tileSize.width,
                 map.wrapX,
                 map.scroll.x,
                 warp.fraction.x,
                 warp.footprint.empty() ? 0 : warp.footprint.width},
          down{map,
               map.size.height,
               map.tileSize.height,
               map.wrapY,
               map.scroll.y,
               warp.fraction.y,
               warp.footprint.empty() ? 0 : warp.footprint.height} {
        if (sheet != nullptr) {
            texels = sheet->pixels();
            tileArea = static_cast<std::uint32_t>(map.tileSize.area());
            texelStride = map.tileSize.width;
        } else if (map.size.area() == 1 && map.cells.items[0] != 0 && stamp->source.isRows() && stamp->source.padded) {
            texelStride = stamp->source.stepY;
            firstRow = std::max(-texelStride, 0) * (map.tileSize.height - 1);
            texels = stamp->source.row(0) - firstRow;
        }
    }

    static seam::Projection unwarped(int scale) {
        const float perPixel = 1.0F / static_cast<float>(scale);
        return {perPixel, 0, 0, 0, perPixel, 0, 0, 0, 1};
    }

    /// Of its pixels, with the blank ones.
    Opacity opacity() const { return sheet != nullptr ? sheet->opacity() | Opacity::CutOut : Opacity::Translucent; }

    /// Where these rows start in a tile.
    HWY_INLINE VI rowStarts(VI rows) const { return hn::MulAdd(rows, hn::Set(di, texelStride), hn::Set(di, firstRow)); }

    /// The column scroll of the pixels from `x`, repeating the last before `right`.
    HWY_INLINE VI columnShifts(int x, int right) const {
        if (map.columnScroll.empty()) return hn::Zero(di);
        if (map.scale == 1 && x + lanes <= right) return hn::LoadU(di, &map.columnScroll[x]);
        const VI line = across.scale.divide(hn::Min(hn::Iota(di, x), hn::Set(di, right - 1))).quotient;
        return hn::GatherIndex(di, map.columnScroll.data(), line);
    }

    /// Any pixels of any map.
    HWY_NOINLINE V pixelsAt(int x, int right, int y, int rowShift) const {
        const Projected at = project(projection, blockCentres(x, 0, block), blockCentre(y, 0, block));
        auto shown = hn::RebindMask(di, at.inFront);
        const Divisor::Result column = across.locate(hn::Iota(di, x), at.u, hn::Set(di, rowShift), shown);
        if (hn::AllFalse(di, shown)) return hn::Zero(du);
        const Divisor::Result row = down.locate(hn::Set(di, y), at.v, columnShifts(x, right), shown);
        if (hn::AllFalse(di, shown)) return hn::Zero(du);
        const V cells =
            gather(map.cells.items.data(), hn::MulAdd(row.quotient, hn::Set(di, map.size.width), column.quotient));
        const Mask filled = hn::And(hn::RebindMask(du, shown), hn::Ne(cells, hn::Zero(du)));
        if (texels == nullptr)
            return hn::IfThenElseZero(filled, texelsAt(stamp->source, column.remainder, row.remainder));
        const VI offset = hn::Add(rowStarts(row.remainder), column.remainder);
        return hn::IfThenElseZero(filled,
                                  gather(texels, hn::MulAdd(hn::BitCast(di, cells), hn::Set(di, tileArea), offset)));
    }

    const seam::TileMap& map;
    const TileSheet* sheet;
    const Stamp* stamp;
    seam::Projection projection;
    int block;
    MapAxis across, down;
    /// Tile n starts at n * `tileArea`. Null if the map's one patch is not rows of colours that fill it.
    const std::uint32_t* texels = nullptr;
    std::uint32_t tileArea = 0;
    /// A picture that is read upside down has a negative stride, and its first row last. No offset is negative.
    int texelStride = 0, firstRow = 0;
};

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
