#include <weft/timestep.h>

#include "app/system.h"

namespace weft {
namespace {

class SystemClock final : public Clock {
public:
    std::chrono::nanoseconds now() override { return detail::systemTime(); }
    void sleepUntil(std::chrono::nanoseconds time) override {
        if (const std::chrono::nanoseconds left = time - now(); left.count() > 0) detail::sleepFor(left);
    }
};

}  // namespace

Clock& Clock::system() {
    static SystemClock clock;
    return clock;
}

}  // namespace weft
