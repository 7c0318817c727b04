// What a map needs of MapFonts. It is reached through a virtual call, so that only a game which makes a MapFonts
// carries the code that lays out text.
#pragma once

#include <weft/map_fonts.h>

#include "world/map_placing.h"

namespace weft::detail {

/// An object's text, laid out from its `position` and not rotated.
struct LaidText {
    /// A glyph, or a line under or through some.
    struct Mark {
        Placement placement;
        Rgba8 tint;
    };

    std::vector<Mark> marks;
    /// The rectangle round them.
    Rect box;
    /// Of all that it was made from.
    std::uint64_t fingerprint = 0;
};

class Lettering {
public:
    static Lettering& of(const MapFonts& fonts) { return *fonts.lettering_; }

    virtual ~Lettering() = default;
    /// Makes `laid` that of the object. It allocates nothing if it already is.
    virtual void update(LaidText& laid, const MapObject& object) = 0;
};

}  // namespace weft::detail
