#include "reference.h"

#include "effects/effect_model.h"
#include "peers.h"
#include "support/reference_backend.h"

namespace weft::bench {
namespace {

void plot(Rgba8& under, Rgba8 color) {
    if (color.a > 0) under = color.a == 255 ? color : test::referenceBlend(color, under, {});
}

void forEachPixel(IntRect area, const auto& visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) visit(x, y);
    }
}

void paintLayer(Image& picture, const Scene& scene, const TileLayer& layer, std::span<const Image> looks, int frame) {
    const Transform toMap =
        scene.floor ? *scene.floorView(frame).inverse() : Transform::translation(layer.scrollAt(frame));
    const int side = layer.tileSide, period = layer.cellsAcross * side;
    const auto wrapped = [period](double v) { return (static_cast<int>(std::floor(v)) % period + period) % period; };
    forEachPixel(IntRect::of(picture.size()), [&](int x, int y) {
        const Point at = toMap.apply({x + 0.5, y + 0.5});
        const int u = wrapped(at.x), v = wrapped(at.y);
        const int look = layer.cells[v / side * layer.cellsAcross + u / side];
        if (look >= 0) plot(picture.at(x, y), looks[look].at(u % side, v % side));
    });
}

void paintUpright(Image& picture, const Image& art, IntPoint at, Rgba8 tint) {
    forEachPixel(IntRect::of(art.size()).moved(at).intersected(IntRect::of(picture.size())),
                 [&](int x, int y) { plot(picture.at(x, y), modulate(art.at(x - at.x, y - at.y), tint)); });
}

void paintTurned(Image& picture, const Image& art, IntPoint at, const Mover& mover, int frame) {
    const Point half = Point{art.width(), art.height()} / 2;
    const Transform back =
        Transform::rotation(-mover.angleAt(frame)).then(Transform::scale(1.0 / mover.scale)).about(half);
    const IntRect near = IntRect::of(art.size()).moved(at).grown(static_cast<int>(half.length() * mover.scale));
    forEachPixel(near.intersected(IntRect::of(picture.size())), [&](int x, int y) {
        const Point texel = back.apply(Point{x + 0.5, y + 0.5} - at);
        if (Rect::of(art.size()).contains(texel)) plot(picture.at(x, y), art.at(int(texel.x), int(texel.y)));
    });
}

/// The art is given a margin for its effects to spill into.
void paintWithEffects(Image& picture, const Image& art, IntPoint at, const Sprite& sprite) {
    constexpr int margin = 16;
    const IntRect site = IntRect::of(art.size()).moved({margin, margin});
    Image shown = test::placed(art, site.position(), site.grown(margin).size());
    for (const Effect& effect : sprite.effects) shown = test::modelled(shown, {effect}, {site, false});
    paintUpright(picture, shown, at - site.position(), sprite.tint);
}

/// A fill reads only its own pixel, so just the part near its shape is worked out: there are thousands.
void applyRegion(Image& picture, const Region& region, Rgba8 backdrop) {
    for (const Effect& effect : region.effects) {
        IntRect part = IntRect::of(picture.size());
        if (effect.kind == ScreenSpaceEffectKind::ColorFill) {
            IntRect points;
            for (const Point p : region.shape.points) points = points.united({int(p.x), int(p.y), 1, 1});
            part = part.intersected(points.grown(static_cast<int>(region.shape.radius) + 1));
        }
        Region moved = region;
        moved.shape = region.shape.transformed(Transform::translation(-part.position()));
        copyPixels(test::modelled(Image{picture.view().cropped(part)}, {effect}, {.backdrop = backdrop}, moved),
                   picture.span().cropped(part));
    }
}

}  // namespace

Image referencePicture(const Scene& scene, int frame, const FrameDrawState& extras, std::span<const Sprite> sprites) {
    std::vector<Image> looks;
    for (const Look& look : scene.looks) premultiply(looks.emplace_back(scene.pictureOf(look)));

    Image picture{scene.viewport, extras.background};
    for (const TileLayer& layer : scene.layers) paintLayer(picture, scene, layer, looks, frame);
    forEachMover(scene, frame, [&](const Mover& mover, IntPoint at) {
        const auto index = static_cast<std::size_t>(&mover - scene.movers.data());
        if (scene.turned) {
            paintTurned(picture, looks[mover.look], at, mover, frame);
        } else if (index < sprites.size() && !sprites[index].effects.empty()) {
            paintWithEffects(picture, looks[mover.look], at, sprites[index]);
        } else {
            paintUpright(picture, looks[mover.look], at, mover.tint);
        }
    });

    for (const DrawLayer& layer : extras.layers) {
        for (const Region& region : layer.regions) applyRegion(picture, region, extras.background);
    }
    for (const Effect& effect : extras.postEffects)
        picture = test::modelled(picture, {effect}, {.backdrop = extras.background});
    for (const Region& region : extras.regions) applyRegion(picture, region, extras.background);
    return picture;
}

}  // namespace weft::bench
