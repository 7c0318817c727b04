#pragma once

#include <weft/sprite_batch.h>

namespace weft::detail {

/// A transition. The engine knows it only by this, so a game without any links none.
class Curtain {
public:
    virtual ~Curtain() = default;

    /// Before the game's update.
    virtual void tick(double seconds) = 0;
    virtual bool pausesState() const = 0;
    virtual bool showing() const = 0;
    /// In the UI pass.
    virtual void drawOverWindow(SpriteBatch& batch) = 0;
    /// The viewport's part of the same, over a target that shows only the viewport.
    virtual void drawOverPicture(SpriteBatch& batch) = 0;
};

}  // namespace weft::detail
