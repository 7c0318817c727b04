#include <weft/particles.h>
#include <weft/sprite_batch.h>

#include <utility>

#include "core/moved_from.h"
#include "effects/kinds.h"
#include "particles/particle_looks.h"

namespace weft {

using namespace detail;

namespace {

/// With these, a particle that lives an hour is still where a frame can place it.
constexpr double mostParticleUnits = 1e4;
constexpr double farthestEmitter = 1e11;
constexpr double longestParticleLife = 3600;
constexpr double largestParticle = 64;
constexpr int mostParticles = 1 << 22;

void checkEmitterRange(const char* name, SpriteEmitterOptions::Range range, double least, double most) {
    checkRange(name, range.least, least, most);
    checkRange(name, range.most, least, most);
    if (range.least > range.most)
        fail<std::invalid_argument>(name, " cannot run from ", range.least, " to ", range.most);
}

void checkEmitterOptions(const SpriteEmitterOptions& options) {
    constexpr double most = mostParticleUnits;
    checkRange("an emitter's rate", options.rate, 0, 1e9);
    for (const auto& [count, at, every] : options.bursts) {
        checkRange("a burst's count", count, 0);
        checkRange("a burst's time", at, 0, 1e9);
        checkRange("the time between bursts", every, 0, 1e9);
    }
    for (const float side : {options.shape.box.x, options.shape.box.y}) checkRange("an emitter's box", side, 0, 1e9);
    checkEmitterRange("an emitter's radius", options.shape.radius, 0, 1e9);
    checkEmitterRange("a particle's life", options.life, 0, longestParticleLife);
    checkEmitterRange("a particle's speed", options.speed, -most, most);
    checkEmitterRange("a particle's direction", options.direction, -1e9, 1e9);
    checkEmitterRange("a particle's outward speed", options.outwardSpeed, -most, most);
    for (const float pull : {options.gravity.x, options.gravity.y})
        checkRange("a particle's gravity", pull, -most, most);
    checkRange("a particle's drag", options.drag, 0, most);
    checkEmitterRange("a particle's size", options.size, 0, largestParticle);
    for (const double stop : options.sizeOverLife) checkRange("a stop of sizeOverLife", stop, 0, most);
    checkRange("a particle's size times sizeOverLife", largestSize(options), 0, largestParticle);
    checkRange("an emitter's capacity", options.capacity, 0, mostParticles);
}

void checkEmitterPlace(Point place) {
    for (const double v : {place.x, place.y}) checkRange("an emitter's position", v, -farthestEmitter, farthestEmitter);
}

}  // namespace

struct SpriteEmitter::State {
    explicit State(Renderer& host) : renderer{host}, swarm{host.tickRate()} {}

    /// How far through the last tick to show. On a tick of the game's that did not step it, such as under a pause menu,
    /// it stays at the end, where it would otherwise play that tick over and over.
    float alpha() {
        if (std::exchange(stepped, false)) steppedOn = renderer.tick();
        return steppedOn == renderer.tick() ? static_cast<float>(renderer.tickAlpha()) : 1;
    }

    Renderer& renderer;
    SpriteEmitterOptions options;
    Swarm swarm;
    ParticleLooks looks;
    Point position;
    /// Where it was on the last tick; nothing before the first, and after a cut.
    std::optional<Point> trailFrom;
    bool emitting = true;
    /// There has been a tick since it was last shown.
    bool stepped = false;
    std::uint64_t steppedOn = 0;
};

SpriteEmitter::SpriteEmitter(Renderer& renderer, const SpriteEmitterOptions& given)
    : state_{std::make_unique<State>(renderer)} {
    options(given);
}

SpriteEmitter::~SpriteEmitter() = default;
SpriteEmitter::SpriteEmitter(SpriteEmitter&&) noexcept = default;
SpriteEmitter& SpriteEmitter::operator=(SpriteEmitter&&) noexcept = default;

SpriteEmitter::State& SpriteEmitter::state() const { return stateOf(state_, "SpriteEmitter"); }

const SpriteEmitterOptions& SpriteEmitter::options() const { return state().options; }

void SpriteEmitter::options(const SpriteEmitterOptions& options) {
    State& s = state();
    checkEmitterOptions(options);
    s.looks.configure(s.renderer, options);
    s.swarm.makeRoom(static_cast<std::size_t>(options.capacity));
    if (options.seed != s.options.seed) s.swarm.seed(options.seed);
    s.options = options;
}

Point SpriteEmitter::position() const { return state().position; }

void SpriteEmitter::moveTo(Point position) {
    checkEmitterPlace(position);
    state().position = position;
}

void SpriteEmitter::cutTo(Point position) {
    moveTo(position);
    state().trailFrom.reset();
}

void SpriteEmitter::start() {
    state().emitting = true;
    state().swarm.restart();
}

void SpriteEmitter::stop() { state().emitting = false; }
bool SpriteEmitter::emitting() const noexcept { return state_ && state_->emitting; }
void SpriteEmitter::clear() { state().swarm.clear(); }
int SpriteEmitter::count() const noexcept { return state_ ? static_cast<int>(state_->swarm.size()) : 0; }

void SpriteEmitter::burst(int count, Point at) {
    checkRange("a burst's count", count, 0);
    checkEmitterPlace(at);
    state().swarm.spawn(state().options, count, at, at);
}

void SpriteEmitter::tick() {
    State& s = state();
    s.swarm.step(s.options);
    if (s.emitting) s.swarm.emit(s.options, s.trailFrom.value_or(s.position), s.position);
    s.trailFrom = s.position;
    s.stepped = true;
}

Items<Sprite> SpriteEmitter::sprites() {
    State& s = state();
    return Items<Sprite>{s.looks.show(s.swarm, s.options, s.alpha())};
}

void SpriteEmitter::addLayer(FrameDrawState& frame, DrawLayer layer) {
    if (!std::holds_alternative<std::monostate>(layer.content)) {
        fail<std::invalid_argument>("addLayer was given a layer that has content already");
    }
    layer.content = SpriteContent{sprites()};
    frame.layers.push_back(std::move(layer));
}

void SpriteEmitter::draw(SpriteBatch& batch) {
    for (const Sprite& sprite : sprites()) {
        const double scale = sprite.transform->m[0];
        batch.draw({sprite.atlas, sprite.palette}, {.position = sprite.position,
                                                    .source = static_cast<IntRect>(sprite.source),
                                                    .tint = premultiplied(sprite.tint),
                                                    .origin = sprite.origin,
                                                    .scale = {scale, scale}});
    }
}

}  // namespace weft
