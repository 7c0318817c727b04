#include "lighting/light_planner.h"

#include "core/repeatable_math.h"
#include "device/art_store.h"
#include "lighting/light_kernels.h"

namespace weft::detail {
namespace {

/// Half the shader's rays.
constexpr double raysEachSide = 15.5;
/// The rays of a light with no size fan out this far, and only the middle one counts.
constexpr double leastLightSize = 1.0 / 1024;

Vec3 narrowedVec(Point ground, double height) {
    return {static_cast<float>(ground.x), static_cast<float>(ground.y), static_cast<float>(height)};
}

/// The size at which a light's picture is sampled: its own, or the most that the limit allows.
PixelSize sampledSize(const seam::Patch& picture) {
    const int longer = std::max<int>({picture.width, picture.height, limits::lightPictureSize});
    const auto fitted = [&](int side) { return (side * limits::lightPictureSize + longer - 1) / longer; };
    return {fitted(picture.width), fitted(picture.height)};
}

LightScene sceneOf(const FrameLighting& lighting, const LightGrid& grid, bool hasNormals) {
    const Vec4 ambient = unitColor(lighting.ambient);
    const auto bands = static_cast<float>(lighting.bands);
    const auto depth = static_cast<float>(lighting.faceDepth / grid.step);
    const BasicVec2<std::int64_t> corner{grid.corner};
    return {.ambient = {ambient.x, ambient.y, ambient.z},
            .bands = bands,
            .perBand = 1 / std::max(bands, 1.0F),
            .dither = lighting.dither,
            .phase = {corner.x & 3, corner.y & 3},
            .squaredFaceDepth = depth * depth,
            .faceFade = 1 / std::max(0.75F * depth * depth, 1e-6F),
            .wrap = lighting.wrap,
            .perWrap = 1 / (1 + lighting.wrap),
            .hasNormals = hasNormals ? 1U : 0U};
}

/// Nothing if it cannot reach the grid.
std::optional<GridLight> onGrid(const Lamp& lamp, const FrameLighting& lighting, const LightGrid& grid) {
    if (lamp.color == Vec3{}) return std::nullopt;
    const Point ground{lamp.place.x, lamp.place.y};
    GridLight light{.key = lamp.key,
                    .place = ground,
                    .size = lamp.softness / grid.step,
                    .castsShadows = lamp.castsShadows && !lighting.occluders.empty()};
    if (lamp.radius == 0) {
        const double length = lighting.shadowLength / grid.step;
        light.castsShadows = light.castsShadows && length > leastLightSize && lengthOf(ground) > 1e-6;
        if (light.castsShadows) light.place = ground * (length / lengthOf(ground));
        light.size = std::min(light.size, length / 2);
        return light;
    }
    const bool pictured = lamp.shape != nullptr && lamp.shape->atlas;
    const double squared =
        pictured ? 2 * lamp.radius * lamp.radius : lamp.radius * lamp.radius - lamp.place.z * lamp.place.z;
    if (squared <= 0) return std::nullopt;
    light.place = grid.cellAt(ground);
    light.reach = std::sqrt(squared) / grid.step;
    light.size = std::min(light.size, light.reach);
    if (!Rect::of(grid.size).grown(light.reach).contains(light.place)) return std::nullopt;
    return light;
}

}  // namespace

void LightPlanner::plan(const LitLayer& layer, const SceneSite& site) {
    const std::optional<LightGrid> grid = LightGrid::of(site.view, site.stage);
    if (!grid || site.view.alpha <= 0) return;
    field_.gather(layer, site, *grid, findLights(layer, site.view, *grid));
    const auto [normals, glow] = surfaces_.plan(layer, site, *grid);
    const seam::TextureId light = sumLight(layer.lighting(), site, *grid, normals);
    relight(site, *grid, light, glow);
    for (const seam::TextureId used : {normals, glow, light}) passes_.recycle(used);
}

Rect LightPlanner::findLights(const LitLayer& layer, const LayerView& view, const LightGrid& grid) {
    shining_.clear();
    const Rect cells = Rect::of(grid.size);
    Rect area;
    for (std::size_t i = 0; i < layer.lampCount(); ++i) {
        const Lamp lamp = layer.lamp(i, view);
        const std::optional<GridLight> light = onGrid(lamp, layer.lighting(), grid);
        if (!light) continue;
        shining_.push_back({lamp, *light});
        if (!light->castsShadows) continue;
        // Every ray lies between the cells that it lights and the light itself.
        const Rect itself = Rect{light->place.x, light->place.y}.grown(1);
        const Rect rays = light->directional() ? cells.united(cells.moved(light->place))
                                               : cells.intersected(itself.grown(light->reach)).united(itself);
        area = area.united(rays.grown(light->size + layer.lighting().faceDepth / grid.step + 1));
    }
    return area;
}

seam::TextureId LightPlanner::sumLight(const FrameLighting& lighting, const SceneSite& site, const LightGrid& grid,
                                       seam::TextureId normals) {
    WordList& data = site.runner.begin();
    data.append(sceneOf(lighting, grid, normals != seam::TextureId::None));
    data.append(projectionInto(site.stage.size(), grid.toTarget));
    pictures_.clear();
    bins_.begin(grid, field_, lighting.faceDepth / grid.step, data);
    for (Shining& shining : shining_) {
        if (bins_.settle(shining.light)) bins_.add(shining.light, write(shining, grid, lighting.bands > 0, data));
    }
    bins_.finish(site.runner);

    // Rounded up, so that a zoom does not want a new texture on each frame.
    const auto rounded = [](int side) { return (side + 63) / 64 * 64; };
    const seam::TextureId light = passes_.scratch({rounded(grid.size.width), rounded(grid.size.height)});
    site.runner.finish(tunedLightGrid(), {.target = light, .inputs = {normals}});
    return light;
}

std::uint32_t LightPlanner::write(const Shining& shining, const LightGrid& grid, bool banded, WordList& data) {
    const auto& [lamp, light] = shining;
    const double radius = lamp.radius / grid.step;
    LightRecord record{.flags = light.castsShadows ? LightRecord::shadows : 0,
                       .color = lamp.color,
                       .size = light.size > leastLightSize ? static_cast<float>(light.size) : 0,
                       .raysPerCell = static_cast<float>(raysEachSide / std::max(light.size, leastLightSize))};
    if (light.directional()) {
        const double stretch = light.castsShadows ? lengthOf(light.place) / lengthOf({lamp.place.x, lamp.place.y}) : 1;
        record.place = narrowedVec(light.place, lamp.place.z * stretch);
        return data.append(record);
    }
    record.flags |= banded ? LightRecord::banded : 0;
    record.place = narrowedVec(light.place, lamp.place.z / grid.step);
    record.anchored = 1;
    record.perSquaredRadius = static_cast<float>(1 / (radius * radius));
    if (lamp.shape == nullptr) return data.append(record);

    const ShapedLight& shaped = *lamp.shape;
    const double edge = headingOf(shaped.spread / 720.0).x,
                 full = headingOf(shaped.spread / 720.0 * (1 - shaped.feather)).x;
    LightShape shape{.heading = Vec2{lamp.heading},
                     .edgeCosine = static_cast<float>(edge),
                     .feather = static_cast<float>(shaped.spread > 0 ? 1 / std::max(full - edge, 1e-6) : 0)};
    record.flags |= shaped.spread < 360 ? LightRecord::cone : 0;
    if (shaped.atlas) {
        const seam::Patch picture = passes_.core().art().patch(shaped.atlas, shaped.palette, shaped.source);
        record.flags |= LightRecord::pictured;
        shape.texels = write(picture, data);
        const PixelSize size = sampledSize(picture);
        shape.extent = {size.width, size.height};
        shape.texelsPerCell = static_cast<float>(std::max(size.width, size.height) / (2 * radius));
    }
    const std::uint32_t at = data.append(record);
    data.append(shape);
    return at;
}

std::uint32_t LightPlanner::write(const seam::Patch& picture, WordList& data) {
    const auto known = std::ranges::find(pictures_, picture, &decltype(pictures_)::value_type::first);
    if (known != pictures_.end()) return known->second;
    pictures_.emplace_back(picture, data.size());
    const ArtPixels pixels{passes_.core().textures(), picture};
    std::array<std::uint32_t, limits::lightPictureSize> row;
    const PixelSize size = sampledSize(picture);
    // The texel under the middle of each sample.
    const auto under = [](int sample, int samples, int texels) {
        return samples == texels ? sample : (2 * sample + 1) * texels / (2 * samples);
    };
    for (int y = 0; y < size.height; ++y) {
        const int from = under(y, size.height, picture.height);
        for (int x = 0; x < size.width; ++x)
            row[x] = std::bit_cast<std::uint32_t>(pixels.at({under(x, size.width, picture.width), from}));
        data.append(Words{row}.first(size.width));
    }
    return pictures_.back().second;
}

void LightPlanner::relight(const SceneSite& site, const LightGrid& grid, seam::TextureId light, seam::TextureId glow) {
    const bool plain = site.view.transform.isIdentity();
    const IntRect area = site.stage.clipFor(plain ? site.view.layer->size : PixelSize{});
    const seam::TextureId unlit = site.scene.snapshot(area);
    const auto block = static_cast<float>(plain ? 1 : site.stage.block);
    WordList& data = site.runner.begin();
    site.runner.addRect(area, data.append(RelightRecord{.block = block,
                                                        .perBlock = 1 / block,
                                                        .strength = std::min(site.view.alpha, 1.0F),
                                                        .glows = glow != seam::TextureId::None ? 1U : 0U}));
    data.append(projectionInto(grid.size, grid.fromTarget));
    site.runner.finish(tunedRelight(), {.target = site.scene.edit(), .inputs = {unlit, light, glow}});
}

}  // namespace weft::detail
