#include "backends/direct2d/painter.h"

// After the rest of Windows' headers, which com.h configures.
#include <d2d1effects.h>

namespace weft::detail::direct2d {
namespace {

D2D1_MATRIX_3X2_F matrixOf(const Transform& transform) {
    const auto entry = [&](int index) { return static_cast<float>(transform.m[index] / transform.m[8]); };
    return D2D1::Matrix3x2F{entry(0), entry(3), entry(1), entry(4), entry(2), entry(5)};
}

D2D1_RECT_F edgesOf(const Rect& area) {
    return {float(area.x), float(area.y), float(area.right()), float(area.bottom())};
}

D2D1_EXTEND_MODE extendModeOf(seam::Address address) {
    constexpr D2D1_EXTEND_MODE modes[] = {D2D1_EXTEND_MODE_CLAMP, D2D1_EXTEND_MODE_WRAP, D2D1_EXTEND_MODE_MIRROR};
    return modes[static_cast<int>(address)];
}

D2D1_INTERPOLATION_MODE interpolationOf(seam::Filter filter) {
    constexpr D2D1_INTERPOLATION_MODE modes[] = {D2D1_INTERPOLATION_MODE_NEAREST_NEIGHBOR,
                                                 D2D1_INTERPOLATION_MODE_LINEAR, D2D1_INTERPOLATION_MODE_ANISOTROPIC};
    return modes[static_cast<int>(filter)];
}

void setProperty(ID2D1Effect* effect, UINT32 index, const auto& value) {
    check(effect->SetValue(index, D2D1_PROPERTY_TYPE_UNKNOWN, reinterpret_cast<const BYTE*>(&value), sizeof value),
          "set up an effect");
}

ComPtr<ID2D1Image> outputOf(ID2D1Effect* effect, ID2D1Image* input) {
    ComPtr<ID2D1Image> output;
    effect->SetInput(0, input, TRUE);
    effect->GetOutput(&output);
    return output;
}

}  // namespace

Painter::Painter(const Device& device) : device_{device}, context_{device.context()} {
    const D2D1_BITMAP_BRUSH_PROPERTIES1* defaults = nullptr;
    check(context_->CreateBitmapBrush(nullptr, defaults, nullptr, &brush_), "make a brush");
}

HRESULT Painter::bind(ID2D1Bitmap1* target) {
    const HRESULT result = target_ != nullptr ? context_->EndDraw() : S_OK;
    // Between passes nothing stays bound, so that a released bitmap is freed and a swap chain can resize.
    brush_->SetBitmap(nullptr);
    context_->SetTarget(target);
    target_ = target;
    if (target != nullptr) context_->BeginDraw();
    return result;
}

void Painter::clipped(IntRect pixels, const auto& draw) {
    context_->PushAxisAlignedClip(edgesOf(widened(pixels)), D2D1_ANTIALIAS_MODE_ALIASED);
    draw();
    context_->PopAxisAlignedClip();
}

void Painter::clear(Rgba8 color) {
    // Direct2D premultiplies, and float is fine enough for that to give back the same bytes.
    const float alpha = std::max<float>(color.a, 1);
    const D2D1_COLOR_F straight{color.r / alpha, color.g / alpha, color.b / alpha, color.a / 255.0F};
    context_->Clear(&straight);
}

void Painter::erase(IntRect pixels) {
    clipped(pixels, [&] { clear(colors::transparent); });
}

void Painter::fill(const Picture& picture) {
    const Placement& placement = picture.placement;
    const Transform toTarget = placement.toTexels.inverse().value_or(Transform{}).then(placement.toTarget);
    brush_->SetBitmap(picture.bitmap.Get());
    brush_->SetOpacity(picture.opacity);
    brush_->SetInterpolationMode1(interpolationOf(placement.sampling.filter));
    brush_->SetExtendModeX(extendModeOf(placement.sampling.addressX));
    brush_->SetExtendModeY(extendModeOf(placement.sampling.addressY));
    // The brush only ever scales and moves. Wine draws a turned brush wrong unless its bitmap is square.
    const auto fillRectangle = [&](const Rect& area, const Transform& brush, const Transform& world) {
        brush_->SetTransform(matrixOf(brush));
        context_->SetTransform(matrixOf(world));
        context_->FillRectangle(edgesOf(area), brush_.Get());
        context_->SetTransform(matrixOf({}));
    };
    const IntRect pixels = placement.pixels;
    if (placement.turned) {
        clipped(pixels, [&] { fillRectangle(placement.reach(), {}, toTarget); });
    } else if (toTarget.m[0] != 0) {
        // Whole pixels leave the rasteriser nothing to round.
        fillRectangle(widened(pixels), toTarget, {});
    } else {
        fillRectangle(widened({pixels.y, pixels.x, pixels.height, pixels.width}), toTarget.then(swapAxes), swapAxes);
    }
}

void Painter::composite(ID2D1Image* image, IntRect pixels, D2D1_COMPOSITE_MODE mode) {
    const D2D1_POINT_2F corner{float(pixels.x), float(pixels.y)};
    // Some modes would otherwise erase the rest of the target.
    clipped(pixels,
            [&] { context_->DrawImage(image, &corner, nullptr, D2D1_INTERPOLATION_MODE_NEAREST_NEIGHBOR, mode); });
}

ComPtr<ID2D1Effect> Painter::effect(REFCLSID id) const {
    ComPtr<ID2D1Effect> made;
    const HRESULT result = context_->CreateEffect(id, &made);
    if (result != static_cast<HRESULT>(D2DERR_EFFECT_IS_NOT_REGISTERED)) check(result, "make an effect");
    return made;
}

void Painter::draw(const Picture& picture, const Operator& blend) {
    if (&blend == sourceOver) return fill(picture);
    if (&blend == sourceCopy) {
        context_->SetPrimitiveBlend(D2D1_PRIMITIVE_BLEND_COPY);
        fill(picture);
        context_->SetPrimitiveBlend(D2D1_PRIMITIVE_BLEND_SOURCE_OVER);
        return;
    }
    // Composite modes take an image and no brush, so the sprite is drawn on its own first.
    const IntRect pixels = picture.placement.pixels;
    Picture alone = picture;
    alone.placement.toTarget = alone.placement.toTarget.then(Transform::translation(-pixels.position()));
    alone.placement.pixels = IntRect::of(pixels.size());
    const Bitmap scratch = device_.makeTarget(pixels.size());
    paint(scratch.Get(), [&] {
        clear(colors::transparent);
        fill(alone);
    });
    composite(scratch.Get(), pixels, blend.mode);
}

Bitmap Painter::decorated(ID2D1Bitmap1* bitmap, IntRect area, Ink ink) {
    Bitmap cut = device_.makeTarget(area.size());
    Device::copy(bitmap, area, cut.Get());
    if (ink == Ink{}) return cut;

    const ComPtr<ID2D1Effect> premultiply = effect(CLSID_D2D1Premultiply);
    const ComPtr<ID2D1Effect> tint = effect(CLSID_D2D1ColorMatrix);
    if (premultiply == nullptr || tint == nullptr) return nullptr;
    const auto [r, g, b, a] = ink.tint;
    const float matrix[5][4] = {{r / 255.0F}, {0, g / 255.0F}, {0, 0, b / 255.0F}, {0, 0, 0, a / 255.0F}, {}};
    setProperty(tint.Get(), D2D1_COLORMATRIX_PROP_COLOR_MATRIX, matrix);
    // This mode multiplies the stored channels as they are, so the tint's alpha scales alpha alone.
    setProperty(tint.Get(), D2D1_COLORMATRIX_PROP_ALPHA_MODE, D2D1_COLORMATRIX_ALPHA_MODE_STRAIGHT);
    ComPtr<ID2D1Image> image = cut;
    if (ink.straightAlpha) image = outputOf(premultiply.Get(), image.Get());
    image = outputOf(tint.Get(), image.Get());

    Bitmap result = device_.makeTarget(area.size());
    paint(result.Get(), [&] {
        clear(colors::transparent);
        composite(image.Get(), IntRect::of(area.size()), D2D1_COMPOSITE_MODE_SOURCE_OVER);
    });
    return result;
}

}  // namespace weft::detail::direct2d
