#include "compose/image_planner.h"

#include "compose/map_placement.h"
#include "device/art_store.h"

namespace weft {

void ImagePlanner::plan(const ImageContent& content, const LayerView& view, const Stage& stage) {
    static constexpr std::array<std::uint32_t, 1> onlyCell{1};
    const std::array patch{patchOf(content, view.key)};
    seam::TileMap map{.cells = {onlyCell},
                      .patches = {passes_.arena().copy(patch)},
                      .size = {1, 1},
                      .tileSize = patch[0].size(),
                      .wrapX = seamWrap(content.wrapX),
                      .wrapY = seamWrap(content.wrapY)};
    if (placeMap(map, view, stage)) passes_.draw(stage.target, map);
}

seam::Patch ImagePlanner::patchOf(const ImageContent& content, Key key) {
    if (int{bool{content.atlas}} + int{content.texture != nullptr} + int{content.pixels.pixels != nullptr} != 1) {
        fail<std::invalid_argument>("an image needs exactly one of an atlas, a texture and pixels");
    }
    DeviceCore& core = passes_.core();
    if (content.atlas) return core.art().patch(content.atlas, content.palette, {});
    const seam::TextureId id = content.texture != nullptr ? textureIdOf(*content.texture, core) : upload(content, key);
    return seam::Patch::of(id, IntRect::of(core.describe(id).size));
}

seam::TextureId ImagePlanner::upload(const ImageContent& content, Key key) {
    const ImageView pixels = content.pixels;
    if (pixels.stride < pixels.width) fail<std::invalid_argument>("the pixels' stride is less than their width");
    DeviceCore& core = passes_.core();
    Upload& kept = uploads_.at(key, core);
    const seam::TextureId id = kept.texture.sized(pixels.size());
    if (!content.version || content.version != kept.gameVersion || core.version(id) != kept.textureVersion) {
        core.updateTexture(id, 0, IntRect::of(pixels.size()), pixels.pixels,
                           pixels.stride * std::ptrdiff_t{sizeof(Rgba8)});
        kept.gameVersion = content.version;
        kept.textureVersion = core.version(id);
    }
    return id;
}

}  // namespace weft
