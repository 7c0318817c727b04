#pragma once

#include <weft/font.h>

#include <list>
#include <span>

namespace weft::detail {

/// Fonts that follow the display's scale. Each stays where it is, and the same arguments give the same one.
class UiFonts {
public:
    explicit UiFonts(GraphicsDevice& device) : device_{device} {}

    /// These two throw FileError.
    const Font& load(const std::filesystem::path& file, const FontOptions& options, double displayScale);
    const Font& load(std::span<const std::uint8_t> bytes, const FontOptions& options, double displayScale);
    void rescale(double displayScale) {
        for (Entry& entry : entries_) entry.font = entry.remake(device_, entry, displayScale);
    }

private:
    struct Entry {
        /// Empty for one that came from memory.
        std::filesystem::path file;
        std::vector<std::uint8_t> bytes;
        FontOptions options;
        Font font;
        /// A pointer, so that a game which loads no font does not link FreeType.
        Font (*remake)(GraphicsDevice& device, const Entry& entry, double displayScale);
    };

    static Font remake(GraphicsDevice& device, const Entry& entry, double displayScale);

    GraphicsDevice& device_;
    std::list<Entry> entries_;
};

}  // namespace weft::detail
