#include <weft/timeline.h>

namespace weft {
namespace {

bool bounces(PlayDirection direction) {
    return direction == PlayDirection::PingPong || direction == PlayDirection::PingPongReverse;
}

}  // namespace

int AnimationTag::cycleSteps() const { return std::max(1, bounces(direction) ? 2 * (last - first) : last - first + 1); }

std::int64_t AnimationTag::totalSteps() const {
    if (repeat <= 0) return 0;
    const std::int64_t span = last - first;
    return bounces(direction) && span > 0 ? span * repeat + 1 : (span + 1) * repeat;
}

int AnimationTag::frameAt(std::int64_t step) const {
    const int cycle = cycleSteps();
    const int phase = static_cast<int>(step % cycle);
    const int offset = bounces(direction) ? std::min(phase, cycle - phase) : phase;
    const bool fromLast = direction == PlayDirection::Reverse || direction == PlayDirection::PingPongReverse;
    return fromLast ? last - offset : first + offset;
}

std::optional<SliceKey> Slice::at(int frame) const {
    const auto after = std::ranges::upper_bound(keys, frame, {}, &SliceKey::frame);
    if (after == keys.begin() || after[-1].bounds.empty()) return std::nullopt;
    return after[-1];
}

}  // namespace weft
