#include "compose/dead_locals.h"

#include <cstdint>

#include "compose/layer_view.h"

#ifdef _MSC_VER
#include <intrin.h>
#define WEFT_STACK_TOP() _AddressOfReturnAddress()
#define WEFT_NO_INLINE __declspec(noinline)
#else
#define WEFT_STACK_TOP() __builtin_frame_address(0)
#define WEFT_NO_INLINE [[gnu::noinline]]
#endif

namespace weft::detail {
namespace {

class DeadStack {
public:
    explicit DeadStack(const void* top) : top_{reinterpret_cast<std::uintptr_t>(top)} {}

    bool operator()(std::monostate) const { return false; }
    bool operator()(const SpriteContent& content) const { return holds(content.sprites); }
    bool operator()(const DepthContent& content) const { return holds(content.scene); }
    bool operator()(const ImageContent& content) const {
        return holds(content.texture) || holds(content.pixels.pixels);
    }
    bool operator()(const TileContent& content) const {
        return holds(content.cells) || holds(content.rowScroll) || holds(content.columnScroll) ||
               holds(content.substitutions);
    }

private:
    /// Less than any thread has left, so that nothing else can lie there.
    static constexpr std::uintptr_t depth = 1 << 15;

    bool holds(const void* address) const { return top_ - 1 - reinterpret_cast<std::uintptr_t>(address) < depth; }
    template <class T>
    bool holds(const Items<T>& items) const {
        return !items.empty() && holds(items.lender());
    }

    std::uintptr_t top_;
};

WEFT_NO_INLINE bool warnOfFirst(const FrameDrawState& frame, DeadStack dead) {
    const auto found =
        std::ranges::find_if(frame.layers, [&](const DrawLayer& layer) { return std::visit(dead, layer.content); });
    if (found == frame.layers.end()) return false;
    warn(text(layerName(*found, frame),
              " borrows a local variable of a draw callback, which has gone by the time the frame is drawn; use "
              "frame.addSprites or frame.keep"));
    return true;
}

}  // namespace

// It has no locals, since in WebAssembly a frame's address lies below them.
bool warnOfDeadLocal(const FrameDrawState& frame) { return warnOfFirst(frame, DeadStack{WEFT_STACK_TOP()}); }

}  // namespace weft::detail
