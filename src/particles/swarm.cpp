#include "particles/swarm.h"

namespace weft::detail {

Flight Flight::of(Vec2 gravity, double drag, double seconds) {
    const double loss = std::min(drag * seconds, 700.0);
    // (loss - 1 + e^-loss) / loss^2, whose terms cancel as the drag goes to nothing.
    const double falling = loss < 1e-4 ? 0.5 - loss / 6 : (loss - 1 + exponential(-loss)) / (loss * loss);
    const double coasting = 1 - loss * falling;
    // Stops a velocity from dwindling into denormal numbers, which are slow on many processors.
    constexpr Vec2 breath{1e-20, 1e-20};
    return {.coast = static_cast<float>(coasting * seconds),
            .fall = gravity * (falling * seconds * seconds),
            .kept = static_cast<float>(1 - loss * coasting),
            .gained = gravity * (coasting * seconds) + breath};
}

void Swarm::makeRoom(std::size_t capacity) {
    motes_.reserve(capacity);
    const std::size_t extra = motes_.size() - std::min(motes_.size(), capacity);
    motes_.erase(motes_.begin(), motes_.begin() + static_cast<std::ptrdiff_t>(extra));
    flying_ -= std::min(flying_, extra);
}

void Swarm::clear() {
    motes_.clear();
    flying_ = 0;
}

void Swarm::step(const SpriteEmitterOptions& options) {
    const Flight last = flight_;
    const auto firstWaiting = motes_.begin() + static_cast<std::ptrdiff_t>(flying_);
    auto next = motes_.begin();
    // Closing the gaps, in place of filling them from the end, keeps the order in which particles overlap.
    for (const Mote& mote : flying()) {
        const bool lives = mote.age + 1 < mote.life;
        *next = {mote.position + (mote.velocity * last.coast + last.fall),
                 mote.velocity * last.kept + last.gained,
                 mote.age + 1,
                 mote.life,
                 mote.size,
                 mote.lot};
        next += lives ? 1 : 0;
    }
    motes_.erase(next, firstWaiting);
    flying_ = motes_.size();
    flight_ = Flight::of(options.gravity, options.drag, 1 / ticksPerSecond_);
}

void Swarm::emit(const SpriteEmitterOptions& options, Point from, Point to) {
    for (const auto& [count, at, every] : options.bursts) {
        const double since = clock_ - ticksIn(at);
        if (since == 0 || (since > 0 && every > 0 && std::fmod(since, std::max(ticksIn(every), 1.0)) == 0)) {
            spawn(options, count, to, to);
        }
    }
    ++clock_;
    owed_ += options.rate;
    const double due = std::floor(owed_ / ticksPerSecond_);
    owed_ -= due * ticksPerSecond_;
    spawn(options, due, from, to);
    flying_ = motes_.size();
}

void Swarm::spawn(const SpriteEmitterOptions& options, double count, Point from, Point to) {
    const int room = options.capacity - static_cast<int>(motes_.size());
    const auto made = static_cast<int>(std::clamp<double>(count, 0, room));
    for (int left = made - 1; left >= 0; --left) motes_.push_back(born(options, to + (from - to) * left / made));
}

Mote Swarm::born(const SpriteEmitterOptions& options, Point about) {
    const auto between = [&](double least, double most) { return least + (most - least) * random_.next(); };
    const auto pick = [&](SpriteEmitterOptions::Range range) { return between(range.least, range.most); };
    // Each takes its own statement, since the order in which operands are worked out differs between compilers.
    const double across = between(-0.5, 0.5);
    const double down = between(-0.5, 0.5);
    const Point outward = headingOf(random_.next());
    const double inner = options.shape.radius.least, outer = options.shape.radius.most;
    const double radius = std::sqrt(between(inner * inner, outer * outer));
    const Point heading = headingOf(pick(options.direction) / 360);
    const double speed = pick(options.speed);
    const double outwardSpeed = pick(options.outwardSpeed);
    const double life = std::clamp(ticksIn(pick(options.life)), 1.0, 1e9);
    const double size = pick(options.size);
    return {.position = about + Point{across * options.shape.box.x, down * options.shape.box.y} + outward * radius,
            .velocity = Vec2{heading * speed + outward * outwardSpeed},
            .age = 0,
            .life = static_cast<std::int32_t>(life),
            .size = static_cast<float>(size),
            .lot = random_.next()};
}

}  // namespace weft::detail
