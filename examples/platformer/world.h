// One run through the level: what is in it, and the rules. It draws nothing.
#pragma once

#include "hero.h"

namespace wick {

class World {
public:
    static constexpr int fullHearts = 3;

    /// Places an actor at each point of the map's layer "Things", by its class.
    explicit World(const Game& game);

    void update(const Controls& controls);

    Hero hero;
    Actor lighthouse;
    std::vector<Actor> fireflies, beetles, lanterns, mushrooms, specks;
    Camera camera;
    /// The camera one tick ago.
    Camera lastCamera;

    int hearts = fullHearts;
    int caught = 0;
    int ticks = 0;
    /// When the hero last started from the checkpoint, and when it reached the lighthouse.
    int startedAt = 0;
    std::optional<int> finishedAt;

private:
    void updateHero(const Controls& controls);
    void updateFireflies();
    void updateBeetles();
    void updateFixtures();
    void updateSpecks();
    void hurtHero();
    void restart();
    Point cameraTarget() const;
    /// Throws `count` specks up and outwards from a place.
    void scatter(std::string_view tag, Point from, int count, double speed);

    const Game* game_;
    Point checkpoint_;
    int specksMade_ = 0;
};

}  // namespace wick
