// Library: weft::app
#pragma once

#include <weft/input.h>

namespace weft {

/// Input written down in advance, for tests and attract modes. Each step happens at the script's current tick, which
/// starts at 0: `InputScript{}.hold(Button::Right, 30).tap(Button::Space).wait(60)`. A negative count of ticks throws
/// std::invalid_argument.
class InputScript {
public:
    struct Step {
        std::uint64_t tick = 0;
        InputEvent event{};
    };
    struct TouchStep {
        std::uint64_t tick = 0;
        TouchEvent event{};
        /// How many of `steps` come before it.
        std::size_t after = 0;
    };

    /// Reads steps parted by ';' or line ends, each a call below in words: "hold Right 30; tap Space; wait 5; press A;
    /// release A; move 10 20; touch 1 10 20; lift 1; type Ann". Throws std::invalid_argument, which names the step at
    /// fault.
    static InputScript parse(std::string_view steps);

    /// These take no time.
    InputScript& send(const InputEvent& event);
    InputScript& press(Button button, int player = 0);
    InputScript& release(Button button, int player = 0);
    /// To a place in viewport pixels.
    InputScript& moveMouse(Point to);
    InputScript& type(std::string_view utf8);
    InputScript& sendTouch(const TouchEvent& event);
    /// Puts a finger of any number down at a place in viewport pixels, or moves it there.
    InputScript& touch(std::uint64_t finger, Point at) { return sendTouch({TouchPhase::Down, finger, at}); }
    InputScript& lift(std::uint64_t finger) { return sendTouch({TouchPhase::Up, finger}); }

    InputScript& wait(int ticks);
    /// Presses, waits and releases.
    InputScript& hold(Button button, int ticks, int player = 0);
    /// Holds for one tick.
    InputScript& tap(Button button, int player = 0) { return hold(button, 1, player); }

    /// The ticks waited so far.
    std::uint64_t length() const { return length_; }
    std::span<const Step> steps() const { return steps_; }
    std::span<const TouchStep> touchSteps() const { return touchSteps_; }

private:
    std::vector<Step> steps_;
    std::vector<TouchStep> touchSteps_;
    std::uint64_t length_ = 0;
};

}  // namespace weft
