#pragma once

#include <weft/input_script.h>

namespace weft::detail {

/// Feeds an InputScript to an Input, a tick at a time.
class ScriptPlayer {
public:
    /// The last script's steps that are due still happen, and so do its releases, so that no button stays down.
    void play(InputScript script, Input& input) {
        feed(input);
        for (const InputScript::Step& step : script_.steps().subspan(next_)) {
            const auto* button = std::get_if<ButtonEvent>(&step.event);
            if (button != nullptr && button->value == 0) input.apply(*button);
        }
        script_ = std::move(script);
        next_ = tick_ = 0;
    }

    /// Call it before each tick.
    void feed(Input& input) {
        const std::span steps = script_.steps();
        while (next_ < steps.size() && steps[next_].tick <= tick_) input.apply(steps[next_++].event);
        ++tick_;
    }

private:
    InputScript script_;
    std::size_t next_ = 0;
    std::uint64_t tick_ = 0;
};

}  // namespace weft::detail
