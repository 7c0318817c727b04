// The plain scenes in Chromium, against Canvas 2D in the same page and against Weft outside it.
#include <hwy/targets.h>

#include "browser.h"
#include "peers.h"
#include "stage.h"

namespace weft::bench {
namespace {

/// Both sides end with their pixels in a canvas.
Contest againstCanvas(const std::string& name, test::Tolerance canvasTolerance = test::exact) {
    const auto browser = std::make_shared<Browser>();
    browser->ask("openScene " + name);
    const auto scene = std::make_shared<const Scene>(plainScene(name));
    const Expectation expected = peerExpectation(scene, canvasTolerance);
    return {browserSide(browser, "shown", "Weft", peerExpectation(scene)),
            {browserSide(browser, "bitmaps", "Canvas 2D, bitmaps", expected),
             browserSide(browser, "atlas", "Canvas 2D, one atlas", expected)}};
}

/// Both sides end with their pixels in memory.
Contest againstNative(const std::shared_ptr<Browser>& browser, const std::string& name) {
    browser->ask("openScene " + name);
    const auto scene = std::make_shared<const Scene>(plainScene(name));
    Side native = weftSide(*scene, 1, "Weft with SSE4, " + name);
    const Expectation expected = peerExpectation(scene, native.expected->tolerance);
    return {browserSide(browser, "drawn", "Weft", expected), {std::move(native)}};
}

Contest worstAgainstNative() {
    const auto browser = std::make_shared<Browser>();
    hwy::SetSupportedTargetsForTest(HWY_SSE4);
    const std::shared_ptr<void> heldToSse4{nullptr, [](void*) { hwy::SetSupportedTargetsForTest(0); }};
    Contest contest = againstNative(browser, "tiles");
    for (const char* name : {"tiles-1080", "sprites", "alpha", "rotate", "mode7"})
        contest.more.emplace_back([browser, name, heldToSse4] { return againstNative(browser, name); });
    return contest;
}

const Workload webWorkloads[]{
    {900, "web-tiles", 3, [] { return againstCanvas("tiles"); }},
    {901, "web-sprites", 3, [] { return againstCanvas("sprites"); }},
    // Chromium's blend does not round to nearest, and a pixel here has a dozen of them.
    {902, "web-alpha", 3, [] { return againstCanvas("alpha", {.levels = 8, .strays = 0.0001}); }},
    {903, "web-native", 0.6, worstAgainstNative},
};

}  // namespace
}  // namespace weft::bench
