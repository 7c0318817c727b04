// Drawing tile maps: cell by cell where tiles land whole and upright, otherwise pixel by pixel.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// Target rows that show one row of cells at one scroll.
struct CellRun {
    /// In the target; its width is 0 where a blank map does not reach.
    IntRect area;
    const std::uint32_t* cells;
    /// The cell under the area's top left, and how far into its tile that is.
    int column;
    IntPoint inset;
};

/// The run that starts at the top of `area`.
HWY_INLINE CellRun cellRunAt(const seam::TileMap& map, IntRect area) {
    const int tileWidth = map.tileSize.width * map.scale, tileHeight = map.tileSize.height * map.scale;
    const int mapY = area.y + map.scroll.y, row = seam::floorDiv(mapY, tileHeight), insetY = mapY - row * tileHeight;
    area.height = std::min(area.height, tileHeight - insetY);
    int scrollX = map.scroll.x;
    if (!map.rowScroll.empty()) {
        int line = area.y / map.scale;
        const int shift = map.rowScroll[line];
        while (line * map.scale < area.bottom() && map.rowScroll[line] == shift) ++line;
        area.height = std::min(area.height, line * map.scale - area.y);
        scrollX += shift;
    }
    if (map.wrapX != seam::TileWrap::Repeat) {
        const int right = std::min(area.right(), map.size.width * tileWidth - scrollX);
        area.x = std::max(area.x, -scrollX);
        area.width = right > area.x ? right - area.x : 0;
    }
    if (map.wrapY != seam::TileWrap::Repeat && (row < 0 || row >= map.size.height)) area.width = 0;
    const int mapX = area.x + scrollX, column = seam::floorDiv(mapX, tileWidth);
    return {area,
            map.cells.items.data() + std::ptrdiff_t{seam::floorMod(row, map.size.height)} * map.size.width,
            seam::floorMod(column, map.size.width),
            {mapX - column * tileWidth, insetY}};
}

HWY_INLINE bool allOpaque(const TileSheet& sheet, std::span<const std::uint32_t> cells) {
    if (sheet.opacity() != Opacity::Opaque) {
        return std::ranges::all_of(cells,
                                   [&](std::uint32_t cell) { return sheet.opacities()[cell] == Opacity::Opaque; });
    }
    V least = hn::Set(du, 1);
    for (std::size_t i = 0; i < cells.size(); i += lanes)
        least = hn::Min(least, hn::LoadNOr(least, du, &cells[i], cells.size() - i));
    return hn::AllFalse(du, hn::Eq(least, hn::Zero(du)));
}

/// Whether a map hides all that is under it in this band.
bool hidesBand(const Band& band, const BandEntry& entry) {
    const Item& item = band.itemOf(entry);
    const PreparedDraw& draw = band.draws[item.draw];
    IntRect rest = band.areaOf(entry);
    if (draw.sheet == nullptr || !draw.byCells || draw.kind != BlendKind::Over || item.tint.a != 255 ||
        rest.size() != PixelSize{band.target.size.width, band.bottom - band.top}) {
        return false;
    }
    const int tileWidth = draw.sheet->tileSize().width, columns = draw.map->size.width;
    while (rest.height > 0) {
        const CellRun run = cellRunAt(*draw.map, rest);
        if (run.area.width != rest.width) return false;
        int count = std::min(columns, (run.inset.x + rest.width + tileWidth - 1) / tileWidth);
        for (int column = run.column; count > 0; column = 0) {
            const int end = std::min(columns, column + count);
            count -= end - column;
            if (!allOpaque(*draw.sheet, {run.cells + column, run.cells + end})) return false;
        }
        rest = IntRect::fromEdges(rest.x, run.area.bottom(), rest.right(), rest.bottom());
    }
    return true;
}

/// The cells of a row that show anything. Whether one does is a coin toss, so they are listed with no branch.
struct ShownCells {
    static constexpr int most = 256;

    const std::uint32_t* cells;
    std::array<std::uint32_t, most + lanes> columns;
    std::size_t count = 0;
    Opacity opacity = Opacity::Empty;

    HWY_INLINE ShownCells(const TileSheet& sheet, std::span<const std::uint32_t> row) : cells{row.data()} {
        // Up to this, a row is drawn as fast as its worst tile allows without asking each cell for its own opacity.
        constexpr Opacity asCheapAsOpaque = HWY_TARGET <= HWY_AVX3 ? Opacity::CutOut : Opacity::Opaque;
        std::size_t listed = 0;
        Opacity worst = Opacity::Empty;
        if (sheet.opacity() <= asCheapAsOpaque) {
            worst = sheet.opacity();
            for (std::uint32_t i = 0; i < row.size(); i += lanes) {
                const Mask filled = hn::Ne(hn::LoadN(du, &row[i], row.size() - i), hn::Zero(du));
                hn::StoreU(hn::Compress(hn::Iota(du, i), filled), du, &columns[listed]);
                listed += hn::CountTrue(du, filled);
            }
        } else {
            const Opacity* opacities = sheet.opacities();
            for (std::uint32_t i = 0; i < row.size(); ++i) {
                const Opacity own = opacities[row[i]];
                columns[listed] = i;
                listed += static_cast<std::size_t>(own) & 1;
                worst = worst | own;
            }
        }
        count = listed;
        opacity = worst;
    }
};

/// Whole tiles' rows, from a sheet to the target.
struct TileRows {
    const std::uint32_t* sheet;
    std::uint32_t tileArea;
    /// A multiple of the vector.
    int width;
    int rows;
    std::uint32_t* target;
    std::ptrdiff_t stride;
};

/// The inner loop of a scrolling layer: a cell's value is its tile's place in the sheet, so a tile is a few vector
/// copies. The opacity and the commonest shapes are chosen outside the loop over tiles.
template <Opacity opacity, class D>
HWY_INLINE void drawWholeTiles(D d, const ShownCells& shown, const TileRows& where) {
    const auto [sheet, tileArea, width, rows, target, stride] = where;
    constexpr int step = hn::MaxLanes(d);
    const auto put = [d](const std::uint32_t* from, std::uint32_t* to) HWY_ATTR {
        const auto pixels = hn::LoadU(d, from);
        if constexpr (opacity == Opacity::Opaque) {
            hn::StoreU(pixels, d, to);
        } else if constexpr (opacity == Opacity::CutOut) {
            storeWhere(pixels, isSolid(pixels), d, to);
        } else {
            hn::StoreU(over(pixels, hn::LoadU(d, to)), d, to);
        }
    };
    const auto forEachTile = [&, cells = shown.cells](const auto& draw) HWY_ATTR {
        for (const std::uint32_t column : std::span{shown.columns.data(), shown.count}) {
            draw(sheet + cells[column] * tileArea, target + column * width);
        }
    };
    constexpr int usualWidth = std::max(step, 8);
    if (width == usualWidth && rows == 8) {
        return forEachTile([&](const std::uint32_t* from, std::uint32_t* to) HWY_ATTR {
            HWY_UNROLL(8)
            for (int y = 0; y < 8; ++y) {
                for (int x = 0; x < usualWidth; x += step) put(from + y * usualWidth + x, to + y * stride + x);
            }
        });
    }
    if (width == step) {
        return forEachTile([&](const std::uint32_t* from, std::uint32_t* to) HWY_ATTR {
            for (int y = 0; y < rows; ++y) put(from + y * step, to + y * stride);
        });
    }
    forEachTile([&](const std::uint32_t* from, std::uint32_t* to) HWY_ATTR {
        for (int y = 0; y < rows; ++y, from += width, to += stride) {
            for (int x = 0; x < width; x += step) put(from + x, to + x);
        }
    });
}

template <class D>
HWY_NOINLINE void drawWholeTiles(D d, const ShownCells& shown, const TileRows& where) {
    switch (shown.opacity) {
    case Opacity::Empty: break;
    case Opacity::Opaque: drawWholeTiles<Opacity::Opaque>(d, shown, where); break;
    case Opacity::CutOut: drawWholeTiles<Opacity::CutOut>(d, shown, where); break;
    case Opacity::Translucent: drawWholeTiles<Opacity::Translucent>(d, shown, where); break;
    }
}

/// The cut tiles at each end, and all tiles under a tint or a rare blend, go one by one through `blendRows`. The whole
/// tiles between go in batches, up to where the map wraps.
void drawCellRun(const Band& band, const CellRun& run, const Item& item, const Paint& paint) {
    const seam::TileMap& map = *paint.draw.map;
    const TileSheet* sheet = paint.draw.sheet;
    const int width = map.tileSize.width * map.scale, columns = map.size.width;
    const auto tileArea = static_cast<std::uint32_t>(width) * map.tileSize.height * map.scale;
    int column = run.column, x = run.area.x - run.inset.x;
    const auto drawOne = [&]() HWY_ATTR {
        const std::uint32_t cell = run.cells[column];
        const IntRect area = IntRect{x, run.area.y, width, run.area.height}.intersected(run.area);
        if (sheet == nullptr) {
            if (cell != 0) drawStamp(band, area, *item.stamp, {x, area.y - run.inset.y}, paint);
        } else if (const Opacity opacity = sheet->opacities()[cell]; opacity != Opacity::Empty) {
            blendRows(band.target, area,
                      {sheet->pixels() + cell * tileArea + run.inset.y * width + (area.x - x), width, opacity}, paint);
        }
        x += width;
        column = column + 1 == columns ? 0 : column + 1;
    };

    constexpr hn::CappedTag<std::uint32_t, 8> narrow;
    const bool plain =
        sheet != nullptr && paint.draw.kind == BlendKind::Over && !paint.tinted() && width % hn::MaxLanes(narrow) == 0;
    if (run.inset.x != 0) drawOne();
    for (int whole = plain ? (run.area.right() - x) / width : 0; whole > 0;) {
        const int count = std::min({whole, columns - column, ShownCells::most});
        const ShownCells shown{*sheet, {run.cells + column, std::size_t(count)}};
        const TileRows rows{sheet->pixels() + run.inset.y * width,          tileArea,          width, run.area.height,
                            band.target.row<std::uint32_t>(run.area.y) + x, band.target.stride};
        width % lanes == 0 ? drawWholeTiles(du, shown, rows) : drawWholeTiles(narrow, shown, rows);
        x += count * width;
        whole -= count;
        column = column + count == columns ? 0 : column + count;
    }
    while (x < run.area.right()) drawOne();
}

HWY_NOINLINE void drawMapByCells(const Band& band, const BandEntry& entry, const Paint& paint) {
    const Item& item = band.itemOf(entry);
    for (IntRect rest = band.areaOf(entry); rest.height > 0;) {
        const CellRun run = cellRunAt(*paint.draw.map, rest);
        if (run.area.width > 0) drawCellRun(band, run, item, paint);
        rest = IntRect::fromEdges(rest.x, run.area.bottom(), rest.right(), rest.bottom());
    }
}

/// One axis of a map: from an unwrapped map pixel to a cell and a pixel of its tile.
class MapAxis {
public:
    MapAxis(int cells, int tile, seam::TileWrap wrap)
        : length_{cells * tile}, wrap_{wrap}, map_{length_}, tile_{tile} {}

    /// Clears the lanes of `shown` that are off a blank map.
    HWY_INLINE Divisor::Result locate(VI pixel, hn::Mask<Ints>& shown) const {
        if (wrap_ == seam::TileWrap::Repeat) return tile_.divide(map_.divide(pixel).remainder);
        const VI inside = hn::Clamp(pixel, hn::Zero(di), hn::Set(di, length_ - 1));
        if (wrap_ == seam::TileWrap::Blank) shown = hn::And(shown, hn::Eq(inside, pixel));
        return tile_.divide(inside);
    }

private:
    int length_;
    seam::TileWrap wrap_;
    Divisor map_, tile_;
};

struct MapPixels {
    VI x, y;
    hn::Mask<Ints> shown;
};

/// The formula of `seam::TileWarp`, for a vector of pixels from (x, y).
HWY_INLINE MapPixels warpedMapPixels(const seam::TileMap& map, int x, int y, int rowShift, VI columnShift) {
    const seam::TileWarp& warp = *map.warp;
    auto [u, v, shown] = project(warp.projection, blockCentres(x, 0, warp.block), blockCentre(y, 0, warp.block));
    shown = hn::And(shown, hn::Le(hn::Max(hn::Abs(u), hn::Abs(v)), hn::Set(df, seam::TileWarp::reach)));
    if (!warp.footprint.empty() && warp.stretch) {
        u = hn::Clamp(u, hn::Set(df, 0.5F), hn::Set(df, static_cast<float>(warp.footprint.width) - 0.5F));
        v = hn::Clamp(v, hn::Set(df, 0.5F), hn::Set(df, static_cast<float>(warp.footprint.height) - 0.5F));
    } else if (!warp.footprint.empty()) {
        shown = hn::And(shown, isInside(u, v, warp.footprint));
    }
    const float perPixel = 1.0F / static_cast<float>(map.scale);
    u = hn::Add(u, hn::Set(df, warp.fraction.x + static_cast<float>(rowShift) * perPixel));
    v = hn::Add(v, hn::MulAdd(hn::ConvertTo(df, columnShift), hn::Set(df, perPixel), hn::Set(df, warp.fraction.y)));
    return {hn::Add(floorToInt(hn::IfThenElseZero(shown, u)), hn::Set(di, map.scroll.x)),
            hn::Add(floorToInt(hn::IfThenElseZero(shown, v)), hn::Set(di, map.scroll.y)), hn::RebindMask(di, shown)};
}

/// Replaces each cell index in `pixels` by the texel at `offsets` in that cell's tile; a negative offset is blank. Two
/// dependent loads a pixel are several times faster as scalars than as gathers on most processors.
HWY_NOINLINE void lookUpTexels(const std::uint32_t* HWY_RESTRICT cells, const TileSheet& sheet, bool anyBlank,
                               const std::uint32_t* HWY_RESTRICT offsets, std::span<std::uint32_t> pixels) {
    const std::uint32_t* texels = sheet.pixels();
    const auto area = static_cast<std::uint32_t>(sheet.tileSize().area());
    if (anyBlank) {
        for (std::size_t i = 0; i < pixels.size(); ++i)
            pixels[i] = offsets[i] > INT32_MAX ? 0 : texels[cells[pixels[i]] * area + offsets[i]];
        return;
    }
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = texels[cells[pixels[i]] * area + offsets[i]];
}

/// For warps, column scrolls and smeared edges, where neighbouring pixels need not share a tile. A row takes three
/// loops: vectors find each pixel's cell and its offset in the tile, scalars look the texels up, and `blendRows` blends
/// them. The rows of one block are alike, so they are found once.
HWY_NOINLINE void drawMapByPixels(const Band& band, const BandEntry& entry, const Paint& paint) {
    const Item& item = band.itemOf(entry);
    // A copy, so that the compiler can see that no store changes it.
    const seam::TileMap map = *paint.draw.map;
    const TileSheet* sheet = paint.draw.sheet;
    const IntRect area = band.areaOf(entry);
    const MapAxis across{map.size.width, map.tileSize.width, map.wrapX},
        down{map.size.height, map.tileSize.height, map.wrapY};
    const Divisor scale{map.scale};
    const int rowsAlike = map.warp && (map.rowScroll.empty() || map.warp->block == map.scale) ? map.warp->block : 1;
    std::uint32_t *staging = band.staging, *offsets = band.coverage;

    for (int y = area.y, end = 0; y < area.bottom(); y = end) {
        end = std::min(area.bottom(), (y / rowsAlike + 1) * rowsAlike);
        const int rowShift = map.rowScroll.empty() ? 0 : map.rowScroll[y / map.scale];
        bool anyShown = false, anyBlank = false;
        for (int x = area.x; x < area.right(); x += lanes) {
            VI columnShift = hn::Zero(di);
            if (!map.columnScroll.empty()) {
                const VI line = scale.divide(hn::Min(hn::Iota(di, x), hn::Set(di, area.right() - 1))).quotient;
                columnShift = hn::GatherIndex(di, map.columnScroll.data(), line);
            }
            MapPixels at = map.warp
                               ? warpedMapPixels(map, x, y, rowShift, columnShift)
                               : MapPixels{scale.divide(hn::Iota(di, x + map.scroll.x + rowShift)).quotient,
                                           scale.divide(hn::Add(columnShift, hn::Set(di, y + map.scroll.y))).quotient,
                                           hn::FirstN(di, lanes)};
            const auto [column, tileX] = across.locate(at.x, at.shown);
            const auto [row, tileY] = down.locate(at.y, at.shown);
            const bool someShown = !hn::AllFalse(di, at.shown);
            anyShown |= someShown;
            anyBlank |= !hn::AllTrue(di, at.shown);
            V result = hn::BitCast(du, hn::MulAdd(row, hn::Set(di, map.size.width), column));
            if (sheet != nullptr) {
                const VI offset = hn::MulAdd(tileY, hn::Set(di, map.tileSize.width), tileX);
                hn::Store(hn::BitCast(du, hn::IfThenElse(at.shown, offset, hn::Set(di, -1))), du,
                          offsets + (x - area.x));
            } else if (someShown) {
                const V cells = map.size.area() == 1
                                    ? hn::Set(du, map.cells.items[0])
                                    : hn::GatherIndex(du, map.cells.items.data(), hn::BitCast(di, result));
                const Mask filled = hn::And(hn::RebindMask(du, at.shown), hn::Ne(cells, hn::Zero(du)));
                result = hn::IfThenElseZero(filled, texelsAt(item.stamp->source, tileX, tileY));
            } else {
                result = hn::Zero(du);
            }
            hn::Store(result, du, staging + (x - area.x));
        }
        if (!anyShown) continue;
        if (sheet != nullptr)
            lookUpTexels(map.cells.items.data(), *sheet, anyBlank, offsets, {staging, std::size_t(area.width)});
        blendRows(band.target, {area.x, y, area.width, end - y}, {staging, 0}, paint);
    }
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
