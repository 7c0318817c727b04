#include "app/terminal/key_decoder.h"

#include <SDL3/SDL_stdinc.h>

#include <bit>

#include "app/buttons.h"

namespace weft::detail::terminal {
namespace {

constexpr char escape = 0x1b;
/// Only time tells the Escape key from the start of a sequence.
constexpr double escapeWait = 0.03;
constexpr std::size_t longestSequence = 256;

/// The key at `item`'s place in `table`, whose places follow `first`.
template <class Table, class Item>
std::optional<Button> keyFrom(const Table& table, Item item, Button first) {
    const auto found = std::ranges::find(table, item);
    if (found == std::ranges::end(table)) return std::nullopt;
    return buttonAfter(first, static_cast<int>(found - std::ranges::begin(table)));
}

std::optional<Button> keyOfCharacter(int code) {
    // A to Slash in Button's order, plain and shifted. The backslash stands in for the key that US keyboards lack.
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\x7f\t -=[]\\\\;'`,./";
    constexpr std::string_view shifted = "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\n\x1b\b\t _+{}||:\"~<>?";
    const std::optional<Button> key = keyFrom(plain, code, Button::A);
    return key ? key : keyFrom(shifted, code, Button::A);
}

/// The kitty protocol's numbers for keys that have no character.
std::optional<Button> keyOfCode(int code) {
    using enum Button;
    constexpr Button locks[] = {CapsLock, ScrollLock, NumLock, PrintScreen, Pause, Menu};
    constexpr Button keypad[] = {Keypad0,        Keypad1,     Keypad2,    Keypad3,    Keypad4,      Keypad5,
                                 Keypad6,        Keypad7,     Keypad8,    Keypad9,    KeypadPeriod, KeypadDivide,
                                 KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter};
    constexpr Button keypadUnlocked[] = {Keypad4, Keypad6, Keypad8, Keypad2, Keypad9,
                                         Keypad3, Keypad7, Keypad1, Keypad0, KeypadPeriod};
    constexpr Button leftModifiers[] = {LeftShift, LeftCtrl, LeftAlt, LeftSuper};
    constexpr Button rightModifiers[] = {RightShift, RightCtrl, RightAlt, RightSuper};
    const std::pair<int, std::span<const Button>> runs[] = {
        {57358, locks}, {57399, keypad}, {57417, keypadUnlocked}, {57441, leftModifiers}, {57447, rightModifiers}};
    for (const auto& [first, keys] : runs) {
        if (code >= first && code < first + std::ssize(keys)) return keys[code - first];
    }
    return keyOfCharacter(code);
}

/// CSI number ~
std::optional<Button> keyOfTilde(int number) {
    constexpr int functionKeys[] = {11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24};
    constexpr int editingKeys[] = {2, 1, 5, 3, 4, 6};
    if (number == 7 || number == 8) return number == 7 ? Button::Home : Button::End;
    return number < 11 ? keyFrom(editingKeys, number, Button::Insert) : keyFrom(functionKeys, number, Button::F1);
}

/// CSI letter, or SS3 letter
std::optional<Button> keyOfLetter(char letter) {
    switch (letter) {
    case 'H': return Button::Home;
    case 'F': return Button::End;
    case 'Z': return Button::Tab;
    default: break;
    }
    return letter < 'P' ? keyFrom(std::string_view{"CDBA"}, letter, Button::Right)
                        : keyFrom(std::string_view{"PQRS"}, letter, Button::F1);
}

}  // namespace

/// Numbers in fields parted by ';', and within a field by ':'. One that is left out reads as 0.
class KeyDecoder::Parameters {
public:
    static constexpr int size = 8;

    explicit Parameters(std::string_view text) {
        int field = 0, part = 0;
        for (const char c : text) {
            if (c == ';') {
                ++field;
                part = 0;
            } else if (c == ':') {
                ++part;
            } else if (c >= '0' && c <= '9' && field < size && part < size) {
                numbers_[field][part] = std::min(numbers_[field][part] * 10 + (c - '0'), 0x110000);
            }
        }
    }
    int operator()(int field, int part = 0) const { return numbers_[field][part]; }

private:
    int numbers_[size][size] = {};
};

char32_t KeyDecoder::keyWithControl(std::string_view parameters) {
    constexpr int control = 4, capsAndNumLock = 64 | 128, released = 3;
    const Parameters key{parameters};
    if (((key(1) - 1) & ~capsAndNumLock) != control || key(1, 1) == released) return 0;
    // On a keyboard with no Latin letters, the one in that place on a US keyboard counts.
    return key(0) < 0x80 ? key(0) : key(0, 2);
}

void KeyDecoder::decode(std::string_view bytes, double now, Input& input) {
    now_ = now;
    if (!bytes.empty()) lastByte_ = now;
    waiting_ += bytes;
    std::string_view rest = waiting_;
    while (!rest.empty()) {
        const std::size_t used = decodeOne(rest, !releases_ && now - lastByte_ >= escapeWait, input);
        if (used == 0) break;
        rest.remove_prefix(used);
    }
    waiting_.erase(0, waiting_.size() - rest.size());
    holds_.expire(now, input);
}

std::size_t KeyDecoder::decodeOne(std::string_view bytes, bool stale, Input& input) {
    if (bytes[0] != escape) return decodeCharacter(bytes, input);
    if (bytes.size() == 1) return stale ? decodeCharacter(bytes, input) : 0;
    if (bytes[1] == escape) return decodeCharacter(bytes, input);
    if (bytes[1] == '[' || bytes[1] == 'O') {
        const std::size_t used = decodeSequence(bytes, input);
        if (used > 0 || bytes.size() > 2 || !stale) return used;
    }
    holds_.keyArrived(Button::LeftAlt, now_, input);
    return 1;
}

std::size_t KeyDecoder::decodeCharacter(std::string_view bytes, Input& input) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (lead >= 0x80) {
        const auto continues = [](char c) { return (c & 0xc0) == 0x80; };
        if (std::ssize(bytes) < std::min(4, std::countl_one(lead)) && std::ranges::all_of(bytes.substr(1), continues))
            return 0;
        const char* next = bytes.data();
        std::size_t left = bytes.size();
        typed(SDL_StepUTF8(&next, &left), input);
        return bytes.size() - left;
    }
    std::optional<Button> key = keyOfCharacter(lead);
    if (!key && lead >= 1 && lead <= 26) {
        holds_.keyArrived(Button::LeftCtrl, now_, input);
        key = buttonAfter(Button::A, lead - 1);
    }
    if (key) holds_.keyArrived(*key, now_, input);
    typed(lead, input);
    return 1;
}

std::size_t KeyDecoder::decodeSequence(std::string_view bytes, Input& input) {
    std::size_t end = 2;
    while (end < bytes.size() && bytes[end] >= 0x20 && bytes[end] < 0x40) ++end;
    if (end == bytes.size()) return end > longestSequence ? end : 0;
    const char final = bytes[end];
    if (final < 0x40) return end;  // Cut short by something else.

    const Parameters parameters{bytes.substr(2, end - 2)};
    const char first = bytes[2];
    if (first == '<') {
        if (final == 'M' || final == 'm') decodeMouse(parameters, final == 'M', input);
    } else if (first == '?') {
        if (final == 'u') releases_ = (parameters(0) & 2) != 0;
    } else if (first == 'I' || first == 'O') {
        focused = first == 'I';
        if (!focused) input.apply(FocusLostEvent{});
    } else {
        decodeKey(parameters, final, input);
    }
    return end + 1;
}

void KeyDecoder::decodeKey(const Parameters& parameters, char final, Input& input) {
    // The third number of a key is the one in its place on a US keyboard.
    const int code = parameters(0, 2) != 0 ? parameters(0, 2) : parameters(0);
    const std::optional<Button> key = final == 'u'   ? keyOfCode(code)
                                      : final == '~' ? keyOfTilde(code)
                                                     : keyOfLetter(final);
    const bool down = parameters(1, 1) != 3;
    if (final == 'u' && down) {
        for (int part = 0; part < Parameters::size; ++part) typed(parameters(2, part), input);
    }
    if (!key) return;
    if (releases_) {
        input.apply(ButtonEvent{*key, down ? 1.0F : 0.0F});
    } else if (down) {
        holds_.keyArrived(*key, now_, input);
    }
}

void KeyDecoder::decodeMouse(const Parameters& parameters, bool down, Input& input) const {
    constexpr int moved = 32, wheel = 64, extraButtons = 128;
    const int code = parameters(0);
    const int which = code & 3;
    input.apply(MouseEvent{{(parameters(1) - 0.5) * cellSize.x, (parameters(2) - 0.5) * cellSize.y}, true});
    if ((code & wheel) != 0) {
        constexpr Vec2 turns[] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
        input.apply(WheelEvent{turns[which]});
    } else if ((code & (moved | extraButtons)) == 0 && which < 3) {
        input.apply(ButtonEvent{buttonAfter(Button::MouseLeft, which), down ? 1.0F : 0.0F});
    }
}

void KeyDecoder::typed(char32_t character, Input& input) const {
    const bool control = character < 0x20 || (character >= 0x7f && character < 0xa0);
    if (textInput && !control) input.apply(TextEvent{character});
}

}  // namespace weft::detail::terminal
