// The births, motion and deaths of an emitter's particles. It needs no device and no clock.
#pragma once

#include <weft/particles.h>

#include "core/repeatable_math.h"

namespace weft::detail {

/// A particle as it stood when the last tick began. Its place at any moment of that tick follows from this, so nothing
/// more is kept for interpolation.
struct Mote {
    Point position;
    Vec2 velocity;
    /// In ticks.
    std::int32_t age, life;
    float size;
    /// From 0 to 1; picks a random frame.
    float lot;
};

/// One tick of dv/dt = gravity - drag * v, solved exactly, so that a path does not depend on the tick rate.
struct Flight {
    /// A particle moves by velocity * `coast` + `fall`.
    float coast = 0;
    Vec2 fall{};
    /// Its velocity becomes velocity * `kept` + `gained`.
    float kept = 1;
    Vec2 gained{};

    static Flight of(Vec2 gravity, double drag, double seconds);
};

class Swarm {
public:
    explicit Swarm(double ticksPerSecond) : ticksPerSecond_{ticksPerSecond} {}

    /// Keeps the newest `capacity`, and takes the memory for that many.
    void makeRoom(std::size_t capacity);
    void seed(std::uint64_t value) { random_ = SeededRandom{value}; }
    /// Winds `rate` and `bursts` back to their beginning.
    void restart() { clock_ = owed_ = 0; }
    void clear();

    /// Ends the last tick and begins the next.
    void step(const SpriteEmitterOptions& options);
    /// Makes what `rate` and `bursts` give on the tick that `step` began, in which the emitter goes `from` `to`.
    void emit(const SpriteEmitterOptions& options, Point from, Point to);
    /// Makes particles that wait where they are born until the next `step`.
    void spawn(const SpriteEmitterOptions& options, double count, Point from, Point to);

    const Flight& flight() const { return flight_; }
    /// Oldest first.
    std::span<const Mote> flying() const { return std::span{motes_}.first(flying_); }
    std::span<const Mote> waiting() const { return std::span{motes_}.subspan(flying_); }
    std::size_t size() const { return motes_.size(); }

private:
    Mote born(const SpriteEmitterOptions& options, Point about);
    double ticksIn(double seconds) const { return std::floor(seconds * ticksPerSecond_ + 0.5); }

    double ticksPerSecond_;
    std::vector<Mote> motes_;
    std::size_t flying_ = 0;
    Flight flight_;
    SeededRandom random_{0};
    /// Ticks since the start.
    double clock_ = 0;
    /// Particles that are due, times the tick rate: whole rates then add up with no rounding.
    double owed_ = 0;
};

}  // namespace weft::detail
