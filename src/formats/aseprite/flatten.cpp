#include <weft/aseprite.h>
#include <weft/limits.h>

#include <stdexcept>
#include <tuple>
#include <utility>

#include "core/text.h"
#include "formats/aseprite/blend.h"

namespace weft {

using namespace detail;

namespace {

/// The file is plain data that a game may have edited.
void require(bool holds, std::string_view what) {
    if (!holds) fail<std::invalid_argument>("cannot flatten an Aseprite file with a wrong ", what);
}

template <class T>
const T& item(const std::vector<T>& list, int index, std::string_view what) {
    require(index >= 0 && index < std::ssize(list), what);
    return list[index];
}

/// A layer to draw, and its place in the order.
struct Step {
    int layer = 0;
    int order = 0;
    int zIndex = 0;
};

/// How one layer meets what is under it.
struct Ink {
    AsepriteBlendMode mode = AsepriteBlendMode::Normal;
    std::uint8_t opacity = 255;
};

class Flattener {
public:
    Flattener(const AsepriteFile& file, const AsepriteFrame& frame)
        : file_{file},
          pixelBytes_{static_cast<int>(file.colorMode)},
          palette_{item(file.palettes, frame.palette, "palette number")},
          cels_(file.layers.size()),
          plans_(file.layers.size() + 1) {
        for (const AsepriteCel& cel : frame.cels) {
            item(file.layers, cel.layer, "layer number");
            cels_[cel.layer] = &cel;
        }
        plan();
    }

    LoadedImage run() && {
        const std::size_t paletteSize = palette_.size();
        Rgba8 ground = colors::transparent;
        if (file_.colorMode == AsepriteColorMode::Indexed) {
            palette_.resize(256, colors::transparent);
            if (!hasBackground_) palette_[file_.transparentIndex].a = 0;
            ground = palette_[file_.transparentIndex];
        }
        LoadedImage result{.image = Image{file_.size, ground}};
        if (file_.colorMode == AsepriteColorMode::Indexed) indices_.assign(file_.size.area(), file_.transparentIndex);
        drawGroup(-1, result.image, 0);
        if (!indices_.empty() && indicesDescribe(result.image)) {
            palette_.resize(std::max<std::size_t>(paletteSize, std::ranges::max(indices_) + 1));
            result.indices = std::move(indices_);
            result.palette = std::move(palette_);
        }
        return result;
    }

private:
    /// Lists the shown layers of each picture that is drawn apart: the canvas and, if they are composed, the groups.
    void plan() {
        std::vector<bool> shown(file_.layers.size());
        std::vector<int> members(plans_.size());
        for (int index = 0; index < std::ssize(file_.layers); ++index) {
            const AsepriteLayer& layer = file_.layers[index];
            require(layer.parent >= -1 && layer.parent < index, "parent layer");
            shown[index] = layer.visible && !layer.reference && (layer.parent < 0 || shown[layer.parent]);
            const int picture = file_.composeGroups ? layer.parent + 1 : 0;
            const int zIndex = cels_[index] != nullptr ? std::clamp(cels_[index]->zIndex, -65536, 65536) : 0;
            const int order = members[picture]++ + zIndex;
            if (shown[index]) plans_[picture].push_back({index, order, zIndex});
            hasBackground_ |= shown[index] && layer.background;
        }
        for (std::vector<Step>& steps : plans_) {
            // Nothing goes behind the background, whatever its z-index.
            std::ranges::sort(steps, {}, [&](const Step& step) {
                return std::tuple{!file_.layers[step.layer].background, step.order, step.zIndex};
            });
        }
    }

    void drawGroup(int group, Image& canvas, int depth) {
        require(depth <= limits::nesting, "depth of groups");
        for (const Step& step : plans_[group + 1]) {
            const AsepriteLayer& layer = file_.layers[step.layer];
            if (const AsepriteCel* cel = cels_[step.layer]) {
                drawCel(layer, *cel, canvas);
            } else if (!plans_[step.layer + 1].empty()) {
                Image apart{file_.size};
                drawGroup(step.layer, apart, depth + 1);
                const Ink ink = inkOf(layer, 255);
                std::ranges::transform(canvas.pixels(), apart.pixels(), canvas.pixels().begin(),
                                       [&](Rgba8 b, Rgba8 s) { return blendAsAseprite(b, s, ink.mode, ink.opacity); });
            }
        }
    }

    Ink inkOf(const AsepriteLayer& layer, std::uint8_t celOpacity) const {
        const bool noHue = file_.colorMode == AsepriteColorMode::Grayscale && mixesWholeColors(layer.blend);
        return {noHue ? AsepriteBlendMode::Normal : layer.blend, mul255(layer.opacity, celOpacity)};
    }

    void drawCel(const AsepriteLayer& layer, const AsepriteCel& cel, Image& canvas) {
        const AsepriteImage& image = item(file_.images, cel.image, "image number");
        if (image.size.empty()) return;
        const Ink ink = inkOf(layer, cel.opacity);
        if (layer.kind != AsepriteLayerKind::Tilemap) {
            require(std::ssize(image.pixels) / pixelBytes_ == image.size.area(), "number of pixels");
            paint(canvas, cel.position, image.size.width, image.size.height, ink, [&](std::int64_t x, std::int64_t y) {
                return &image.pixels[(y * image.size.width + x) * pixelBytes_];
            });
            return;
        }
        const AsepriteTileset& tileset = item(file_.tilesets, layer.tileset, "tileset number");
        const PixelSize tile = tileset.tileSize;
        require(std::ssize(image.tiles) == image.size.area(), "number of tiles");
        require(!tile.empty() && std::ssize(tileset.pixels) / pixelBytes_ / tile.area() == tileset.tileCount,
                "tileset");
        paint(canvas, cel.position, std::int64_t{image.size.width} * tile.width,
              std::int64_t{image.size.height} * tile.height, ink, [&](std::int64_t x, std::int64_t y) {
                  return tilePixel(tileset, image.tiles[y / tile.height * image.size.width + x / tile.width],
                                   {x % tile.width, y % tile.height});
              });
    }

    const std::uint8_t* tilePixel(const AsepriteTileset& tileset, AsepriteTile tile, IntPoint at) const {
        if (std::cmp_greater_equal(tile.index, tileset.tileCount) || (tile.index == 0 && tileset.zeroIsEmpty)) {
            return nullptr;
        }
        const PixelSize size = tileset.tileSize;
        if (tile.flipX) at.x = size.width - 1 - at.x;
        if (tile.flipY) at.y = size.height - 1 - at.y;
        if (tile.flipDiagonal) std::swap(at.x, at.y);
        if (!IntRect::of(size).contains(at)) return nullptr;
        return &tileset.pixels[(tile.index * size.area() + std::int64_t{at.y} * size.width + at.x) * pixelBytes_];
    }

    /// Blends the part of a picture that is on the canvas. `pixelAt(x, y)` points at its bytes, or is null for a hole.
    void paint(Image& canvas, BasicVec2<std::int64_t> at, std::int64_t width, std::int64_t height, Ink ink,
               const auto& pixelAt) {
        using Area = BasicRect<std::int64_t>;
        const Area area = Area{at.x, at.y, width, height}.intersected(Area::of(canvas.size()));
        for (std::int64_t y = area.y; y < area.bottom(); ++y) {
            for (std::int64_t x = area.x; x < area.right(); ++x) {
                const std::uint8_t* pixel = pixelAt(x - at.x, y - at.y);
                if (pixel == nullptr) continue;
                const Rgba8 color = colorOf(pixel);
                if (color.a == 0 || ink.opacity == 0) continue;
                const std::int64_t place = y * canvas.width() + x;
                canvas.pixels()[place] = blendAsAseprite(canvas.pixels()[place], color, ink.mode, ink.opacity);
                if (!indices_.empty()) indices_[place] = *pixel;
            }
        }
    }

    Rgba8 colorOf(const std::uint8_t* pixel) const {
        switch (file_.colorMode) {
        case AsepriteColorMode::Indexed:
            // A background shows the transparent index's colour because the canvas starts filled with it.
            return *pixel == file_.transparentIndex ? colors::transparent : palette_[*pixel];
        case AsepriteColorMode::Grayscale: return {pixel[0], pixel[0], pixel[0], pixel[1]};
        default: return {pixel[0], pixel[1], pixel[2], pixel[3]};
        }
    }

    /// Whether the topmost index of each pixel gives the colour that blending did.
    bool indicesDescribe(const Image& image) const {
        return std::ranges::equal(indices_, image.pixels(), {}, [&](std::uint8_t index) { return palette_[index]; });
    }

    const AsepriteFile& file_;
    int pixelBytes_;
    std::vector<Rgba8> palette_;
    /// By layer.
    std::vector<const AsepriteCel*> cels_;
    /// The canvas's first, then each layer's.
    std::vector<std::vector<Step>> plans_;
    std::vector<std::uint8_t> indices_;
    bool hasBackground_ = false;
};

}  // namespace

LoadedImage flatten(const AsepriteFile& file, int frame) {
    if (frame < 0 || frame >= std::ssize(file.frames)) {
        fail<std::invalid_argument>("there is no frame ", frame, ": the sprite has ", file.frames.size(),
                                    ", counted from 0");
    }
    return Flattener{file, file.frames[frame]}.run();
}

}  // namespace weft
