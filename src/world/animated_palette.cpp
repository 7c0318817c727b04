#include <weft/animated_palette.h>
#include <weft/renderer.h>

#include <utility>

#include "core/moved_from.h"

namespace weft {

using namespace detail;

namespace {

/// `part` / `whole` of the way from one colour to another.
Rgba8 between(Rgba8 from, Rgba8 to, std::int64_t part, std::int64_t whole) {
    if (part >= whole) return to;
    const auto channel = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * (whole - part) + b * part + whole / 2) / whole);
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

/// How many entries up the colours have moved at `step`, from 0 to `count - 1`.
int shiftAt(const PaletteCycle& cycle, std::int64_t step) {
    const bool bounces =
        cycle.direction == PlayDirection::PingPong || cycle.direction == PlayDirection::PingPongReverse;
    const bool up = cycle.direction == PlayDirection::Forward || cycle.direction == PlayDirection::PingPong;
    const AnimationTag path{.last = cycle.count - 1,
                            .direction = bounces ? PlayDirection::PingPong : PlayDirection::Forward};
    return up ? path.frameAt(step) : (cycle.count - path.frameAt(step)) % cycle.count;
}

void applyCycle(const PaletteCycle& cycle, std::int64_t age, std::span<Rgba8> palette) {
    const std::span<Rgba8> run = palette.subspan(cycle.first, cycle.count);
    const std::int64_t step = age / cycle.ticksPerStep;
    const int shift = shiftAt(cycle, step);
    std::ranges::rotate(run, run.end() - shift);
    if (!cycle.smooth) return;
    // Each entry takes some of the neighbour whose colour it will have next.
    const auto pull = [&](auto first, const auto& last) {
        Rgba8 neighbour = last[-1];
        for (; first != last; ++first) {
            neighbour = std::exchange(*first, between(*first, neighbour, age % cycle.ticksPerStep, cycle.ticksPerStep));
        }
    };
    if (shiftAt(cycle, step + 1) == (shift + 1) % cycle.count) {
        pull(run.begin(), run.end());
    } else {
        pull(run.rbegin(), run.rend());
    }
}

}  // namespace

AnimatedPalette::AnimatedPalette(Renderer& renderer, std::span<const Rgba8> colors, std::vector<PaletteCycle> cycles)
    : renderer_{&renderer},
      id_{renderer.uploadPalette(colors)},
      art_{renderer.own(id_)},
      original_{colors.begin(), colors.end()} {
    from_ = to_ = next_ = shown_ = original_;
    setCycles(std::move(cycles));
}

void AnimatedPalette::checkNotMovedFrom() const { stateOf(art_ ? renderer_ : nullptr, "AnimatedPalette"); }

void AnimatedPalette::tick() {
    checkNotMovedFrom();
    ++cycleAge_;
    if (fading()) ++fadeAge_;
    show();
}

void AnimatedPalette::setCycles(std::vector<PaletteCycle> cycles) {
    checkNotMovedFrom();
    for (const PaletteCycle& cycle : cycles) {
        if (cycle.first < 0 || cycle.count < 1 || cycle.count > std::ssize(original_) - cycle.first) {
            fail<std::invalid_argument>("cannot cycle ", cycle.count, " colours from ", cycle.first,
                                        " in a palette of ", original_.size());
        }
        if (cycle.ticksPerStep < 1) fail<std::invalid_argument>("a step cannot last ", cycle.ticksPerStep, " ticks");
    }
    cycles_ = std::move(cycles);
    cycleAge_ = 0;
    show();
}

void AnimatedPalette::setColors(std::span<const Rgba8> colors) {
    std::copy_n(colors.begin(), std::min(colors.size(), original_.size()), original_.begin());
    fadeBack(0);
}

void AnimatedPalette::fadeTo(std::span<const Rgba8> colors, int ticks) {
    checkNotMovedFrom();
    if (colors.size() != original_.size()) {
        fail<std::invalid_argument>("cannot fade ", original_.size(), " colours to ", colors.size());
    }
    startFade(ticks);
    std::ranges::copy(colors, to_.begin());
    show();
}

void AnimatedPalette::fadeTo(Rgba8 color, int ticks) {
    checkNotMovedFrom();
    startFade(ticks);
    std::ranges::transform(original_, to_.begin(), [&](Rgba8 own) { return modulate(color, {255, 255, 255, own.a}); });
    show();
}

void AnimatedPalette::fadeBack(int ticks) { fadeTo(original_, ticks); }

void AnimatedPalette::startFade(int ticks) {
    if (ticks < 0) fail<std::invalid_argument>("a fade cannot last ", ticks, " ticks");
    for (std::size_t i = 0; i < from_.size(); ++i) from_[i] = between(from_[i], to_[i], fadeAge_, fadeTicks_);
    fadeAge_ = 0;
    fadeTicks_ = ticks;
}

void AnimatedPalette::show() {
    for (std::size_t i = 0; i < next_.size(); ++i) next_[i] = between(from_[i], to_[i], fadeAge_, fadeTicks_);
    for (const PaletteCycle& cycle : cycles_) applyCycle(cycle, cycleAge_, next_);
    if (next_ == shown_) return;
    renderer_->updatePalette(id_, next_);
    shown_ = next_;
}

}  // namespace weft
