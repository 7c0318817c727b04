#include "backends/gpu/translator.h"

#include <bit>

#include "seam/blend_weights.h"
#include "seam/tile_math.h"

namespace weft::detail::gpu {
namespace {

using namespace seam;

// The shaders read each of these as two uint4s, and a TableEntry as one.
static_assert(sizeof(Quad) == 32 && sizeof(Source) == 32 && sizeof(TableEntry) == 16);

/// Quads that cover their clip this many times over are worth a depth buffer.
constexpr int heavyOverdraw = 4;
/// Past this many repeats of a map in view, wrapping in the shader is cheaper than a rectangle for each.
constexpr int mostRepeats = 256;

/// How a blend is shared between the fixed-function unit and the shader.
struct BlendPlan {
    PipelineKey key;
    Shading shading;

    bool readsTarget() const { return shading.readsTarget != 0; }
};

BlendPlan planBlend(const Blending& blending, int scale, bool opaqueTarget) {
    BlendPlan plan{{.color = {}, .alpha = {}}, {.inverseScale = 1.0F / scale, .straightAlpha = blending.straightAlpha}};
    switch (blending.mode) {
    case BlendMode::Normal: plan.key = {.color = blending.color, .alpha = blending.alpha}; return plan;
    case BlendMode::Add: plan.key.color = {Blend::One, Blend::One}; return plan;
    case BlendMode::Screen: plan.key.color = {Blend::One, Blend::InverseSourceColor}; return plan;
    // The rest hold only where the destination's alpha is 1.
    case BlendMode::Subtract: plan.key.color = {Blend::One, Blend::One, BlendFunction::ReverseSubtract}; break;
    case BlendMode::Multiply: plan.key.color = {Blend::DestinationColor, Blend::InverseSourceAlpha}; break;
    case BlendMode::HalfSubtract: plan.key.color.function = BlendFunction::ReverseSubtract; break;
    case BlendMode::Half: break;
    }
    if (!opaqueTarget) {
        plan.key = {};
        const auto [x, y, z] = blendWeights(blending.mode);
        plan.shading.readsTarget = 1;
        plan.shading.blend = {x, y, z};
        return plan;
    }
    plan.key.alpha = {Blend::Zero, Blend::One};
    if (blending.mode == BlendMode::Half || blending.mode == BlendMode::HalfSubtract) plan.shading.gain /= 2;
    return plan;
}

IntRect boundsOf(const Quad& quad, const QuadBatch& batch) {
    if (quad.warp != 0) return IntRect::of(batch.warps.items[quad.warp - 1].bounds).moved({quad.x, quad.y});
    return {quad.x, quad.y, quad.patch.size().width * batch.scale, quad.patch.size().height * batch.scale};
}

/// Lets the shader divide by shifting; -1 if it cannot.
int shiftFor(int divisor) { return std::has_single_bit(unsigned(divisor)) ? std::countr_zero(unsigned(divisor)) : -1; }

TileShading tileShading(const TileMap& map, const Shading& shading) {
    const IntPoint tile{map.tileSize.width, map.tileSize.height};
    const IntPoint pixels{map.size.width * tile.x, map.size.height * tile.y};
    TileShading values{.common = shading,
                       .scroll = map.scroll,
                       .repeats = {map.wrapX == TileWrap::Repeat, map.wrapY == TileWrap::Repeat},
                       .clamps = {map.wrapX == TileWrap::Clamp, map.wrapY == TileWrap::Clamp},
                       .mapPixels = pixels,
                       .mapShifts = {shiftFor(pixels.x), shiftFor(pixels.y)},
                       .tileSize = tile,
                       .tileShifts = {shiftFor(tile.x), shiftFor(tile.y)},
                       .scale = map.scale,
                       .scaleShift = shiftFor(map.scale),
                       .columns = map.size.width,
                       .tint = map.tint};
    if (!map.warp) return values;
    const auto& [m, fraction, footprint, stretch, block] = *map.warp;
    values.rowU = {m[0], m[1], m[2]};
    values.rowV = {m[3], m[4], m[5]};
    values.rowW = {m[6], m[7], m[8]};
    values.fraction = fraction;
    values.block = static_cast<float>(block);
    values.reach = TileWarp::reach;
    if (!footprint.empty()) values.footprint = {footprint.width, footprint.height};
    values.stretch = stretch;
    return values;
}

}  // namespace

void Translator::release(BufferId id) {
    tileSources_.release(id);
    tileSheets_.release(id);
    occlusion_.release(id);
}

SDL_GPUTexture* Translator::imageOf(TextureId id) {
    SDL_GPUTexture* image = textures_[id].image.get();
    return image != nullptr ? image : textures_[TextureId::None].image.get();
}

void Translator::add(const DrawPass& pass) {
    Texture& target = textures_[pass.target];
    if (pass.clear) target.opaque = pass.clear->a == 255;
    list_.target(target.image.get(), target.desc.size, pass.clear);
    for (const Draw& draw : pass.draws) {
        std::visit(
            [&](const auto& one) {
                if (!one.clip.empty()) add(one, target);
            },
            draw);
    }
}

Translator::Run Translator::runAt(std::span<const Quad> quads) {
    TextureId image = TextureId::None, texture = TextureId::None, palette = TextureId::None;
    bool cutOut = true;
    std::uint8_t alpha = 255;
    std::int64_t texels = 0;
    // One less than a warp, so that "none" wraps round to the largest number.
    std::uint32_t lowest = UINT32_MAX, highest = 0;
    std::size_t count = 0;
    for (const Quad& quad : quads) {
        if (quad.patch.texture != texture || quad.patch.palette != palette) {
            texture = quad.patch.texture;
            palette = quad.patch.palette;
            if (texture != image && !textures_[texture].inHeap) {
                if (image != TextureId::None) break;
                image = texture;
            }
            cutOut &= textures_[texture].cutOut && textures_[palette].cutOut;
        }
        alpha &= quad.tint.a;
        texels += std::int64_t{quad.patch.width} * quad.patch.height;
        lowest = std::min(lowest, quad.warp - 1);
        highest = std::max(highest, quad.warp);
        ++count;
    }
    return {count, image, lowest + 1, highest, cutOut && alpha == 255, texels};
}

/// How many quads from the first do not overlap. `coverage_` is left holding them.
std::size_t Translator::separateQuads(const QuadBatch& batch, std::span<const Quad> quads) {
    coverage_.reset(batch.clip);
    std::size_t count = 0;
    while (count < quads.size() &&
           coverage_.add(boundsOf(quads[count], batch).moved(batch.offset).intersected(batch.clip)))
        ++count;
    return count;
}

void Translator::add(const QuadBatch& batch, Texture& target) {
    if (batch.sprites != nullptr) return addSprites(batch, target);
    QuadBatch shown = batch, unmoved = batch;
    unmoved.clip = batch.clip.moved(-batch.offset);
    if (const auto visible = occlusion_.visibleQuads(unmoved)) {
        shown.quads = {*visible};
        shown.first = 0;
        shown.count = visible->size();
    }
    addQuads(shown, target);
}

void Translator::addSprites(const QuadBatch& batch, Texture& target) {
    if (batch.count == 0) return;
    const KeptSprites& sprites = *batch.sprites;
    BlendPlan plan = planBlend(batch.blending, batch.scale, target.opaque);
    if (plan.readsTarget()) {
        // Such a draw is split wherever two quads overlap, so the host must know where they are.
        placed_.clear();
        for (std::size_t index = batch.first; index < batch.first + batch.count; ++index) {
            const Quad quad = quadOf(sprites, index);
            if (quad.tint.a != 0 && boundsOf(quad, batch).overlaps(batch.clip)) placed_.push_back(quad);
        }
        return addQuads({{placed_}, {}, 0, placed_.size(), batch.clip, batch.blending, batch.scale}, target);
    }
    const Buffer *looks = buffers_.place(sprites.looks).buffer, *pixels = buffers_.place(sprites.pixels).buffer;
    const Buffer *motions = buffers_.place(sprites.motions).buffer, *order = buffers_.place(sprites.order).buffer;
    if (list_.addIfCrowd(batch, {looks, &textures_.table(), pixels, motions, order, &textures_.heap()})) return;
    plan.key.program = Program::KeptSprites;
    list_.add({.program = Program::KeptSprites,
               .pipeline = pipelines_.get(plan.key),
               .clip = batch.clip,
               .vertexBuffers = {looks, &textures_.table(), pixels, motions, order},
               .textures = {imageOf(TextureId::None), imageOf(TextureId::None)},
               .fragmentBuffers = {&textures_.heap()},
               .placing = {.firstItem = static_cast<std::uint32_t>(batch.first),
                           .itemCount = static_cast<std::uint32_t>(batch.count),
                           .scale = batch.scale},
               .moment = &sprites.moment,
               .shading = plan.shading});
}

void Translator::addQuads(const QuadBatch& batch, Texture& target) {
    if (batch.count == 0) return;
    BlendPlan plan = planBlend(batch.blending, batch.scale, target.opaque);
    if (batch.blending.mode == BlendMode::Normal && batch.blending.alpha != BlendEquation{}) target.opaque = false;
    const Place quads = buffers_.place(batch.quads, batch.first, batch.count);
    DrawCall call{.clip = batch.clip,
                  .vertexBuffers = {quads.buffer, &textures_.table()},
                  .fragmentBuffers = {&textures_.heap()},
                  .placing = {.offset = batch.offset, .scale = batch.scale, .block = batch.block},
                  .shading = plan.shading};

    for (std::size_t next = batch.first, end = next + batch.count; next < end;) {
        const Run run = runAt(batch.quads.items.subspan(next, end - next));
        const bool frontToBack = run.cutOut && run.lastWarp == 0 && batch.blending == Blending{} &&
                                 run.texels >= heavyOverdraw * batch.clip.size().area() / batch.scale / batch.scale;
        plan.key.program = run.lastWarp != 0 ? Program::Warps : Program::Quads;
        const PipelineKey key = frontToBack ? PipelineKey{Program::CutOuts} : plan.key;
        call.program = key.program;
        call.pipeline = pipelines_.get(key);
        call.placing.lastFirst = frontToBack;
        call.textures = {imageOf(run.image), imageOf(TextureId::None)};
        if (run.lastWarp != 0) {
            const Place warps = buffers_.place(batch.warps, run.firstWarp - 1, run.lastWarp - run.firstWarp + 1);
            call.vertexBuffers[2] = warps.buffer;
            call.placing.firstWarpWord = warps.offset;
        }
        for (const std::size_t runEnd = next + run.count; next < runEnd; next += call.placing.itemCount) {
            const auto rest = batch.quads.items.subspan(next, runEnd - next);
            call.placing.firstItem = static_cast<std::uint32_t>(quads.offset + next * sizeof(Quad) / 4) / 4;
            call.placing.itemCount = plan.readsTarget() ? separateQuads(batch, rest) : rest.size();
            if (plan.readsTarget()) call.backdrop = coverage_.bounds();
            list_.add(call);
        }
    }
}

void Translator::add(const TriangleBatch& batch, Texture& target) {
    BlendPlan plan = planBlend(batch.blending, 1, target.opaque);
    plan.key.program = Program::Triangles;
    if (batch.blending.alpha != BlendEquation{}) target.opaque = false;
    for (std::span rest = batch.triangles; !rest.empty();) {
        // One call reads any art, and one image.
        TextureId image = TextureId::None;
        std::uint32_t count = 0;
        for (; count < rest.size(); ++count) {
            const TextureId texture = rest[count].patch.texture;
            if (texture == image || texture == TextureId::None || textures_[texture].inHeap) continue;
            if (image != TextureId::None) break;
            image = texture;
        }
        const Place place = buffers_.stream(std::as_bytes(rest.first(count)));
        list_.add({.program = Program::Triangles,
                   .pipeline = pipelines_.get(plan.key),
                   .clip = batch.clip,
                   .vertexBuffers = {place.buffer, &textures_.table()},
                   .textures = {imageOf(image), imageOf(TextureId::None)},
                   .fragmentBuffers = {&textures_.heap()},
                   .placing = {.firstItem = place.offset / 4, .itemCount = count},
                   .shading = plan.shading});
        rest = rest.subspan(count);
    }
}

DrawCall Translator::rectangles(const PipelineKey& key, std::span<const ShaderRect> rects, IntRect clip) {
    const Place place = buffers_.stream(std::as_bytes(rects));
    return {.program = key.program,
            .pipeline = pipelines_.get(key),
            .clip = clip,
            .vertexBuffers = {place.buffer},
            .placing = {.firstItem = place.offset, .itemCount = static_cast<std::uint32_t>(rects.size())}};
}

/// Fills `repeats_` for shade_plain_tiles.frag.hlsl. Returns false if there would be too many.
bool Translator::findRepeats(const TileMap& map, IntPoint firstTile, std::uint32_t firstCell) {
    const IntPoint period{map.size.width * map.tileSize.width * map.scale,
                          map.size.height * map.tileSize.height * map.scale};
    const IntRect seen = map.clip.moved(map.scroll);
    const auto along = [](int first, int end, int length, TileWrap wrap) {
        return wrap == TileWrap::Repeat ? std::pair{floorDiv(first, length), floorDiv(end - 1, length)}
                                        : std::pair{0, 0};
    };
    const auto [left, right] = along(seen.x, seen.right(), period.x, map.wrapX);
    const auto [top, bottom] = along(seen.y, seen.bottom(), period.y, map.wrapY);
    if ((right - left + 1) * (bottom - top + 1) > mostRepeats) return false;
    repeats_.clear();
    for (int y = top; y <= bottom; ++y) {
        for (int x = left; x <= right; ++x) {
            const IntRect area = IntRect{x * period.x, y * period.y, period.x, period.y}.intersected(seen);
            // The cell may lie outside the map; unsigned sums bring it back in.
            const auto row = static_cast<std::uint32_t>(firstTile.y - y * map.size.height);
            const auto column = static_cast<std::uint32_t>(firstTile.x - x * map.size.width);
            if (!area.empty()) repeats_.push_back({area.moved(-map.scroll), firstCell + row * map.size.width + column});
        }
    }
    return true;
}

/// Leaves the list drawing into the sheet. `shading` describes the tiles and their sources.
void Translator::drawSheet(const TileSheets::Sheet& sheet, std::size_t slots, const Buffer* sources,
                           PlainTileShading shading) {
    while (eachTile_.size() < slots) eachTile_.push_back(static_cast<std::uint32_t>(eachTile_.size()));
    const Place cells = buffers_.stream(std::as_bytes(std::span{eachTile_}.first(slots)));
    const ShaderRect whole{IntRect::of(sheet.size), cells.offset};
    DrawCall call = rectangles({Program::PlainTiles}, {&whole, 1}, whole.area);
    call.shading = PlainTileShading{.gain = Shading{}.gain,
                                    .tileShifts = shading.tileShifts,
                                    .tileMasks = shading.tileMasks,
                                    .columns = 1U << sheet.rowShift,
                                    .lastCell = static_cast<std::uint32_t>(cells.offset + slots - 1),
                                    .firstSource = shading.firstSource,
                                    .tint = shading.tint,
                                    .allIndex8 = shading.allIndex8};
    call.fragmentBuffers = {&textures_.heap(), cells.buffer, sources};
    list_.target(sheet.image, sheet.size, colors::transparent);
    list_.add(call);
}

void Translator::add(const TileMap& map, Texture& target) {
    if (map.cells.items.empty() || map.patches.items.empty()) return;
    BlendPlan plan = planBlend({.mode = map.blend}, map.scale, target.opaque);
    const TileSources::Resolved resolved = tileSources_.resolve(map.patches);
    const Place cells = buffers_.place(map.cells), sources = buffers_.place(resolved.sources);
    TileShading values = tileShading(map, plan.shading);

    const IntPoint step = values.tileSize * map.scale;
    const IntPoint firstTile{floorDiv(map.scroll.x, step.x), floorDiv(map.scroll.y, step.y)};
    const bool plain = !map.warp && map.rowScroll.empty() && map.columnScroll.empty() && !plan.readsTarget() &&
                       values.tileShifts.x >= 0 && values.tileShifts.y >= 0 && std::max(step.x, step.y) <= UINT16_MAX &&
                       resolved.sources.items[0].storage != AsTexture && !smears(map);
    if (plain && findRepeats(map, firstTile, cells.offset)) {
        if (repeats_.empty()) return;
        const TileSheets::Sheet sheet = tileSheets_.sheetFor(map);
        const PlainTileShading shading{
            .offset = Vec2{floorMod(map.scroll.x, step.x), floorMod(map.scroll.y, step.y)} / map.scale,
            .inverseScale = plan.shading.inverseScale,
            .gain = plan.shading.gain,
            .tileShifts = values.tileShifts,
            .tileMasks = values.tileSize - IntPoint{1, 1},
            .columns = static_cast<std::uint32_t>(map.size.width),
            .lastCell = static_cast<std::uint32_t>(cells.offset + map.cells.items.size() - 1),
            .firstSource = sources.offset / 4,
            .tint = map.tint,
            .allIndex8 = resolved.allIndex8,
            .sheetRowShift = static_cast<std::uint32_t>(sheet.rowShift),
            .sheetColumnMask = (1U << sheet.rowShift) - 1};
        if (sheet.blank) {
            drawSheet(sheet, map.patches.items.size() + 1, sources.buffer, shading);
            list_.target(target.image.get(), target.desc.size, std::nullopt);
        }
        plan.key.program = sheet.image != nullptr ? Program::SheetTiles : Program::PlainTiles;
        DrawCall call = rectangles(plan.key, repeats_, map.clip);
        call.shading = shading;
        call.textures = {sheet.image};
        call.fragmentBuffers = {&textures_.heap(), cells.buffer, sources.buffer};
        if (sheet.image != nullptr) call.fragmentBuffers = {cells.buffer};
        return list_.add(call);
    }

    plan.key.program = Program::Tiles;
    const ShaderRect whole{map.clip};
    DrawCall call = rectangles(plan.key, {&whole, 1}, map.clip);
    if (plan.readsTarget()) call.backdrop = map.clip;
    const Place rows = buffers_.stream(std::as_bytes(map.rowScroll));
    const Place columns = buffers_.stream(std::as_bytes(map.columnScroll));
    if (!map.rowScroll.empty()) values.firstRowScroll = static_cast<std::int32_t>(rows.offset);
    if (!map.columnScroll.empty()) values.firstColumnScroll = static_cast<std::int32_t>(columns.offset);
    values.firstCell = cells.offset;
    values.firstSource = sources.offset / 4;
    call.shading = values;
    call.textures = {imageOf(map.patches.items[0].texture), imageOf(TextureId::None)};
    call.fragmentBuffers = {&textures_.heap(), cells.buffer, sources.buffer, rows.buffer};
    list_.add(call);
}

void Translator::add(const ShaderPass& pass) {
    Texture& target = textures_[pass.target];
    target.opaque = false;
    list_.target(target.image.get(), target.desc.size, pass.clear ? std::optional{colors::transparent} : std::nullopt);
    if (pass.rects.empty()) return;
    PipelineKey key{Program::ShaderPass, pass.shader, formatOf(target.desc.format)};
    if (pass.combine == ShaderPass::Combine::Add) key.color = key.alpha = {Blend::One, Blend::One};
    DrawCall call = rectangles(key, pass.rects, IntRect::of(target.desc.size));
    const auto image = [&](TextureId id) { return imageOf(id); };
    std::ranges::transform(pass.textures, std::ranges::transform(pass.inputs, call.textures.begin(), image).out, image);
    call.ownTextures = static_cast<std::uint32_t>(pass.textures.size());
    call.fragmentBuffers = {&buffers_.shaderData(pass.data)};
    for (int bit = 0;
         const TextureId id : {pass.target, pass.inputs[0], pass.inputs[1], pass.inputs[2], pass.inputs[3]}) {
        const bool holdsFloats = id != TextureId::None && textures_[id].desc.format == PixelFormat::RgbaFloat;
        call.placing.formats |= std::uint32_t{holdsFloats} << bit++;
    }
    list_.add(call);
}

void Translator::addPresentation(TextureId image, IntRect area, Scaling scaling, PixelSize screen,
                                 SDL_GPUTextureFormat format) {
    list_.target(nullptr, {}, colors::black);
    if (area.empty()) return;
    Presenting values{area, textures_[image].desc.size};
    if (scaling == Scaling::Linear) values.sharpness = {1, 1};
    if (scaling == Scaling::Sharp) {
        values.sharpness = {std::max(1.0, 1.0 * area.width / values.size.width),
                            std::max(1.0, 1.0 * area.height / values.size.height)};
    }
    const ShaderRect whole{area};
    DrawCall call = rectangles({.program = Program::Present, .format = format}, {&whole, 1}, IntRect::of(screen));
    call.textures = {imageOf(image)};
    call.shading = values;
    list_.add(call);
}

}  // namespace weft::detail::gpu
