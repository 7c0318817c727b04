#include "tour.h"

#include <cstdio>
#include <weft/chrono.inc>

#include "hud.h"

namespace weft::demo {
namespace {

constexpr int pageCount = static_cast<int>(pages.size());
constexpr int guidedTicks = 13 * ticksPerSecond;
constexpr int fadeLength = 14;
constexpr int noticeLength = 6 * ticksPerSecond;

int wrapped(int place, int count) { return (place + count) % count; }

}  // namespace

EngineConfig tourConfig(BackendKind backend) {
    return {
        .title = "Weft demo", .viewport = viewport, .tickRate = ticksPerSecond, .backend = backend, .debugKeys = true};
}

Tour::Tour(GameEngine& engine, Visit& visit) : engine_{engine}, visit_{visit}, fadeTicks_{fadeLength} {
    using enum Button;
    ActionMap& actions = engine.actions();
    actions.define("pause", {Space, PadSouth});
    actions.define("back end", {B, PadNorth});
    actions.define("crt", {C, PadWest});
    actions.define("captions", {H, PadEast});
    actions.define("quit", {Escape, Q});
    engine.window().title("Weft demo - " + std::string{backendName(engine.device().backend())});
    engine.onUpdate([this](const Input& input) { update(input); });
    engine.onDraw([this](FrameDrawState& frame) { draw(frame); });
    engine.onDrawUi([this](SpriteBatch& batch) { drawUi(batch); });
}

void Tour::turnTo(int page) {
    visit_.page = wrapped(page, pageCount);
    visit_.variation = visit_.tick = fadeTicks_ = 0;
    visit_.paused = false;
    openedPage_ = -1;
}

void Tour::update(const Input& input) {
    if (input.anyPressed()) visit_.guided = false;
    if (!visit_.paused) ++visit_.tick;
    if (fadeTicks_ < fadeLength) ++fadeTicks_;
    if (!visit_.notice.empty() && ++noticeTicks_ > noticeLength) visit_.notice.clear();

    if (input.pressed("right") || (visit_.guided && visit_.tick >= guidedTicks)) turnTo(visit_.page + 1);
    if (input.pressed("left")) turnTo(visit_.page - 1);
    for (int page = 0; page < pageCount; ++page) {
        if (input.pressed(static_cast<Button>(static_cast<int>(Button::Digit1) + page))) turnTo(page);
    }
    const int step = int{input.repeated("down")} - int{input.repeated("up")};
    visit_.variation = wrapped(visit_.variation + step, static_cast<int>(pages[visit_.page]->variations.size()));
    visit_.paused ^= input.pressed("pause");
    visit_.crt ^= input.pressed("crt");
    visit_.captions ^= input.pressed("captions");
    // On release, or the next window could find the key still down and switch back.
    visit_.switching = input.released("back end");
    if (visit_.switching || input.pressed("quit")) engine_.quit();
}

void Tour::draw(FrameDrawState& frame) {
    Renderer& renderer = engine_.renderer();
    const PageInfo& info = *pages[visit_.page];
    if (openedPage_ != visit_.page) {
        page_ = info.open(renderer);
        openedPage_ = visit_.page;
    }
    renderer.automaticInterpolation(info.smooth && engine_.config().interpolation);
    renderer.displayFilter(visit_.crt ? DisplayFilter::crt() : DisplayFilter{});
    const auto started = std::chrono::steady_clock::now();
    page_->draw(frame, visit_.tick, visit_.variation);
    summedMs_ += std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - started}.count();
    if (fadeTicks_ < fadeLength) {
        frame.regions.push_back({.effects = {effects::colorFill({.color = colors::black})},
                                 .alpha = 1 - static_cast<float>(fadeTicks_) / fadeLength});
    }
}

/// Twice a second, so that it can be read. With no display, time means nothing, and pictures stay the same.
void Tour::measure() {
    constexpr int frames = 30;
    if (engine_.window().kind() == DisplayKind::Headless) return;
    summedMs_ += engine_.renderer().renderStats().lastFrame.composeMs;
    if (++summedFrames_ < frames) return;
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.2f ms to describe and compose", summedMs_ / frames);
    status_ = text.data();
    summedMs_ = summedFrames_ = 0;
}

void Tour::drawUi(SpriteBatch& batch) {
    Hud hud{batch, engine_.window().pictureArea()};
    page_->drawUi(hud, visit_.variation);
    measure();
    if (!visit_.captions) return;
    const PageInfo& info = *pages[visit_.page];
    hud.bars({.page = visit_.page,
              .pageCount = visit_.notice.empty() ? pageCount : 0,
              .title = info.title,
              .summary = visit_.notice.empty() ? info.summary : visit_.notice,
              .variation = info.variations[visit_.variation],
              .backend = engine_.device().backend() == BackendKind::Cpu ? "Back end: CPU" : "Back end: GPU",
              .status = status_,
              .paused = visit_.paused});
}

}  // namespace weft::demo
