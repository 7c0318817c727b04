#include "depth/scene_renderer.h"

#include <numbers>
#include <tuple>

#include "depth/validation.h"

namespace weft::detail::depth {
namespace {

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
        if (draw.reflectivity > 0) mirrors = mirrors.united(draw.placed.area.intersected(view));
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

void SceneRenderer::layOut(const DepthScene& scene, IntRect view, Point scroll) {
    job_.scene = &scene;
    job_.canvas = view.grown(marginForLight(scene));
    job_.layout.placeArt(scene, job_.canvas, scroll);
    const bool reflects = scene.reflections.enabled && scene.show == DepthBuffer::Picture;
    job_.mirrors = reflects ? mirrorsIn(job_.layout, view) : IntRect{};
    job_.shaded = view;
    if (!job_.mirrors.empty()) {
        // Only now is it known that the margin is worth drawing.
        if (scene.margin > -job_.canvas.x) {
            job_.canvas = view.grown(scene.margin);
            job_.layout.placeArt(scene, job_.canvas, scroll);
        }
        job_.shaded = view.united(job_.mirrors.grown(scene.reflections.reach).intersected(job_.canvas));
    }
    job_.layout.placeVolumesAndLights(scene, view);
    job_.ratio = static_cast<float>(scene.projection.ratio);
    job_.ambient = scene.lighting.enabled ? channels(scene.lighting.ambient, 1 / 255.0F) : Vec3{1, 1, 1};
}

void SceneRenderer::sizeBuffers(PixelSize size) {
    const IntRect grid = wholeTiles(job_.canvas);
    if (grid != job_.grid) {
        job_.grid = {};
        const IntRect padded = grid.grown(maxLanes);
        // The spare vector lets every tile start on a cache line.
        const std::size_t count = padded.size().area() + maxLanes;
        heights_.assign(count, nothing);
        colors_.assign(count, 0);
        materials_.assign(count, 0);
        const auto origin = [&](auto& plane) {
            const std::size_t skew = reinterpret_cast<std::uintptr_t>(plane.data()) / 4 % maxLanes;
            return plane.data() + (maxLanes - skew) - std::ptrdiff_t{padded.y} * padded.width - padded.x;
        };
        job_.surfaces = {origin(heights_), origin(colors_), origin(materials_), padded.width};
        job_.grid = grid;
    }
    ceilings_.resize(grid.height / tileSize.height);
    pixels_.resize(size.area());
    job_.picture = {pixels_.data(), size.width, size.height};
}

void SceneRenderer::bin() {
    const Layout& layout = job_.layout;
    const auto ofArt = [](const ArtDraw& draw) { return draw.placed.area; };
    const auto own = [](const auto& draw) { return draw.area; };
    job_.solidBins.fill(job_.grid, {job_.grid.width, tileSize.height}, layout.solids, ofArt);
    job_.sheetBins.fill(job_.grid, tileSize, layout.sheets, ofArt);
    job_.volumeBins.fill(job_.grid, tileSize, layout.volumes, own);
    job_.lampBins.fill(job_.grid, tileSize, layout.lamps, own);
    const std::size_t crossings = job_.sheetBins.fullest() + 2 * job_.volumeBins.fullest();
    for (Scratch& room : scratch_) {
        room.crossings.resize(std::max(room.crossings.size(), crossings));
        room.passages.resize(std::max(room.passages.size(), job_.volumeBins.fullest()));
    }
}

template <class Work>
void SceneRenderer::forEachBand(IntRect area, const Work& work) {
    const IntRect tiles = wholeTiles(area);
    pool_.forEach(tiles.height / tileSize.height,
                  [&](int band, int worker) { work(tiles.y + band * tileSize.height, worker); });
}

void SceneRenderer::draw(const DepthScene& scene) {
    forEachBand(job_.canvas,
                [&](int top, int) { ceilings_[(top - job_.grid.y) / tileSize.height] = rasterize(job_, top); });
    job_.ceiling = std::ranges::max(ceilings_);
    const bool lit = !job_.layout.suns.empty() || !job_.layout.lamps.empty() || job_.ambient != Vec3{1, 1, 1};
    if (lit || scene.occlusion.enabled || scene.show != DepthBuffer::Picture) {
        forEachBand(job_.shaded, [&](int top, int) { shade(job_, top); });
    }
    forEachBand(IntRect::of(job_.picture.size()), [&](int top, int worker) { resolve(job_, top, scratch_[worker]); });
}

ImageView SceneRenderer::render(const DepthScene& scene, PixelSize size, Point scroll) {
    checkSize(size, "the depth scene's picture");
    checkScroll(scroll);
    check(scene);
    scroll = snapped(scroll);
    layOut(scene, IntRect::of(size), scroll);
    const std::optional<std::uint64_t> wanted = fingerprintOf(job_, size, scroll);
    if (wanted && wanted == drawn_) return job_.picture;

    if (scene.show != DepthBuffer::Picture) {
        job_.layout.sheets.clear();
        job_.layout.volumes.clear();
    }
    job_.layout.paint(scene.time);
    sortTranslucent(job_.layout);
    job_.taps = occlusionTapsFor(scene.occlusion.radius);
    fillDither(job_, scene.lighting.dither, scroll);
    sizeBuffers(size);
    bin();
    draw(scene);
    drawn_ = wanted;
    ++version_;
    return job_.picture;
}

}  // namespace weft::detail::depth
