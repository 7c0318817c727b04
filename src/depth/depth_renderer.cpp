#include <weft/depth.h>

#include "core/moved_from.h"
#include "depth/scene_renderer.h"
#include "depth/validation.h"

namespace weft {

using namespace detail;

struct DepthRenderer::State {
    explicit State(int threads) : pool{threads} {}

    ThreadPool pool;
    depth::SceneRenderer renderer{pool};
};

DepthRenderer::DepthRenderer(int threads) {
    depth::checkRange(threads, 0, 1024, "the number of threads");
    state_ = std::make_unique<State>(threads);
}

DepthRenderer::~DepthRenderer() = default;
DepthRenderer::DepthRenderer(DepthRenderer&&) noexcept = default;
DepthRenderer& DepthRenderer::operator=(DepthRenderer&&) noexcept = default;

std::uint64_t DepthRenderer::version() const { return stateOf(state_, "DepthRenderer").renderer.version(); }

ImageView DepthRenderer::render(const DepthScene& scene, PixelSize size, Point scroll) {
    return stateOf(state_, "DepthRenderer").renderer.render(scene, size, scroll);
}

}  // namespace weft
