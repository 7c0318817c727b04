// The part of passes.h that a GPU reads as it is, and so is HLSL too. See record_macros.h.

/// Bits that turn a patch. To find the texel for shown pixel (x, y): mirror x, mirror y, then swap them.
WEFT_CONSTANTS(Orientation)
    WEFT_VALUE(Upright, 0)
    WEFT_VALUE(MirrorX, 1)
    WEFT_VALUE(MirrorY, 2)
    WEFT_VALUE(SwapAxes, 4)
    /// No turn. The quad's tint is not multiplied in: it is a straight colour that is blended over each solid texel,
    /// with one rounding. Only for `Capabilities::fillsCutOuts`, a cut-out with no warp, and the default equations.
    WEFT_VALUE(Filled, 8)
WEFT_END_VALUES

/// A rectangle inside a texture, coloured and turned. Sixteen bytes with no padding, so it can be compared as bytes.
WEFT_RECORD(Patch)
    WEFT_FIELD(TextureId, texture)
    /// For indexed textures only.
    WEFT_FIELD(TextureId, palette)
    WEFT_FIELD(uint16, x)
    WEFT_FIELD(uint16, y)
    WEFT_FIELD(uint16, width)
    WEFT_FIELD(uint16, height)
    WEFT_FIELD(uint, orientation)

#ifdef __cplusplus
    /// `area` of a texture, upright.
    static constexpr Patch of(TextureId texture, IntRect area, TextureId palette = TextureId::None) {
        const auto narrow = [](int v) { return static_cast<uint16>(v); };
        return {texture, palette, narrow(area.x), narrow(area.y), narrow(area.width), narrow(area.height)};
    }
    /// Its size as shown.
    constexpr PixelSize size() const {
        return (orientation & SwapAxes) != 0 ? PixelSize{height, width} : PixelSize{width, height};
    }
    friend constexpr bool operator==(const Patch&, const Patch&) = default;
#endif
WEFT_END

/// A patch with its top left at (x, y), each texel `QuadBatch::scale` pixels square; or, with a warp, anything else.
WEFT_RECORD(Quad)
    WEFT_FIELD(Patch, patch)
    WEFT_FIELD(int, x)
    WEFT_FIELD(int, y)
    WEFT_PRESET_FIELD(Rgba8, tint, colors::white)
    /// 0, or one more than an index into `QuadBatch::warps`.
    WEFT_FIELD(uint, warp)
WEFT_END

WEFT_ENUM(Filter)
    WEFT_VALUE(Nearest, 0)
    WEFT_VALUE(Linear, 1)
    /// Linear, or better.
    WEFT_VALUE(Anisotropic, 2)
WEFT_END_VALUES

/// What is read at texels outside the texture.
WEFT_ENUM(Address)
    WEFT_VALUE(Clamp, 0)
    WEFT_VALUE(Wrap, 1)
    WEFT_VALUE(Mirror, 2)
WEFT_END_VALUES

/// How a quad is scaled, turned or filtered. Make one with `warpQuad`.
///
/// The pixel at offset (i, j) from the quad's (x, y), within `bounds`, projects (i + 0.5, j + 0.5) to (u, v), and is
/// drawn if 0 <= u < extent.width and 0 <= v < extent.height. It shows level-0 texel position origin + (u, v) of the
/// patch as shown, with `address` applied at the patch's edges. A patch with mips is its whole texture, upright.
WEFT_RECORD(Warp)
    WEFT_FIELD(Projection, projection)
    WEFT_FIELD(PixelSize, bounds)
    WEFT_FIELD(IntPoint, origin)
    WEFT_FIELD(PixelSize, extent)
    /// Nearest floors. Linear weighs four texels, each weight rounded to 1/256 along each axis.
    WEFT_PRESET_FIELD(Filter, filter, Filter::Nearest)
    WEFT_PRESET_FIELD(Address, addressU, Address::Clamp)
    WEFT_PRESET_FIELD(Address, addressV, Address::Clamp)
    WEFT_FIELD(uint8, level)
    /// How much of `level + 1` is mixed in, from 0 to 256.
    WEFT_FIELD(uint, nextLevelWeight)
WEFT_END

/// A whole number that changes evenly over the target. At pixel (x, y) it is `start + x * perX + y * perY`, worked out
/// modulo 2^32 and then read as signed.
WEFT_RECORD(Ramp)
    WEFT_FIELD(uint, start)
    WEFT_FIELD(uint, perX)
    WEFT_FIELD(uint, perY)
WEFT_END

/// Make one with `setUpTriangle`. It holds only whole numbers, so every back end can draw the same bytes.
///
/// A pixel of its bounds is drawn if its centre is inside the corners, or on a top or left edge.
WEFT_RECORD(Triangle)
    /// Upright, and the whole texture if `level` is not 0. With no texture, every texel is white.
    WEFT_FIELD(Patch, patch)
    /// In 256ths of a pixel, within 2^23, and from the highest to the lowest.
    WEFT_FIELD(IntPoint, first)
    WEFT_FIELD(IntPoint, second)
    WEFT_FIELD(IntPoint, third)
    /// Its bounds, which are not empty.
    WEFT_FIELD(uint16, left)
    WEFT_FIELD(uint16, top)
    WEFT_FIELD(uint16, right)
    WEFT_FIELD(uint16, bottom)
    /// Shifted right by `texelShift`, the place in the patch, in 256ths of a texel of `level`.
    WEFT_FIELD(Ramp, u)
    WEFT_FIELD(Ramp, v)
    /// Shifted right by 16 and clamped, the tint.
    WEFT_FIELD(Ramp, red)
    WEFT_FIELD(Ramp, green)
    WEFT_FIELD(Ramp, blue)
    WEFT_FIELD(Ramp, alpha)
    WEFT_FIELD(uint, texelShift)
    /// As a Warp's.
    WEFT_PRESET_FIELD(Filter, filter, Filter::Nearest)
    WEFT_PRESET_FIELD(Address, addressU, Address::Clamp)
    WEFT_PRESET_FIELD(Address, addressV, Address::Clamp)
    WEFT_FIELD(uint8, level)

#ifdef __cplusplus
    constexpr IntRect bounds() const { return IntRect::fromEdges(left, top, right, bottom); }
#endif
WEFT_END

/// Pixels to shade, inside the target, and where their parameters start in `ShaderPass::data`.
WEFT_RECORD(ShaderRect)
    WEFT_FIELD(IntRect, area)
    WEFT_FIELD(uint, record)
WEFT_END
