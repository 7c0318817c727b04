#include <SDL3/SDL_timer.h>
#include <weft/timestep.h>

namespace weft {
namespace {

class SystemClock final : public Clock {
public:
    std::chrono::nanoseconds now() override { return std::chrono::steady_clock::now().time_since_epoch(); }
    void sleepUntil(std::chrono::nanoseconds time) override {
        if (const std::chrono::nanoseconds left = time - now(); left.count() > 0) SDL_DelayPrecise(left.count());
    }
};

}  // namespace

Clock& Clock::system() {
    static SystemClock clock;
    return clock;
}

}  // namespace weft
