#include "world/map_icons.h"

#include <weft/limits.h>

#include "core/change_tracking.h"
#include "core/text.h"

namespace weft::detail {
namespace {

/// A device has only so many textures.
constexpr std::size_t mostIconPictures = 8192;

/// Along one axis, the texel that a pixel shows when the icon's middle repeats between its borders; -1 for none.
int slicedTexel(int pixel, int pixels, int texels, int before, int after) {
    before = std::clamp(before, 0, texels);
    after = std::clamp(after, 0, texels);
    if (pixel >= pixels - after) return texels - (pixels - pixel);
    if (pixel < before) return pixel;
    const int middle = texels - before - after;
    return middle > 0 ? before + (pixel - before) % middle : -1;
}

/// The texels that show in `box` when art is enlarged by `scale`. The anchor says which side is cut.
Rect croppedTo(Point box, PixelSize art, double scale, Point anchor) {
    const Point kept{std::min<double>(box.x / scale, art.width), std::min<double>(box.y / scale, art.height)};
    return {(art.width - kept.x) * std::clamp(anchor.x, 0.0, 1.0),
            (art.height - kept.y) * std::clamp(anchor.y, 0.0, 1.0), kept.x, kept.y};
}

double coveringScale(Point box, PixelSize art) { return std::max(box.x / art.width, box.y / art.height); }

IntRect nearestTexels(const Rect& area) {
    const auto nearest = [](double v) { return static_cast<int>(std::floor(v + 0.5)); };
    return IntRect::fromEdges(nearest(area.x), nearest(area.y), nearest(area.right()), nearest(area.bottom()));
}

bool isWhole(const Rect& area) {
    const IntRect whole = nearestTexels(area);
    return (area.position() - Point{whole.position()}).length() +
               Point{area.width - whole.width, area.height - whole.height}.length() <
           1e-9;
}

}  // namespace

Image MapIcons::Recipe::follow(ImageView sheet) const {
    const Point box{size.width, size.height};
    const double scale = coveringScale(box, source.size());
    const Rect kept = croppedTo(box, source.size(), scale, anchor);
    const auto [top, right, bottom, left] = borders;
    const auto texelAt = [&](int x, int y) {
        if (fit == MapIconFit::Cover) return IntPoint{kept.position() + Point{x + 0.5, y + 0.5} / scale};
        return IntPoint{slicedTexel(x, size.width, source.width, left, right),
                        slicedTexel(y, size.height, source.height, top, bottom)};
    };
    const ImageView icon = sheet.cropped(source);
    Image picture{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const IntPoint texel = texelAt(x, y);
            if (IntRect::of(source.size()).contains(texel)) picture.at(x, y) = icon.row(texel.y)[texel.x];
        }
    }
    return picture;
}

ArtRect MapIcons::pictureOf(Renderer& renderer, const MapImage& image, ImageView sheet, const Recipe& recipe) {
    Fingerprint print;
    print.addItems(image.path.native());
    // Images that a game has made have no path.
    print.add(image.path.empty() ? &image : nullptr);
    print.add(recipe.source, recipe.size, recipe.fit, recipe.anchor, recipe.borders);
    auto found = pictures_.find(print.value());
    if (found == pictures_.end()) {
        if (std::max(recipe.size.width, recipe.size.height) > limits::textureSize ||
            pixels_ + recipe.size.area() > limits::mapPixels || pictures_.size() >= mostIconPictures) {
            return {};
        }
        const AtlasId atlas = renderer.uploadAtlas(recipe.follow(sheet)).atlasId;
        found = pictures_.emplace(print.value(), Picture{image.path, recipe, atlas, renderer.own(atlas)}).first;
        pixels_ += recipe.size.area();
    }
    return {found->second.atlas, IntRect::of(recipe.size)};
}

std::optional<Placement> MapIcons::place(Renderer& renderer, const MapData& data, const MapArt& art,
                                         const MapObject& entity) {
    ArtRect rect = art.picture(entity.icon);
    if (!rect) return std::nullopt;
    const PixelSize texels = rect.source.size();
    const Point own{texels.width, texels.height};
    const Point box = entity.size;
    MapObject shown{.position = entity.position, .size = box, .anchor = entity.anchor, .rotation = entity.rotation};

    const auto crop = [&](const Rect& kept) { rect.source = nearestTexels(kept).moved(rect.source.position()); };
    const auto useOwnPicture = [&] {
        const ImageView sheet = art.iconPixels(entity.icon.image);
        const Recipe recipe{IntRect::of(texels).moved(entity.icon.area.position()),
                            nearestTexels({0, 0, box.x, box.y}).size(), entity.iconFit,
                            entity.iconFit == MapIconFit::Cover ? entity.anchor : Point{},
                            entity.iconFit == MapIconFit::NineSlice ? entity.iconBorders : std::array<int, 4>{}};
        if (!IntRect::of(sheet.size()).contains(recipe.source)) return;
        if (const ArtRect made = pictureOf(renderer, data.images[entity.icon.image], sheet, recipe)) {
            rect = made;
        } else if (!std::exchange(warned_, true)) {
            warn(text(mapName(data), ": the icon of \"", printable(entity.name), "\" is stretched, since a picture of ",
                      recipe.size, " for it would pass a limit"));
        }
    };

    const auto isUsable = [](double side) { return side >= 1 && side <= limits::mapCoordinate; };
    const bool fits = isUsable(box.x) && isUsable(box.y) && std::isfinite(entity.anchor.length()) && box != own;
    switch (fits ? entity.iconFit : MapIconFit::Stretch) {
    case MapIconFit::Stretch: break;
    case MapIconFit::FitInside: shown.size = own * std::min(box.x / own.x, box.y / own.y); break;
    case MapIconFit::FullSizeUncropped: shown.size = own; break;
    case MapIconFit::FullSizeCropped:
        crop(croppedTo(box, texels, 1, entity.anchor));
        shown.size = {rect.source.width, rect.source.height};
        break;
    case MapIconFit::Cover: {
        const Rect kept = croppedTo(box, texels, coveringScale(box, texels), entity.anchor);
        isWhole(kept) && !nearestTexels(kept).empty() ? crop(kept) : useOwnPicture();
        break;
    }
    case MapIconFit::Repeat:
    case MapIconFit::NineSlice: useOwnPicture(); break;
    }
    return placeObject(rect, shown, nullptr, data.grid);
}

void MapIcons::refresh(Renderer& renderer, const MapData& data, const MapArt& art) {
    for (const auto& [print, picture] : pictures_) {
        const auto image = std::ranges::find(data.images, picture.file, &MapImage::path);
        if (image == data.images.end()) continue;
        const ImageView sheet = art.iconPixels(static_cast<int>(image - data.images.begin()));
        if (!IntRect::of(sheet.size()).contains(picture.recipe.source)) continue;
        renderer.updateAtlas(picture.atlas, IntPoint{}, picture.recipe.follow(sheet));
    }
}

}  // namespace weft::detail
