// Deferred light, occlusion and shadows. Nothing here gathers: the samples of a vector's pixels always lie side by side
// in one row. Included by kernels.cpp once for each target.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::depth::HWY_NAMESPACE {

/// A neighbour whose height differs by this much belongs to another surface.
inline constexpr float cliff = 2.25F;
/// How far behind a surface a ray must be to count as inside it. Rounding a ray to pixels errs by half of one.
inline constexpr float shadowBias = 0.8125F;
/// The sine of the angle above a surface below which a neighbour does not occlude it.
inline constexpr float occlusionBias = 0.2F;

/// The change of height for each pixel, from whichever neighbours are on the same surface.
HWY_INLINE Floats slopeAt(const float* height, std::ptrdiff_t step) {
    const Floats here = hn::LoadU(df, height);
    const Floats before = here - hn::LoadU(df, height - step);
    const Floats after = hn::LoadU(df, height + step) - here;
    const Mask hasBefore = hn::Abs(before) < all(cliff);
    const Mask hasAfter = hn::Abs(after) < all(cliff);
    const Floats sum = hn::IfThenElseZero(hasBefore, before) + hn::IfThenElseZero(hasAfter, after);
    return hn::IfThenElse(hn::And(hasBefore, hasAfter), sum * all(0.5F), sum);
}

/// The cross product of the surface's tangents along a row and down a column.
HWY_INLINE Triple normalAt(const Job& job, const float* height) {
    const Floats down = slopeAt(height, job.surfaces.stride);
    const Triple normal{slopeAt(height, 1) * all(-job.ratio), hn::Neg(down), (down + all(1)) * all(job.ratio)};
    return times(normal, inverseRoot(dot(normal, normal)));
}

/// The share of the ambient light that arrives.
HWY_INLINE Floats opennessAt(const Job& job, const float* height, const Triple& normal) {
    const DepthOcclusion& occlusion = job.scene->occlusion;
    const Floats fade = all(0.25F / static_cast<float>(occlusion.radius * occlusion.radius));
    const Floats ratio = all(job.ratio);
    const Floats here = hn::LoadU(df, height);
    Floats sum = all(0);
    for (const IntPoint tap : job.taps) {
        const Floats rise = hn::LoadU(df, height + job.surfaces.index(tap.x, tap.y)) - here;
        const Triple to{all(static_cast<float>(tap.x)), (all(static_cast<float>(tap.y)) + rise) * ratio, rise};
        const Floats square = dot(to, to);
        const Floats sine = dot(to, normal) * inverseRoot(square);
        const Floats nearby = atLeastZero(hn::NegMulAdd(square, fade, all(1)));
        sum = hn::MulAdd(atLeastZero(sine - all(occlusionBias)), nearby, sum);
    }
    return atLeastZero(hn::NegMulAdd(sum, all(3 * occlusion.strength / occlusionTaps), all(1)));
}

/// Whether rays, already raised by the bias, are between the front and the back of these surfaces. Compared as unsigned
/// integers, floats keep their order and negative ones come last, so one comparison tests both sides.
HWY_INLINE Mask inside(Floats ray, Floats height, Ints material) {
    const hn::RebindToUnsigned<IntTag> du;
    return hn::RebindMask(df, hn::BitCast(du, height - ray) < hn::BitCast(du, thicknessOf(material)));
}

/// How many of `count` steps pass `holds`, which once false stays so.
HWY_INLINE int stepsWhile(int count, const auto& holds) {
    if (count == 0 || holds(count - 1)) return count;
    return *std::ranges::partition_point(std::views::iota(0, count), holds);
}

/// Which of the `lit` pixels the sun reaches. All rays are parallel, so each step is one unaligned load.
HWY_INLINE Mask reachedBySun(const Job& job, const SunDraw& sun, int x, int y, Floats height, Mask lit) {
    const Surfaces surfaces = job.surfaces;
    const Floats start = height + all(shadowBias);
    const RayStep* steps = &job.layout.raySteps[sun.firstStep];
    int count = sun.stepCount;
    if (steps[0].climb > 0) {
        const float headroom = job.ceiling - hn::ReduceMin(df, hn::IfThenElse(lit, start, all(-nothing)));
        count = static_cast<int>(std::clamp(headroom / steps[0].climb + 1, 0.0F, static_cast<float>(count)));
    }
    count = stepsWhile(count, [&](int i) { return touches(job.grid, x + steps[i].offset.x, y + steps[i].offset.y); });
    const float* heights = surfaces.height + surfaces.index(x, y);
    const std::int32_t* materials = surfaces.material + surfaces.index(x, y);
    Mask blocked = hn::Not(lit);
    for (const RayStep& step : std::span(steps, count)) {
        const std::ptrdiff_t at = surfaces.index(step.offset.x, step.offset.y);
        blocked = hn::Or(blocked,
                         inside(start + all(step.climb), hn::LoadU(df, heights + at), hn::LoadU(di, materials + at)));
    }
    return hn::Not(blocked);
}

/// The same for a lamp. Every ray takes the same number of steps, so at each step they are still in one row and have
/// only drawn closer together: a load and a shuffle fetch them all.
HWY_INLINE Mask reachedByLamp(const Job& job, const LampDraw& lamp, int x, int y, Floats height, Mask lit) {
    const Surfaces surfaces = job.surfaces;
    const int shift = lamp.stepsLog2;
    const int steps = 1 << shift;
    // Places are in fixed point, with `shift` bits of fraction.
    const IntPoint stride = lamp.pixel - IntPoint{x, y};
    IntPoint first = IntPoint{x, y} * steps + IntPoint{steps / 2, steps / 2};
    const int count = stepsWhile(steps - 1, [&](int i) {
        const IntPoint place = first + stride * (i + 1);
        return touches(job.grid, place.x >> shift, place.y >> shift);
    });
    const Floats start = height + all(shadowBias);
    const Floats climb = (all(lamp.position.z) - height) * all(1.0F / steps);
    const Ints lane = hn::Iota(di, 0);
    Ints fromFirst = hn::ShiftLeftSame(lane, shift);
    Floats taken = all(0);
    Mask blocked = hn::Not(lit);
    for (int step = 0; step < count; ++step) {
        first += stride;
        fromFirst = fromFirst - lane;
        taken = taken + all(1);
        const Ints picked = hn::ShiftRightSame(fromFirst + allInts(first.x & (steps - 1)), shift);
        const std::ptrdiff_t at = surfaces.index(first.x >> shift, first.y >> shift);
        const Floats heights =
            hn::TableLookupLanes(hn::LoadU(df, surfaces.height + at), hn::IndicesFromVec(df, picked));
        const Ints materials =
            hn::TableLookupLanes(hn::LoadU(di, surfaces.material + at), hn::IndicesFromVec(di, picked));
        blocked = hn::Or(blocked, inside(hn::MulAdd(climb, taken, start), heights, materials));
    }
    return hn::Not(blocked);
}

HWY_INLINE Floats facing(const Job& job, Floats cosine) {
    const float wrap = job.scene->lighting.wrap;
    return atLeastZero((cosine + all(wrap)) * all(1 / (1 + wrap)));
}

HWY_INLINE Floats falloff(const LampDraw& lamp, Floats squareDistance) {
    const Floats left = atLeastZero(hn::NegMulAdd(squareDistance, all(1 / (lamp.radius * lamp.radius)), all(1)));
    return left * left;
}

HWY_INLINE Floats banded(const Job& job, Floats amount, int x, int y) {
    const auto bands = static_cast<float>(job.scene->lighting.bands);
    if (bands == 0) return amount;
    return hn::Floor(hn::MulAdd(amount, all(bands), hn::LoadU(df, &job.dither[y & 3][x & 3]))) * all(1 / bands);
}

HWY_INLINE Triple underLight(const Triple& color, const Triple& light, Floats emissive) {
    return {color.x * mix(light.x, all(1), emissive), color.y * mix(light.y, all(1), emissive),
            color.z * mix(light.z, all(1), emissive)};
}

HWY_INLINE Triple lightOnSurface(const Job& job, std::span<const int> lamps, int x, int y, Mask present) {
    const float* heights = job.surfaces.height + job.surfaces.index(x, y);
    const Floats height = hn::Load(df, heights);
    const Triple normal = normalAt(job, heights);
    Triple light = all(job.ambient);
    if (job.scene->occlusion.enabled) light = times(light, opennessAt(job, heights, normal));
    for (const SunDraw& sun : job.layout.suns) {
        const Floats amount = facing(job, dot(normal, all(sun.direction)));
        Mask lit = hn::And(present, amount > all(0));
        if (sun.stepCount > 0 && !none(lit)) lit = reachedBySun(job, sun, x, y, height, lit);
        light = plus(light, times(all(sun.color), hn::IfThenElseZero(lit, amount)));
    }
    for (const int index : lamps) {
        const LampDraw& lamp = job.layout.lamps[index];
        const Triple to = minus(all(lamp.position), worldAt(job, x, y, height));
        const Floats square = dot(to, to);
        if (none(square < all(lamp.radius * lamp.radius))) continue;
        const Floats cosine = dot(normal, to) * inverseRoot(hn::Max(square, all(1e-6F)));
        const Floats amount = banded(job, falloff(lamp, square) * facing(job, cosine), x, y);
        Mask lit = amount > all(0);
        if (lamp.stepsLog2 > 0 && !none(lit)) lit = reachedByLamp(job, lamp, x, y, height, lit);
        light = plus(light, times(all(lamp.color), hn::IfThenElseZero(lit, amount)));
    }
    return light;
}

HWY_NOINLINE inline void showBuffer(const Job& job, std::ptrdiff_t at, Triple& color) {
    const float* heights = job.surfaces.height + at;
    const Triple normal = normalAt(job, heights);
    if (job.scene->show == DepthBuffer::Normals) {
        color = times(plus(normal, all(Vec3{1, 1, 1})), all(127.5F));
        return;
    }
    const Floats grey = job.scene->show == DepthBuffer::Depth
                            ? atLeastZero(hn::MulAdd(hn::Load(df, heights), all(depthStepsPerPixel), all(64)))
                            : opennessAt(job, heights, normal) * all(255);
    color = {grey, grey, grey};
}

HWY_INLINE void shadeRun(const Job& job, std::span<const int> lamps, int x, int y) {
    const Surfaces& surfaces = job.surfaces;
    const std::ptrdiff_t at = surfaces.index(x, y);
    const Mask present = hn::Load(df, surfaces.height + at) > all(nothing);
    if (none(present)) return;
    Triple color = unpack(hn::Load(di, surfaces.color + at));
    if (job.scene->show == DepthBuffer::Picture) {
        const Floats emissive = levelAt<1>(hn::Load(di, surfaces.material + at)) * all(1 / 255.0F);
        color = underLight(color, lightOnSurface(job, lamps, x, y, present), emissive);
    } else {
        showBuffer(job, at, color);
    }
    hn::Store(choose(present, pack(color, allInts(255)), allInts(0)), di, surfaces.color + at);
}

/// Calls `visit(tile)` with the part of `area` in each tile of a band, widened on the left to a whole vector.
template <class Visit>
HWY_INLINE void forEachTile(const Job& job, IntRect area, int top, const Visit& visit) {
    for (int left = job.grid.x; left < area.right(); left += tileSize.width) {
        const IntRect part = area.intersected({left, top, tileSize.width, tileSize.height});
        if (!part.empty()) visit(IntRect::fromEdges(part.x & -lanes, part.y, part.right(), part.bottom()));
    }
}

inline void shadeBand(const Job& job, int top) {
    forEachTile(job, job.shaded, top, [&](IntRect tile) HWY_ATTR {
        const std::span<const int> lamps = job.lampBins.at(tile.x, tile.y);
        for (int y = tile.y; y < tile.bottom(); ++y) {
            for (int x = tile.x; x < tile.right(); x += lanes) shadeRun(job, lamps, x, y);
        }
    });
}

}  // namespace weft::detail::depth::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
