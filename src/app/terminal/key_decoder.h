#pragma once

#include "app/terminal/key_holds.h"

namespace weft::detail::terminal {

/// Turns what a terminal sends into input: plain keys, xterm's sequences, the kitty keyboard protocol, SGR mouse
/// reports and focus reports. Whatever it does not know is skipped.
class KeyDecoder {
public:
    /// Call it every frame, even with no bytes. A sequence may be split across calls. `now` is in seconds.
    void decode(std::string_view bytes, double now, Input& input);
    /// The character of the key that the kitty protocol's `parameters` say was pressed with Ctrl alone; or else 0.
    static char32_t keyWithControl(std::string_view parameters);

    /// Window pixels to a cell, for the mouse.
    Point cellSize{1, 2};
    bool textInput = false;
    bool focused = true;

private:
    class Parameters;

    /// These three return the bytes that they used, or 0 if the sequence is not whole yet.
    std::size_t decodeOne(std::string_view bytes, bool stale, Input& input);
    std::size_t decodeCharacter(std::string_view bytes, Input& input);
    std::size_t decodeSequence(std::string_view bytes, Input& input);

    void decodeKey(const Parameters& parameters, char final, Input& input);
    void decodeMouse(const Parameters& parameters, bool down, Input& input) const;
    void typed(char32_t character, Input& input) const;

    std::string waiting_;
    double now_ = 0;
    double lastByte_ = 0;
    /// The terminal has said that it reports releases.
    bool releases_ = false;
    KeyHolds holds_;
};

}  // namespace weft::detail::terminal
