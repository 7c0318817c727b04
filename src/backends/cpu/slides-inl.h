// Drawing a filtered sprite that is only slid to a fractional place, as a sprite batch does by default. All its pixels
// weigh their four texels alike, so nothing is projected and the texels are plain loads.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// One axis of such a sprite. It gives what `LinearAxis` would.
struct SlidAxis {
    /// The sprite's pixels, as offsets from the quad's corner.
    int begin, end;
    /// Where the first of them reads, in 256ths past the first texel's centre. It may be half a texel outside.
    int place = 0;
    /// False if it is empty, or if rounding makes the weights differ from pixel to pixel.
    bool even = false;

    HWY_INLINE SlidAxis(int from, int to, float slide, int origin, int extent) : begin{from}, end{to} {
        const auto at = [slide](int pixel) { return static_cast<float>(pixel) + 0.5F + slide; };
        const auto size = static_cast<float>(extent);
        begin += at(begin) < 0 ? 1 : 0;
        end -= at(end - 1) >= size ? 1 : 0;
        const float first = at(begin), last = at(end - 1);
        if (!(begin < end && first >= 0 && last < size)) return;
        // Floats only get coarser along the way, so if the ends agree, so does all between.
        const int halves = static_cast<int>(first * 512);
        even = static_cast<int>(last * 512) - halves == (end - 1 - begin) * 512;
        place = (halves + origin * 512 - 255) >> 1;
    }
};

/// Returns false, having drawn nothing, for any other linear warp.
HWY_NOINLINE HWY_FLATTEN bool drawIfOnlySlid(const Band& band, const BandEntry& entry, const Paint& paint) {
    const Item& item = band.itemOf(entry);
    const seam::Warp& warp = *item.warp;
    const seam::Projection& m = warp.projection;
    if (m[0] != 1 || m[4] != 1 || m[1] != 0 || m[3] != 0 || paint.draw.batch->block != 1) return false;
    const IntRect area = band.areaOf(entry).moved({-item.x, -item.y});
    const SlidAxis down{area.y, area.bottom(), m[5], warp.origin.y, warp.extent.height};
    const SlidAxis across{area.x, area.right(), m[2], warp.origin.x, warp.extent.width};
    if (!across.even || !down.even) return across.begin >= across.end || down.begin >= down.end;

    const Source& source = item.stamp->source;
    const int firstRow = down.place >> 8, rows = down.end - down.begin, top = item.y + down.begin;
    const std::ptrdiff_t sourceStride = source.stepY, stride = band.target.stride;
    const std::ptrdiff_t lastRow = (source.size.height - 1) * sourceStride;
    const WidePixels::V16 downWeight = spread(hn::Set(di, down.place & 255));
    const bool plain = paint.isPlain() && !paint.draw.blending.straightAlpha;
    for (int done = 0, count = across.end - across.begin; done < count; done += lanes) {
        // A texel past either side is read, but gets no weight.
        const int column = (across.place >> 8) + done, x = item.x + across.begin + done;
        const VI starts = hn::ShiftLeft<8>(hn::Iota(di, column));
        const VI places = hn::Clamp(hn::Add(starts, hn::Set(di, across.place & 255)), hn::Zero(di),
                                    hn::Set(di, (source.size.width - 1) * 256));
        const WidePixels::V16 weight = spread(hn::Sub(places, starts));
        const Mask inside = firstLanes(count - done);
        const std::uint32_t* texels = source.row(0) + column;
        const auto shadeDown = [&](const auto& put) HWY_ATTR {
            const auto mixedRow = [&](std::ptrdiff_t start) HWY_ATTR {
                return WidePixels::of(hn::LoadU(du, texels + start))
                    .mixed(WidePixels::of(hn::LoadU(du, texels + start + 1)), weight);
            };
            std::ptrdiff_t start = firstRow * sourceStride;
            WidePixels upper = mixedRow(std::max<std::ptrdiff_t>(start, 0));
            for (std::ptrdiff_t row = 0; row < rows; ++row) {
                start += sourceStride;
                const WidePixels lower = mixedRow(std::min(start, lastRow));
                put(row, upper.mixed(lower, downWeight).packed());
                upper = lower;
            }
        };
        if (HWY_LIKELY(plain && x + lanes <= band.target.size.width)) {
            std::uint32_t* to = band.target.row<std::uint32_t>(top) + x;
            shadeDown([&](std::ptrdiff_t, V pixels) HWY_ATTR {
                hn::StoreU(over(hn::IfThenElseZero(inside, pixels), hn::LoadU(du, to)), du, to);
                to += stride;
            });
        } else {
            Strip strip;
            shadeDown([&](std::ptrdiff_t row, V pixels) HWY_ATTR { strip.put(row, inside, pixels); });
            strip.blend(band.target, {x, top}, UINT32_MAX >> (maskRows - rows), paint);
        }
    }
    return true;
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
