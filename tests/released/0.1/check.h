// A few lines of test harness, and a small scene. It includes no standard header: <weft/weft.h> must provide them.
#pragma once

#include <weft/weft.h>

// Names in here hide any that Weft gains. Only library/game_names.cpp reserves names for games.
namespace released {
using namespace weft;
namespace fs = std::filesystem;

inline int checksMade = 0;
inline int checksFailed = 0;

inline void noteCheck(bool passed, const char* what, const char* file, int line) {
    ++checksMade;
    if (passed) return;
    ++checksFailed;
    std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
}

#define CHECK(...) released::noteCheck(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

#define CHECK_THROWS(Exception, ...)                                            \
    try {                                                                       \
        static_cast<void>(__VA_ARGS__);                                         \
        released::noteCheck(false, #__VA_ARGS__ " throws", __FILE__, __LINE__); \
    } catch (const Exception&) {                                                \
        ++released::checksMade;                                                 \
    }

struct Case {
    Case(const char* title, void (*body)()) : name{title}, run{body}, next{std::exchange(first, this)} {}

    static inline const Case* first = nullptr;
    const char* name;
    void (*run)();
    const Case* next;
};

#define CASE(name)                                   \
    static void name##Body();                        \
    static const Case name##Case{#name, name##Body}; \
    static void name##Body()

/// Returns the program's exit code.
inline int runCases() {
    for (const Case* one = Case::first; one != nullptr; one = one->next) {
        try {
            // An engine leaves its configuration behind as the defaults.
            EngineConfig::setActive({});
            one->run();
        } catch (const std::exception& error) {
            ++checksFailed;
            std::fprintf(stderr, "%s threw: %s\n", one->name, error.what());
        }
    }
    std::printf("%d checks, %d failed\n", checksMade, checksFailed);
    return checksMade > 0 && checksFailed == 0 ? 0 : 1;
}

inline constexpr Rgba8 red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};
inline constexpr Rgba8 yellow{255, 255, 0}, cyan{0, 255, 255}, magenta{255, 0, 255};
inline constexpr Rgba8 black{0, 0, 0}, white{255, 255, 255}, nothing{0, 0, 0, 0};

inline bool isAbout(double a, double b, double margin = 1e-5) { return std::abs(a - b) <= margin; }
inline bool isAbout(Point a, Point b) { return isAbout(a.x, b.x) && isAbout(a.y, b.y); }
inline bool isAbout(Rgba8 a, Rgba8 b, int levels = 1) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) <= levels;
}

/// The smallest rectangle round the pixels of one colour.
inline IntRect areaOfColor(ImageView picture, Rgba8 color) {
    IntRect area;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (picture.at(x, y) == color) area = area.united({x, y, 1, 1});
        }
    }
    return area;
}

inline std::vector<std::uint8_t> bytesInFile(const fs::path& file) { return FileSource{}.read(file); }

/// Counts warnings while it lives.
struct Warnings {
    ~Warnings() { setLogHandler(before); }

    int count = 0;
    LogHandler before = setLogHandler([this](std::string_view) { ++count; });
};

/// A 16x12 viewport on the CPU.
struct Stage {
    Image picture() { return {renderer.viewport().size(), renderer.captureViewport(frame)}; }
    Image picture(DrawLayer only) {
        frame.layers = {std::move(only)};
        return picture();
    }
    /// A white `area` on black.
    void showBlock(IntRect area) {
        const AtlasManifest art = renderer.uploadAtlas(Image{area.size(), white});
        frame.layers = {{.key = "block", .scroll = {-area.x, -area.y}, .content = ImageContent{art.atlasId}}};
    }
    Image after(Effect effect) {
        frame.postEffects = {std::move(effect)};
        return picture();
    }

    GraphicsDevice device{BackendKind::Cpu, {.backend = {.threads = 1}, .presentation = {.size = {16, 12}}}};
    Renderer renderer{device, {16, 12}};
    FrameDrawState frame;
};

}  // namespace released
