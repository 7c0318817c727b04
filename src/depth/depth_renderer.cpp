#include <weft/depth.h>

#include <numbers>
#include <tuple>

#include "core/thread_pool.h"
#include "depth/job.h"
#include "depth/validation.h"

namespace weft {

using namespace detail;

namespace detail::depth {
namespace {

/// Every number that the picture depends on. Two pictures with equal signatures are equal, with no hash to collide.
class Signature {
public:
    void take(const DepthScene& scene, const Job& job, PixelSize size, Point scroll) {
        numbers_.clear();
        painted_ = gamePainted_ = false;
        const DepthLighting& lighting = scene.lighting;
        add(size.width, size.height, scroll.x, scroll.y, job.canvas, scene.projection.ratio, int(scene.show));
        add(job.ambient, lighting.wrap, lighting.bands, lighting.dither);
        add(scene.occlusion.enabled, scene.occlusion.radius, scene.occlusion.strength);
        add(scene.reflections.enabled, scene.reflections.reach, scene.reflections.sky);
        const Layout& layout = job.layout;
        addEach(layout.solids);
        addEach(layout.sheets);
        addEach(layout.volumes);
        addEach(layout.suns);
        addEach(layout.raySteps);
        addEach(layout.lamps);
        if (painted_) add(scene.time);
        if (gamePainted_ && scene.painterVersion) add(*scene.painterVersion >> 32, *scene.painterVersion & 0xFFFFFFFF);
        complete_ = !gamePainted_ || scene.painterVersion;
    }

    bool matches(const Signature& other) const { return complete_ && other.complete_ && numbers_ == other.numbers_; }

private:
    void put(Number auto number) { numbers_.push_back(static_cast<double>(number)); }
    void put(Rgba8 color) { put(depthPixel(color, color.a)); }
    void put(IntPoint point) { put(point.x * 0x1p24 + point.y); }
    void put(IntRect area) { add(area.position(), IntPoint{area.width, area.height}); }
    void put(Vec3 v) { add(v.x, v.y, v.z); }
    void put(const RayStep& step) { add(step.offset, step.climb); }
    void put(const SunDraw& sun) { add(sun.direction, sun.color, sun.stepCount); }
    void put(const LampDraw& lamp) { add(lamp.position, lamp.pixel, lamp.color, lamp.radius, lamp.stepsLog2); }
    void put(const ArtDraw& draw) {
        add(draw.stamp, draw.tint, Rgba8{draw.thickness, draw.emissive, draw.reflectivity, draw.additive});
    }
    void put(const VolumeDraw& draw) {
        add(int(draw.shape), draw.centre, draw.halfSize, draw.front, draw.back, draw.color, draw.density,
            draw.emissive);
    }
    void put(const Stamp& stamp) {
        if (stamp.sheet == nullptr) return put(0);
        add(stamp.sheet->id, stamp.frame * 2 + stamp.pixels.mirrored, stamp.area, stamp.offset, stamp.base);
        if (stamp.sheet->painter == nullptr) return;
        painted_ = true;
        gamePainted_ = gamePainted_ || !stamp.sheet->painterIsPure;
    }
    void add(const auto&... parts) { (put(parts), ...); }
    void addEach(const auto& items) {
        put(items.size());
        for (const auto& item : items) put(item);
    }

    std::vector<double> numbers_;
    bool painted_ = false;
    bool gamePainted_ = false;
    bool complete_ = false;
};

/// `area` grown to whole tiles. Tiles start at the view's top left, which `area` must hold.
IntRect wholeTiles(IntRect area) {
    const auto up = [](int length, int unit) { return (length + unit - 1) / unit * unit; };
    return IntRect::fromEdges(-up(-area.x, tileSize.width), -up(-area.y, tileSize.height),
                              up(area.right(), tileSize.width), up(area.bottom(), tileSize.height));
}

bool wantsOcclusion(const DepthScene& scene) { return scene.occlusion.enabled || scene.show == DepthBuffer::Occlusion; }

/// How far outside the view the passes look, not counting reflections. Normals need one pixel.
int marginForLight(const DepthScene& scene) {
    const auto casts = [](const auto& light) { return light.castsShadows; };
    const DepthLighting& lighting = scene.lighting;
    const bool shadows =
        scene.shadows.enabled && lighting.enabled &&
        (std::ranges::any_of(lighting.directional, casts) || std::ranges::any_of(lighting.points, casts));
    return std::max(wantsOcclusion(scene) ? scene.occlusion.radius : 1, shadows ? scene.margin : 0);
}

IntRect mirrorsIn(const Layout& layout, IntRect view) {
    IntRect mirrors;
    for (const ArtDraw& draw : layout.solids) {
        if (draw.reflectivity > 0) mirrors = mirrors.united(draw.stamp.area.intersected(view));
    }
    return mirrors;
}

/// One tap every 30 degrees, near and far by turns.
std::array<IntPoint, occlusionTaps> occlusionTapsFor(int radius) {
    std::array<IntPoint, occlusionTaps> taps;
    for (int tap = 0; tap < occlusionTaps; ++tap) {
        const double angle = tap * std::numbers::pi / 6;
        const double length = radius * (tap % 2 == 0 ? 0.3 : 0.7) + 0.51;
        taps[tap] = {std::lround(length * std::cos(angle)), std::lround(length * std::sin(angle))};
    }
    return taps;
}

/// The pattern is fixed to the scene, so it does not crawl when the view scrolls.
void fillDither(Job& job, float dither, Point scroll) {
    constexpr int bayer[4][4]{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const BasicVec2<std::int64_t> corner{scroll};
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < std::ssize(job.dither[y]); ++x) {
            job.dither[y][x] = 0.5F + dither * (bayer[(corner.y + y) & 3][(corner.x + x) & 3] - 7.5F) / 16;
        }
    }
}

/// Sums of floats depend on their order, so volumes are put in one that the submission has no say in.
void sortTranslucent(Layout& layout) {
    std::ranges::sort(layout.sheets, {}, &ArtDraw::nearness);
    std::ranges::sort(layout.volumes, {}, [](const VolumeDraw& v) {
        return std::tuple{
            v.density,    v.color.x,    v.color.y,    v.color.z, v.emissive,
            v.centre.x,   v.centre.y,   v.centre.z,   v.area.x,  v.area.y,
            v.halfSize.x, v.halfSize.y, v.halfSize.z, v.shape,   v.front.sheet != nullptr ? v.front.sheet->id : 0,
            v.front.frame};
    });
}

}  // namespace
}  // namespace detail::depth

using namespace detail::depth;

struct DepthRenderer::State {
    explicit State(int threads) : pool{threads}, scratch(pool.threads()) {}

    void layOut(const DepthScene& scene, IntRect view, Point scroll) {
        job.scene = &scene;
        job.canvas = view.grown(marginForLight(scene));
        job.layout.placeArt(scene, job.canvas, scroll);
        const bool reflects = scene.reflections.enabled && scene.show == DepthBuffer::Picture;
        job.mirrors = reflects ? mirrorsIn(job.layout, view) : IntRect{};
        job.shaded = view;
        if (!job.mirrors.empty()) {
            // Only now is it known that the margin is worth drawing.
            if (scene.margin > -job.canvas.x) {
                job.canvas = view.grown(scene.margin);
                job.layout.placeArt(scene, job.canvas, scroll);
            }
            job.shaded = view.united(job.mirrors.grown(scene.reflections.reach).intersected(job.canvas));
        }
        job.layout.placeVolumesAndLights(scene, view);
        job.ratio = static_cast<float>(scene.projection.ratio);
        job.ambient = scene.lighting.enabled ? channels(scene.lighting.ambient, 1 / 255.0F) : Vec3{1, 1, 1};
    }

    void sizeBuffers(PixelSize size) {
        const IntRect grid = wholeTiles(job.canvas);
        if (grid != job.grid) {
            job.grid = {};
            const IntRect padded = grid.grown(maxLanes);
            // The spare vector lets every tile start on a cache line.
            const std::size_t count = padded.size().area() + maxLanes;
            heights.assign(count, nothing);
            colors.assign(count, 0);
            materials.assign(count, 0);
            const auto origin = [&](auto& plane) {
                const std::size_t skew = reinterpret_cast<std::uintptr_t>(plane.data()) / 4 % maxLanes;
                return plane.data() + (maxLanes - skew) - std::ptrdiff_t{padded.y} * padded.width - padded.x;
            };
            job.surfaces = {origin(heights), origin(colors), origin(materials), padded.width};
            job.grid = grid;
        }
        ceilings.resize(grid.height / tileSize.height);
        pixels.resize(size.area());
        job.picture = {pixels.data(), size.width, size.height};
    }

    void bin() {
        const Layout& layout = job.layout;
        const auto stamped = [](const ArtDraw& draw) { return draw.stamp.area; };
        const auto own = [](const auto& draw) { return draw.area; };
        job.solidBins.fill(job.grid, {job.grid.width, tileSize.height}, layout.solids, stamped);
        job.sheetBins.fill(job.grid, tileSize, layout.sheets, stamped);
        job.volumeBins.fill(job.grid, tileSize, layout.volumes, own);
        job.lampBins.fill(job.grid, tileSize, layout.lamps, own);
        const std::size_t crossings = job.sheetBins.fullest() + 2 * job.volumeBins.fullest();
        for (Scratch& room : scratch) {
            room.crossings.resize(std::max(room.crossings.size(), crossings));
            room.passages.resize(std::max(room.passages.size(), job.volumeBins.fullest()));
        }
    }

    template <class Work>
    void forEachBand(IntRect area, const Work& work) {
        const IntRect tiles = wholeTiles(area);
        pool.forEach(tiles.height / tileSize.height,
                     [&](int band, int worker) { work(tiles.y + band * tileSize.height, worker); });
    }

    void draw(const DepthScene& scene) {
        forEachBand(job.canvas,
                    [&](int top, int) { ceilings[(top - job.grid.y) / tileSize.height] = rasterize(job, top); });
        job.ceiling = std::ranges::max(ceilings);
        const bool lit = !job.layout.suns.empty() || !job.layout.lamps.empty() || job.ambient != Vec3{1, 1, 1};
        if (lit || scene.occlusion.enabled || scene.show != DepthBuffer::Picture) {
            forEachBand(job.shaded, [&](int top, int) { shade(job, top); });
        }
        forEachBand(IntRect::of(job.picture.size()), [&](int top, int worker) { resolve(job, top, scratch[worker]); });
    }

    ThreadPool pool;
    std::vector<Scratch> scratch;
    Job job;
    std::vector<float> heights, ceilings;
    std::vector<std::int32_t> colors, materials;
    std::vector<Rgba8> pixels;
    Signature wanted, drawn;
    std::uint64_t version = 0;
};

DepthRenderer::DepthRenderer(int threads) {
    checkRange(threads, 0, 1024, "the number of threads");
    state_ = std::make_unique<State>(threads);
}
DepthRenderer::~DepthRenderer() = default;
DepthRenderer::DepthRenderer(DepthRenderer&&) noexcept = default;
DepthRenderer& DepthRenderer::operator=(DepthRenderer&&) noexcept = default;

std::uint64_t DepthRenderer::version() const { return state_->version; }

ImageView DepthRenderer::render(const DepthScene& scene, PixelSize size, Point scroll) {
    checkSize(size, "the depth scene's picture");
    checkScroll(scroll);
    check(scene);
    scroll = snapped(scroll);
    State& state = *state_;
    Job& job = state.job;
    state.layOut(scene, IntRect::of(size), scroll);
    state.wanted.take(scene, job, size, scroll);
    if (state.wanted.matches(state.drawn)) return job.picture;

    if (scene.show != DepthBuffer::Picture) {
        job.layout.sheets.clear();
        job.layout.volumes.clear();
    }
    job.layout.paint(scene.time);
    sortTranslucent(job.layout);
    job.taps = occlusionTapsFor(scene.occlusion.radius);
    fillDither(job, scene.lighting.dither, scroll);
    state.sizeBuffers(size);
    state.bin();
    state.draw(scene);
    state.drawn = state.wanted;
    ++state.version;
    return job.picture;
}

}  // namespace weft
