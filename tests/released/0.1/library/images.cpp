// Pictures in memory and in files.
#include "../check.h"

namespace released {

CASE(images) {
    Image image{{3, 2}};
    CHECK(image.width() == 3 && image.height() == 2 && image.pixels().size() == 6 && image.at(2, 1) == nothing);
    image.at(1, 1) = {200, 100, 50, 128};
    const ImageView part = image.view().cropped({1, 1, 2, 1});
    CHECK(part.size() == PixelSize{2, 1} && part.stride == 3 && part.row(0)[0].r == 200 &&
          Image{part}.at(0, 0).a == 128);
    CHECK(ImageView{image.pixels().data(), 3, 2}.stride == 3);

    premultiply(image);
    CHECK(image.at(1, 1) == Rgba8{100, 50, 25, 128});
    unpremultiply(image.span());
    CHECK(image.at(1, 1) == Rgba8{199, 100, 50, 128});
    copyPixels(Image{{2, 1}, std::vector{red, blue}}, image.span().cropped({0, 0, 2, 1}));
    CHECK(image.at(1, 0) == blue && image != Image{} && Image{{1, 1}, {1, 2, 3}}.at(0, 0) == Rgba8{1, 2, 3});
    CHECK_THROWS(std::invalid_argument, copyPixels(Image{{1, 1}}, image));
    CHECK_THROWS(std::invalid_argument, Image{{-1, 1}});
}

CASE(pngFiles) {
    const LoadedImage tiles = loadPng("tiles.png");
    CHECK(tiles.indexed() && tiles.image.size() == PixelSize{12, 4} && tiles.indices[4] == 3);
    CHECK(tiles.palette == std::vector{red, green, blue, white} && tiles.image.at(8, 0) == blue);
    const LoadedImage swatches = loadImage("swatches.png");
    CHECK(!swatches.indexed() && swatches.image.at(3, 0) == Rgba8{200, 100, 50, 128});

    const std::vector<std::uint8_t> bytes = encodePng(swatches.image);
    CHECK(decodePng(bytes).image == swatches.image && decodePng(bytes, "a name").image == swatches.image);
    CHECK(decodeImage(bytes).image == swatches.image && decodeImage(bytes, "a name").image == swatches.image);
    savePng("saved.png", tiles.image);
    CHECK(loadPng(std::string{"saved.png"}).image == tiles.image);

    PngWriter writer{"strips.png", {2, 2}};
    writer.write(Image{{2, 1}, red});
    writer.write(Image{{2, 1}, blue});
    writer.finish();
    CHECK(loadPng(fs::path{"strips.png"}).image == Image{{2, 2}, {red, red, blue, blue}});
    CHECK_THROWS(std::logic_error, writer.finish());
    CHECK_THROWS(FileError, loadPng("absent.png"));
    CHECK_THROWS(FileError, decodePng(std::span{bytes}.first(20)));
}

// run.sh reads these two.
CASE(gifFiles) {
    GifWriter looping{"looping.gif", {3, 2}};
    looping.add(Image{{3, 2}, red}, 100);
    looping.add(Image{{3, 2}, blue}, 50);
    CHECK_THROWS(std::invalid_argument, looping.add(Image{{1, 1}, red}, 100));
    looping.finish();

    GifWriter once{"once.gif", {1, 1}, {.plays = 1}};
    once.add(Image{{1, 1}, red}, 30);
    CHECK(!fs::exists("once.gif"));
    once.finish();
}

CASE(asepriteFiles) {
    const std::vector<std::uint8_t> bytes = bytesInFile("hero.aseprite");
    CHECK(isAseprite(bytes) && !isAseprite(bytesInFile("tiles.png")));
    CHECK(decodeAseprite(bytes).frames.size() == 3 && decodeAseprite(bytes, "a name").size == PixelSize{4, 4});

    AsepriteFile file = loadAseprite("hero.aseprite");
    CHECK(file.colorMode == AsepriteColorMode::Indexed && file.palettes.at(0).at(3) == blue);
    CHECK(file.layers.at(1).name == "hat" && !file.layers[1].visible && file.layers[0].parent == -1);
    CHECK(file.frames[1].milliseconds == 200 && file.frames[1].cels.at(0).note == "step");
    CHECK(file.tags.at(1).direction == PlayDirection::Reverse && file.slices.at(0).name == "hand");
    CHECK(flatten(file).image == Image{{4, 4}, red} && flatten(file, 2).indices.at(0) == 3);
    CHECK(loadImage("hero.aseprite").image == Image{{4, 4}, red});
    file.layers[1].visible = true;
    CHECK(areaOfColor(flatten(file).image, white) == IntRect{0, 0, 1, 1});
    CHECK_THROWS(std::invalid_argument, flatten(file, 3));
}

CASE(fileSources) {
    const FileSource archive = [](const fs::path& path) -> std::optional<std::vector<std::uint8_t>> {
        if (path != "art/a.png") return std::nullopt;
        return std::vector<std::uint8_t>{1, 2};
    };
    CHECK(archive.resolve("maps/town.tmx", "..\\art/a.png") == "art/a.png" && archive.read("art/a.png").size() == 2);
    CHECK_THROWS(FileError, archive.read("art/b.png"));
    CHECK_THROWS(FileError,
                 FileSource{FileSource::Callback{[](const fs::path&) { return std::nullopt; }}}.read("tiles.png"));

    CHECK(fs::exists(programFolder() / "library") && fs::equivalent(assetPath("library"), programFolder() / "library"));
    CHECK_THROWS(FileError, assetPath("absent.png"));
}

CASE(comparingPictures) {
    const Image expected{{2, 1}, {red, blue}};
    const Image actual{{2, 1}, {red, {0, 0, 253}}};
    const PictureComparison result = comparePictures(actual, expected);
    CHECK(!result && result.differing == 1 && !result.message.empty() && result.difference.size() == expected.size());
    CHECK(comparePictures(actual, expected, {.levels = 2}).matches && comparePictures(actual, expected, {0, 0.5}));

    CHECK(!compareWithStored(actual, "stored.png"));
    savePng("stored.png", expected);
    CHECK(!compareWithStored(actual, "stored.png") && fs::exists("stored.actual.png") &&
          fs::exists("stored.difference.png"));
    CHECK(compareWithStored(actual, "stored.png", {2}) && !fs::exists("stored.actual.png"));
}

CASE(asciiGrids) {
    static_assert(asciiRamp == " .:-=+*#%@");
    // Y is 149.7, and 9 Y / 255 is 5.3.
    const AsciiCell cell = asciiCellOf(Image{{2, 2}, green});
    CHECK(cell == AsciiCell{green, 5} && cell.character() == '+' && cell.background() == Rgba8{0, 63, 0});

    const Image picture{{3, 1}, {black, white, white}};
    const AsciiGrid grid = quantizeAscii(picture, {2, 2});
    CHECK(grid.columns == 2 && grid.rows == 1 && grid.at(0, 0).color == Rgba8{127, 127, 127} &&
          grid.cells[1].glyph == 9);
    CHECK(fitAscii(picture, {3, 2}).at(0, 1).character() == ' ' && fitAscii(picture, {3, 2}).at(2, 1).glyph == 9);
}

}  // namespace released
