// Runs what the page's address names after its question mark: an example, `tour`, or `tour-` and one of its pages.
#include <emscripten.h>
#include <weft/assets.h>
#include <weft/error.h>

#include <algorithm>
#include <utility>

#include "demo/tour.h"
#include "examples.h"

namespace weft::site {
namespace {

/// A page has nothing to quit to, so the tour starts again.
[[noreturn]] void runTour(demo::Visit visit) {
    while (true) {
        GameEngine engine{demo::tourConfig(BackendKind::Cpu)};
        demo::Tour{engine, visit}.run();
        if (std::exchange(visit.switching, false)) visit.notice = "In a browser, Weft draws on the CPU";
    }
}

void run(const std::string& name) {
    if (name.empty() || name == "tour") runTour({});
    for (int page = 0; page < std::ssize(demo::pages); ++page) {
        if (name == "tour-" + std::string{demo::pages[page]->name}) runTour({.page = page, .guided = false});
    }
    const auto example = std::ranges::find(examples(), name, &Example::name);
    if (example == examples().end()) throw Error{"there is no example named " + name};
    std::filesystem::current_path(assetPath("examples"));
    example->run();
}

}  // namespace
}  // namespace weft::site

int main() { weft::site::run(emscripten_run_script_string("location.search.slice(1)")); }
