// Turns the levels near a camera into a frame's layers. From the back:
//
//   the levels' colours
//   each level's layers behind its sorted ones, level by level, as an editor draws them
//   one layer of the game's sprites and every level's sorted layers, so that a border is nothing to them
//   each level's layers in front of those
#pragma once

#include "world/levels/level_store.h"

namespace weft::detail {

class LevelLayers {
public:
    explicit LevelLayers(LevelStore& levels) : levels_{levels} {}

    void addLayers(FrameDrawState& frame, const Camera& camera, const MapDrawOptions& options);
    const MapLayer* layerAt(int z) const;

private:
    /// What one of the added layers shows; null for the colours.
    struct Shown {
        const MapLayer* layer;
        bool inFront = false;
        int z = 0;
    };

    void addColors(std::vector<DrawLayer>& into, const MapDrawRequest& request, const Rect& area);
    void addLevel(int level, std::vector<DrawLayer>& into, MapDrawRequest request, std::vector<Sprite>& sorted);
    bool noteDrawn(const Rect& area);
    void giveZ(std::span<DrawLayer> added, int zOfSprites);

    LevelStore& levels_;
    CameraHistory cameras_;
    /// Counts the ticks that were drawn, from 2, so that a level which never was is not one tick behind.
    std::uint64_t drawnTicks_ = 2;
    std::uint64_t lastTick_ = 0;
    AtlasId white_;
    ArtOwner whiteOwner_;

    std::vector<Shown> shown_;
    /// `LevelStore::drops` when `shown_` was made.
    std::uint64_t drops_ = 0;

    // Kept so that a warm frame allocates nothing.
    std::vector<int> near_;
    ListStore sortedLists_, colorLists_;
    SpriteSpares sortedSpares_, colorSpares_;
};

}  // namespace weft::detail
