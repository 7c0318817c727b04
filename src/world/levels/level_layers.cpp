#include "world/levels/level_layers.h"

#include <weft/limits.h>

#include "formats/map/map_geometry.h"

namespace weft::detail {
namespace {

constexpr Key anyWorld{"weft world"};
/// From the sorted layer to the nearest of the others.
constexpr int zGap = 8;

// A level's layer is at most two of a frame's, and the last level to be loaded may pass the limit.
static_assert(2 * (limits::worldLayers + limits::mapLayers) + 2 * zGap < -MapWorld::zOfSprites);

/// A picture that repeats or has parallax would cover other levels, and come and go as its own is loaded and dropped.
bool straysFromItsLevel(const MapLayer& layer, const MapDrawOptions& options) {
    return !layer.clip && (layer.repeatX || layer.repeatY || (options.parallax && layer.parallax != Vec2{1, 1}));
}

/// Along an axis where a backdrop repeats and has parallax, it is placed as if its level were at the world's (0, 0).
/// The same backdrop in the next level then joins it.
void repeatFromWorld(const MapData& map, const MapLayer& layer, const MapLevel& level, const Camera& camera,
                     DrawLayer& drawn) {
    const Point place = level.area.position() + level.origin;
    const Point scroll = camera.scroll(layer.parallax, map.parallaxOrigin - place) - (wholeOffset(layer) - place);
    if (!(scroll.length() < 0x1p36)) return;
    if (layer.repeatX && layer.parallax.x != 1) drawn.scroll.x = scroll.x;
    if (layer.repeatY && layer.parallax.y != 1) drawn.scroll.y = scroll.y;
}

/// A layer's edge is fixed to its transform, so that takes over from the scroll as far as the corner of `area`.
void cutTo(IntRect area, const Camera& camera, DrawLayer& drawn) {
    const Point corner = Point{area.position()} - camera.scroll();
    drawn.size = area.size();
    drawn.scroll += corner;
    drawn.transform = Transform::translation(corner).then(drawn.transform);
}

}  // namespace

void LevelLayers::addLayers(FrameDrawState& frame, const Camera& camera, const MapDrawOptions& options) {
    levels_.requireNoHandler("addLayers");
    if (std::int64_t{options.z} + 2 * MapWorld::zOfSprites < INT32_MIN) {
        fail<std::invalid_argument>("a world's layers do not fit below z ", options.z);
    }
    const CameraMotion motion = cameras_.record(camera, options.z, levels_.renderer());
    MapDrawOptions forLevels = options;
    forLevels.sprites = {};
    const MapDrawRequest request{levels_.renderer(), camera, motion, forLevels, {}};
    const Rect area = worldToCover(request);

    // The game's sprites are copied before its handlers run, since those may add to the list that holds them.
    const std::shared_ptr<std::vector<Sprite>> sorted = sortedLists_.take<Sprite>();
    sortedSpares_.recycle(*sorted);
    for (const Sprite& sprite : options.sprites)
        sortedSpares_.copyInto(*sorted, sprite).z = sortingZ(sprite.position.y + sprite.z, area);
    levels_.loadNear(area);

    near_.clear();
    levels_.forEachIn(area.grown(levels_.margin), [&](int level) {
        if (levels_.slot(level).map) near_.push_back(level);
    });
    if (!options.among.empty()) levels_.warnIfNoLevelHas(options.among);
    for (const std::string_view name : options.amongLayers) levels_.warnIfNoLevelHas(name);

    std::vector<DrawLayer>& layers = frame.layers;
    const std::size_t before = layers.size();
    shown_.clear();
    drops_ = levels_.drops();
    try {
        if (options.background) addColors(layers, request, area);
        for (const int level : near_) addLevel(level, layers, request, *sorted);
    } catch (...) {
        layers.resize(before);
        shown_.clear();
        throw;
    }
    giveZ(std::span{layers}.subspan(before), options.z + MapWorld::zOfSprites);

    if (!options.sprites.empty() || !options.among.empty() || !options.amongLayers.empty()) {
        // Where they stand level, the game's are in front.
        std::ranges::rotate(*sorted, sorted->begin() + std::ssize(options.sprites));
        DrawLayer all{.key = {Key{anyWorld, options.z}, 2 * motion.cameraNumber},
                      .z = options.z + MapWorld::zOfSprites,
                      .content = SpriteContent{Items<Sprite>{sorted}}};
        pushNamed(layers, camera.place(std::move(all)), "world: the game's sprites");
    }
    if (noteDrawn(area)) {
        for (DrawLayer& layer : std::span{layers}.subspan(before)) layer.teleported = true;
    }
    if (options.background && levels_.data().background) frame.background = *levels_.data().background;
}

void LevelLayers::addColors(std::vector<DrawLayer>& into, const MapDrawRequest& request, const Rect& area) {
    const auto colorOf = [&](int level) { return levels_.slot(level).map->data().background; };
    if (std::ranges::none_of(near_, [&](int level) { return colorOf(level).has_value(); })) return;
    if (!white_) {
        white_ = levels_.renderer().uploadAtlas(Image{{1, 1}, colors::white}).atlasId;
        whiteOwner_ = levels_.renderer().own(white_);
    }
    std::shared_ptr<std::vector<Sprite>> fills = colorLists_.take<Sprite>();
    colorSpares_.recycle(*fills);
    for (const int level : near_) {
        // One pixel is stretched, and the less far, the more exact its edges are.
        const Rect part = realRect(levels_.data().levels[level].area).intersected(wholePixelsRound(area.grown(1)));
        if (part.empty() || !colorOf(level)) continue;
        Sprite& fill =
            fills->emplace_back(Sprite{.position = part.position(), .atlas = white_, .tint = *colorOf(level)});
        colorSpares_.lendTransform(fill);
        fill.transform = Transform::scale(part.width, part.height);
    }
    DrawLayer all{.key = {Key{anyWorld, request.options.z}, 2 * request.motion.cameraNumber + 1},
                  .content = SpriteContent{Items<Sprite>{std::move(fills)}}};
    pushNamed(into, request.camera.place(std::move(all)), "world: the levels' colours");
    shown_.push_back({nullptr});
}

void LevelLayers::addLevel(int level, std::vector<DrawLayer>& into, MapDrawRequest request,
                           std::vector<Sprite>& sorted) {
    const LevelStore::Slot& slot = levels_.slot(level);
    auto& state = MapInside::of(*slot.map);
    const LoadedMap& map = *state.current;
    request.among = state.findSorted(request.options);
    request.level = Key{anyWorld, slot.key.value()};
    const std::size_t first = into.size();
    try {
        state.builder->addLayers(into, request);
        if (std::ssize(sorted) > limits::mapSprites) {
            fail<Error>(worldName(levels_.data()), ": more than the limit of ", limits::mapSprites,
                        " tiles and objects are sorted in view");
        }
    } catch (const Error& pastLimit) {
        if (!levels_.watched()) throw;
        into.resize(first);
        return warnOnce(levels_.warnings, text(pastLimit.what(), "; it is not drawn"));
    }

    for (auto drawn = into.begin() + static_cast<std::ptrdiff_t>(first); drawn != into.end();) {
        const int index = (drawn->z - request.options.z - map.zOf(0)) / LoadedMap::zStep;
        const MapLayer& layer = map.data.layers[index];
        if (const auto* content = std::get_if<SpriteContent>(&drawn->content); content && request.sortsAt(index)) {
            for (const Sprite& sprite : content->sprites) sortedSpares_.copyInto(sorted, sprite);
            drawn = into.erase(drawn);
            continue;
        }
        if (layer.kind == MapLayerKind::Image && straysFromItsLevel(layer, request.options)) {
            const MapLevel& listed = levels_.data().levels[level];
            if (request.options.parallax) repeatFromWorld(map.data, layer, listed, request.camera, *drawn);
            cutTo(listed.area, request.camera, *drawn);
        }
        shown_.push_back({&layer, !request.among.empty() && index > request.among.back()});
        ++drawn;
    }
}

/// Returns whether a level is in view that was not drawn on the last tick. The renderer cannot ease that one, so if it
/// eased the others a gap would open. The margin makes that rare: levels are in the frame before they are in view.
bool LevelLayers::noteDrawn(const Rect& area) {
    const std::uint64_t tick = levels_.renderer().tick();
    if (std::exchange(lastTick_, tick) != tick) ++drawnTicks_;
    bool appears = false;
    for (const int level : near_) {
        LevelStore::Slot& slot = levels_.slot(level);
        if (slot.drawnUntil + 1 < drawnTicks_) slot.drawnSince = drawnTicks_;
        slot.drawnUntil = drawnTicks_;
        appears |= slot.drawnSince == drawnTicks_ && realRect(levels_.data().levels[level].area).overlaps(area);
    }
    return appears;
}

void LevelLayers::giveZ(std::span<DrawLayer> added, int zOfSprites) {
    int behind = zOfSprites - zGap - static_cast<int>(std::ranges::count(shown_, false, &Shown::inFront));
    int inFront = zOfSprites + zGap - 1;
    for (std::size_t i = 0; i < added.size(); ++i) added[i].z = shown_[i].z = ++(shown_[i].inFront ? inFront : behind);
}

const MapLayer* LevelLayers::layerAt(int z) const {
    const auto found = std::ranges::find(shown_, z, &Shown::z);
    return found != shown_.end() && drops_ == levels_.drops() ? found->layer : nullptr;
}

}  // namespace weft::detail
