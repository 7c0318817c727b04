#include <weft/input_script.h>

#include <charconv>
#include <stdexcept>

#include "core/text.h"
#include "core/utf8.h"

namespace weft {

using namespace detail;

namespace {

int checkedTicks(int ticks) {
    if (ticks < 0) fail<std::invalid_argument>("an input script cannot wait ", ticks, " ticks");
    return ticks;
}

/// Takes the text before the first of `ends` off `rest`, less the spaces round it.
std::string_view takeUntil(std::string_view& rest, std::string_view ends) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    const std::string_view taken = rest.substr(0, rest.find_first_of(ends));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken.substr(0, taken.find_last_not_of(" \t") + 1);
}

void parseStep(const std::string_view step, InputScript& script) {
    std::string_view rest = step;
    const auto refuse = [&](const auto&... cause) {
        fail<std::invalid_argument>("input step \"", step, "\": ", cause...);
    };
    const auto button = [&] {
        const std::string_view word = takeUntil(rest, " \t");
        if (!parseButton(word)) refuse('"', word, "\" is not a button");
        return *parseButton(word);
    };
    const auto number = [&] {
        const std::string_view word = takeUntil(rest, " \t");
        int value = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
        if (error != std::errc{} || end != word.data() + word.size()) refuse('"', word, "\" is not a whole number");
        return value;
    };

    const std::string_view verb = takeUntil(rest, " \t");
    if (verb == "hold") {
        const Button held = button();
        script.hold(held, number());
    } else if (verb == "tap") {
        script.tap(button());
    } else if (verb == "press") {
        script.press(button());
    } else if (verb == "release") {
        script.release(button());
    } else if (verb == "wait") {
        script.wait(number());
    } else if (verb == "move") {
        script.moveMouse({number(), number()});
    } else if (verb == "touch") {
        const int finger = number();
        script.touch(finger, {number(), number()});
    } else if (verb == "lift") {
        script.lift(number());
    } else if (verb == "type") {
        script.type(takeUntil(rest, ""));
    } else {
        refuse("it must start with hold, tap, press, release, wait, move, touch, lift or type");
    }
    if (!rest.empty()) refuse('"', rest, "\" is left over");
}

}  // namespace

InputScript InputScript::parse(std::string_view steps) {
    InputScript script;
    while (!steps.empty()) {
        if (const std::string_view step = takeUntil(steps, ";\r\n"); !step.empty()) parseStep(step, script);
    }
    return script;
}

InputScript& InputScript::send(const InputEvent& event) {
    steps_.push_back({length_, event});
    return *this;
}

InputScript& InputScript::sendTouch(const TouchEvent& event) {
    touchSteps_.push_back({length_, event, steps_.size()});
    return *this;
}

InputScript& InputScript::press(Button button, int player) { return send(ButtonEvent{button, 1, player}); }
InputScript& InputScript::release(Button button, int player) { return send(ButtonEvent{button, 0, player}); }
InputScript& InputScript::moveMouse(Point to) { return send(MouseEvent{to}); }

InputScript& InputScript::type(std::string_view utf8) {
    while (!utf8.empty() && utf8.front() != 0) send(TextEvent{takeCharacter(utf8)});
    return *this;
}

InputScript& InputScript::wait(int ticks) {
    length_ += checkedTicks(ticks);
    return *this;
}

InputScript& InputScript::hold(Button button, int ticks, int player) {
    checkedTicks(ticks);
    return press(button, player).wait(ticks).release(button, player);
}

}  // namespace weft
