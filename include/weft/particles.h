// Particles: sparks, smoke, rain and dust. Lengths are in the layer's pixels, times in seconds and angles in degrees.
// Library: weft::world
#pragma once

#include <weft/renderer.h>
#include <weft/sprite_sheet.h>

namespace weft {

class SpriteBatch;

struct SpriteEmitterOptions {
    /// One number, or `{least, most}`, between which each particle gets its own.
    struct Range {
        float least, most;

        constexpr Range(Number auto only) : Range{only, only} {}
        constexpr Range(Number auto from, Number auto to)
            : least{static_cast<float>(from)}, most{static_cast<float>(to)} {}
    };
    struct Burst {
        int count = 0;
        /// When, from the emitter's start.
        double at = 0;
        /// The time until it comes again; 0 is never.
        double every = 0;
    };
    /// Where particles are born, about the emitter. Left out, at a point.
    struct Shape {
        /// The width and height of a box. With one of them 0, a line.
        Vec2 box{};
        /// How far from that place: `{0, r}` fills a disc evenly, and `r` is a ring.
        Range radius = 0;
    };

    /// Particles a second.
    double rate = 0;
    std::vector<Burst> bursts{};
    Shape shape{};
    /// Up to an hour. It is rounded to whole ticks, and is at least one.
    Range life = 1;

    /// Pixels a second at birth, along `direction`.
    Range speed = 0;
    /// Clockwise from the right, so -90 is up.
    Range direction{0, 360};
    /// More speed, away from the middle of the shape's disc or ring; a negative one is towards it.
    Range outwardSpeed = 0;
    /// Pixels a second gained in each second.
    Vec2 gravity{};
    /// With no gravity, speed falls to 1 / e of itself in 1 / `drag` seconds.
    double drag = 0;

    /// Tints with straight alpha, spread evenly from birth to death and blended between. Left out, white.
    std::vector<Rgba8> colorOverLife{};
    /// A dot's width in pixels, or what a sheet's frame is scaled by. With `sizeOverLife` it may reach 64.
    Range size = 1;
    /// Multiplies `size`, spread and blended as the colours are.
    std::vector<double> sizeOverLife{};
    /// The art, centred on each particle. Left out, round dots.
    std::optional<SpriteSheet> sheet{};
    /// The frames that play once over each life. Left out, all of the sheet's.
    std::string tag{};
    /// Each particle keeps one of those frames, picked at random.
    bool randomFrame = false;

    /// The most that live at once, up to 2^22; any more are not born. Memory for them all is taken at the start.
    int capacity = 1000;
    /// The same seed, options and calls give the same particles on every platform.
    std::uint64_t seed = 0;
};

/// Makes particles, moves them on ticks and shows them as sprites. It starts at (0, 0), emitting. The renderer must not
/// move or go while this is used. A wrong number or tag throws std::invalid_argument and changes nothing. One that was
/// moved from throws std::logic_error, or where it cannot, is empty.
class SpriteEmitter {
public:
    /// Runs at the renderer's tick rate.
    SpriteEmitter(Renderer& renderer, const SpriteEmitterOptions& options);
    ~SpriteEmitter();
    SpriteEmitter(SpriteEmitter&&) noexcept;
    SpriteEmitter& operator=(SpriteEmitter&&) noexcept;

    const SpriteEmitterOptions& options() const;
    /// Living particles take the new gravity, drag, colours, art and `sizeOverLife`. A smaller capacity ends the
    /// oldest, and another seed starts its own series.
    void options(const SpriteEmitterOptions& options);

    Point position() const;
    /// What `rate` gives on the next tick is spread along the way there, so a fast emitter leaves an unbroken trail.
    void moveTo(Point position);
    /// Jumps, and leaves no trail.
    void cutTo(Point position);

    /// Starts `rate` and `bursts` from their beginning.
    void start();
    /// Ends `rate` and `bursts`. Living particles go on.
    void stop();
    bool emitting() const noexcept;
    /// Makes `count` particles now, about `at`, wherever the emitter is and even if it has stopped.
    void burst(int count, Point at);
    /// Ends every particle.
    void clear();

    /// Moves on by one tick. While it is not called, the particles stand still.
    void tick();
    /// How many are alive.
    int count() const noexcept;

    /// A sprite for each particle, oldest first, `Renderer::tickAlpha` of the way through its last tick. The list is
    /// shared with the emitter, and the next call rewrites it.
    Items<Sprite> sprites();
    /// Adds `layer`, with those sprites as its content.
    void addLayer(FrameDrawState& frame, DrawLayer layer);
    /// Draws them in a batch that has begun.
    void draw(SpriteBatch& batch);

private:
    struct State;
    State& state() const;

    std::unique_ptr<State> state_;
};

}  // namespace weft
