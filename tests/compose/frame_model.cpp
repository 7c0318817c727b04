#include "frame_model.h"

#include "support/reference_backend.h"

namespace weft::test {
namespace {

std::int64_t floorOf(double v) { return static_cast<std::int64_t>(std::floor(v)); }
std::int64_t snapped(double v, int scale) { return floorOf(v * scale + 0.5); }

/// False if `v` is off a blank edge.
bool wrapInto(std::int64_t& v, std::int64_t length, Wrap wrap) {
    if (wrap == Wrap::Repeat) v = (v % length + length) % length;
    if (wrap == Wrap::Clamp) v = std::clamp<std::int64_t>(v, 0, length - 1);
    return v >= 0 && v < length;
}

PixelSize shownSize(IntRect source, QuarterTurn turn) {
    const bool onItsSide = turn == QuarterTurn::Right || turn == QuarterTurn::Left;
    return onItsSide ? PixelSize{source.height, source.width} : source.size();
}

double lineOf(const Items<float>& offsets, int line) { return line < std::ssize(offsets) ? offsets[line] : 0; }

}  // namespace

Image FrameModel::draw(const FrameDrawState& frame, PixelSize viewport, int scale, EvaluationGrid grid) {
    scale_ = scale;
    block_ = grid == EvaluationGrid::Viewport ? scale : 1;
    picture_ = Image{PixelSize{viewport.width * scale, viewport.height * scale}, premultiplied(frame.background)};
    blends_.assign(picture_.pixels().size(), 0);
    std::multimap<int, const DrawLayer*> layers;
    for (const DrawLayer& layer : frame.layers) layers.emplace(layer.z, &layer);
    for (const auto& [z, layer] : layers) {
        const auto* content = std::get_if<SpriteContent>(&layer->content);
        if (content == nullptr) {
            drawPlane(*layer);
            continue;
        }
        std::multimap<float, const Sprite*> sprites;
        for (const Sprite& sprite : content->sprites) sprites.emplace(sprite.z, &sprite);
        for (const auto& [depth, sprite] : sprites) drawSprite(*layer, *sprite);
    }
    return picture_;
}

Rgba8 FrameModel::texel(AtlasId atlas, PaletteId palette, IntRect source, bool flipX, bool flipY, QuarterTurn turn,
                        IntPoint shown) const {
    PixelSize size = shownSize(source, turn);
    for (int turns = static_cast<int>(turn); turns > 0; --turns) {
        // Before a clockwise turn, the right-hand column was the top row.
        shown = {shown.y, size.width - 1 - shown.x};
        std::swap(size.width, size.height);
    }
    const int x = source.x + (flipX ? size.width - 1 - shown.x : shown.x);
    const int y = source.y + (flipY ? size.height - 1 - shown.y : shown.y);
    const Art& art = atlases.at(atlas);
    if (art.indices.empty()) return premultiplied(art.colors.at(y * art.size.width + x));
    const std::uint32_t index = art.indices.at(y * art.size.width + x);
    const std::vector<Rgba8>& colors = palettes.at(palette);
    return index >= colors.size() || std::ranges::count(art.holes, index) > 0 ? colors::transparent
                                                                              : premultiplied(colors[index]);
}

Rgba8 FrameModel::tileTexel(const TileContent& tiles, std::int64_t x, std::int64_t y) const {
    const auto [width, height] = tiles.tileSize;
    if (!wrapInto(x, tiles.columns * width, tiles.wrap) ||
        !wrapInto(y, std::ssize(tiles.cells) / tiles.columns * height, tiles.wrap)) {
        return colors::transparent;
    }
    const TileCell& cell = tiles.cells[y / height * tiles.columns + x / width];
    if (!cell.atlas) return colors::transparent;
    int tile = cell.tile;
    for (const TileSubstitution& swap : tiles.substitutions) {
        if (swap.atlas == cell.atlas && swap.tile == cell.tile) tile = swap.shownTile;
    }
    const auto& [slot, margin, spacing] = atlases.at(cell.atlas).grid;
    const int across = (atlases.at(cell.atlas).size.width - 2 * margin + spacing) / (slot.width + spacing);
    const IntRect source{margin + tile % across * (slot.width + spacing),
                         margin + tile / across * (slot.height + spacing), slot.width, slot.height};
    return texel(cell.atlas, cell.palette, source, cell.flipX, cell.flipY, cell.turn, {x % width, y % height});
}

Rgba8 FrameModel::imageTexel(const ImageContent& image, std::int64_t x, std::int64_t y) const {
    const PixelSize size = image.atlas ? atlases.at(image.atlas).size : image.pixels.size();
    if (!wrapInto(x, size.width, image.wrapX) || !wrapInto(y, size.height, image.wrapY)) return colors::transparent;
    if (!image.atlas) return image.pixels.at(static_cast<int>(x), static_cast<int>(y));
    return texel(image.atlas, image.palette, IntRect::of(size), false, false, QuarterTurn::None, {x, y});
}

Point FrameModel::probe(IntPoint pixel) const {
    const IntPoint corner = pixel / block_ * block_;
    return Point{corner.x + block_ / 2.0, corner.y + block_ / 2.0} / scale_;
}

bool FrameModel::outsideLayer(const DrawLayer& layer, IntPoint pixel) const {
    return !layer.size.empty() && !IntRect::of(layer.size).contains(pixel / scale_);
}

void FrameModel::drawPlane(const DrawLayer& layer) {
    const auto* tiles = std::get_if<TileContent>(&layer.content);
    const Transform back = *layer.transform.inverse();
    for (int i = 0; i < std::ssize(blends_); ++i) {
        const IntPoint pixel{i % picture_.width(), i / picture_.width()};
        Point line;
        if (tiles != nullptr) {
            line = {snapped(lineOf(tiles->rowScroll, pixel.y / scale_), scale_),
                    snapped(lineOf(tiles->columnScroll, pixel.x / scale_), scale_)};
        }
        Point at;
        if (layer.transform.isIdentity()) {
            if (outsideLayer(layer, pixel)) continue;
            at = (Point{pixel} + Point{snapped(layer.scroll.x, scale_), snapped(layer.scroll.y, scale_)} + line) /
                 scale_;
        } else {
            if (back.weight(probe(pixel)) <= 0) continue;
            at = back.apply(probe(pixel));
            if (!layer.size.empty() && layer.transformEdge == Edge::Stretch) {
                at = {std::clamp(at.x, 0.5, layer.size.width - 0.5), std::clamp(at.y, 0.5, layer.size.height - 0.5)};
            }
            if (!layer.size.empty() && !Rect::of(layer.size).contains(at)) continue;
            at += layer.scroll + line / scale_;
        }
        const std::int64_t x = floorOf(at.x), y = floorOf(at.y);
        plot(pixel,
             tiles != nullptr ? tileTexel(*tiles, x, y) : imageTexel(std::get<ImageContent>(layer.content), x, y),
             layer.tint, layer.alpha, layer.blend);
    }
}

void FrameModel::drawSprite(const DrawLayer& layer, const Sprite& sprite) {
    const bool layerTurns = !layer.transform.isIdentity();
    const auto snap = [&](Point p) { return Point{snapped(p.x, scale_), snapped(p.y, scale_)}; };
    const Point corner = snap(sprite.position) - snap(layer.scroll) - snap(sprite.origin);
    const Point offset = layerTurns ? sprite.position - layer.scroll - Point{sprite.origin} : corner / scale_;
    const Transform back =
        *sprite.transform->about(sprite.pivot).then(Transform::translation(offset)).then(layer.transform).inverse();
    const bool warped = layerTurns || !sprite.transform->isIdentity();
    const Rect art = Rect::of(shownSize(sprite.source, sprite.turn));
    for (int i = 0; i < std::ssize(blends_); ++i) {
        const IntPoint pixel{i % picture_.width(), i / picture_.width()};
        if (warped && back.weight(probe(pixel)) <= 0) continue;
        const Point at = warped ? back.apply(probe(pixel)) : (Point{pixel} - corner) / scale_;
        if (!art.contains(at) || (!layerTurns && outsideLayer(layer, pixel))) continue;
        plot(pixel,
             texel(sprite.atlas, sprite.palette, sprite.source, sprite.flipX, sprite.flipY, sprite.turn, IntPoint{at}),
             modulate(sprite.tint, layer.tint), sprite.alpha * layer.alpha,
             sprite.blend != BlendMode::Normal ? sprite.blend : layer.blend);
    }
}

void FrameModel::plot(IntPoint pixel, Rgba8 color, Rgba8 tint, float alpha, BlendMode blend) {
    tint.a = static_cast<std::uint8_t>(snapped(alpha, tint.a));
    const Rgba8 source = modulate(color, premultiplied(tint));
    if (source == colors::transparent) return;
    Rgba8& under = picture_.at(pixel.x, pixel.y);
    under = referenceBlend(source, under, {.mode = blend});
    int& count = blends_[pixel.y * picture_.width() + pixel.x];
    count = source.a == 255 && blend == BlendMode::Normal ? 0 : count + 1;
}

}  // namespace weft::test
