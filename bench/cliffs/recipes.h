// The scenes of the cliffs, each as a few settings. All are 480x270, on one thread of the CPU back end.
#pragma once

#include <weft/sprite_batch.h>

#include <cstdint>
#include <vector>

#include "../harness.h"

namespace weft::bench {

/// Four scrolling layers of indexed tiles: the bottom opaque, the others half empty with 30% holes.
struct TilesRecipe {
    int sheetSide = 512;
    int cellsAcross = 128;
    /// Each of these happens on every frame.
    bool cyclesPalette = false, editsSheet = false, makesPalette = false;
    bool scrollsColumns = false, zooms = false, rotates = false, scrollsRows = false;
    float alpha = 1;
    BlendMode blend = BlendMode::Normal;
    /// Of the whole frame.
    std::vector<Effect> effects{};
    /// The corners of a filled star; 0 is none.
    int regionCorners = 0;
};
Side sideOf(const TilesRecipe& recipe);

/// Moving cut-out discs in a layer.
struct SpritesRecipe {
    int count = 1000;
    int side = 16;
    /// The sprites take its slots in turn.
    int atlasSide = 64;
    bool trueColor = false;
    int composeScale = 1;
    bool editsAtlas = false, animates = false;
    bool soft = false, turns = false, sorts = false, mixesBlends = false;
    /// Each sprite has these, in a colour of its own that changes on every frame unless they are `steady`.
    std::vector<Effect> effects{};
    bool steady = false;
    /// The colour's alpha changes too.
    bool fades = false;
    /// Their radius is greater by up to this, and changes with the colour.
    float radiusRange = 0;
    /// Of the whole frame, whose background is then transparent.
    std::vector<Effect> frameEffects{};
};
Side sideOf(const SpritesRecipe& recipe);

enum class BatchItem : std::uint8_t { Sprite, Text, Rectangle, CircleOutline, Line };

/// Moving things of one kind, through SpriteBatch.
struct BatchRecipe {
    BatchItem item = BatchItem::Sprite;
    int count = 2000;
    /// The default sampler, in place of point sampling.
    bool filters = false;
    bool fractional = false, rotates = false;
    /// How many different scales the texts have.
    int scales = 1;
    Transform camera{};
    SpriteSortMode sort = SpriteSortMode::Deferred;
    BlendState blend = BlendState::AlphaBlend;
    std::vector<Effect> effects{};
    /// A rectangle's sides are from 1 to 63 and change on every frame, in place of 32.
    bool resizes = false;
};
Side sideOf(const BatchRecipe& recipe);

/// A Map of 1000x1000 cells under moving cameras.
struct MapRecipe {
    int cameras = 1;
    double zoom = 1;
    bool oversizeTile = false, isometric = false;
};
Side sideOf(const MapRecipe& recipe);

/// A lit landscape with 200 sprites.
struct FogRecipe {
    int volumes = 100;
};
Side sideOf(const FogRecipe& recipe);

}  // namespace weft::bench
