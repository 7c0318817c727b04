// Turns a World into a frame.
#pragma once

#include "world.h"

namespace wick {

class Scene {
public:
    explicit Scene(const Game& game) : game_{&game} {}

    void describe(FrameDrawState& frame, const World& world) const;
    /// Adds the iris that opens on the hero at the start and after a fall.
    void addIris(FrameDrawState& frame, const World& world) const;

private:
    void addActors(FrameDrawState& frame, const World& world) const;
    void addLights(FrameDrawState& frame, const World& world) const;
    void addWater(FrameDrawState& frame, const World& world) const;
    void addNight(FrameDrawState& frame, const World& world) const;
    /// The scroll that the layers are drawn at, which is between two ticks.
    Point shownScroll(const World& world) const;

    const Game* game_;
};

}  // namespace wick
