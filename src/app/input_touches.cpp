// Input's fingers. Each is kept from its first event until a tick has seen its last, so no tap is lost.
#include <weft/input.h>

#include <stdexcept>

#include "core/text.h"

namespace weft {

using namespace detail;

void Input::applyTouch(const TouchEvent& event) {
    if (event.phase > TouchPhase::Canceled) {
        fail<std::invalid_argument>(static_cast<int>(event.phase), " is not a TouchPhase");
    }
    if (!std::isfinite(event.position.x) || !std::isfinite(event.position.y)) {
        throw std::invalid_argument{"a finger's position is not finite"};
    }
    const auto known = std::ranges::find_if(
        fingers_, [&](const Finger& finger) { return finger.last.finger == event.finger && !finger.ended(); });
    if (known == fingers_.end()) {
        if (event.phase == TouchPhase::Down) fingers_.push_back({.id = ++lastTouchId_, .first = event, .last = event});
    } else if (event.phase <= TouchPhase::Moved) {
        known->last = event;
    } else {
        known->last.phase = event.phase;
    }
}

void Input::startTouches() {
    touches_.clear();
    for (Finger& finger : fingers_) {
        const Point start = inViewport(finger.first.position, finger.first.inWindowPixels);
        const Point position = inViewport(finger.last.position, finger.last.inWindowPixels);
        if (finger.use == Finger::Use::Game) {
            touches_.push_back({.id = finger.id,
                                .position = position,
                                .start = start,
                                .delta = position - finger.seenAt.value_or(start),
                                .inWindow = inWindow(position),
                                .began = !finger.seenAt,
                                .ended = finger.ended(),
                                .canceled = finger.last.phase == TouchPhase::Canceled});
            moveMouseWith(finger);
        }
        finger.seenAt = position;
    }
    std::erase_if(fingers_, [](const Finger& finger) { return finger.ended(); });
}

void Input::moveMouseWith(const Finger& finger) {
    if (mouseTouchId_ == 0 && !finger.seenAt && finger.first.actsAsMouse) {
        mouseTouchId_ = finger.id;
        // It did not travel here, so it has no delta.
        mouseOverWindow_ = false;
        on(ButtonEvent{Button::MouseLeft, 1});
    }
    if (mouseTouchId_ != finger.id) return;
    on(MouseEvent{finger.last.position, finger.last.inWindowPixels});
    if (!finger.ended()) return;
    on(ButtonEvent{Button::MouseLeft, 0});
    mouseTouchId_ = 0;
}

}  // namespace weft
