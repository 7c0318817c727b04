#include "batch/glyph_painters.h"

#include "batch/placing.h"
#include "device/art_store.h"

namespace weft::detail {
namespace {

Point nearestPixel(Point p) { return {std::floor(p.x + 0.5), std::floor(p.y + 0.5)}; }

}  // namespace

SpriteGlyphPainter::SpriteGlyphPainter(const FaceStack& font, std::vector<Sprite>& sprites, const TextOptions& options)
    : font_{font},
      alive_{font.liveCore()},
      sprites_{sprites},
      options_{options},
      transform_{placement({}, {}, {options.scale, options.scale}, options.rotation)},
      first_{sprites.size()} {}

void SpriteGlyphPainter::paint(const ShapedGlyph& shaped, Point pen, Rgba8 color, GlyphForm form) {
    GlyphCache& face = font_.faceOf(shaped);
    const Glyph& glyph = face.glyph(face.baseSheet(), shaped.id, form);
    if (glyph.atlas) place({.atlas = glyph.atlas, .source = glyph.area, .tint = color}, pen, glyph.offset);
}

void SpriteGlyphPainter::place(Sprite art, Point pen, IntPoint offset) {
    if (options_.key) art.key = Key{options_.key, sprites_.size() - first_};
    // Every glyph has the text's position and its own origin, so they snap and turn as one.
    art.position = options_.position;
    art.origin = art.pivot = Vec2{-(nearestPixel(pen - Point{options_.origin}) + offset)};
    art.z = options_.depth;
    if (!transform_.isIdentity()) art.transform = transform_;
    sprites_.push_back(std::move(art));
}

BatchGlyphPainter::BatchGlyphPainter(const FaceStack& font, SpriteQueue& queue, const TextOptions& options)
    : font_{font},
      queue_{queue},
      options_{options},
      toTarget_{
          placement(options.position, {}, {options.scale, options.scale}, options.rotation).then(queue.toTarget())} {
    if (font.liveCore().get() != &queue.core()) throw std::invalid_argument{"the font belongs to another device"};
}

void BatchGlyphPainter::useFace(GlyphCache& face) {
    face_ = &face;
    const auto& m = toTarget_.m;
    const double scale = std::max(std::hypot(m[0], m[3]), std::hypot(m[1], m[4])) / std::abs(m[8]);
    sheet_ = &face.sheetFor(scale);
    const float em = face.metrics().scalableSize;
    onPixels_ = em > 0 && em * scale <= GlyphCache::largestEm && toTarget_.isAffine() && m[1] == 0 && m[3] == 0 &&
                m[0] == m[4] && m[0] > 0 && m[8] > 0;
}

void BatchGlyphPainter::paint(const ShapedGlyph& shaped, Point pen, Rgba8 color, GlyphForm form) {
    if (GlyphCache& face = font_.faceOf(shaped); &face != face_) useFace(face);
    const Glyph& glyph = face_->glyph(*sheet_, shaped.id, form);
    if (!glyph.atlas) return;
    pen -= Point{options_.origin};
    const Transform place = onPixels_ ? Transform::translation(nearestPixel(toTarget_.apply(pen)) + glyph.offset)
                                      : Transform::translation(pen * sheet_->density + glyph.offset)
                                            .then(Transform::scale(1 / double{sheet_->density}))
                                            .then(toTarget_);
    const SamplerState sampler =
        face_->metrics().scalableSize > 0 ? SamplerState::LinearClamp : SamplerState::PointClamp;
    queue_.add({queue_.core().art().patch(glyph.atlas, {}, glyph.area), IntRect::of(glyph.area.size()), place, sampler},
               {premultiplied(color), options_.depth});
}

}  // namespace weft::detail
