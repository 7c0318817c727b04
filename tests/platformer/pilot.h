// Plays the platformer through its keys alone.
#pragma once

#include "screens.h"

namespace weft::test {

class Pilot {
public:
    Pilot(const EngineConfig& config, const std::filesystem::path& assets) : engine{config}, game{engine, assets} {
        engine.runTicks(1);
    }
    virtual ~Pilot() = default;

    /// Null unless it is on top.
    template <class Screen>
    const Screen* on() {
        return dynamic_cast<const Screen*>(engine.states().top());
    }
    const wick::World& world() {
        return dynamic_cast<const wick::LevelScreen&>(*engine.states().visible().front()).world();
    }
    /// Where the hero's feet are, in tiles.
    Point place() { return world().hero.sprite.position / 16; }

    virtual void set(Button button, bool down) { engine.input().apply(ButtonEvent{button, down ? 1.0F : 0.0F}); }
    /// Draws nothing.
    virtual void tick() { engine.update(1.0 / wick::ticksPerSecond); }
    Pilot& wait(int ticks) {
        for (; ticks > 0; --ticks) tick();
        return *this;
    }
    Pilot& tap(Button button, int times = 1) {
        for (; times > 0; --times) {
            set(button, true);
            wait(1).set(button, false);
            wait(1);
        }
        return *this;
    }
    /// Steers to a column, in tiles, until it stands or floats there. Throws if it does not get there.
    Pilot& go(double column) {
        return steer(column, [&] { return near(column) && (world().hero.grounded() || world().hero.swimming()); });
    }
    /// The same, but only until it passes the column, in the air or not.
    Pilot& pass(double column) {
        return steer(column, [&] { return near(column); });
    }
    /// A full jump, and then `go`.
    Pilot& leap(double column) {
        set(Button::Space, true);
        steer(column, [&, start = engine.ticks()] { return engine.ticks() > start + 20; }).set(Button::Space, false);
        return go(column);
    }

    Image look() {
        engine.runTicks(1);
        return engine.screenshot();
    }

    GameEngine engine;
    wick::Game game;

private:
    bool near(double column) { return std::abs(column - place().x) < 0.25; }

    Pilot& steer(double column, const std::function<bool()>& done) {
        for (int ticks = 0; !done() && !world().finishedAt; ++ticks) {
            if (ticks == 900) {
                throw std::runtime_error{"stuck at " + std::to_string(place().x) + ", " + std::to_string(place().y) +
                                         " on the way to " + std::to_string(column)};
            }
            set(Button::Right, !near(column) && column > place().x);
            set(Button::Left, !near(column) && column < place().x);
            wait(1);
        }
        set(Button::Right, false);
        set(Button::Left, false);
        return *this;
    }
};

}  // namespace weft::test
