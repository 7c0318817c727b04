// What a back end draws, as plain data. Lengths are in target pixels, whose centres are at +0.5.
//
// A drawn pixel is made in four steps, each rounded to eight bits: fetch (and filter) the texel; premultiply it if
// `Blending::straightAlpha`; modulate it by the tint; blend it into the target.
#pragma once

#include <weft/blend_equation.h>
#include <weft/color.h>

#include <array>
#include <optional>
#include <span>
#include <variant>

#include "core/change_tracking.h"
#include "seam/textures.h"

namespace weft::detail::seam {

enum class ShaderId : std::uint16_t { None };
enum class BufferId : std::uint32_t { None };

/// Items that a back end may keep a copy of between frames, and so skip an upload.
template <class T>
struct Retained {
    std::span<const T> items{};
    /// None: good for this `execute` only. Within one `execute`, a buffer has one version.
    BufferId buffer = BufferId::None;
    /// A copy made at this version is still right.
    std::uint64_t version = 0;
    /// A copy made at the version before is right outside [changedBegin, changedEnd), if it has as many items.
    std::size_t changedBegin = 0;
    std::size_t changedEnd = SIZE_MAX;
};

/// Bits that turn a patch. To find the texel for shown pixel (x, y): mirror x, mirror y, then swap them.
enum Orientation : std::uint8_t { Upright = 0, MirrorX = 1, MirrorY = 2, SwapAxes = 4 };

/// A rectangle inside a texture, coloured and turned. Sixteen bytes with no padding, so it can be compared as bytes.
struct Patch {
    TextureId texture = TextureId::None;
    /// For indexed textures only.
    TextureId palette = TextureId::None;
    std::uint16_t x = 0, y = 0, width = 0, height = 0;
    std::uint32_t orientation = Upright;

    /// `area` of a texture, upright.
    static constexpr Patch of(TextureId texture, IntRect area, TextureId palette = TextureId::None) {
        const auto narrow = [](int v) { return static_cast<std::uint16_t>(v); };
        return {texture, palette, narrow(area.x), narrow(area.y), narrow(area.width), narrow(area.height)};
    }
    /// Its size as shown.
    constexpr PixelSize size() const {
        return (orientation & SwapAxes) != 0 ? PixelSize{height, width} : PixelSize{width, height};
    }
    friend constexpr bool operator==(const Patch&, const Patch&) = default;
};

/// A patch with its top left at (x, y), each texel `QuadBatch::scale` pixels square; or, with a warp, anything else.
struct Quad {
    Patch patch{};
    std::int32_t x = 0, y = 0;
    Rgba8 tint = colors::white;
    /// 0, or one more than an index into `QuadBatch::warps`.
    std::uint32_t warp = 0;
};
static_assert(sizeof(Patch) == 16 && sizeof(Quad) == 32);

/// Takes (x, y, 1) to (U, V, W), row-major. The point is (U / W, V / W), and is blank unless W > 0.
using Projection = std::array<float, 9>;

enum class Filter : std::uint8_t { Nearest, Linear, /** Linear, or better. */ Anisotropic };

/// What is read at texels outside the texture.
enum class Address : std::uint8_t { Clamp, Wrap, Mirror };

/// How a quad is scaled, turned or filtered. Make one with `warpQuad`.
///
/// The pixel at offset (i, j) from the quad's (x, y), within `bounds`, projects (i + 0.5, j + 0.5) to (u, v), and is
/// drawn if 0 <= u < extent.width and 0 <= v < extent.height. It shows level-0 texel position origin + (u, v) of the
/// patch as shown, with `address` applied at the patch's edges. A patch with mips is its whole texture, upright.
struct Warp {
    Projection projection{};
    PixelSize bounds{};
    IntPoint origin{};
    PixelSize extent{};
    /// Nearest floors. Linear weighs four texels, each weight rounded to 1/256 along each axis.
    Filter filter = Filter::Nearest;
    Address addressU = Address::Clamp;
    Address addressV = Address::Clamp;
    std::uint8_t level = 0;
    /// How much of `level + 1` is mixed in, from 0 to 256.
    std::uint32_t nextLevelWeight = 0;
};
static_assert(sizeof(Warp) == 68);

struct Blending {
    /// If not Normal, it is used in place of the equations.
    BlendMode mode = BlendMode::Normal;
    BlendEquation color{};
    BlendEquation alpha{};
    /// The texture holds straight alpha.
    bool straightAlpha = false;

    /// Replaces the target's pixels.
    static constexpr Blending copy() {
        return {.color = {Blend::One, Blend::Zero}, .alpha = {Blend::One, Blend::Zero}};
    }
    friend constexpr bool operator==(const Blending&, const Blending&) = default;
};

/// Quads [first, first + count), drawn in order. They may mix any textures but the pass's target.
struct QuadBatch {
    Retained<Quad> quads{};
    Retained<Warp> warps{};
    std::size_t first = 0;
    std::size_t count = 0;
    /// Inside the target.
    IntRect clip{};
    Blending blending{};
    int scale = 1;
    /// A warp is evaluated once for each block of this many pixels square, at its centre. Blocks start at the target's
    /// (0, 0), and warped quads' bounds hold whole blocks.
    int block = 1;
};

enum class TileWrap : std::uint8_t { Repeat, /** To the outermost pixel. */ Clamp, Blank };

/// How a tile map is transformed. The centre of a pixel's block projects to (u, v); the map pixel shown there is
/// `TileMap::scroll` + floor((u, v) + fraction + line scroll / scale). It is blank if |u| or |v| passes `reach`.
struct TileWarp {
    static constexpr float reach = 1 << 22;

    Projection projection{};
    Vec2 fraction{};
    /// If not empty, a (u, v) outside it is blank, or with `stretch` is moved to the nearest pixel centre inside.
    PixelSize footprint{};
    bool stretch = false;
    int block = 1;
};

/// A grid of patches that fills `clip`. With no warp, pixel p shows map pixel floor((p + scroll + line scroll) /
/// scale).
struct TileMap {
    /// Row-major. 0 is an empty cell; n shows `patches[n - 1]`.
    Retained<std::uint32_t> cells{};
    /// Each shows at `tileSize`, or has no texture and is empty. Either all are Art or there is only one.
    Retained<Patch> patches{};
    /// In cells. The map measures less than 2^30 target pixels each way, and so does `scroll`.
    PixelSize size{};
    PixelSize tileSize{};
    TileWrap wrapX = TileWrap::Repeat;
    TileWrap wrapY = TileWrap::Repeat;
    IntPoint scroll{};
    /// Line scroll: entry p.y / scale of the first adds to x, entry p.x / scale of the second to y. Each is empty or
    /// covers `clip`; entries are within 2^24.
    std::span<const std::int32_t> rowScroll{};
    std::span<const std::int32_t> columnScroll{};
    std::optional<TileWarp> warp{};
    IntRect clip{};
    int scale = 1;
    Rgba8 tint = colors::white;
    BlendMode blend = BlendMode::Normal;
};

using Draw = std::variant<QuadBatch, TileMap>;

/// Draws into an Rgba8 target.
struct DrawPass {
    TextureId target = TextureId::None;
    /// Premultiplied; fills the whole target first.
    std::optional<Rgba8> clear{};
    std::span<const Draw> draws{};
};

/// Pixels to shade, inside the target, and where their parameters start in `ShaderPass::data`.
struct ShaderRect {
    IntRect area{};
    std::uint32_t record = 0;
};

/// Runs a fragment shader over rectangles, in order, as one draw. The shader sees only this:
///
///     Texture2D<float4> WeftInput0 : register(t0, space2);    // and 1 to 3; Load only, and only inside the texture
///     StructuredBuffer<uint> WeftData : register(t4, space2);
///     float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0
///
/// Masks, edges and blend modes are written in HLSL on top of that, once for all back ends. To fold many regions, a
/// record lists them and the shader loops. A discarded pixel keeps the target's value.
struct ShaderPass {
    enum class Combine : std::uint8_t { Replace, Add };

    TextureId target = TextureId::None;
    PixelFormat format = PixelFormat::Rgba8;
    /// Zeroes the whole target first.
    bool clear = false;
    ShaderId shader = ShaderId::None;
    /// Images or targets, never `target` itself. None is a 1x1 transparent texture.
    std::array<TextureId, 4> inputs{};
    std::span<const ShaderRect> rects{};
    std::span<const std::uint32_t> data{};
    Combine combine = Combine::Replace;
};

using Pass = std::variant<DrawPass, ShaderPass>;

}  // namespace weft::detail::seam

template <>
inline constexpr bool weft::detail::hasNoPadding<weft::detail::seam::Warp> = true;
