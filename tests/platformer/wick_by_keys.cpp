// The platformer in a real window, played to its end by key events that a driver sends.
#include <weft/assets.h>
#include <weft/error.h>

#include <cstdio>

#include "real_keys.h"
#include "route.h"

namespace weft::test {
namespace {

class KeyPilot : public Pilot {
public:
    explicit KeyPilot(RealKeys& keys) : Pilot{keys.configured(wick::gameConfig()), assetPath("wick")}, keys_{keys} {
        keys.attach(engine);
    }

    void set(Button button, bool down) override { keys_.set(button, down); }
    void tick() override { engine.runTicks(1); }

private:
    RealKeys& keys_;
};

void play() {
    RealKeys keys;
    KeyPilot pilot{keys};
    playToTheEnd(pilot, [&](std::string_view name) {
        pilot.tick();
        keys.look(name);
    });
    const wick::World& world = pilot.world();
    if (pilot.on<wick::Ending>() == nullptr || !world.fireflies.empty()) throw Error{"the route did not win the game"};
    std::printf("caught %d fireflies in %d ticks on the %s back end\n", world.caught, *world.finishedAt,
                std::string{backendName(pilot.engine.device().backend())}.c_str());
    keys.finish();
}

}  // namespace
}  // namespace weft::test

int main() try { weft::test::play(); } catch (const std::exception& error) {
    std::fprintf(stderr, "wick_by_keys: %s\n", error.what());
    return 1;
}
