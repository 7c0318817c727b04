// JPEG, BMP and GIF.
#include "formats/gif/read.h"
#include "formats/raster/raster.h"
#include "refusal.h"

using namespace weft::detail;

namespace {

void checkIndices(const weft::LoadedImage& loaded) {
    for (std::size_t i = 0; i < loaded.indices.size(); ++i) {
        if (loaded.palette.at(loaded.indices[i]) != loaded.image.pixels()[i]) std::abort();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    weft::fuzz::readOrRefuse([&] {
        const std::span bytes{data, size};
        if (rasterFormatOf(bytes) != RasterFormat::Gif) return checkIndices(decodeRaster(bytes));
        const GifOutline gif = readGifOutline(bytes, "GIF");
        // A large canvas is allowed, but only makes the same code slower.
        if (gif.size.area() > 1 << 16) return;
        GifPlayer player{bytes, "GIF"};
        for (int frame = 0; frame < std::ssize(gif.milliseconds); ++frame) checkIndices(player.show(frame));
    });
    return 0;
}
