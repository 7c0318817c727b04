// Turns the tiles and objects that are in view into sprites, one list after another.
#pragma once

#include "core/stable_order.h"
#include "world/lettering.h"
#include "world/loaded_map.h"
#include "world/sprite_spares.h"

namespace weft::detail {

struct LiftedTile;

/// The z of what stands at `y`. A z is a float, so it is measured from near `view`, in steps that leave it exact.
inline float sortingZ(double y, const Rect& view) { return static_cast<float>(y - std::floor(view.y / 1024) * 1024); }

/// Each sprite carries its map layer's tint, so that a game's sprites among them do not. Adding throws Error once the
/// lists of one frame pass `limits::mapSprites` or `limits::mapOverdraw`.
class MapSpriteBuilder {
public:
    explicit MapSpriteBuilder(const LoadedMap& map) : map_{map} {}

    /// `milliseconds` is the time of tile animations. With no `fonts`, text is left out.
    void startFrame(std::int64_t milliseconds, const MapFonts* fonts);
    /// Starts a list, in memory from `lists`, of what shows in `area` of the world. If it `sorts`, whatever stands
    /// lower is in front.
    void begin(ListStore& lists, const Rect& area, bool sorts);
    void addCells(const MapLayer& layer, const LayerIndex& index);
    /// Only these, in this order.
    void addCells(const MapLayer& layer, std::span<const LiftedTile> tiles);
    /// Tile objects, text and loose tiles.
    void addItems(const MapLayer& layer, const LayerIndex& index);
    void addGameSprites(std::span<const Sprite> sprites);
    /// Whether the list has text, which takes neither its layer's tint nor its blend.
    bool hasText() const { return hasText_; }
    SpriteContent finish() { return {Items<Sprite>{std::move(list_)}}; }

private:
    /// What shows of a layer at `offset`, with a pixel to spare for snapping.
    Rect areaIn(Point offset) const { return area_.grown(1).moved(-offset); }
    float zAt(double y) const { return sortingZ(y, area_); }
    void checkRoomFor(std::size_t more) const;
    void countSprite(const Rect& inView);
    /// Null if it is out of view.
    Sprite* addSprite(const Placement& placement, Point offset);
    void addText(const MapLayer& layer, int item);
    void addTile(const MapLayer& layer, Point offset, MapCell cell, float opacity, std::optional<double> sortY,
                 const auto& place);
    void sortCells(const auto& keyOf);

    const LoadedMap& map_;
    std::int64_t milliseconds_ = 0;
    const MapFonts* fonts_ = nullptr;
    std::int64_t count_ = 0;
    /// In views.
    double overdraw_ = 0;

    std::shared_ptr<std::vector<Sprite>> list_;
    Rect area_;
    bool sorts_ = false;
    bool hasText_ = false;

    // Kept so that a warm frame allocates nothing.
    SpriteSpares spares_;
    std::vector<PlacedCell> cellsInView_;
    std::vector<PlacedCell> sortedCells_;
    std::vector<Ranked> ranks_;
    /// By layer and object.
    std::map<std::pair<const MapLayer*, int>, LaidText> texts_;
};

}  // namespace weft::detail
