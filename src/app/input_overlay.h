#pragma once

#include <weft/input.h>
#include <weft/sprite_batch.h>

namespace weft::detail {

/// Controls that are drawn over the window. The engine knows them only by this, so a game without any links none.
class InputOverlay {
public:
    virtual ~InputOverlay() = default;

    /// Turns what has happened into actions, just before `Input::startTick`.
    virtual void beforeTick() = 0;
    virtual bool showing() const = 0;
    /// In the UI pass.
    virtual void draw(SpriteBatch& batch) = 0;
};

}  // namespace weft::detail
