// BMFont, in its three spellings, and BDF.
#include <weft/log.h>
#include <weft/png.h>

#include "../../src/formats/font/typeface.h"
#include "refusal.h"

namespace weft::fuzz {
namespace {

/// Opens a bitmap font, whose every page is one small picture, and draws some text in it.
void readFont(std::span<const std::uint8_t> bytes) {
    static const std::vector<std::uint8_t> page = encodePng(Image{{8, 8}, {200, 100, 50, 25}});
    setLogHandler([](std::string_view) {});
    readOrRefuse([&] {
        const FileSource pages = [](const std::filesystem::path&) { return std::optional{page}; };
        const auto typeface = detail::openBitmapTypeface(bytes, "font", pages).typeface;
        if (typeface->metrics().lineHeight < 1) std::abort();
        std::vector<detail::ShapedGlyph> glyphs;
        typeface->shape(U"A\u65e5 \u00e9?\u00a0V", glyphs);
        for (const detail::ShapedGlyph& glyph : glyphs) {
            const detail::GlyphBitmap picture = typeface->rasterize(glyph.id, 1);
            if (std::ssize(picture.coverage) != picture.size.area()) std::abort();
        }
    });
}

}  // namespace
}  // namespace weft::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    weft::fuzz::readFont({data, size});
    return 0;
}
