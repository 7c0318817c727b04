// Screen-space reflections. A ray is sampled 1, 3, 5... pixels from its start: off a level mirror that is exactly where
// it meets the centre of each row of an upright card, so the image is the card itself, upside down. Included by
// kernels.cpp once for each target.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::depth::HWY_NAMESPACE {

/// A ray that comes this close to a surface has met it.
inline constexpr float contact = 0.3125F;
/// Even what casts no shadow must be too thick for a ray to step over.
inline constexpr float leastThickness = 2;

/// How far the reflected lines of sight go across, down and up for each pixel of their way.
HWY_INLINE Triple reflectedStep(const Job& job, const Triple& normal) {
    const Triple sight = all(Vec3{0, -job.ratio, -1});
    const Triple ray = minus(sight, times(normal, all(2) * dot(sight, normal)));
    const Triple step{ray.x, ray.y / all(job.ratio) - ray.z, ray.z};
    return times(step, all(1) / hn::Max(hn::Abs(step.x), hn::Max(hn::Abs(step.y), hn::Abs(step.z))));
}

/// The shaded colours that the `seeking` pixels reflect.
HWY_INLINE Ints traceReflections(const Job& job, int x, int y, Mask seeking) {
    const Surfaces& surfaces = job.surfaces;
    const float* heights = surfaces.height + surfaces.index(x, y);
    const Triple step = reflectedStep(job, normalAt(job, heights));
    const Floats start = hn::Load(df, heights) - all(contact);
    const Floats ceiling = hn::IfThenElse(step.z > all(0), all(job.ceiling), all(-nothing));
    const IntRect edges = job.canvas;
    // Gathers take no negative index, so they start at the canvas's corner.
    const auto corner = static_cast<std::int32_t>(surfaces.index(edges.x, edges.y));
    Ints found = allInts(0);
    Mask hit = hn::MaskFalse(df);
    for (int way = 1; way <= job.scene->reflections.reach; way += 2) {
        const Triple moved = times(step, all(static_cast<float>(way)));
        const Ints column = hn::Iota(di, x) + hn::NearestInt(moved.x);
        const Ints row = allInts(y) + hn::NearestInt(moved.y);
        const Floats ray = start + moved.z;
        const auto onCanvas = hn::And(hn::And(column >= allInts(edges.x), column < allInts(edges.right())),
                                      hn::And(row >= allInts(edges.y), row < allInts(edges.bottom())));
        seeking = hn::And(hn::And(seeking, hn::RebindMask(df, onCanvas)), ray < ceiling);
        if (none(seeking)) break;
        const Ints at = choose(seeking, row * allInts(surfaces.stride) + column - allInts(corner), allInts(0));
        const Floats behind = hn::GatherIndex(df, surfaces.height + corner, at) - ray;
        Mask met = hn::And(seeking, behind > all(0));
        if (none(met)) continue;
        const Floats thickness = thicknessOf(hn::GatherIndex(di, surfaces.material + corner, at));
        met = hn::And(met, behind < hn::Max(thickness, all(leastThickness)));
        found = choose(met, at, found);
        hit = hn::Or(hit, met);
        seeking = hn::AndNot(met, seeking);
    }
    const Ints sky = allInts(static_cast<std::int32_t>(depthPixel(job.scene->reflections.sky, 0)));
    return choose(hit, hn::GatherIndex(di, surfaces.color + corner, found), sky);
}

HWY_INLINE Triple withReflections(const Job& job, int x, int y, const Triple& color) {
    if (!touches(job.mirrors, x, y)) return color;
    const Floats share = levelAt<0>(hn::Load(di, job.surfaces.material + job.surfaces.index(x, y))) * all(1 / 255.0F);
    const Mask mirror = hn::And(share > all(0), inColumns(job.mirrors, x));
    if (none(mirror)) return color;
    return plus(color, times(minus(unpack(traceReflections(job, x, y, mirror)), color), share));
}

}  // namespace weft::detail::depth::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
