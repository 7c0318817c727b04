// A renderer's shaders, curve masks and display filter.
#include "compose/renderer_state.h"
#include "device/checks.h"

namespace weft {

PostProcessStageId Renderer::registerPostProcessStage(LiteralPath shaderPath) {
    return registerPostProcessStage(*shaderPath.shader);
}

PostProcessStageId Renderer::registerPostProcessStage(const ShaderVariants& fragment) {
    return state().core->stages().add(*state().core, fragment);
}

CurveMaskId Renderer::bakeCurveMask(const Curve& boundary, float padding, int maxResolution) {
    return state().curveMasks.bake(boundary, padding, maxResolution);
}

ShapePoints Renderer::bakeCurveRegion(const Curve& boundary, float radius, const Transform& transform, float padding,
                                      int maxResolution) {
    if (!std::isfinite(radius)) fail<std::invalid_argument>("a shape's radius must be finite");
    ShapePoints shape = ShapePoints::fromCurve(boundary, radius, transform);
    shape.curveMask = bakeCurveMask(boundary, padding < 0 ? padding : padding + std::max(radius, 0.0F), maxResolution);
    return shape;
}

void Renderer::release(CurveMaskId mask) { state().curveMasks.release(mask); }

const DisplayFilter& Renderer::displayFilter() const noexcept {
    static constexpr DisplayFilter none{};
    return state_ ? state_->presentation.filter : none;
}

void Renderer::displayFilter(const DisplayFilter& filter) {
    checkKnown(filter.mask, PhosphorMask::Slot, "PhosphorMask");
    for (const float strength : {filter.scanlines, filter.maskStrength, filter.curvature, filter.vignette}) {
        if (!(strength >= 0 && strength <= 1)) {
            fail<std::invalid_argument>("a display filter's strengths are from 0 to 1, not ", strength);
        }
    }
    state().presentation.filter = filter;
}

}  // namespace weft
