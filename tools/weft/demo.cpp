// `weft demo`: the tour on a display, or its pictures where there is none.
#include <weft/error.h>
#include <weft/png.h>

#include <cctype>
#include <cstdio>

#include "command.h"
#include "core/environment.h"
#include "core/files.h"
#include "core/text.h"
#include "demo/tour.h"

namespace weft::cli {

using namespace detail;

namespace {

using namespace demo;

struct DemoSettings {
    BackendKind backend = BackendKind::Auto;
    std::optional<int> page{};
    std::optional<std::filesystem::path> folder{};
    bool everyVariation = false;
    bool captions = true;
};

constexpr int pictureScale = 4;

std::string pageNames() {
    std::string names;
    for (const PageInfo* page : pages) names.append(names.empty() ? "" : ", ").append(page->name);
    return names;
}

int parsePage(std::string_view name) {
    const auto found = std::ranges::find(pages, name, &PageInfo::name);
    if (found == pages.end()) fail<UsageError>("there is no page \"", name, "\"; there are ", pageNames());
    return static_cast<int>(found - pages.begin());
}

/// "depth.png" for a page as it opens, and such as "depth-normals.png" for its other variations.
std::string pictureName(const PageInfo& page, int variation) {
    std::string name{page.name};
    if (variation == 0) return name + ".png";
    name += '-';
    for (const unsigned char letter : page.variations[variation]) {
        if (letter != ',') name += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
    }
    return name + ".png";
}

void writePictures(const DemoSettings& settings) {
    EngineConfig config = tourConfig(settings.backend);
    config.display = DisplayKind::Headless;
    config.interpolation = false;
    GameEngine engine{config};
    engine.window().size({pictureScale * viewport.width, pictureScale * viewport.height});

    const std::filesystem::path folder = std::filesystem::absolute(settings.folder.value_or("weft-demo"));
    std::error_code fault;
    std::filesystem::create_directories(folder, fault);
    if (fault) fail<FileError>(pathText(folder), ": cannot make the folder: ", fault.message());

    Visit visit{.captions = settings.captions, .guided = false};
    const Tour tour{engine, visit};
    int written = 0;
    for (visit.page = 0; visit.page < std::ssize(pages); ++visit.page) {
        if (settings.page && visit.page != *settings.page) continue;
        const PageInfo& page = *pages[visit.page];
        const auto count = settings.everyVariation ? std::ssize(page.variations) : 1;
        for (visit.variation = 0; visit.variation < count; ++visit.variation) {
            visit.tick = page.stillTick;
            engine.handleEvents();
            engine.render();
            engine.present();
            savePng(folder / pictureName(page, visit.variation), engine.window().capture());
            ++written;
        }
    }
    std::printf("%sWrote %d picture%s of the tour to %s\n", settings.folder ? "" : "There is no display. ", written,
                written == 1 ? "" : "s", pathText(folder).c_str());
}

/// A back end belongs to an engine, so a switch starts another one, in a window like the last.
void runTour(std::unique_ptr<GameEngine> engine, const DemoSettings& settings) {
    Visit visit{.page = settings.page.value_or(0), .captions = settings.captions, .guided = !settings.page};
    EngineConfig config = tourConfig(settings.backend);
    while (true) {
        Tour{*engine, visit}.run();
        if (!std::exchange(visit.switching, false)) return;

        const BackendKind last = engine->device().backend();
        const PixelSize size = engine->window().size();
        config.enhancements.fullscreen = engine->window().fullscreen();
        config.backend = last == BackendKind::Cpu ? BackendKind::Gpu : BackendKind::Cpu;
        // The old window stays until the new one works, but a terminal serves one engine at a time.
        if (engine->window().kind() != DisplayKind::Window) engine.reset();
        try {
            engine = std::make_unique<GameEngine>(config);
            visit.notice = "Drawing on " + engine->device().hardware();
        } catch (const Error& error) {
            visit.notice = error.what();
            config.backend = last;
            engine = std::make_unique<GameEngine>(config);
        }
        if (!config.enhancements.fullscreen) engine->window().size(size);
    }
}

/// Null if there is no display. Whoever names one gets that one, or its error.
std::unique_ptr<GameEngine> openDisplay(BackendKind backend) {
    const std::string named = environment("WEFT_DISPLAY");
    if (sameIgnoringCase(named, "headless") && environment("WEFT_TICKS").empty()) return nullptr;
    try {
        // Asking first would be a visit of its own, and a bare X server turns clients away just after its last one
        // left.
        return std::make_unique<GameEngine>(tourConfig(backend));
    } catch (const Error&) {
        if (!named.empty() || Window::available()) throw;
        return nullptr;
    }
}

}  // namespace

Command demoCommand() {
    const auto settings = std::make_shared<DemoSettings>();
    const std::vector<Option> options{
        {"--page", "NAME", "Start at, or picture only, one of: " + pageNames(),
         [settings](const std::string& name) { settings->page = parsePage(name); }},
        {"--pictures", "FOLDER", "Write a picture of each page, and open no window",
         [settings](const std::string& path) { settings->folder = parsePath(path); }},
        {"--all", "", "Write a picture of every variation of a page",
         [settings](const std::string&) { settings->everyVariation = true; }},
        {"--bare", "", "Hide the captions and keys", [settings](const std::string&) { settings->captions = false; }},
        backendOption(settings->backend)};
    const auto run = [settings] {
        if (settings->everyVariation && !settings->folder) fail<UsageError>("--all needs --pictures");
        std::unique_ptr<GameEngine> engine = settings->folder ? nullptr : openDisplay(settings->backend);
        engine ? runTour(std::move(engine), *settings) : writePictures(*settings);
    };
    return {"demo", "Opens a tour of what Weft draws; with no display, writes its pictures", options, run};
}

}  // namespace weft::cli
