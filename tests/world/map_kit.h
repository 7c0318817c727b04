// Small maps written in a test, with their files in memory.
#pragma once

#include <weft/graphics_device.h>
#include <weft/log.h>
#include <weft/map.h>
#include <weft/png.h>

#include <random>

#include "core/text.h"
#include "support/backends.h"
#include "support/damage.h"
#include "support/pictures.h"

namespace weft::test {

using namespace detail;

inline std::vector<std::uint8_t> bytesOfText(std::string_view text) { return {text.begin(), text.end()}; }

/// The colour that stands for a letter in `picture`; a dot is transparent.
inline Rgba8 ink(char letter) {
    const auto channel = [&](int factor) { return static_cast<std::uint8_t>(letter * factor); };
    return letter == '.' ? colors::transparent : Rgba8{channel(1), channel(37), channel(101)};
}

/// A picture from rows of letters, such as "AB/CD".
inline Image picture(std::string_view rows) {
    std::vector<Rgba8> pixels;
    for (const char letter : rows) {
        if (letter != '/') pixels.push_back(ink(letter));
    }
    const PixelSize size{static_cast<int>(std::min(rows.find('/'), rows.size())),
                         1 + static_cast<int>(std::ranges::count(rows, '/'))};
    return {size, std::move(pixels)};
}

/// The reverse of `picture`; a colour that is no letter's is a question mark.
inline std::string letters(ImageView image) {
    std::string rows;
    for (int y = 0; y < image.height; ++y) {
        if (y > 0) rows += '/';
        for (const Rgba8 pixel : image.row(y)) {
            const char letter = pixel.a == 0 ? '.' : static_cast<char>(pixel.r & 0x7F);
            rows += ink(letter) == pixel ? letter : '?';
        }
    }
    return rows;
}

inline std::string base64(std::span<const std::uint8_t> bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string encoded;
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const int two = bytes[bit / 8] << 8 | (bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0);
        encoded += digits[two >> (10 - bit % 8) & 63];
    }
    return encoded + std::string((4 - encoded.size() % 4) % 4, '=');
}

inline std::string tmx(PixelSize cells, PixelSize tile, std::string_view body, std::string_view attributes = {}) {
    return text("<map width='", cells.width, "' height='", cells.height, "' tilewidth='", tile.width, "' tileheight='",
                tile.height, "' ", attributes, ">\n", body, "\n</map>\n");
}

inline std::string tileset(int firstId, PixelSize tile, std::string_view image, std::string_view body = {},
                           std::string_view attributes = {}) {
    return text("<tileset firstgid='", firstId, "' tilewidth='", tile.width, "' tileheight='", tile.height, "' ",
                attributes, "><image source='", image, "'/>", body, "</tileset>\n");
}

inline std::string csvLayer(std::string_view cells, std::string_view attributes = "name='ground'") {
    return text("<layer ", attributes, "><data encoding='csv'>", cells, "</data></layer>\n");
}

/// Files in memory, and the warnings that were logged while it lived.
class MapFiles {
public:
    MapFiles() : before_{setLogHandler([this](std::string_view line) { warnings.emplace_back(line); })} {}
    ~MapFiles() { setLogHandler(before_); }
    MapFiles(const MapFiles&) = delete;
    MapFiles& operator=(const MapFiles&) = delete;

    void add(const std::string& path, std::string_view content) { files[path] = bytesOfText(content); }
    void addPicture(const std::string& path, std::string_view rows) { files[path] = encodePng(picture(rows)); }

    MapOptions options(std::string level = {}) const {
        return {std::move(level), [this](const std::filesystem::path& path) {
                    const auto found = files.find(path.generic_string());
                    return found != files.end() ? std::optional{found->second} : std::nullopt;
                }};
    }
    MapData read(std::string_view content, std::string level = {}) const {
        return readMapFromMemory(bytesOfText(content), "map", options(std::move(level)));
    }

    std::map<std::string, std::vector<std::uint8_t>> files;
    std::vector<std::string> warnings;

private:
    LogHandler before_;
};

/// One device for each back end, since a GPU takes a while to start.
class MapTest : public BackendTest, public MapFiles {
protected:
    static void TearDownTestSuite() { devices().clear(); }

    Map load(std::string_view content, std::string level = {}) {
        return loadMapFromMemory(renderer, bytesOfText(content), "map", options(std::move(level)));
    }

    Camera cameraOn(IntRect view) {
        renderer.viewport({view.width, view.height});
        Camera camera{{.viewport = renderer.viewport()}};
        camera.moveTo(view.position());
        return camera;
    }

    Image capture(const FrameDrawState& frame) { return {renderer.viewport().size(), renderer.captureViewport(frame)}; }

    Image draw(const Map& map, const Camera& camera, const MapDrawOptions& how = {}) {
        FrameDrawState frame{.background = colors::transparent};
        map.addLayers(frame, camera, how);
        return capture(frame);
    }

    /// The whole map, as letters.
    std::string shown(const Map& map, const MapDrawOptions& how = {.parallax = false, .background = false}) {
        return letters(draw(map, cameraOn(map.data().bounds), how));
    }
    std::string shown(std::string_view content) { return shown(load(content)); }

    /// A layer of 1x1 tiles that are `pattern(x, y)`.
    Map patterned(IntRect area) {
        MapData data{.grid = {.tileSize = {1, 1}},
                     .tilesets = {{.image = 0, .tileSize = {1, 1}}},
                     .images = {{.pixels = picture("ABCD")}}};
        data.layers.push_back({.name = "ground", .grid = data.grid});
        std::vector<MapCell> row(area.width);
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = 0; x < area.width; ++x) row[x] = {1 + pattern({area.x + x, y})};
            data.layers[0].cells.setRow({area.x, y}, row);
        }
        return {renderer, std::move(data)};
    }
    static std::uint32_t pattern(IntPoint at) { return Key{Key{at.x}, at.y}.value() % 4; }
    static Image patternIn(IntRect view, IntRect area) {
        Image image{view.size()};
        for (int i = 0; i < view.size().area(); ++i) {
            const IntPoint at = view.position() + IntPoint{i % view.width, i / view.width};
            if (area.contains(at)) image.pixels()[i] = ink(static_cast<char>('A' + pattern(at)));
        }
        return image;
    }

    /// Spoils a sound map in many seeded ways, each of which must be drawn or properly refused. Returns the share
    /// drawn.
    double drawDamaged(const std::string& sound) {
        constexpr std::array extremes{"0",     "-1",        "3",          "0.5",       "1e-300",
                                      "16385", "536870912", "-536870912", "2147483648"};
        const unsigned seeds = onCpu() ? 1000 : 30;
        int drawn = 0;
        for (unsigned seed = 0; seed < seeds; ++seed) {
            std::mt19937 random{seed};
            std::string content = sound;
            for (int edit = 0; edit < 2; ++edit) {
                const std::size_t at = content.find_first_of("0123456789", random() % content.size());
                if (at != std::string::npos) content.replace(at, 1, extremes[random() % extremes.size()]);
            }
            const auto bytes = seed % 3 == 0 ? damaged(bytesOfText(content), seed) : bytesOfText(content);
            const auto loadAndDraw = [&] {
                draw(loadMapFromMemory(renderer, bytes, "map", options()), cameraOn({-2, -2, 8, 8}));
                ++drawn;
            };
            SCOPED_TRACE(content);
            testing::AssertionResult result = testing::AssertionSuccess();
            EXPECT_NO_THROW(result = loadsOrRefuses(loadAndDraw, ""));
            EXPECT_TRUE(result);
        }
        return 1.0 * drawn / seeds;
    }

    Renderer renderer{device()};

private:
    static std::map<BackendKind, GraphicsDevice>& devices() {
        static std::map<BackendKind, GraphicsDevice> each;
        return each;
    }
    static GraphicsDevice& device() {
        return devices().try_emplace(GetParam(), GetParam(), DeviceOptions{.backend = backendOptions()}).first->second;
    }
};

}  // namespace weft::test
