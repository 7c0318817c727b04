#include "lighting/surface_planner.h"

#include "seam/kept_sprites.h"

namespace weft::detail {
namespace {

/// How art lies for each orientation of its patch, under one projection from the target.
class Attitudes {
public:
    Attitudes(const Transform& gridToTarget, const seam::Projection* projection) : toArt_{gridToTarget} {
        if (projection == nullptr) return;
        Transform projected;
        std::ranges::copy(*projection, projected.m.begin());
        toArt_ = toArt_.then(projected);
    }

    Attitude of(const seam::Patch& patch) {
        std::optional<Attitude>& known = known_[patch.orientation % known_.size()];
        if (!known) known = Attitude::of(toArt_, patch.orientation);
        return *known;
    }

private:
    Transform toArt_;
    std::array<std::optional<Attitude>, 8> known_{};
};

constexpr bool hasTexture(const seam::Patch& patch) { return patch.texture != seam::TextureId::None; }
constexpr Rgba8 blackTint(Rgba8 tint) { return {0, 0, 0, tint.a}; }
constexpr Rgba8 whiteTint(std::uint8_t alpha) { return {alpha, alpha, alpha, alpha}; }

}  // namespace

SurfacePictures SurfacePlanner::plan(const LitLayer& layer, const SceneSite& site, const LightGrid& grid) {
    const FrameLighting& lighting = layer.lighting();
    art_.use(lighting.surfaces);
    tilePatches_.nextFrame();
    if (!layer.redraws()) return {};
    findDraws(lighting, site);
    const auto any = [&](AtlasId SurfaceMaps::* map) {
        return std::ranges::any_of(lighting.surfaces, [&](const SurfaceMaps& maps) { return bool{maps.*map}; });
    };
    SurfacePictures pictures;
    if (any(&SurfaceMaps::normals))
        pictures.normals = make({true, Key{site.view.key, 0}, site.stage.size(), grid.toTarget});
    if (any(&SurfaceMaps::emissive) || !lighting.unlit.empty())
        pictures.glow = make({false, Key{site.view.key, 1}, site.stage.size(), grid.toTarget});
    return pictures;
}

void SurfacePlanner::findDraws(const FrameLighting& lighting, const SceneSite& site) {
    draws_.clear();
    std::span<const DrawnLayer> layers = site.under;
    std::size_t index = 0;
    for (const seam::Pass& any : passes_.passes()) {
        const auto* pass = std::get_if<seam::DrawPass>(&any);
        for (std::size_t i = 0; pass != nullptr && i < pass->draws.size(); ++i, ++index) {
            while (!layers.empty() && layers[0].endDraw <= index) layers = layers.subspan(1);
            if (layers.empty() || index < layers[0].firstDraw || pass->target != layers[0].target) continue;
            draws_.push_back({pass->draws[i], std::ranges::count(lighting.unlit, layers[0].z) != 0});
        }
    }
}

seam::TextureId SurfacePlanner::make(Picture picture) {
    for (const SceneDraw& drawn : draws_) {
        if (!drawn.unlit) {
            std::visit([&](const auto& any) { this->redraw(any, picture); }, drawn.draw);
        } else if (!picture.ofNormals) {
            draw(drawn.draw, picture);
        }
    }
    return picture.texture;
}

void SurfacePlanner::draw(const seam::Draw& draw, Picture& picture) {
    if (picture.texture == seam::TextureId::None) {
        picture.texture = passes_.scratch(picture.size);
        passes_.clear(picture.texture, colors::black);
    }
    passes_.draw(picture.texture, draw);
}

void SurfacePlanner::redraw(const seam::QuadBatch& batch, Picture& picture) {
    // What is added or multiplied hides nothing.
    if (batch.blending != seam::Blending{}) return;
    const auto quads = passes_.arena().allocate<seam::Quad>(2 * batch.count);
    std::size_t count = 0;
    Attitudes plain{picture.gridToTarget, nullptr};
    for (std::size_t i = batch.first; i < batch.first + batch.count; ++i) {
        seam::Quad quad = batch.sprites != nullptr ? seam::quadOf(*batch.sprites, i) : batch.quads.items[i];
        // Like any art under an effect, a filled cut-out has no maps, and only hides what is behind it.
        const bool filled = (quad.patch.orientation & seam::Filled) != 0;
        if (filled) quad.tint = colors::black;
        const auto add = [&](const seam::Patch& patch, Rgba8 tint) {
            quads[count] = quad;
            quads[count].patch = patch;
            quads[count++].tint = tint;
        };
        Attitude attitude;
        if (picture.ofNormals) {
            attitude =
                quad.warp == 0
                    ? plain.of(quad.patch)
                    : Attitudes{picture.gridToTarget, &batch.warps.items[quad.warp - 1].projection}.of(quad.patch);
        }
        const seam::Patch mapped = filled              ? seam::Patch{}
                                   : picture.ofNormals ? art_.normals(quad.patch, attitude.mirrored, attitude.step)
                                                       : art_.emissive(quad.patch);
        if (hasTexture(mapped)) {
            add(mapped, picture.ofNormals ? whiteTint(quad.tint.a) : quad.tint);
            if (attitude.onward == 0) continue;
            add(art_.normals(quad.patch, attitude.mirrored, attitude.step + 1),
                whiteTint(mul255(quad.tint.a, attitude.onward)));
        } else if (count > 0 || picture.texture != seam::TextureId::None) {
            add(quad.patch, blackTint(quad.tint));
        }
    }
    if (count == 0) return;
    seam::QuadBatch again = batch;
    again.quads = {quads.first(count)};
    again.sprites = nullptr;
    again.first = 0;
    again.count = count;
    draw(again, picture);
}

void SurfacePlanner::redraw(const seam::TileMap& map, Picture& picture) {
    if (map.blend != BlendMode::Normal) return;
    const std::span<const seam::Patch> given = map.patches.items;
    picture.key = Key{picture.key, 0};
    RetainedList<seam::Patch>& list = tilePatches_.at(picture.key, passes_.core());
    const std::span<seam::Patch> patches = list.draft(given.size());
    Attitudes attitudes{picture.gridToTarget, map.warp ? &map.warp->projection : nullptr};
    bool someMapped = false, someBare = false;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Attitude attitude = picture.ofNormals ? attitudes.of(given[i]) : Attitude{};
        patches[i] = picture.ofNormals
                         ? art_.normals(given[i], attitude.mirrored, attitude.step + attitude.onward / 128)
                         : art_.emissive(given[i]);
        someMapped |= hasTexture(patches[i]);
        someBare |= hasTexture(given[i]) && !hasTexture(patches[i]);
    }
    list.commit(given.size());

    seam::TileMap again = map;
    again.tint = blackTint(map.tint);
    if (someBare && picture.texture != seam::TextureId::None) draw(again, picture);
    again.tint = picture.ofNormals ? whiteTint(map.tint.a) : map.tint;
    again.patches = list.retained();
    if (someMapped) draw(again, picture);
}

}  // namespace weft::detail
