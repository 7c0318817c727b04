// Drawing boxes of one colour: rectangles, and the runs of lines and circles. Most are one row of less than a vector.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// Replaces each of the band's pixels in `boxes` by `combine(it)`. None starts below the band.
HWY_INLINE void combineBoxes(const Band& band, std::span<const seam::Box> boxes, const auto& combine) {
    std::uint32_t* const pixels = band.target.row<std::uint32_t>(0);
    const std::ptrdiff_t stride = band.target.stride;
    const int top = band.top, bottom = band.bottom, width = band.target.size.width;
    const auto update = [&](int x, int right, int y) HWY_ATTR {
        const Mask inside = hn::RebindMask(du, hn::Lt(hn::Iota(di, 0), hn::Set(di, right - x)));
        updateWhere(inside, pixels + y * stride + x, width - x, combine);
    };
    for (const seam::Box& box : boxes) {
        const int left = box.left, right = box.right;
        int y = box.top;
        if (HWY_LIKELY(box.bottom == y + 1 && y >= top && right - left <= lanes)) {
            update(left, right, y);
            continue;
        }
        const int end = std::min<int>(box.bottom, bottom);
        const int rest = right - (right - left) % lanes;
        for (y = std::max(y, top); y < end; ++y) {
            std::uint32_t* const row = pixels + y * stride;
            for (int x = left; x < rest; x += lanes) hn::StoreU(combine(hn::LoadU(du, row + x)), du, row + x);
            if (rest < right) update(rest, right, y);
        }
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
