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
#include "seam/record_macros.h"
#include "seam/textures.h"

namespace weft::detail::seam {

enum class ShaderId : std::uint16_t { None };
enum class BufferId : std::uint32_t { None };

/// How many items of a list share one of its `pageVersions`.
inline constexpr std::size_t itemsInPage = 64;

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
    /// If not empty, the version at which each page last changed or grew. A copy of any age lacks only the later ones.
    std::span<const std::uint64_t> pageVersions{};
};

/// Takes (x, y, 1) to (U, V, W), row-major. The point is (U / W, V / W), and is blank unless W > 0.
using Projection = std::array<float, 9>;

// Patch, Quad, Warp, Triangle and ShaderRect.
#include "seam/records.inc"
static_assert(sizeof(Patch) == 16 && sizeof(Quad) == 32 && sizeof(Warp) == 68 && sizeof(Triangle) == 128);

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

struct KeptSprites;

/// Target pixels, by their edges.
struct Box {
    std::uint16_t left, top, right, bottom;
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
    /// The rest is only for a back end with `Capabilities::placesSprites`. This is added to every quad's position.
    IntPoint offset{};
    /// If not null, the quads are made from these, and `quads` is empty. See kept_sprites.h.
    const KeptSprites* sprites = nullptr;
    /// Only for `Capabilities::fillsBoxes`. If not empty, each quad is a shape: its patch is not read, and it paints
    /// `y` of these, from number `x` on, with white texels. They are inside the clip, and none is empty.
    std::span<const Box> boxes{};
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

/// Triangles, drawn in order. They may mix any textures but the pass's target.
struct TriangleBatch {
    std::span<const Triangle> triangles{};
    /// Inside the target, and round the bounds of them all.
    IntRect clip{};
    /// Its mode is Normal.
    Blending blending{};
};

using Draw = std::variant<QuadBatch, TileMap, TriangleBatch>;

/// Draws into an Rgba8 target.
struct DrawPass {
    TextureId target = TextureId::None;
    /// Premultiplied; fills the whole target first.
    std::optional<Rgba8> clear{};
    std::span<const Draw> draws{};
};

/// Runs a fragment shader over rectangles, in order, as one draw. The shader sees only this:
///
///     Texture2D<float4> WeftInput0 : register(t0, space2);    // and 1 to 3; Load only, and only inside the texture
///     Texture2D<float4> WeftOwn0 : register(t4, space2);      // and so on, if it has textures of its own
///     StructuredBuffer<uint> WeftData : register(t4, space2); // or the first register after those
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
    /// As `inputs`, one for each of the shader's `ShaderVariants::textures`.
    std::span<const TextureId> textures{};
};

using Pass = std::variant<DrawPass, ShaderPass>;

}  // namespace weft::detail::seam

template <>
inline constexpr bool weft::detail::hasNoPadding<weft::detail::seam::Warp> = true;
