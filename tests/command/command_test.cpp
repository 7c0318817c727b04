// weft render and weft info, run as a user runs them.
#include <fcntl.h>
#include <gif_lib.h>
#include <unistd.h>

#include <clocale>
#include <csignal>

#include "core/files.h"
#include "support/aseprite_builder.h"
#include "support/child.h"
#include "world/map_kit.h"

namespace weft::test {

using namespace detail;

namespace {

using Words = std::vector<std::string>;

class WeftCommand : public testing::Test {
protected:
    WeftCommand() {
        savePng(dir / "dots.png", picture("ABCD"));
        save("map.tmx", tmx({3, 2}, {1, 1}, dots + csvLayer("1,2,0,3,4,1"), "backgroundcolor='#102030'"));
        AsepriteBuilder sprite{{1, 1}, AsepriteColorMode::Rgba, 50};
        sprite.layer({.name = "body"}).tags({{"swing", 1, 3, PlayDirection::PingPong}}).fill({}, ink('a'));
        for (const char letter : {'b', 'c', 'd'}) sprite.frame(10 * (letter - 'a' + 5)).fill({}, ink(letter));
        replaceFile(dir / "hero.ase", sprite.bytes());
    }

    void save(const std::filesystem::path& name, std::string_view content) {
        replaceFile(dir / name, bytesOfText(content));
    }

    static Words command(Words arguments) {
        arguments.insert(arguments.begin(), binaryDir() / "bin/weft");
        return arguments;
    }

    int run(Words arguments) {
        Child child{command(std::move(arguments)), {.folder = dir.path()}};
        const int status = child.wait();
        output = child.output();
        peakKilobytes = child.peakKilobytes();
        return status;
    }

    Image rendered(Words arguments) {
        arguments.insert(arguments.begin(), {"render", "-o", "out.png"});
        EXPECT_EQ(run(std::move(arguments)), 0);
        EXPECT_EQ(output, "");
        return loadPng(dir / "out.png").image;
    }

    /// One line with these words, this status, and the folder as it was.
    void expectRefusal(Words arguments, int status, std::initializer_list<std::string_view> words) {
        save("out.png", "old");
        const std::ptrdiff_t before = fileCount();
        arguments.insert(arguments.begin(), {"render", "-o", "out.png"});
        EXPECT_EQ(run(std::move(arguments)), status) << output;
        EXPECT_EQ(output.find('\n'), output.size() - 1) << output;
        for (const std::string_view word : words) EXPECT_NE(output.find(word), std::string::npos) << output;
        EXPECT_EQ(readFile(dir / "out.png"), bytesOfText("old"));
        EXPECT_EQ(fileCount(), before);
    }

    std::ptrdiff_t fileCount() const { return std::distance(std::filesystem::directory_iterator{dir.path()}, {}); }

    /// The first pixel of each frame, and its hundredths of a second.
    std::string played(Words arguments) {
        arguments.insert(arguments.begin(), {"render", "-o", "out.GIF"});
        EXPECT_EQ(run(std::move(arguments)), 0) << output;
        int error = 0;
        GifFileType* gif = DGifOpenFileName((dir / "out.GIF").c_str(), &error);
        if (gif == nullptr || DGifSlurp(gif) != GIF_OK) return "unreadable";
        std::string frames;
        for (int i = 0; i < gif->ImageCount; ++i) {
            GraphicsControlBlock control{};
            DGifSavedExtensionToGCB(gif, i, &control);
            const SavedImage& frame = gif->SavedImages[i];
            frames += text(static_cast<char>(frame.ImageDesc.ColorMap->Colors[frame.RasterBits[0]].Red),
                           control.DelayTime, ' ');
        }
        DGifCloseFile(gif, &error);
        return frames;
    }

    const ScratchDir dir;
    const std::string dots = tileset(1, {1, 1}, "dots.png");
    std::string output;
    long peakKilobytes = 0;
};

TEST_F(WeftCommand, ShowsATiledWorldOrOneOfItsMaps) {
    save("far.tmx", tmx({1, 1}, {1, 1}, dots + csvLayer("4")));
    // A world's sizes may be out of date, and its name does not say what it is.
    save("land.json", R"({"maps":[{"fileName":"map.tmx","x":-1,"y":0,"width":1,"height":1},
                                  {"fileName":"far.tmx","x":3,"y":2}]})");
    EXPECT_EQ(letters(rendered({"land.json"})), "AB.../CDA../....D");
    EXPECT_EQ(letters(rendered({"land.json", "--view", "0,1,4,2"})), "DA../...D");
    EXPECT_EQ(letters(rendered({"land.json", "--level", "far"})), "D");
    const Image colored = rendered({"land.json", "--background", "map"});
    EXPECT_EQ(colored.at(2, 0), rgb(0x102030));
    EXPECT_EQ(colored.at(3, 0), colors::transparent);

    EXPECT_EQ(run({"info", "land.json"}), 0);
    EXPECT_EQ(output,
              "format: tiled-world\nx: -1\ny: 0\nwidth: 5\nheight: 3\nlevels: 2\n"
              "  \"map\"  x=-1  y=0  width=3  height=2  file=map.tmx\n"
              "  \"far\"  x=3  y=2  width=1  height=1  file=far.tmx\n");
    expectRefusal({"land.json", "--level", "near"}, 1, {"land.json", "near"});
    expectRefusal({"map.tmx", "--world"}, 1, {"map.tmx", "not a Tiled world"});
    expectRefusal({"dots.png", "--world"}, 2, {"--world"});
    EXPECT_EQ(run({"render", "land.json", "-o", "dots.png"}), 1);
    std::filesystem::remove(dir / "far.tmx");
    expectRefusal({"land.json"}, 1, {"far.tmx", "land.json"});
}

TEST_F(WeftCommand, ShowsAnLdtkWorldOnlyWhenAsked) {
    const auto level = [](char letter, int x, int depth) {
        const Rgba8 color = ink(letter);
        char hex[8];
        std::snprintf(hex, sizeof hex, "#%02x%02x%02x", color.r, color.g, color.b);
        return text(R"({"identifier":")", letter, R"(","pxWid":2,"pxHei":1,"worldX":)", x, R"(,"worldDepth":)", depth,
                    R"(,"__bgColor":")", std::string_view{hex}, R"(","layerInstances":[]})");
    };
    save("game.ldtk",
         text(R"({"defs":{},"levels":[)", level('a', 0, 0), ',', level('b', 3, 0), ',', level('c', 1, -1), "]}"));
    EXPECT_EQ(letters(rendered({"game.ldtk"})), "aa");
    EXPECT_EQ(letters(rendered({"game.ldtk", "--world"})), "aa.bb");
    EXPECT_EQ(letters(rendered({"game.ldtk", "--world", "--level", "c"})), "cc");
    EXPECT_EQ(letters(rendered({"game.ldtk", "--depth", "-1"})), "cc");
    expectRefusal({"game.ldtk", "--depth", "4"}, 1, {"game.ldtk", "depth 4"});
}

TEST_F(WeftCommand, DrawsAViewAtAScaleOnABackground) {
    EXPECT_EQ(letters(rendered({"map.tmx"})), "AB./CDA");
    EXPECT_EQ(letters(rendered({"map.tmx", "--view", "-1,1,2,1", "--scale", "2"})), "..CC/..CC");
    EXPECT_EQ(rendered({"map.tmx", "--background", "map"}).at(2, 0), rgb(0x102030));
    EXPECT_EQ(rendered({"map.tmx", "--background", "#ff8000"}).at(2, 0), rgb(0xFF8000));
    EXPECT_EQ(letters(rendered({"dots.png", "--view", "2,0,3,1"})), "CD.");
}

TEST_F(WeftCommand, DrawsTextObjectsIfAsked) {
    save("sign.tmx",
         tmx({9, 11}, {1, 1}, "<objectgroup><object><text color='#ff8000'>|</text></object></objectgroup>"));
    const auto inked = [&](const Image& image) { return std::ranges::count(image.pixels(), rgb(0xFF8000)); };
    EXPECT_EQ(inked(rendered({"sign.tmx"})), 0);
    EXPECT_GE(inked(rendered({"sign.tmx", "--text"})), 7) << "a bar is at least as high as a capital";
    expectRefusal({"dots.png", "--text"}, 2, {"--text"});
}

TEST_F(WeftCommand, PicksFramesAndTagsAndAnimatesThem) {
    EXPECT_EQ(letters(rendered({"hero.ase", "--frame", "2"})), "c");
    EXPECT_EQ(letters(rendered({"hero.ase", "--tag", "swing"})), "b");
    EXPECT_EQ(letters(rendered({"hero.ase", "--tag", "swing", "--frame", "2"})), "d");
    EXPECT_EQ(played({"hero.ase"}), "a5 b6 c7 d8 ");
    EXPECT_EQ(played({"hero.ase", "--tag", "swing"}), "b6 c7 d8 c7 ");
    EXPECT_EQ(played({"hero.ase", "--frame", "1"}), "b6 ");

    const char* const frames =
        "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='3' "
        "duration='50'/></animation></tile>";
    save("water.tmx", tmx({1, 1}, {1, 1}, tileset(1, {1, 1}, "dots.png", frames) + csvLayer("1")));
    EXPECT_EQ(played({"water.tmx"}), "B10 D5 ");
    EXPECT_EQ(letters(rendered({"water.tmx", "--frame", "1"})), "D");
}

TEST_F(WeftCommand, APictureWiderThanATextureIsDrawnInStripsThatMeet) {
    savePng(dir / "weave.png", picture("ABC/DEF/GHI"));
    save("wide.tmx",
         tmx({16400, 300}, {1, 1}, "<imagelayer repeatx='1' repeaty='1'><image source='weave.png'/></imagelayer>"));
    const Image wide = rendered({"wide.tmx"});
    ASSERT_EQ(wide.size(), (PixelSize{16400, 300}));
    EXPECT_EQ(letters(wide.view().cropped({16383, 255, 3, 3})), "ABC/DEF/GHI");
    EXPECT_EQ(letters(wide.view().cropped({0, 252, 1, 6})), "A/D/G/A/D/G");
    EXPECT_EQ(letters(wide.view().cropped({16399, 299, 1, 1})), "H");
    std::filesystem::rename(dir / "out.png", dir / "wide.png");
    EXPECT_TRUE(samePicture(rendered({"wide.png"}), wide));
}

TEST_F(WeftCommand, ShowsProgressOnATerminalAndLeavesNothingWhenStopped) {
    save("huge.tmx", tmx({4000, 4000}, {32, 32}, ""));
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const std::ptrdiff_t before = fileCount();
    Child child{command({"render", "huge.tmx", "-o", "out.png"}),
                {.folder = dir.path(), .terminal = ptsname(terminal)}};
    EXPECT_TRUE(eventually([&] {
        char letter = 0;
        while (read(terminal, &letter, 1) == 1) output += letter;
        return output.starts_with("\rrendering   0%");
    }));
    child.signal(SIGTERM);
    EXPECT_EQ(child.wait(), -SIGTERM);
    EXPECT_EQ(fileCount(), before);
    close(terminal);
}

TEST_F(WeftCommand, NamesOnTheDiskMayHaveAnyCaseAccentsAndSpaces) {
    std::filesystem::create_directories(dir / "Mes cartes/Été");
    savePng(dir / "Mes cartes/Été/Mur Nord.PNG", picture("AB"));
    save("Mes cartes/FORÊT 1.TMX",
         tmx({2, 1}, {1, 1}, tileset(1, {1, 1}, "Été\\mur nord.png") + csvLayer("2,1", "offsetx='0.75'")));
    EXPECT_EQ(letters(rendered({"Mes cartes/FORÊT 1.TMX"})), ".BA");
}

TEST_F(WeftCommand, AProgramInADecimalCommaLocaleReadsTheSameNumbers) {
    WEFT_NEEDS(onPath("localedef"), "localedef");
    save("charmap", "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
    save("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    Child({"localedef", "-c", "-f", dir / "charmap", "-i", dir / "source", dir / "comma"}).wait();
    setenv("LOCPATH", dir.path().c_str(), 1);
    const bool switched = std::setlocale(LC_NUMERIC, "comma") != nullptr;
    unsetenv("LOCPATH");
    ASSERT_TRUE(switched);
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    const MapFiles files;
    EXPECT_EQ(files.read(tmx({1, 1}, {1, 1}, "<group offsetx='1.25'/>")).layers.at(0).offset.x, 1.25);
    const char* const json =
        R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[{"type":"group","offsetx":1.25}]})";
    EXPECT_EQ(files.read(json).layers.at(0).offset.x, 1.25);
    std::setlocale(LC_NUMERIC, "C");
}

TEST_F(WeftCommand, AFaultIsOneLineAndChangesNoFile) {
    expectRefusal({"lost.tmx"}, 1, {"lost.tmx", "No such file"});
    expectRefusal({"."}, 1, {"directory"});
    for (const std::string name : {"dots.png", "hero.ase", "map.tmx"}) {
        Bytes bytes = readFile(dir / name);
        bytes.resize(bytes.size() * 2 / 3);
        replaceFile(dir / ("cut-" + name), bytes);
        expectRefusal({"cut-" + name}, 1, {"cut-" + name, "truncated"});
    }
    save("large.tmx", "<map");
    std::filesystem::resize_file(dir / "large.tmx", (1U << 30) + 1);
    expectRefusal({"large.tmx"}, 1, {"large.tmx", "file size limit"});
    save("vast.tmx", tmx({1, 1}, {1 << 28, 1}, ""));
    expectRefusal({"vast.tmx"}, 1, {"vast.tmx", "limit", "--view"});
    expectRefusal({"hero.ase", "--frame", "4"}, 1, {"hero.ase", "frames 0 to 3"});
    expectRefusal({"hero.ase", "--tag", "run"}, 1, {"hero.ase", "\"run\""});
    EXPECT_EQ(run({"render", "map.tmx", "-o", "dots.png"}), 1);
    EXPECT_EQ(letters(loadPng(dir / "dots.png").image), "ABCD");
}

TEST_F(WeftCommand, WrongUsageIsStatusTwo) {
    expectRefusal({"map.tmx", "--scale", "0"}, 2, {"--scale"});
    expectRefusal({"map.tmx", "--view", "0,0,4"}, 2, {"X,Y,W,H"});
    expectRefusal({"map.tmx", "--tag", "swing"}, 2, {"--tag"});
    expectRefusal({"map.tmx", "--backend", "vulkan"}, 2, {"vulkan"});
    expectRefusal({}, 2, {"FILE"});
    EXPECT_EQ(run({"render", "map.tmx", "-o", "out.jpg"}), 2);
    EXPECT_EQ(run({}), 2);
    EXPECT_EQ(run({"--help"}), 0);
    EXPECT_NE(output.find("render"), std::string::npos);
    EXPECT_EQ(run({"--version"}), 0);
    EXPECT_TRUE(output.starts_with("weft "));
}

TEST_F(WeftCommand, BombsAreRefusedInLittleMemoryByTheLimitTheyPass) {
    const auto expectCheapRefusal = [&](const std::string& content, std::string_view limit) {
        save("bomb", content);
        expectRefusal({"bomb"}, 1, {"bomb", limit});
        EXPECT_LT(peakKilobytes, 256 * 1024);
    };
    // A zstd frame of 8192 blocks, each a run of 128 KB of one byte: a gigabyte.
    Bytes gigabyte{0x28, 0xB5, 0x2F, 0xFD, 0, 0x38};
    for (int block = 1; block <= 8192; ++block)
        gigabyte.insert(gigabyte.end(), {std::uint8_t(block < 8192 ? 2 : 3), 0, 0x10, 1});
    const std::string layer =
        text("<layer><data encoding='base64' compression='zstd'>", base64(gigabyte), "</data></layer>");
    for (const int side : {4, 8192})
        expectCheapRefusal(tmx({side, side}, {1, 1}, dots + layer), "decompressed size limit");

    expectCheapRefusal("<map width='2147483648' height='1' tilewidth='1' tileheight='1'/>", "limit of 67108864 cells");
    expectCheapRefusal(R"({"width":2147483648,"height":1,"tilewidth":1,"tileheight":1,"layers":[]})",
                       "limit of 67108864 cells");

    const auto nested = [](std::string_view open, std::string_view close) {
        std::string all;
        for (int i = 0; i < 200'000; ++i) all += i < 100'000 ? open : close;
        return all;
    };
    expectCheapRefusal(tmx({1, 1}, {1, 1}, nested("<group>", "</group>")), "nesting limit");
    expectCheapRefusal(nested(R"({"type":"group","layers":[)", "]}"), "nesting limit");
}

TEST_F(WeftCommand, EffectsAreThoseOfTheLibrary) {
    using Kind = ScreenSpaceEffectKind;
    Image source{{40, 30}};
    for (int i = 0; i < 40 * 24; ++i) source.pixels()[i] = rgb(i * 2654435761U);
    savePng(dir / "noise.png", source);
    constexpr Rgba8 inks[]{rgb(0x102030), rgb(0xf0e0d0)};
    const std::pair<const char*, Region> cases[]{
        {"row-displacement:amplitude=2,axis=vertical,edge=stretch",
         {.effects = {{.amplitude = 2, .frequency = 4, .axis = Axis::Vertical, .edge = Edge::Stretch}}}},
        {"ripple:decay=1",
         {.effects = {{.kind = Kind::Ripple, .amplitude = 3, .frequency = 6, .center = {20, 15}, .decay = 1}}}},
        {"swirl:center=9,7,radius=12",
         {.effects = {{.kind = Kind::Swirl, .amplitude = 180, .center = {9, 7}, .radius = 12}}}},
        {"ColorFill:fill=#ff8000,fill-intensity=2,rectangle=2,3,20,9,blend=multiply,alpha=0.5",
         {.shape = ShapePoints::rectangle({2, 3, 20, 9}),
          .effects = {{.kind = Kind::ColorFill, .fill = rgb(0xff8000), .fillIntensity = 2}},
          .alpha = 0.5F,
          .blend = BlendMode::Multiply}},
        {"transparency:circle=20,15,9,stencil=outside,feather=4",
         stencil(ShapePoints::circle({20, 15}, 9), StencilMode::TransparentOutside, 4)},
        {"gleam", {.effects = {{.kind = Kind::Gleam, .sweep = 0.5F, .gain = 1}}}},
        {"color_saturation:saturation=9", {.effects = {{.kind = Kind::ColorSaturation, .saturation = 9}}}},
        {"bloom:radius=8,intensity=200", {.effects = {{.kind = Kind::Bloom, .radius = 8, .intensity = 200}}}},
        {"glow:fill=0000ff,threshold=99",
         {.effects = {{.kind = Kind::Glow, .fill = rgb(0xff), .radius = 8, .threshold = 99, .intensity = 255}}}},
        {"mosaic:mosaicCell=3x5", {.effects = {{.kind = Kind::Mosaic, .mosaicCell = {3, 5}}}}},
        {"outline", {.effects = {{.kind = Kind::Outline, .radius = 1}}}},
        {"palette-quantize:quantizePalette=102030,f0e0d0,quantizeDither=1",
         {.effects = {{.kind = Kind::PaletteQuantize, .quantizePalette = inks, .quantizeDither = 1}}}},
        {"ascii:asciiMode=black-white",
         {.effects = {{.kind = Kind::Ascii, .asciiMode = AsciiQuantizeMode::BlackWhite}}}}};

    GraphicsDevice device{BackendKind::Cpu};
    Renderer renderer{device, {40, 30}};
    FrameDrawState frame{.layers = {{.key = "noise", .content = ImageContent{.pixels = source}}},
                         .background = colors::transparent};
    const auto expected = [&] { return Image{source.size(), renderer.captureViewport(frame)}; };
    for (const auto& [option, region] : cases) {
        frame.regions = {region};
        EXPECT_EQ(rendered({"noise.png", "--effect", option}), expected()) << option;
        EXPECT_NE(expected(), source) << option;
    }
    frame.regions = {cases[9].second, cases[0].second};
    EXPECT_EQ(rendered({"--effect", cases[9].first, "noise.png", "--effect", cases[0].first}), expected());

    expectRefusal({"noise.png", "--effect", "blur"}, 2, {"--effect", "\"blur\"", "bloom"});
    expectRefusal({"noise.png", "--effect", "bloom:gain=2"}, 2, {"\"gain\"", "radius"});
    expectRefusal({"noise.png", "--effect", "bloom:8"}, 2, {"FIELD=VALUE"});
    expectRefusal({"noise.png", "--effect", "bloom:intensity=256"}, 2, {"intensity", "255"});
    expectRefusal({"noise.png", "--effect", "outline:radius=99"}, 2, {"radius", "16"});
    expectRefusal({"noise.png", "--effect", "gleam", "--view", "0,0,9000,9"}, 1, {"limit for effects"});
}

TEST_F(WeftCommand, InfoListsSizesLayersLevelsAndTags) {
    const auto expectInfo = [&](Words arguments, std::initializer_list<std::string_view> parts) {
        arguments.insert(arguments.begin(), "info");
        EXPECT_EQ(run(std::move(arguments)), 0);
        for (const std::string_view part : parts)
            EXPECT_NE(output.find(part), std::string::npos) << part << " in " << output;
    };
    expectInfo({"dots.png"}, {"format: png\nwidth: 4\nheight: 1\n"});
    expectInfo({"hero.ase"}, {"frames: 4\n", "\"body\"", "\"swing\"  first=1  last=3  direction=pingpong"});
    expectInfo({"map.tmx", "--json"}, {"\"width\": 3,", "\"name\": \"ground\",", "\"tiles\": 5\n"});
    save("world.ldtk", R"({"defs":{},"levels":[{"identifier":"One","pxWid":1,"pxHei":1,"layerInstances":[]},
                          {"identifier":"Two","pxWid":2,"pxHei":1,"__bgColor":"#123456","layerInstances":[]}]})");
    expectInfo({"world.ldtk", "--level", "Two"}, {"width: 2\n", "levels: 2\n", "\"One\""});
    EXPECT_EQ(rendered({"world.ldtk", "--level", "Two"}), (Image{{2, 1}, rgb(0x123456)}));
}

TEST_F(WeftCommand, InfoHoldsNoPixelsOrCells) {
    // Each of these is 64 MB when decoded. The test's own memory is freed first, since a child starts with a copy.
    constexpr PixelSize size{4096, 4096};
    {
        const Image ones{size, {1, 0, 0, 0}};
        const std::span bytes{reinterpret_cast<const std::uint8_t*>(ones.pixels().data()), ones.pixels().size_bytes()};
        savePng(dir / "large.png", ones);
        replaceFile(dir / "large.ase",
                    AsepriteBuilder{size}.layer().cel({.size = size}, {bytes.begin(), bytes.end()}).bytes());
        save("large.tmx", tmx(size, {1, 1},
                              dots + "<layer><data encoding='base64' compression='zlib'>" + base64(zlibPacked(bytes)) +
                                  "</data></layer>"));
    }
    ASSERT_EQ(run({"info", "dots.png"}), 0);
    const long small = peakKilobytes;
    for (const char* file : {"large.png", "large.ase", "large.tmx"}) {
        EXPECT_EQ(run({"info", file}), 0) << output;
        EXPECT_NE(output.find("width: 4096\nheight: 4096\n"), std::string::npos) << output;
        EXPECT_LT(peakKilobytes, small + 16'000) << file;
    }
    EXPECT_NE(output.find("tiles=16777216"), std::string::npos) << output;
}

TEST_F(WeftCommand, APackedSheetShowsOneFrameAtItsOwnSizeOrPlaysATag) {
    save("pack.txt", "dots.png\nwide\nbounds:0,0,2,1\ndot\nbounds:3,0,1,1\nindex:1\ndot\nbounds:2,0,1,1\nindex:0\n");
    EXPECT_EQ(letters(rendered({"pack.txt"})), "AB");
    EXPECT_EQ(letters(rendered({"pack.txt", "--frame", "2"})), "D");
    EXPECT_EQ(played({"pack.txt", "--tag", "dot"}), "C10 D10 ");
    expectRefusal({"pack.txt", "--frame", "3"}, 1, {"pack.txt", "frames 0 to 2"});
    EXPECT_EQ(run({"render", "pack.txt", "-o", "dots.png"}), 1) << "a page is not replaced";

    save("pack.json", R"({"frames":[{"frame":{"w":1,"h":1}},{"frame":{"x":1,"w":1,"h":1}}],"meta":{"image":"dots.png",)"
                      R"("frameTags":[{"name":"a","from":0,"to":0},{"name":"a","from":1,"to":1}]}})");
    EXPECT_EQ(letters(rendered({"pack.json", "--tag", "a#2"})), "B");
    EXPECT_EQ(run({"info", "pack.json"}), 0);
    EXPECT_NE(output.find("\"a#2\"  first=1"), std::string::npos) << output;
}

TEST_F(WeftCommand, OtherPicturesOpenAndAGifPlays) {
    EXPECT_EQ(played({"hero.ase"}), "a5 b6 c7 d8 ");
    std::filesystem::rename(dir / "out.GIF", dir / "hero.gif");
    EXPECT_EQ(played({"hero.gif"}), "a5 b6 c7 d8 ");
    EXPECT_EQ(letters(rendered({"hero.gif", "--frame", "2"})), "c");
    for (const auto& [name, format] : {std::pair{"plain.jpg", "jpeg"}, {"4.bmp", "bmp"}, {"animated.gif", "gif"}}) {
        const std::string path = sourceDir() / "tests/formats/files/image" / name;
        EXPECT_EQ(rendered({path}).size(), (PixelSize{21, 13}));
        EXPECT_EQ(run({"info", path}), 0);
        EXPECT_TRUE(output.starts_with(text("format: ", format, "\nwidth: 21\nheight: 13\n"))) << output;
    }
}

TEST_F(WeftCommand, InfoStillRefusesAPngThatIsCutShortOrDamaged) {
    std::vector<std::uint8_t> png = readFile(dir / "dots.png");
    replaceFile(dir / "cut.png", std::span{png}.first(png.size() - 13));
    png[png.size() - 20] ^= 1;
    replaceFile(dir / "damaged.png", png);
    save("empty.png", "");
    for (const auto& [file, cause] :
         {std::pair{"cut.png", "truncated"}, {"damaged.png", "CRC"}, {"empty.png", "is empty"}}) {
        EXPECT_EQ(run({"info", file}), 1);
        EXPECT_NE(output.find(cause), std::string::npos) << output;
    }
}

TEST_F(WeftCommand, TextFromAFileCannotDriveTheTerminal) {
    const std::string hostile = "&#27;]0;x&#7;&#155;2J&#13;\x9B";
    save("names.tmx", tmx({1, 1}, {1, 1}, dots + csvLayer("9", text("name='", hostile, "' mode='", hostile, "'"))));
    save("path.tmx", tmx({1, 1}, {1, 1}, tileset(1, {1, 1}, hostile)));
    for (const Words& arguments : {Words{"info", "names.tmx"}, Words{"info", "names.tmx", "--json"},
                                   Words{"render", "names.tmx", "-o", "out.png"}, Words{"info", "path.tmx"}}) {
        run(arguments);
        EXPECT_NE(output.find("]0;x"), std::string::npos);
        EXPECT_EQ(output.find_first_of("\x1B\x07\r\x9B"), std::string::npos) << printable(output);
    }
}

}  // namespace
}  // namespace weft::test
