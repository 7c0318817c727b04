// Translucency. For a vector of pixels at a time, every crossing of a sheet or a volume's side in the tile is sorted by
// height, each lane on its own; then the crossings and the intervals between them are applied from far to near. Nothing
// is kept for the whole screen, so there is no cap on layers. Included by kernels.cpp once for each target.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::depth::HWY_NAMESPACE {

/// The height of a crossing in a lane that has none. It sorts last.
inline constexpr float absent = -nothing;

struct TileLists {
    std::span<const int> sheets, volumes, lamps;
};

/// Premultiplied, from 0 to 255.
struct Paint {
    Triple color;
    Floats alpha;
};

/// Translucent things have no normal and take no shadows. They get half of each sun, and a lamp's falloff.
HWY_INLINE Triple lightInAir(const Job& job, std::span<const int> lamps, int x, int y, Floats height) {
    Triple light = all(job.ambient);
    for (const SunDraw& sun : job.layout.suns) light = plus(light, times(all(sun.color), all(0.5F)));
    const Triple place = worldAt(job, x, y, height);
    for (const int index : lamps) {
        const LampDraw& lamp = job.layout.lamps[index];
        const Triple to = minus(all(lamp.position), place);
        light = plus(light, times(all(lamp.color), banded(job, falloff(lamp, dot(to, to)), x, y)));
    }
    return light;
}

/// What one vector of pixels looks through.
class Stack {
public:
    Stack(const Job& job, const TileLists& lists, Scratch& scratch, int x, int y)
        : job_{job},
          lists_{lists},
          crossings_{scratch.crossings.data()},
          passages_{scratch.passages.data()},
          x_{x},
          y_{y} {}

    HWY_INLINE void addSheet(const ArtDraw& draw, Floats solid) {
        const PlacedArt& placed = draw.placed;
        if (!touches(placed.area, x_, y_)) return;
        const Texels texels = loadTexels(placed, x_, y_);
        const Mask shown = hn::And(texels.shown, texels.height >= solid);
        if (none(shown)) return;
        Ints alpha = allInts(draw.tint.a);
        if (placed.opacity.first != nullptr) {
            const IntPoint at = IntPoint{x_, y_} - placed.area.position();
            alpha =
                scaled(hn::PromoteTo(di, loadRun(hn::Rebind<std::uint8_t, IntTag>{}, placed.opacity, at)), draw.tint.a);
        }
        const Triple color = lit(unpack(tinted(texels.argb, draw.tint)), texels.height, draw.emissive / 255.0F);
        insert(hn::IfThenElse(shown, texels.height, all(absent)), allInts(2 * draw.order + draw.additive),
               choose(shown, pack(color, alpha), allInts(0)));
    }

    HWY_INLINE void addVolume(const VolumeDraw& volume, Floats solid) {
        if (!touches(volume.area, x_, y_)) return;
        Sides sides = volume.shape == VolumeShape::Art ? sidesOfArt(volume) : sidesOfShape(volume);
        sides.bottom = hn::Max(sides.bottom, solid);
        const Mask shown = hn::And(sides.present, sides.top > sides.bottom);
        if (none(shown)) return;
        const Floats middle = hn::IfThenElseZero(shown, (sides.top + sides.bottom) * all(0.5F));
        const Triple color = times(lit(all(volume.color), middle, volume.emissive), all(volume.density));
        const Floats top = hn::IfThenElse(shown, sides.top, all(absent));
        const Floats bottom = hn::IfThenElse(shown, sides.bottom, all(absent));
        Passage& passage = passages_[passageCount_++];
        hn::Store(top, df, passage.top);
        hn::Store(bottom, df, passage.bottom);
        hn::Store(color.x, df, passage.color[0]);
        hn::Store(color.y, df, passage.color[1]);
        hn::Store(color.z, df, passage.color[2]);
        hn::Store(all(volume.density), df, passage.density);
        insert(bottom, allInts(0), allInts(0));
        insert(top, allInts(0), allInts(0));
    }

    HWY_INLINE void applyTo(Paint& paint) const {
        for (int i = 0; i < crossingCount_; ++i) {
            const Crossing& crossing = crossings_[i];
            if (i > 0 && passageCount_ > 0) {
                applyInterval(hn::Load(df, crossings_[i - 1].height), hn::Load(df, crossing.height), paint);
            }
            const Ints argb = hn::Load(di, crossing.color);
            const Floats opacity = levelAt<3>(argb) * all(1 / 255.0F);
            const auto additive = hn::RebindMask(df, hn::TestBit(hn::Load(di, crossing.rank), allInts(1)));
            cover(paint, times(unpack(argb), opacity), hn::IfThenZeroElse(additive, opacity));
        }
    }

private:
    struct Sides {
        Floats top, bottom;
        Mask present;
    };

    static HWY_INLINE void cover(Paint& paint, const Triple& color, Floats hidden) {
        paint.color = plus(times(paint.color, all(1) - hidden), color);
        paint.alpha = mix(paint.alpha, all(255), hidden);
    }

    HWY_INLINE Triple lit(const Triple& color, Floats height, float emissive) const {
        return emissive == 1 ? color : underLight(color, lightInAir(job_, lists_.lamps, x_, y_, height), all(emissive));
    }

    HWY_INLINE Sides sidesOfArt(const VolumeDraw& volume) const {
        const Texels front = loadTexels(volume.front, x_, y_);
        if (volume.back.sheet == nullptr) return {front.height, all(volume.centre.z), front.shown};
        const Texels back = loadTexels(volume.back, x_, y_);
        return {front.height, back.height, hn::And(front.shown, back.shown)};
    }

    /// At `rise` above the centre, a line of sight is `down + rise` rows of ground in front of it.
    HWY_INLINE Sides sidesOfShape(const VolumeDraw& volume) const {
        const Vec3 half = volume.halfSize;
        const Floats across = hn::Iota(df, x_) + all(0.5F - volume.centre.x);
        const float down = y_ + 0.5F - volume.centre.y;
        if (volume.shape == VolumeShape::Box) {
            return {all(volume.centre.z + std::min(half.z, half.y - down)),
                    all(volume.centre.z + std::max(-half.z, -half.y - down)),
                    hn::And(across >= all(-half.x), across < all(half.x))};
        }
        const float rowsSquared = half.y * half.y + half.z * half.z;
        const Floats sideways = across * all(1 / half.x);
        const Floats room = hn::NegMulAdd(sideways, sideways, all(1 - down * down / rowsSquared));
        const Floats halfChord = hn::Sqrt(atLeastZero(room)) * all(half.y * half.z / std::sqrt(rowsSquared));
        const Floats middle = all(volume.centre.z - down * half.z * half.z / rowsSquared);
        return {middle + halfChord, middle - halfChord, room > all(0)};
    }

    /// One step of an insertion sort, which ends as soon as every lane is in order.
    HWY_INLINE void insert(Floats height, Ints rank, Ints color) {
        int slot = crossingCount_++;
        for (; slot > 0; --slot) {
            const Crossing& below = crossings_[slot - 1];
            const Floats otherHeight = hn::Load(df, below.height);
            const Ints otherRank = hn::Load(di, below.rank);
            const Mask later =
                hn::And(hn::And(otherHeight == height, height < all(absent)), hn::RebindMask(df, otherRank > rank));
            const Mask swap = hn::Or(otherHeight > height, later);
            if (none(swap)) break;
            const Ints otherColor = hn::Load(di, below.color);
            store(slot, hn::IfThenElse(swap, otherHeight, height), choose(swap, otherRank, rank),
                  choose(swap, otherColor, color));
            height = hn::IfThenElse(swap, height, otherHeight);
            rank = choose(swap, rank, otherRank);
            color = choose(swap, color, otherColor);
        }
        store(slot, height, rank, color);
    }

    HWY_INLINE void store(int slot, Floats height, Ints rank, Ints color) {
        hn::Store(height, df, crossings_[slot].height);
        hn::Store(rank, di, crossings_[slot].rank);
        hn::Store(color, di, crossings_[slot].color);
    }

    /// No volume starts or ends between `bottom` and `top`, so the medium there is uniform.
    HWY_INLINE void applyInterval(Floats bottom, Floats top, Paint& paint) const {
        Floats density = all(0);
        Triple color = all(Vec3{});
        for (const Passage& passage : std::span(passages_, passageCount_)) {
            const Mask within = hn::And(hn::Load(df, passage.bottom) <= bottom, hn::Load(df, passage.top) >= top);
            density = density + hn::MaskedLoad(within, df, passage.density);
            color =
                plus(color, {hn::MaskedLoad(within, df, passage.color[0]), hn::MaskedLoad(within, df, passage.color[1]),
                             hn::MaskedLoad(within, df, passage.color[2])});
        }
        const Floats thickness = density * (top - bottom);
        if (none(thickness > all(0))) return;
        const Floats hidden = all(1) - hn::Exp(df, hn::Neg(hn::Min(thickness, all(32))));
        cover(paint, times(color, hidden / hn::Max(density, all(1e-20F))), hidden);
    }

    const Job& job_;
    const TileLists& lists_;
    Crossing* crossings_;
    Passage* passages_;
    int x_, y_;
    int crossingCount_ = 0;
    int passageCount_ = 0;
};

HWY_INLINE void resolveRun(const Job& job, const TileLists& lists, Scratch& scratch, int x, int y) {
    const std::ptrdiff_t at = job.surfaces.index(x, y);
    const Ints shaded = hn::Load(di, job.surfaces.color + at);
    const Floats solid = hn::Load(df, job.surfaces.height + at);
    Paint paint{withReflections(job, x, y, unpack(shaded)), levelAt<3>(shaded)};
    Stack stack{job, lists, scratch, x, y};
    for (const int volume : lists.volumes) stack.addVolume(job.layout.volumes[volume], solid);
    for (const int sheet : lists.sheets) stack.addSheet(job.layout.sheets[sheet], solid);
    stack.applyTo(paint);

    const Ints rgba = pack({paint.color.z, paint.color.y, paint.color.x}, rounded(paint.alpha));
    const hn::Repartition<std::uint8_t, IntTag> bytes;
    hn::StoreN(hn::BitCast(bytes, rgba), bytes, &job.picture.at(x, y).r, sizeof(Rgba8) * (job.picture.width - x));
}

inline void resolveBand(const Job& job, int top, Scratch& scratch) {
    forEachTile(job, IntRect::of(job.picture.size()), top, [&](IntRect tile) HWY_ATTR {
        const TileLists lists{job.sheetBins.at(tile.x, tile.y), job.volumeBins.at(tile.x, tile.y),
                              job.lampBins.at(tile.x, tile.y)};
        for (int y = tile.y; y < tile.bottom(); ++y) {
            for (int x = tile.x; x < tile.right(); x += lanes) resolveRun(job, lists, scratch, x, y);
        }
    });
}

}  // namespace weft::detail::depth::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
