// With no arguments, runs the checks in a folder that holds a copy of data/. The other forms let run.sh see into files.
#include "../check.h"

namespace released {

/// Prints the size of a PNG and one of its pixels, as "16x12 ff0000ff".
static void printPixel(const char* file, int x, int y) {
    const Image image = loadPng(file).image;
    if (!IntRect::of(image.size()).contains(IntPoint{x, y})) throw std::out_of_range{"no such pixel"};
    const Rgba8 pixel = image.at(x, y);
    std::printf("%dx%d %02x%02x%02x%02x\n", image.width(), image.height(), pixel.r, pixel.g, pixel.b, pixel.a);
}

/// Prints the size of a GIF, its frames and its running time, as "4x4 3 frames 400 ms".
static void printGif(const char* file) {
    const std::vector<std::uint8_t> gif = bytesInFile(file);
    const auto word = [&](std::size_t at) { return gif.at(at) + 256 * gif.at(at + 1); };
    const auto tableBytes = [&](std::size_t flags) { return gif.at(flags) >= 128 ? 6 << (gif.at(flags) & 7) : 0; };
    int frames = 0;
    int milliseconds = 0;
    for (std::size_t at = 13 + tableBytes(10); gif.at(at) != ';'; ++at) {
        if (gif.at(at) == ',') {
            ++frames;
            at += 11 + tableBytes(at + 9);
        } else {
            if (gif.at(at + 1) == 0xf9) milliseconds += 10 * word(at + 4);
            at += 2;
        }
        while (gif.at(at) != 0) at += gif.at(at) + 1;
    }
    std::printf("%dx%d %d frames %d ms\n", word(6), word(8), frames, milliseconds);
}

}  // namespace released

int main(int argc, char** argv) try {
    if (argc == 1) return released::runCases();
    if (argc == 4) {
        released::printPixel(argv[1], std::stoi(argv[2]), std::stoi(argv[3]));
    } else {
        released::printGif(argv[1]);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "library: %s\n", error.what());
    return 1;
}
