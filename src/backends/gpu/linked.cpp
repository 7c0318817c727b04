// This object goes into every program that links weft::gpu. Inside an archive it would be dropped, as nothing names it.
#include "backends/factory.h"
#include "backends/gpu/gpu_backend.h"

// A game's own globals may make a device, so this runs before them.
#ifdef _MSC_VER
#pragma warning(disable : 4073)
#pragma init_seg(lib)
#define WEFT_EARLY
#else
#define WEFT_EARLY [[gnu::init_priority(101)]]
#endif

namespace weft::detail::gpu {
namespace {

struct Announcer {
    Announcer() { provideGpuBackend({makeBackend, nativeWindowOf}); }
};

WEFT_EARLY const Announcer announcer;

}  // namespace
}  // namespace weft::detail::gpu
