#include <weft/timeline.h>

namespace weft {
namespace {

bool bounces(PlayDirection direction) {
    return direction == PlayDirection::PingPong || direction == PlayDirection::PingPongReverse;
}

/// How many frames it goes through, one way.
int lengthOf(const AnimationTag& tag) {
    return tag.order.empty() ? tag.last - tag.first + 1 : static_cast<int>(tag.order.size());
}

}  // namespace

int AnimationTag::cycleSteps() const {
    return std::max(1, bounces(direction) ? 2 * (lengthOf(*this) - 1) : lengthOf(*this));
}

std::int64_t AnimationTag::totalSteps() const {
    if (repeat <= 0) return 0;
    const std::int64_t span = lengthOf(*this) - 1;
    return bounces(direction) && span > 0 ? span * repeat + 1 : (span + 1) * repeat;
}

int AnimationTag::frameAt(std::int64_t step) const {
    const int cycle = cycleSteps();
    const int phase = static_cast<int>(step % cycle);
    const int offset = bounces(direction) ? std::min(phase, cycle - phase) : phase;
    const bool fromLast = direction == PlayDirection::Reverse || direction == PlayDirection::PingPongReverse;
    const int place = fromLast ? lengthOf(*this) - 1 - offset : offset;
    return order.empty() ? first + place : order[place];
}

std::optional<SliceKey> Slice::at(int frame) const {
    const auto after = std::ranges::upper_bound(keys, frame, {}, &SliceKey::frame);
    if (after == keys.begin() || after[-1].bounds.empty()) return std::nullopt;
    return after[-1];
}

}  // namespace weft
