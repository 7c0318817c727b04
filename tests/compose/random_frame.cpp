#include "random_frame.h"

namespace weft::test {

RandomFrames::RandomFrames(Renderer& renderer, Kind kind, unsigned seed) : kind_{kind}, random_{seed} {
    tileSize_ = oneOf(std::array<PixelSize, 5>{{{8, 8}, {16, 16}, {8, 8}, {5, 5}, {12, 7}}});
    for (const int size : {4, 16, 300}) {
        std::vector<Rgba8> colors(size);
        std::ranges::generate(colors, [&] { return color(); });
        palettes_.push_back(renderer.uploadPalette(colors));
        model.palettes[palettes_.back()] = colors;
    }
    for (const int bytesInIndex : {0, 1, 2, 4}) addAtlas(renderer, bytesInIndex);
    pixels_ = Image{PixelSize{between(1, 40), between(1, 40)}};
    std::ranges::generate(pixels_.pixels(), [&] { return premultiplied(color()); });
}

Rgba8 RandomFrames::color() {
    Rgba8 result = rgb(random_());
    if (oneIn(4)) result.a = kind_ == Kind::CutOut ? 0 : between(0, 255);
    return result;
}

void RandomFrames::addAtlas(Renderer& renderer, int bytesInIndex) {
    const AtlasGrid grid{tileSize_, between(0, 2), between(0, 2)};
    const auto length = [&](int slot, int slots) {
        return 2 * grid.margin + slots * (slot + grid.spacing) - grid.spacing;
    };
    FrameModel::Art art{{length(tileSize_.width, 3), length(tileSize_.height, 2)}, grid};
    if (bytesInIndex == 0) {
        art.colors.resize(art.size.area());
        std::ranges::generate(art.colors, [&] { return color(); });
        atlases_.push_back(renderer.uploadAtlas(ImageView{art.colors.data(), art.size.width, art.size.height}, grid));
    } else {
        art.indices.resize(art.size.area());
        std::ranges::generate(art.indices, [&] { return between(0, oneIn(4) && bytesInIndex > 1 ? 320 : 17); });
        for (int holes = between(0, 3); holes > 0; --holes) art.holes.push_back(between(0, 5));
        const std::vector<std::uint8_t> bytes(art.indices.begin(), art.indices.end());
        const std::vector<std::uint16_t> shorts(art.indices.begin(), art.indices.end());
        const IndexPixels indices = bytesInIndex == 1   ? IndexPixels{bytes.data()}
                                    : bytesInIndex == 2 ? IndexPixels{shorts.data()}
                                                        : IndexPixels{art.indices.data()};
        atlases_.push_back(renderer.uploadAtlas(indices, art.size, grid, TransparentIndices{art.holes}));
    }
    model.atlases[atlases_.back().atlasId] = art;
}

Transform RandomFrames::transform() {
    const Point scale{real(0.5, 2) * (oneIn(5) ? -1 : 1), real(0.5, 2)};
    const Transform turned = Transform::scale(scale.x, scale.y).then(Transform::rotation(real(0, 360)));
    if (oneIn(2)) return turned.then(Transform::skew(real(-0.3, 0.3), 0));
    return turned.then(Transform::perspective(0, real(-0.02, 0.02)));
}

std::vector<float> RandomFrames::lineScroll() {
    std::vector<float> offsets(oneIn(4) ? between(1, 90) : 0);
    std::ranges::generate(offsets, [&] { return static_cast<float>(real(-9, 9)); });
    return offsets;
}

TileContent RandomFrames::tiles() {
    const int columns = between(1, 9);
    std::vector<TileCell> cells(std::size_t(columns) * between(1, 7));
    for (TileCell& cell : cells) {
        if (oneIn(4)) continue;
        cell = {oneOf(atlases_).atlasId, between(0, 5), oneOf(palettes_), oneIn(2), oneIn(2), upTo(QuarterTurn::Left)};
        if (tileSize_.width != tileSize_.height) cell.turn = oneIn(2) ? QuarterTurn::Half : QuarterTurn::None;
    }
    return {.cells = std::move(cells),
            .columns = columns,
            .tileSize = tileSize_,
            .wrap = upTo(Wrap::Blank),
            .rowScroll = lineScroll(),
            .columnScroll = lineScroll(),
            .substitutions = {{oneOf(atlases_).atlasId, between(0, 5), between(0, 5)}}};
}

SpriteContent RandomFrames::sprites(Point scroll) {
    std::vector<Sprite> list(oneIn(4) ? 70 : between(0, 12));
    for (Sprite& sprite : list) {
        const AtlasManifest sheet = oneOf(atlases_);
        const IntPoint corner{between(0, sheet.size.width - 1), between(0, sheet.size.height - 1)};
        sprite = {.position = scroll + Point{real(-15, 75), real(-15, 55)},
                  .z = static_cast<float>(between(-2, 2)),
                  .atlas = sheet.atlasId,
                  .source = oneIn(2) ? sheet[between(0, 5)]
                                     : IntRect{corner.x, corner.y, between(1, sheet.size.width - corner.x),
                                               between(1, sheet.size.height - corner.y)},
                  .palette = oneOf(palettes_),
                  .flipX = oneIn(2),
                  .flipY = oneIn(2),
                  .turn = upTo(QuarterTurn::Left),
                  .origin = oneIn(2) ? Vec2{} : Vec2{real(-4, 12), real(-4, 12)},
                  .pivot = {real(0, 8), real(0, 8)}};
        tint(sprite);
        if (kind_ == Kind::Transformed && oneIn(2)) sprite.transform = transform();
    }
    return {std::move(list)};
}

ImageContent RandomFrames::image() {
    ImageContent content{.wrapX = upTo(Wrap::Blank), .wrapY = upTo(Wrap::Blank)};
    if (oneIn(2)) {
        content.pixels = pixels_;
    } else {
        content.atlas = oneOf(atlases_).atlasId;
        content.palette = oneOf(palettes_);
    }
    return content;
}

void RandomFrames::tint(auto& layerOrSprite) {
    if (kind_ == Kind::CutOut) return;
    if (oneIn(3)) layerOrSprite.tint = color();
    if (oneIn(3)) layerOrSprite.alpha = static_cast<float>(between(0, 16)) / 16;
    if (oneIn(3)) layerOrSprite.blend = upTo(BlendMode::HalfSubtract);
}

FrameDrawState RandomFrames::next() {
    FrameDrawState frame{.background = color()};
    for (int i = between(1, 4); i > 0; --i) {
        DrawLayer layer{
            .key = i,
            .z = between(-5, 5) * 8 + i,
            .size = oneIn(4) ? PixelSize{between(1, 80), between(1, 60)} : PixelSize{},
            .scroll = oneIn(8) ? Point{real(-1e9, 1e9), real(-1e9, 1e9)} : Point{real(-30, 30), real(-30, 30)},
            .transformEdge = upTo(Edge::Stretch)};
        layer.content = oneIn(5) ? LayerContent{image()} : oneIn(2) ? LayerContent{tiles()} : sprites(layer.scroll);
        tint(layer);
        if (kind_ == Kind::Transformed && oneIn(2)) layer.transform = transform().about({real(20, 50), real(10, 40)});
        frame.layers.push_back(layer);
    }
    return frame;
}

}  // namespace weft::test
