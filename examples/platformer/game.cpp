#include "game.h"

#include <weft/touch_controls.h>

#include "screens.h"

namespace wick {

EngineConfig gameConfig() {
    return {.title = "Wick",
            .viewport = {viewWidth, viewHeight},
            .tickRate = ticksPerSecond,
            .organization = "Weft",
            .debugKeys = true};
}

Game::Game(GameEngine& host, const std::filesystem::path& assets)
    : engine{host},
      level{loadMap(host.renderer(), assets / "level.tmx")},
      fox{loadSpriteSheet(host.renderer(), assets / "fox.aseprite")},
      beetle{loadSpriteSheet(host.renderer(), assets / "beetle.aseprite")},
      firefly{loadSpriteSheet(host.renderer(), assets / "firefly.aseprite")},
      lantern{loadSpriteSheet(host.renderer(), assets / "lantern.aseprite")},
      lighthouse{loadSpriteSheet(host.renderer(), assets / "lighthouse.aseprite")},
      mushroom{loadSpriteSheet(host.renderer(), assets / "mushroom.aseprite")},
      specks{loadSpriteSheet(host.renderer(), assets / "specks.aseprite")},
      icons{loadSpriteSheet(host.renderer(), assets / "icons.aseprite")},
      logo{loadSpriteSheet(host.renderer(), assets / "logo.png")},
      panel{loadSpriteSheet(host.renderer(), assets / "panel.png")},
      water{host.renderer().registerPostProcessStage("water.frag.hlsl")},
      sounds{host, assets / "sounds"} {
    watches_.push_back(engine.hotReload().watch(level));
    for (const auto& sheet : {fox, beetle, firefly, lantern, lighthouse, mushroom, specks, icons, logo, panel}) {
        watches_.push_back(engine.hotReload().watch(sheet));
    }

    engine.actions().define("jump", {Button::Space, Button::Z, Button::Up, Button::W, Button::PadSouth});
    engine.actions().define("choose", {Button::Enter, Button::Space, Button::Z, Button::PadSouth});
    engine.actions().define("menu", {Button::Escape, Button::P, Button::PadStart});
    setTouchControls(engine, {.buttons = {{"jump", "A"}}, .menuButtons = {{"menu", "II"}}});
    applyOptions();
    engine.states().push<Title>(*this);
}

Game::~Game() { engine.states().close(); }

bool Game::enabled(const Option& option) const { return engine.settings().get(option.name, option.standard); }

void Game::toggle(const Option& option) {
    engine.settings().set(option.name, !enabled(option));
    applyOptions();
}

void Game::applyOptions() {
    engine.renderer().displayFilter(enabled(televisionOption) ? DisplayFilter::crt() : DisplayFilter{});
    engine.audio().volume(SoundGroup::Music, enabled(musicOption) ? 1 : 0);
    engine.audio().volume(SoundGroup::Effects, enabled(soundsOption) ? 1 : 0);
    engine.window().fullscreen(enabled(fullscreenOption));
}

}  // namespace wick
