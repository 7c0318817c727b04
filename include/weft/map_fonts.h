// Library: weft::world
#pragma once

#include <weft/font.h>
#include <weft/map.h>

#include <functional>

namespace weft {

namespace detail {
class Lettering;
}

/// The fonts that a map's text objects are drawn in; see `MapDrawOptions::fonts`. Copies share them, and must not be
/// used once the renderer has gone.
class MapFonts {
public:
    /// Gives the font for a style's family, size, weight and slant. It is asked once for each, when such text first
    /// nears the view. What it throws is a warning, and the built-in font is used.
    using Chooser = std::function<Font(const MapTextStyle&)>;

    /// With no chooser, all text is in the built-in font.
    explicit MapFonts(Renderer& renderer, Chooser choose = {});
    /// Moving copies, so it is never empty.
    MapFonts(const MapFonts&) = default;
    MapFonts& operator=(const MapFonts&) = default;

private:
    friend class detail::Lettering;

    std::shared_ptr<detail::Lettering> lettering_;
};

}  // namespace weft
