// shaders/lighting/light_grid.frag.hlsl for one tile, with its loops turned inside out. The shader takes each cell
// through all the edges. Here each edge goes through the tile's sixteen blocks of 4x4 cells, and only through those
// that its shadow may touch and that still see some of the light. Most of a silhouette's edges are a pixel or two long,
// so that is a small part of them.
#if defined(WEFT_TILE_LIGHT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_TILE_LIGHT_INL_H
#undef WEFT_TILE_LIGHT_INL_H
#else
#define WEFT_TILE_LIGHT_INL_H
#endif

#include "lighting/light_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::lighting::HWY_NAMESPACE {

constexpr int tileSide = WEFT_LIGHT_TILE, blockSide = 4, blockCells = 16, blockCount = 16;
static_assert(tileSide == blockSide * blockSide);

constexpr int rayCount = 31;
constexpr std::int32_t allRays = INT32_MAX, middleRay = 1 << rayCount / 2;
static_assert(rayCount * (1.0F / rayCount) == 1, "a cell that sees every ray may skip the count");

/// The places of a block's cells, or of a tile's blocks.
HWY_ALIGN constexpr float columnOf[]{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
HWY_ALIGN constexpr float lineOf[]{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
constexpr int bayer[]{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};

/// A bit for each block of a tile.
using BlockSet = std::uint32_t;

HWY_INLINE int takeFirst(BlockSet& blocks) {
    const int first = std::countr_zero(blocks);
    blocks &= blocks - 1;
    return first;
}

/// The rays on the clockwise side of a corner. One that is behind the cell lies at `whenBehind`.
HWY_INLINE Ints raysPast(Floats along, Floats across, Floats gain, float whenBehind) {
    const Floats offset = hn::Div(hn::Mul(across, gain), hn::Max(along, all(1e-9F)));
    const Floats ray = hn::IfThenElse(
        hn::Gt(along, all(0.0F)), clamped(hn::Add(offset, all((rayCount + 1) / 2.0F)), 0, rayCount), all(whenBehind));
#if HWY_TARGET == HWY_WASM || HWY_TARGET == HWY_SSE4
    // These cannot shift each lane by a count of its own, so each byte looks up its share of the shift.
    constexpr hn::Repartition<std::uint8_t, decltype(di)> d8;
    const auto count =
        hn::TableLookupBytes(hn::BitCast(d8, inLowBits(hn::Floor(ray))),
                             hn::Dup128VecFromValues(d8, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12));
    const auto share = hn::Min(hn::SaturatedSub(count, hn::BitCast(d8, all(0x18100800))), hn::Set(d8, 8));
    return hn::BitCast(
        di, hn::TableLookupBytes(
                hn::Dup128VecFromValues(d8, 255, 254, 252, 248, 240, 224, 192, 128, 0, 0, 0, 0, 0, 0, 0, 0), share));
#else
    return hn::Shl(all(-1), hn::ConvertInRangeTo(di, ray));
#endif
}

/// An edge as some cells see it on their way to a light. Its corners run clockwise.
struct SeenEdge {
    HWY_INLINE SeenEdge(Ways from, Ways to, Ways cell, Ways way)
        : a{between(cell, from)},
          b{between(cell, to)},
          alongA{dot(way, a)},
          alongB{dot(way, b)},
          acrossA{crossed(way, a)},
          acrossB{crossed(way, b)},
          turn{crossed(a, b)} {}

    HWY_INLINE Floats nearest() const { return hn::Min(alongA, alongB); }
    HWY_INLINE Floats farthest() const { return hn::Max(alongA, alongB); }
    /// The rays between its corners, or none where it is not `inTheWay`.
    HWY_INLINE Ints rays(Floats gain, hn::Mask<decltype(df)> inTheWay) const {
        const auto counts = hn::And(inTheWay, hn::Gt(hn::Min(turn, farthest()), all(0.0F)));
        return hn::IfThenElseZero(hn::RebindMask(di, counts), hn::AndNot(raysPast(alongB, acrossB, gain, rayCount),
                                                                         raysPast(alongA, acrossA, gain, 0)));
    }

    Ways a, b;
    Floats alongA, alongB, acrossA, acrossB, turn;
};

class TileLight {
public:
    /// The job's rectangle is some rows of one tile.
    explicit TileLight(const CpuShaderJob& job)
        : job_{job},
          scene_{recordAt<LightScene>(job, 1)},
          tile_{recordAt<LightTile>(job, job.record)},
          corner_{job.left, job.top & -tileSide} {
        const int firstLine = (job.top - corner_.y) / blockSide, lastLine = (job.bottom - 1 - corner_.y) / blockSide;
        wanted_ = (1U << blockSide * (lastLine + 1)) - (1U << blockSide * firstLine);
        for (int cell = 0; cell < blockCells; ++cell) {
            const int place =
                (cell / blockSide + scene_.phase.y) % blockSide * blockSide + (cell + scene_.phase.x) % blockSide;
            thresholds_[cell] = 0.5F + scene_.dither * (static_cast<float>(bayer[place]) - 7.5F) * (1.0F / 16);
        }
        for (BlockSet left = wanted_; left != 0;) start(takeFirst(left));
    }

    /// False, with nothing written, if a light has a picture.
    bool draw() {
        for (std::uint32_t at = tile_.visit; at != 0;) {
            const auto visit = recordAt<LightVisit>(job_, at);
            light_ = recordAt<LightRecord>(job_, visit.light);
            if ((light_.flags & LightRecord::pictured) != 0) return false;
            const BlockSet lit = shine(visit.light);
            const bool hasEdges = visit.figures != 0 || visit.walls != 0;
            if ((light_.flags & LightRecord::shadows) != 0)
                shade(hasEdges ? lit : lit & inWall_, visit, at + wordsIn<LightVisit>);
            add(lit);
            at = visit.next;
        }
        write();
        return true;
    }

private:
    template <class T>
    struct Cells {
        HWY_INLINE auto operator[](int i) const { return hn::Load(hn::Rebind<T, decltype(df)>{}, of + i); }
        HWY_INLINE void set(int i, hn::Vec<hn::Rebind<T, decltype(df)>> value) {
            hn::Store(value, hn::Rebind<T, decltype(df)>{}, of + i);
        }
        HWY_ALIGN T of[blockCells];
    };
    struct Block {
        HWY_INLINE Ways cell(int i) const { return {x[i], y[i]}; }
        HWY_INLINE Ways way(int i) const { return {wayX[i], wayY[i]}; }

        Cells<float> x, y, red, green, blue, normalX, normalY, normalZ, mapped;
        // For the light at hand.
        Cells<float> wayX, wayY, squaredLength, length, gain, amount, throughFaces;
        Cells<std::int32_t> hidden;
        /// A bit for each cell.
        std::int32_t wall, figure;
    };

    /// The lanes from cell `i` of a block whose bits are set.
    HWY_INLINE static auto among(std::int32_t cells, int i) {
        HWY_ALIGN static constexpr std::int32_t bits[]{1,     2,     4,     8,     0x10,   0x20,   0x40,   0x80,
                                                       0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
        return hn::TestBit(all(cells), hn::Load(di, bits + i));
    }

    void start(int index) {
        Block& block = blocks_[index];
        const IntPoint first = IntPoint{index % blockSide, index / blockSide} * blockSide;
        block.wall = block.figure = 0;
        for (int line = 0; line < blockSide; ++line) {
            const std::uint32_t row = job_.data[tile_.rows + first.y + line] >> first.x;
            block.wall |= static_cast<std::int32_t>(row & 15) << blockSide * line;
            block.figure |= static_cast<std::int32_t>(row >> tileSide & 15) << blockSide * line;
        }
        inWall_ |= (block.wall != 0 ? 1U : 0U) << index;
        const Ways middle = all(Vec2{corner_ + first} + Vec2{0.5F, 0.5F});
        for (int i = 0; i < blockCells; i += lanes) {
            block.x.set(i, hn::Add(middle.x, hn::Load(df, columnOf + i)));
            block.y.set(i, hn::Add(middle.y, hn::Load(df, lineOf + i)));
            block.red.set(i, all(scene_.ambient.x));
            block.green.set(i, all(scene_.ambient.y));
            block.blue.set(i, all(scene_.ambient.z));
        }
        if (scene_.hasNormals != 0 && tile_.visit != 0) readNormals(block);
    }

    void readNormals(Block& block) const {
        const auto projection = recordAt<LightProjection>(job_, 1 + wordsIn<LightScene>);
        Cells<std::int32_t> texels;
        for (int cell = 0; cell < blockCells; ++cell) {
            const IntPoint at = projected(projection, block.x.of[cell], block.y.of[cell]);
            texels.of[cell] = rowOf(job_.inputs[0], at.y)[at.x];
        }
        for (int i = 0; i < blockCells; i += lanes) {
            const Floats mapped = unitOf<2>(texels[i]),
                         perMapped = hn::Div(all(1.0F), hn::Max(mapped, all(1.0F / 255)));
            const Ways normal{hn::Mul(hn::Sub(hn::Mul(all(2.0F), unitOf<0>(texels[i])), mapped), perMapped),
                              hn::Mul(hn::Sub(hn::Mul(all(2.0F), unitOf<1>(texels[i])), mapped), perMapped)};
            block.mapped.set(i, mapped);
            block.normalX.set(i, normal.x);
            block.normalY.set(i, normal.y);
            block.normalZ.set(i, hn::Sqrt(hn::Max(hn::Sub(all(1.0F), dot(normal, normal)), all(0.0F))));
        }
    }

    /// Finds how much of the light each cell would take with nothing in the way, and returns the blocks that take any.
    BlockSet shine(std::uint32_t record) {
        const LightRecord light = light_;
        const bool cone = (light.flags & LightRecord::cone) != 0, hasNormals = scene_.hasNormals != 0;
        const LightShape shape = cone ? recordAt<LightShape>(job_, record + wordsIn<LightRecord>) : LightShape{};
        const Ways place = all(Vec2{light.place.x, light.place.y});
        const Floats height = all(light.place.z), anchored = all(light.anchored), zero = all(0.0F), one = all(1.0F);
        BlockSet lit = 0;
        for (BlockSet left = wanted_; left != 0;) {
            const int index = takeFirst(left);
            Block& block = blocks_[index];
            Floats most = zero;
            for (int i = 0; i < blockCells; i += lanes) {
                const Ways way = between({hn::Mul(block.x[i], anchored), hn::Mul(block.y[i], anchored)}, place);
                const Floats squaredLength = dot(way, way),
                             squaredDistance = hn::Add(squaredLength, hn::Mul(height, height));
                Floats amount = hn::Max(hn::Sub(one, hn::Mul(squaredDistance, all(light.perSquaredRadius))), zero);
                amount = hn::Mul(amount, amount);
                if (cone) {
                    const Floats cosine = hn::Div(hn::Neg(dot(way, all(shape.heading))), rootOf(squaredLength));
                    amount = hn::Mul(
                        amount, clamped(hn::Mul(hn::Sub(cosine, all(shape.edgeCosine)), all(shape.feather)), 0, 1));
                }
                if (hasNormals) {
                    const Floats facing =
                        hn::Add(dot({block.normalX[i], block.normalY[i]}, way), hn::Mul(block.normalZ[i], height));
                    const Floats cosine = hn::Div(facing, rootOf(squaredDistance));
                    const Floats taken = hn::Max(hn::Mul(hn::Add(cosine, all(scene_.wrap)), all(scene_.perWrap)), zero);
                    amount = hn::Mul(amount, hn::Add(one, hn::Mul(hn::Sub(taken, one), block.mapped[i])));
                }
                block.wayX.set(i, way.x);
                block.wayY.set(i, way.y);
                block.squaredLength.set(i, squaredLength);
                block.amount.set(i, amount);
                most = hn::Max(most, amount);
            }
            lit |= (hn::AllFalse(df, hn::Gt(most, zero)) ? 0U : 1U) << index;
        }
        return lit;
    }

    HWY_INLINE static Floats rootOf(Floats squared) { return hn::Sqrt(hn::Max(squared, all(1e-9F))); }
    HWY_INLINE static Ints unlitIn(const Block& block, int i) {
        return hn::IfThenZeroElse(hn::RebindMask(di, hn::Gt(block.amount[i], all(0.0F))), all(allRays));
    }

    /// Scales the amounts of these blocks by the share of their rays that reach the light. Its edges are at `list`.
    void shade(BlockSet blocks, const LightVisit& visit, std::uint32_t list) {
        for (BlockSet left = blocks; left != 0;) {
            Block& block = blocks_[takeFirst(left)];
            for (int i = 0; i < blockCells; i += lanes) {
                block.length.set(i, rootOf(block.squaredLength[i]));
                block.gain.set(i, hn::Mul(block.length[i], all(light_.raysPerCell)));
                block.hidden.set(i, unlitIn(block, i));
                block.throughFaces.set(i, all(0.0F));
            }
        }
        BlockSet open = hide(blocks, list, visit.figures);
        // Figures shade no figure.
        for (BlockSet left = visit.figures != 0 ? blocks : 0; left != 0;) {
            const int index = takeFirst(left);
            Block& block = blocks_[index];
            if (block.figure == 0) continue;
            open |= 1U << index;
            for (int i = 0; i < blockCells; i += lanes)
                block.hidden.set(i, hn::IfThenElse(among(block.figure, i), unlitIn(block, i), block.hidden[i]));
        }
        open = hide(open, list + visit.figures, visit.walls);
        for (BlockSet left = light_.size == 0 ? open : 0; left != 0;) {
            Cells<std::int32_t>& hidden = blocks_[takeFirst(left)].hidden;
            for (int i = 0; i < blockCells; i += lanes)
                hidden.set(i, hn::IfThenElseZero(hn::TestBit(hidden[i], all(middleRay)), all(allRays)));
        }
        if ((open & inWall_) != 0) passFaces(open & inWall_, list + visit.figures + visit.walls, visit.faces);

        for (BlockSet left = blocks; left != 0;) {
            Block& block = blocks_[takeFirst(left)];
            for (int i = 0; i < blockCells; i += lanes) {
                const Floats rays = hn::IfThenElse(hn::RebindMask(df, among(block.wall, i)),
                                                   hn::Min(block.throughFaces[i], all(float{rayCount})),
                                                   countOf(hn::AndNot(block.hidden[i], all(allRays))));
                block.amount.set(i, hn::Mul(block.amount[i], hn::Mul(rays, all(1.0F / rayCount))));
            }
        }
    }

    HWY_INLINE static Floats countOf(Ints rays) {
        constexpr hn::RebindToUnsigned<decltype(di)> du;
        return hn::ConvertTo(df, hn::BitCast(di, hn::PopulationCount(hn::BitCast(du, rays))));
    }

    /// The blocks of which an edge may cross a ray. It crosses none if both its corners lie to one side of them all.
    HWY_INLINE BlockSet reachOf(const LightEdge& edge) const {
        const Ways first = all(Vec2{corner_} + Vec2{blockSide / 2, blockSide / 2}),
                   place = all(Vec2{light_.place.x, light_.place.y});
        const float halfWidth = (rayCount / 2.0F) / light_.raysPerCell;
        BlockSet reached = 0;
        for (int i = 0; i < blockCount; i += lanes) {
            const Ways middle{hn::Add(first.x, hn::Mul(hn::Load(df, columnOf + i), all(float{blockSide}))),
                              hn::Add(first.y, hn::Mul(hn::Load(df, lineOf + i), all(float{blockSide})))};
            const Ways way =
                between({hn::Mul(middle.x, all(light_.anchored)), hn::Mul(middle.y, all(light_.anchored))}, place);
            const Side from = sideOf(edge.from, middle, way, halfWidth), to = sideOf(edge.to, middle, way, halfWidth);
            const auto misses = hn::Or(hn::Gt(hn::Min(from.least, to.least), all(0.0F)),
                                       hn::Lt(hn::Max(from.most, to.most), all(0.0F)));
            std::uint8_t bits[8]{};
            hn::StoreMaskBits(df, hn::Not(misses), bits);
            reached |= (bits[0] | (lanes > 8 ? BlockSet{bits[1]} << 8 : 0)) << i;
        }
        return reached;
    }

    /// How far clockwise of a block's rays a corner lies, in units that only keep the sign.
    struct Side {
        Floats least, most;
    };
    HWY_INLINE Side sideOf(Vec2 corner, Ways middle, Ways way, float halfWidth) const {
        // From a block's middle to its cells along an axis, and along a diagonal; both with room for rounding.
        constexpr float alongAxis = 1.55F, alongDiagonal = 2.2F;
        const Ways gap = between(middle, all(corner));
        // The cross product is linear in the cell, with this slope. A ray is within `halfWidth` times the corner's
        // distance of zero.
        const Vec2 slope = Vec2{light_.place.x, light_.place.y} - corner * light_.anchored;
        const Floats distance = hn::Add(hn::Sqrt(dot(gap, gap)), all(alongDiagonal));
        const Floats room = hn::Add(hn::Mul(distance, all(halfWidth + 1.0F / 64)),
                                    all(alongAxis * (std::abs(slope.x) + std::abs(slope.y))));
        return {hn::Sub(crossed(way, gap), room), hn::Add(crossed(way, gap), room)};
    }

    /// Adds the rays that `count` edges hide, which are listed from `list` on. Returns the blocks that are still
    /// `open`.
    BlockSet hide(BlockSet open, std::uint32_t list, std::uint32_t count) {
        for (std::uint32_t n = 0; n < count && open != 0; ++n) {
            const auto edge = recordAt<LightEdge>(job_, job_.data[list + n]);
            const Ways from = all(edge.from), to = all(edge.to);
            for (BlockSet left = open & reachOf(edge); left != 0;) {
                const int index = takeFirst(left);
                Block& block = blocks_[index];
                Ints fromAll = all(allRays);
                for (int i = 0; i < blockCells; i += lanes) {
                    const SeenEdge seen{from, to, block.cell(i), block.way(i)};
                    const auto lightBehind = hn::Lt(hn::Add(seen.turn, seen.acrossA), seen.acrossB);
                    const auto inTheWay =
                        hn::Lt(hn::IfThenElse(lightBehind, seen.nearest(), seen.farthest()), block.squaredLength[i]);
                    const Ints hidden = hn::Or(block.hidden[i], seen.rays(block.gain[i], inTheWay));
                    block.hidden.set(i, hidden);
                    fromAll = hn::And(fromAll, hidden);
                }
                open ^= (hn::AllTrue(di, hn::Eq(fromAll, all(allRays))) ? 1U : 0U) << index;
            }
        }
        return open;
    }

    /// Counts the rays from inside a wall that are not hidden, each by how near a face it leaves through.
    void passFaces(BlockSet blocks, std::uint32_t list, std::uint32_t count) {
        for (std::uint32_t n = 0; n < count; ++n) {
            const auto face = recordAt<LightFace>(job_, list + n * wordsIn<LightFace>);
            const auto edge = recordAt<LightEdge>(job_, face.edge);
            const Ways from = all(edge.to), to = all(edge.from), run = all(edge.from - edge.to);
            for (BlockSet left = blocks & reachOf(edge); left != 0;) {
                Block& block = blocks_[takeFirst(left)];
                for (int i = 0; i < blockCells; i += lanes) {
                    const SeenEdge seen{from, to, block.cell(i), block.way(i)};
                    const Floats part = clamped(hn::Mul(hn::Neg(dot(seen.a, run)), all(edge.perSquaredExtent)), 0, 1);
                    const Ways gap{hn::Add(seen.a.x, hn::Mul(run.x, part)), hn::Add(seen.a.y, hn::Mul(run.y, part))};
                    const Floats shallow = clamped(
                        hn::Mul(hn::Sub(all(scene_.squaredFaceDepth), dot(gap, gap)), all(scene_.faceFade)), 0, 1);
                    const Floats head =
                        hn::Min(hn::Mul(all(face.range), hn::Div(all(1.0F), block.length[i])), all(1.0F));
                    const auto inTheWay = hn::Lt(hn::Mul(seen.nearest(), all(light_.anchored)), block.squaredLength[i]);
                    const Floats leaving = countOf(hn::AndNot(block.hidden[i], seen.rays(block.gain[i], inTheWay)));
                    block.throughFaces.set(i, hn::Add(block.throughFaces[i], hn::Mul(leaving, hn::Mul(shallow, head))));
                }
            }
        }
    }

    void add(BlockSet lit) {
        const bool banded = (light_.flags & LightRecord::banded) != 0;
        const Floats red = all(light_.color.x), green = all(light_.color.y), blue = all(light_.color.z);
        const Floats bands = all(scene_.bands), perBand = all(scene_.perBand);
        while (lit != 0) {
            Block& block = blocks_[takeFirst(lit)];
            for (int i = 0; i < blockCells; i += lanes) {
                Floats amount = block.amount[i];
                if (banded)
                    amount =
                        hn::Mul(hn::Floor(hn::Add(hn::Mul(amount, bands), hn::Load(df, thresholds_ + i))), perBand);
                block.red.set(i, hn::Add(block.red[i], hn::Mul(red, amount)));
                block.green.set(i, hn::Add(block.green[i], hn::Mul(green, amount)));
                block.blue.set(i, hn::Add(block.blue[i], hn::Mul(blue, amount)));
            }
        }
    }

    void write() const {
        constexpr float unit = WEFT_LIGHT_UNIT;
        for (BlockSet left = wanted_; left != 0;) {
            const int index = takeFirst(left);
            const Block& block = blocks_[index];
            Cells<std::int32_t> texels;
            for (int i = 0; i < blockCells; i += lanes) {
                const Floats r = block.red[i], g = block.green[i], b = block.blue[i];
                const Floats multiplier = hn::Ceil(clamped(hn::Mul(hn::Max(r, hn::Max(g, b)), all(unit)), unit, 255));
                const Floats scale = hn::Div(all(unit), multiplier);
                texels.set(i, hn::Or(packed(hn::Mul(r, scale), hn::Mul(g, scale), hn::Mul(b, scale)),
                                     hn::ShiftLeft<24>(inLowBits(multiplier))));
            }
            const IntPoint first = corner_ + IntPoint{index % blockSide, index / blockSide} * blockSide;
            for (int y = std::max(first.y, job_.top); y < std::min(first.y + blockSide, job_.bottom); ++y)
                std::memcpy(rowOf(job_.target, y) + first.x, texels.of + (y - first.y) * blockSide,
                            blockSide * sizeof(Rgba8));
        }
    }

    const CpuShaderJob& job_;
    LightScene scene_;
    LightTile tile_;
    IntPoint corner_;
    /// Those that the job has rows of, and those with a cell inside a wall.
    BlockSet wanted_ = 0, inWall_ = 0;
    LightRecord light_;
    /// The dither's pattern is the size of a block.
    HWY_ALIGN float thresholds_[blockCells];
    Block blocks_[blockCount];
};

}  // namespace weft::detail::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
