// Blending rectangles of pixels into the target. The loop is chosen once for each rectangle.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// How an item's pixels meet the target.
struct Paint {
    const PreparedDraw& draw;
    Rgba8 tint;
    /// The tint is a fill, as `seam::Filled` has it.
    bool fills = false;

    bool tinted() const { return std::bit_cast<std::uint32_t>(tint) != UINT32_MAX; }
    /// Source-over, with no tint.
    bool isPlain() const { return draw.kind == BlendKind::Over && !tinted(); }
    HWY_INLINE WidePixels wideTint() const { return WidePixels::of(hn::Set(du, std::bit_cast<std::uint32_t>(tint))); }
};

/// A paint's tint or its fill: either is a product and a sum. A fill spoils pixels that are not solid.
class Coloring {
public:
    HWY_INLINE Coloring(Rgba8 tint, bool fills)
        : by_{WidePixels::of(hn::Set(du, std::bit_cast<std::uint32_t>(tint)))}, added_{WidePixels::of(hn::Zero(du))} {
        if (!fills) return;
        const auto amount = hn::Set(WidePixels::d16, tint.a), kept = hn::Xor(amount, hn::Set(WidePixels::d16, 255));
        const WidePixels color = WidePixels::of(hn::Set(du, std::bit_cast<std::uint32_t>(tint) | alphaBits));
        by_ = {kept, kept};
        added_ = {hn::Mul(color.even, amount), hn::Mul(color.odd, amount)};
    }

    /// An item that occludes has an opaque tint, unless that is a fill.
    static HWY_INLINE Coloring ofOccluder(Rgba8 tint) { return {tint, tint.a != 255}; }

    HWY_INLINE V operator()(V pixels) const { return WidePixels::of(pixels).timesPlus(by_, added_).packed(); }

private:
    WidePixels by_, added_;
};

/// Rows to read; a stride of 0 repeats one.
struct Rows {
    const std::uint32_t* first;
    std::ptrdiff_t stride;
    Opacity opacity = Opacity::Translucent;
};

/// One channel of source and destination, and their alphas, from 0 to 255.
struct Channel {
    VF s, d, sa, da;
    bool isAlpha;
};

/// The result of a blend mode, times 255. Every term is a whole or half number that a float holds exactly.
HWY_INLINE VF modeTimes255(BlendMode mode, const Channel& c) {
    const VF under = hn::Mul(c.d, c.sa), above = hn::Mul(c.s, c.da), both = hn::Mul(c.s, c.d), half = hn::Set(df, 0.5F);
    VF overlap = above;
    switch (c.isAlpha ? BlendMode::Normal : mode) {
    case BlendMode::Normal: break;
    case BlendMode::Add: overlap = hn::Add(under, above); break;
    case BlendMode::Subtract: overlap = hn::Sub(under, above); break;
    case BlendMode::Multiply: overlap = both; break;
    case BlendMode::Screen: overlap = hn::Sub(hn::Add(under, above), both); break;
    case BlendMode::Half: overlap = hn::Mul(hn::Add(under, above), half); break;
    case BlendMode::HalfSubtract: overlap = hn::Mul(hn::Sub(under, above), half); break;
    }
    return hn::MulAdd(hn::Add(c.s, c.d), hn::Set(df, 255), hn::Sub(overlap, hn::Add(under, above)));
}

HWY_INLINE VF factorTimes255(Blend factor, const Channel& c) {
    const VF one = hn::Set(df, 255);
    switch (factor) {
    case Blend::One: return one;
    case Blend::Zero: break;
    case Blend::SourceColor: return c.s;
    case Blend::InverseSourceColor: return hn::Sub(one, c.s);
    case Blend::SourceAlpha: return c.sa;
    case Blend::InverseSourceAlpha: return hn::Sub(one, c.sa);
    case Blend::DestinationColor: return c.d;
    case Blend::InverseDestinationColor: return hn::Sub(one, c.d);
    case Blend::DestinationAlpha: return c.da;
    case Blend::InverseDestinationAlpha: return hn::Sub(one, c.da);
    case Blend::SourceAlphaSaturation: return c.isAlpha ? one : hn::Min(c.sa, hn::Sub(one, c.da));
    }
    return hn::Zero(df);
}

HWY_INLINE VF equationTimes255(BlendEquation equation, const Channel& c) {
    const VF s = hn::Mul(c.s, factorTimes255(equation.source, c));
    const VF d = hn::Mul(c.d, factorTimes255(equation.destination, c));
    switch (equation.function) {
    case BlendFunction::Add: break;
    case BlendFunction::Subtract: return hn::Sub(s, d);
    case BlendFunction::ReverseSubtract: return hn::Sub(d, s);
    case BlendFunction::Min: return hn::Mul(hn::Min(c.s, c.d), hn::Set(df, 255));
    case BlendFunction::Max: return hn::Mul(hn::Max(c.s, c.d), hn::Set(df, 255));
    }
    return hn::Add(s, d);
}

/// Any blending, exactly. A channel at a time goes to floats, where products of two bytes and their sums have no error,
/// and is divided and rounded once.
HWY_NOINLINE V blendGeneral(V source, V destination, const seam::Blending& blending) {
    const auto channelOf = [](V pixels, int shift) HWY_ATTR {
        return hn::ConvertTo(df, hn::BitCast(di, hn::And(hn::ShiftRightSame(pixels, shift), hn::Set(du, 255))));
    };
    const VF sa = channelOf(source, 24), da = channelOf(destination, 24);
    V result = hn::Zero(du);
    for (int shift = 0; shift < 32; shift += 8) {
        const Channel c{channelOf(source, shift), channelOf(destination, shift), sa, da, shift == 24};
        const VF exact = blending.mode != BlendMode::Normal
                             ? modeTimes255(blending.mode, c)
                             : equationTimes255(c.isAlpha ? blending.alpha : blending.color, c);
        // Results are 1/510 apart, so a quarter step more than a half rounds ties up and nothing else.
        const VF rounded = hn::MulAdd(exact, hn::Set(df, 1.0F / 255), hn::Set(df, 0.5F + 1.0F / 1020));
        const VI level = hn::ConvertInRangeTo(di, hn::Clamp(rounded, hn::Zero(df), hn::Set(df, 255)));
        result = hn::Or(result, hn::ShiftLeftSame(hn::BitCast(du, level), shift));
    }
    return result;
}

/// Factors and functions are picked by shuffles and masks, so one loop serves every Porter-Duff operator, multiply,
/// screen, subtract, lighten and darken. Its branches go the same way for a whole draw.
HWY_INLINE V blendWeighted(V source, V destination, const Weighting& how) {
    const auto part = [](V value, std::uint32_t bytes) HWY_ATTR { return hn::And(value, hn::Set(du, bytes)); };
    const hn::Repartition<std::uint8_t, Pixels> d8;
    const std::uint32_t unweighted = how.min | how.max;
    V extreme = hn::Zero(du);
    if (unweighted != 0) {
        const auto s = hn::BitCast(d8, source), d = hn::BitCast(d8, destination);
        extreme = hn::Or(part(hn::BitCast(du, hn::Min(s, d)), how.min), part(hn::BitCast(du, hn::Max(s, d)), how.max));
        if (unweighted == UINT32_MAX) return extreme;
    }
    const auto factor = [&](const Weight& weight) HWY_ATTR {
        const auto pick = [](V from, std::uint32_t bytes) HWY_ATTR {
            const V pixelStarts = hn::Dup128VecFromValues(du, 0, 0x04040404, 0x08080808, 0x0c0c0c0c);
            return hn::TableLookupBytesOr0(from, hn::Add(hn::Set(du, bytes), pixelStarts));
        };
        return WidePixels::of(hn::Xor(hn::Or(pick(source, weight.ofSource), pick(destination, weight.ofDestination)),
                                      hn::Set(du, weight.inverted)));
    };
    if (how.keepsDestination) {
        // Whole numbers can be added after rounding, and in bytes.
        const V term = WidePixels::of(source).times(factor(how.source)).packed();
        const V less = hn::Or(part(term, how.reverseSubtract), part(destination, how.subtract));
        const V more = addSaturated(part(term, ~how.reverseSubtract), part(destination, ~how.subtract));
        return hn::Or(extreme, part(hn::BitCast(du, hn::SaturatedSub(hn::BitCast(d8, more), hn::BitCast(d8, less))),
                                    ~unweighted));
    }
    const WidePixels s = WidePixels::of(source), d = WidePixels::of(destination);
    const WidePixels sBy = factor(how.source), dBy = factor(how.destination);
    if ((how.subtract | how.reverseSubtract | unweighted) == 0) return s.timesPlus(sBy, d, dBy).packed();
    return hn::Or(extreme, part(s.timesPlus(sBy, how.reverseSubtract, d, dBy, how.subtract).packed(), ~unweighted));
}

/// Replaces each pixel of `area` by `combine(source pixel, it)`.
HWY_INLINE void combineRows(const Level& target, IntRect area, Rows from, const auto& combine) {
    const int whole = area.width / lanes * lanes;
    const int rest = area.width - whole;
    const int room = target.size.width - area.x - whole;
    const Mask tail = hn::FirstN(du, rest);
    const std::ptrdiff_t stride = target.stride;
    std::uint32_t* HWY_RESTRICT to = target.row<std::uint32_t>(area.y) + area.x;
    const std::uint32_t* HWY_RESTRICT source = from.first;
    for (int y = 0; y < area.height; ++y, to += stride, source += from.stride) {
        for (int x = 0; x < whole; x += lanes) {
            hn::StoreU(combine(hn::LoadU(du, source + x), hn::LoadU(du, to + x)), du, to + x);
        }
        if (rest == 0) continue;
        const V last = hn::LoadN(du, source + whole, rest);
        updateWhere(tail, to + whole, room, [&](V old) HWY_ATTR { return combine(last, old); });
    }
}

HWY_NOINLINE void blendRowsGeneral(const Level& target, IntRect area, Rows from, const Paint& paint) {
    const Coloring colored{paint.tint, paint.fills};
    const bool tinted = paint.tinted();
    const seam::Blending blending = paint.draw.blending;
    const BlendKind kind = paint.draw.kind;
    const V alpha = hn::Set(du, alphaBits);
    const auto shaded = [&](V s) HWY_ATTR {
        if (blending.straightAlpha) s = premultiplied(s);
        // A blank pixel stays blank under a tint, and must under a fill.
        return tinted ? hn::IfThenZeroElse(hn::Eq(s, hn::Zero(du)), colored(s)) : s;
    };
    if (kind == BlendKind::Weighted) {
        const Weighting how = paint.draw.weighting;
        return combineRows(target, area, from, [&](V s, V d) HWY_ATTR { return blendWeighted(shaded(s), d, how); });
    }
    combineRows(target, area, from, [&](V s, V d) HWY_ATTR {
        s = shaded(s);
        if (kind == BlendKind::Additive) return additive(s, d);
        if (kind == BlendKind::Over) return over(s, d);
        if (kind == BlendKind::Add) return hn::BitwiseIfThenElse(alpha, over(s, d), addSaturated(s, d));
        return kind == BlendKind::Copy ? s : blendGeneral(s, d, blending);
    });
}

/// Picks the cheapest loop that gives the same bytes: a copy, a choice for each pixel, source-over, or the general one.
HWY_NOINLINE void blendRows(const Level& target, IntRect area, Rows from, const Paint& paint) {
    const BlendKind kind = paint.draw.kind;
    const bool straight = paint.draw.blending.straightAlpha && from.opacity == Opacity::Translucent;
    if (!straight && paint.tinted() && !paint.fills && kind == BlendKind::Over) {
        const WidePixels tint = paint.wideTint();
        combineRows(target, area, from,
                    [&](V s, V d) HWY_ATTR { return over(WidePixels::of(s).times(tint).packed(), d); });
    } else if (straight || paint.tinted() || kind > BlendKind::Over) {
        blendRowsGeneral(target, area, from, paint);
    } else if (kind == BlendKind::Copy || from.opacity == Opacity::Opaque) {
        combineRows(target, area, from, [](V s, V) HWY_ATTR { return s; });
    } else if (from.opacity == Opacity::CutOut) {
        combineRows(target, area, from, [](V s, V d) HWY_ATTR { return chosen(s, s, d); });
    } else {
        combineRows(target, area, from, [](V s, V d) HWY_ATTR { return over(s, d); });
    }
}

/// A column of a band, one vector wide, that is shaded first and then blended. Each loop then has the registers to
/// itself. What is not drawn is zero, so the blend must leave the target alone under a blank pixel.
class Strip {
public:
    HWY_INLINE void put(std::ptrdiff_t row, Mask drawn, V pixels) {
        hn::Store(hn::IfThenElseZero(drawn, pixels), du, pixels_ + row * lanes);
    }

    /// Blends the rows from the first to the last that have a bit in `rows`. Row 0 is at `at`.
    HWY_NOINLINE void blend(const Level& target, IntPoint at, std::uint32_t rows, const Paint& paint) const {
        if (rows == 0) return;
        const int first = std::countr_zero(rows), count = static_cast<int>(std::bit_width(rows)) - first;
        const int room = target.size.width - at.x;
        const std::uint32_t* from = pixels_ + first * lanes;
        if (!paint.isPlain() || paint.draw.blending.straightAlpha || room < lanes)
            return blendRows(target, {at.x, at.y + first, std::min(room, lanes), count}, {from, lanes}, paint);
        std::uint32_t* to = target.row<std::uint32_t>(at.y + first) + at.x;
        const std::ptrdiff_t stride = target.stride;
        for (const std::uint32_t* end = from + count * lanes; from != end; from += lanes, to += stride)
            hn::StoreU(over(hn::Load(du, from), hn::LoadU(du, to)), du, to);
    }

private:
    HWY_ALIGN std::uint32_t pixels_[maskRows * lanes];
};

void fillRows(const Level& target, int top, int bottom, Rgba8 color) {
    const V pixels = hn::Set(du, std::bit_cast<std::uint32_t>(color));
    const int width = target.size.width, whole = width / lanes * lanes;
    for (int y = top; y < bottom; ++y) {
        std::uint32_t* row = target.row<std::uint32_t>(y);
        for (int x = 0; x < whole; x += lanes) hn::StoreU(pixels, du, row + x);
        if (whole < width) hn::StoreN(pixels, du, row + whole, width - whole);
    }
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
