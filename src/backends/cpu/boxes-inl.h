// Drawing boxes of one colour: the runs of lines and circles. Most are one row of less than a vector.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// Replaces each of the band's pixels in `boxes` by `combine(it)`.
HWY_INLINE void combineBoxes(const Band& band, std::span<const seam::Box> boxes, const auto& combine) {
    const Level target = band.target;
    const int top = band.top, bottom = band.bottom;
    for (const seam::Box box : boxes) {
        const int first = std::max<int>(box.top, top), rows = std::min<int>(box.bottom, bottom) - first;
        if (rows <= 0) continue;
        int x = box.left;
        do {
            const Mask inside = firstLanes(box.right - x);
            std::uint32_t* to = target.row<std::uint32_t>(first) + x;
            HWY_UNROLL(1)
            for (int y = 0; y < rows; ++y, to += target.stride) updateWhere(inside, to, target.size.width - x, combine);
        } while ((x += lanes) < box.right);
    }
}

HWY_NOINLINE void drawBoxes(const Band& band, const Item& item, const Paint& paint) {
    const auto boxes = paint.draw.batch->boxes.subspan(item.x, item.y);
    const BlendKind kind = paint.draw.kind;
    const V color = hn::Set(du, std::bit_cast<std::uint32_t>(paint.tint));
    if (kind == BlendKind::Copy || (kind == BlendKind::Over && paint.tint.a == 255)) {
        combineBoxes(band, boxes, [&](V) HWY_ATTR { return color; });
    } else if (kind == BlendKind::Over || kind == BlendKind::Additive) {
        const bool adds = kind == BlendKind::Additive;
        combineBoxes(band, boxes, [&](V d) HWY_ATTR { return adds ? additive(color, d) : over(color, d); });
    } else {
        for (const auto [left, top, right, bottom] : boxes) {
            const IntRect area =
                IntRect::fromEdges(left, std::max<int>(top, band.top), right, std::min<int>(bottom, band.bottom));
            if (area.empty()) continue;
            std::fill_n(band.staging, area.width, UINT32_MAX);
            blendRows(band.target, area, {band.staging, 0, Opacity::Opaque}, paint);
        }
    }
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
