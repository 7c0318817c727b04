#include "glade.h"
#include "page.h"

namespace weft::demo {
namespace {

enum DepthVariation : std::uint8_t { Lit, Unlit, Depth, Normals, Occlusion };
constexpr std::string_view depthVariations[]{"Every pass", "Unlit", "Depth", "Normals", "Occlusion"};

class DepthPage : public Page {
public:
    explicit DepthPage(Renderer& /*renderer*/) {}

    void draw(FrameDrawState& frame, int tick, int variation) override {
        DepthScene& scene = glade_.at(tick / double{ticksPerSecond});
        scene.lighting.enabled = scene.occlusion.enabled = scene.reflections.enabled = variation != Unlit;
        scene.show = variation == Depth       ? DepthBuffer::Depth
                     : variation == Normals   ? DepthBuffer::Normals
                     : variation == Occlusion ? DepthBuffer::Occlusion
                                              : DepthBuffer::Picture;
        frame.layers.push_back({.key = "glade", .content = DepthContent{&scene}});
    }

private:
    Glade glade_;
};

}  // namespace

const PageInfo depthPage{.name = "depth",
                         .title = "Depth in every pixel",
                         .summary = "Lights, shadows, fog, glass and reflections in a 2.5D scene",
                         .variations = depthVariations,
                         .stillTick = 130,
                         .open = openPage<DepthPage>};

}  // namespace weft::demo
