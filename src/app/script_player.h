#pragma once

#include <weft/input_script.h>

namespace weft::detail {

/// Feeds an InputScript to an Input, a tick at a time.
class ScriptPlayer {
public:
    /// The last script's steps that are due still happen, and so do its releases, so that nothing stays down.
    void play(InputScript script, Input& input) {
        feed(input);
        for (const InputScript::Step& step : script_.steps().subspan(next_)) {
            const auto* button = std::get_if<ButtonEvent>(&step.event);
            if (button != nullptr && button->value == 0) input.apply(*button);
        }
        for (const InputScript::TouchStep& step : script_.touchSteps().subspan(nextTouch_)) {
            if (step.event.phase >= TouchPhase::Up) input.applyTouch({TouchPhase::Canceled, step.event.finger});
        }
        script_ = std::move(script);
        next_ = nextTouch_ = tick_ = 0;
    }

    /// Call it before each tick.
    void feed(Input& input) {
        const std::span steps = script_.steps();
        const std::span touches = script_.touchSteps();
        while (true) {
            if (nextTouch_ < touches.size() && touches[nextTouch_].tick <= tick_ &&
                touches[nextTouch_].after <= next_) {
                input.applyTouch(touches[nextTouch_++].event);
            } else if (next_ < steps.size() && steps[next_].tick <= tick_) {
                input.apply(steps[next_++].event);
            } else {
                break;
            }
        }
        ++tick_;
    }

private:
    InputScript script_;
    std::size_t next_ = 0;
    std::size_t nextTouch_ = 0;
    std::uint64_t tick_ = 0;
};

}  // namespace weft::detail
