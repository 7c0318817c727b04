#include <SDL3/SDL.h>

#include <bit>

#include "peers.h"

namespace weft::bench {
namespace {

using Surface = std::shared_ptr<SDL_Surface>;

Surface surfaceOf(const Image& picture, SDL_PixelFormat format) {
    const Surface surface{SDL_CreateSurface(picture.width(), picture.height(), format), SDL_DestroySurface};
    copyPixels(picture, {static_cast<Rgba8*>(surface->pixels), surface->w, surface->h, surface->pitch / 4});
    return surface;
}

Image pictureOf(const SDL_Surface& surface) {
    return Image{ImageView{static_cast<Rgba8*>(surface.pixels), surface.w, surface.h, surface.pitch / 4}};
}

/// With `keyed`, holes are a run-length coded colour key; without, straight alpha.
Side blits(const std::shared_ptr<const Scene>& scene, bool keyed) {
    const Surface target = surfaceOf(Image{scene->viewport}, SDL_PIXELFORMAT_XRGB8888);
    std::vector<Surface> looks;
    for (const Look& look : scene->looks) {
        const Image picture = scene->pictureOf(look);
        const bool opaque = isOpaque(picture), hasKey = keyed && !opaque && isCutOut(picture);
        looks.push_back(surfaceOf(picture, opaque || hasKey ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888));
        SDL_SetSurfaceColorKey(looks.back().get(), hasKey, 0);
        SDL_SetSurfaceRLE(looks.back().get(), keyed && !opaque && !scene->lifelike);
    }
    const auto draw = [=](int frame) {
        const auto blit = [&](int look, IntPoint at) {
            SDL_Surface* source = looks[look].get();
            const IntRect area = IntRect{at.x, at.y, source->w, source->h}.intersected(IntRect::of(scene->viewport));
            const SDL_Rect from{area.x - at.x, area.y - at.y, area.width, area.height};
            const SDL_Rect to{area.x, area.y, area.width, area.height};
            if (!area.empty()) SDL_BlitSurfaceUnchecked(source, &from, target.get(), &to);
        };
        if (scene->layers.empty())
            SDL_FillSurfaceRect(target.get(), nullptr, std::bit_cast<std::uint32_t>(Scene::background));
        forEachTile(*scene, frame, blit);
        forEachMover(*scene, frame, [&](const Mover& mover, IntPoint at) {
            if (scene->lifelike)
                SDL_SetSurfaceColorMod(looks[mover.look].get(), mover.tint.b, mover.tint.g, mover.tint.r);
            blit(mover.look, at);
        });
    };
    // SDL blends straight alpha, and so rounds each of a pixel's many layers another way. It rounds a tint down.
    const bool soft = !isCutOut(scene->pictureOf(scene->looks.back()));
    const test::Tolerance tolerance = soft ? test::Tolerance{8, 0.0001} : test::Tolerance{scene->lifelike ? 1 : 0};
    return {keyed ? "SDL3 blits, key and RLE" : "SDL3 blits, alpha", draw, [=] { return pictureOf(*target); },
            peerExpectation(scene, tolerance)};
}

Side turnedCopies(const std::shared_ptr<const Scene>& scene) {
    const Surface target = surfaceOf(Image{scene->viewport}, SDL_PIXELFORMAT_XRGB8888);
    const std::shared_ptr<SDL_Renderer> renderer{SDL_CreateSoftwareRenderer(target.get()),
                                                 [target](SDL_Renderer* done) { SDL_DestroyRenderer(done); }};
    std::vector<SDL_Texture*> looks;
    for (const Look& look : scene->looks) {
        const Surface surface = surfaceOf(scene->pictureOf(look), SDL_PIXELFORMAT_ARGB8888);
        looks.push_back(SDL_CreateTextureFromSurface(renderer.get(), surface.get()));
        SDL_SetTextureScaleMode(looks.back(), SDL_SCALEMODE_NEAREST);
    }
    const auto draw = [=](int frame) {
        SDL_SetRenderDrawColor(renderer.get(), Scene::background.b, Scene::background.g, Scene::background.r, 255);
        SDL_RenderClear(renderer.get());
        forEachMover(*scene, frame, [&](const Mover& mover, IntPoint at) {
            const auto side = static_cast<float>(looks[mover.look]->w);
            const float shown = side * mover.scale;
            const Vec2 corner = Vec2{at} + Vec2{side - shown, side - shown} / 2;
            const SDL_FRect to{corner.x, corner.y, shown, shown};
            SDL_RenderTextureRotated(renderer.get(), looks[mover.look], nullptr, &to, mover.angleAt(frame), nullptr,
                                     SDL_FLIP_NONE);
        });
        SDL_FlushRenderer(renderer.get());
    };
    // SDL scales, then turns, each to whole pixels, so its edges lie up to two pixels off.
    return {"SDL3 software renderer", draw, [=] { return pictureOf(*target); },
            peerExpectation(scene, test::exact.resampled(), 2)};
}

}  // namespace

std::vector<Side> sdlSides(const std::shared_ptr<const Scene>& scene) {
    // SDL has no perspective.
    if (scene->floor) return {};
    if (scene->turned) return {turnedCopies(scene)};
    return {blits(scene, true), blits(scene, false)};
}

}  // namespace weft::bench
