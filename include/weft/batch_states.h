// How a SpriteBatch blends and samples. Names and meanings are XNA's.
// Library: weft::render
#pragma once

#include <weft/blend_equation.h>
#include <weft/color.h>

namespace weft {

/// The CPU and GPU back ends draw any pair of equations. Direct2D draws only the presets other than Additive.
struct BlendState {
    BlendEquation color{};
    BlendEquation alpha{};
    /// These three must keep their defaults; anything else is refused with NotSupported.
    std::uint8_t colorWriteChannels = 0xf;
    std::uint32_t multiSampleMask = 0xffffffff;
    Rgba8 blendFactor = colors::white;

    /// The same two factors for colour and for alpha.
    static constexpr BlendState of(Blend source, Blend destination) {
        return {{source, destination}, {source, destination}};
    }
    friend constexpr bool operator==(const BlendState&, const BlendState&) = default;

    /// Source over destination, for premultiplied textures.
    static const BlendState AlphaBlend;
    /// For textures with straight alpha: each texel is premultiplied once, then tinted and blended as AlphaBlend.
    static const BlendState NonPremultiplied;
    /// Replaces the destination, alpha too.
    static const BlendState Opaque;
    /// SourceAlpha and One.
    static const BlendState Additive;
    /// The other Porter-Duff operators. Each changes only the pixels that a sprite's rectangle covers.
    static const BlendState DestinationOver, SourceIn, DestinationIn, SourceOut, DestinationOut, SourceAtop,
        DestinationAtop, Xor, Plus;
};

inline constexpr BlendState BlendState::AlphaBlend = of(Blend::One, Blend::InverseSourceAlpha);
inline constexpr BlendState BlendState::NonPremultiplied = of(Blend::SourceAlpha, Blend::InverseSourceAlpha);
inline constexpr BlendState BlendState::Opaque = of(Blend::One, Blend::Zero);
inline constexpr BlendState BlendState::Additive = of(Blend::SourceAlpha, Blend::One);
inline constexpr BlendState BlendState::DestinationOver = of(Blend::InverseDestinationAlpha, Blend::One);
inline constexpr BlendState BlendState::SourceIn = of(Blend::DestinationAlpha, Blend::Zero);
inline constexpr BlendState BlendState::DestinationIn = of(Blend::Zero, Blend::SourceAlpha);
inline constexpr BlendState BlendState::SourceOut = of(Blend::InverseDestinationAlpha, Blend::Zero);
inline constexpr BlendState BlendState::DestinationOut = of(Blend::Zero, Blend::InverseSourceAlpha);
inline constexpr BlendState BlendState::SourceAtop = of(Blend::DestinationAlpha, Blend::InverseSourceAlpha);
inline constexpr BlendState BlendState::DestinationAtop = of(Blend::InverseDestinationAlpha, Blend::SourceAlpha);
inline constexpr BlendState BlendState::Xor = of(Blend::InverseDestinationAlpha, Blend::InverseSourceAlpha);
inline constexpr BlendState BlendState::Plus = of(Blend::One, Blend::One);

// GCC takes the enumerator Point for a shadow of the type.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif
/// The filters for a sprite that shrinks along some direction (min), for any other (mag), and between mip levels.
enum class TextureFilter : std::uint8_t {
    Linear,
    Point,
    /// Linear, or better.
    Anisotropic,
    LinearMipPoint,
    PointMipLinear,
    MinLinearMagPointMipLinear,
    MinLinearMagPointMipPoint,
    MinPointMagLinearMipLinear,
    MinPointMagLinearMipPoint,
};
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

/// What is read past a texture's edge.
enum class TextureAddressMode : std::uint8_t { Clamp, Wrap, Mirror };

struct SamplerState {
    TextureFilter filter = TextureFilter::Linear;
    TextureAddressMode addressU = TextureAddressMode::Clamp;
    TextureAddressMode addressV = TextureAddressMode::Clamp;

    static const SamplerState PointClamp, PointWrap, LinearClamp, LinearWrap, AnisotropicClamp, AnisotropicWrap;
};

inline constexpr SamplerState SamplerState::PointClamp{TextureFilter::Point};
inline constexpr SamplerState SamplerState::LinearClamp{TextureFilter::Linear};
inline constexpr SamplerState SamplerState::AnisotropicClamp{TextureFilter::Anisotropic};
inline constexpr SamplerState SamplerState::PointWrap{TextureFilter::Point, TextureAddressMode::Wrap,
                                                      TextureAddressMode::Wrap};
inline constexpr SamplerState SamplerState::LinearWrap{TextureFilter::Linear, TextureAddressMode::Wrap,
                                                       TextureAddressMode::Wrap};
inline constexpr SamplerState SamplerState::AnisotropicWrap{TextureFilter::Anisotropic, TextureAddressMode::Wrap,
                                                            TextureAddressMode::Wrap};

}  // namespace weft
