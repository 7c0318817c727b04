// What a field is when a game leaves it out, and the named constants. Defaults of zero show in the drawing checks.
#include "../check.h"

namespace released {

static_assert(defaultCollisionPolicy == LayerKeyCollisionPolicy::Throw, "this program is a debug build");
static_assert(std::is_same_v<ScreenSpaceEffect, Effect>, "this program has no shaders");
static_assert(maxPlayers >= 8 && anyPlayer == -1 && Camera::minZoom == 1.0 / 256 && Camera::maxZoom == 256);

static_assert(ViewportResolution{} == ViewportResolution::GameBoy &&
              ViewportResolution::GameBoy.size() == PixelSize{160, 144});
static_assert(ViewportResolution::GameBoyColor == ViewportResolution{160, 144});
static_assert(ViewportResolution::GameBoyAdvance == ViewportResolution{240, 160});
static_assert(ViewportResolution::Nes == ViewportResolution{256, 240});
static_assert(ViewportResolution::Snes == ViewportResolution{256, 224});
static_assert(ViewportResolution::Genesis == ViewportResolution{320, 224});
static_assert(ViewportResolution::MasterSystem == ViewportResolution{256, 192});

// A limit may rise.
static_assert(limits::textureSize >= 16384 && limits::imagePixels >= 1 << 28 && limits::paletteColors >= 1 << 20);
static_assert(limits::mapCells >= 1 << 26 && limits::mapTotalCells >= 1 << 27 && limits::mapCoordinate >= 1 << 29);
static_assert(limits::mapLayers >= 1 << 13 && limits::mapItems >= 1 << 21 && limits::mapPixels >= 1 << 29);
static_assert(limits::mapSprites >= 1 << 22 && limits::mapOverdraw >= 1024 && limits::documentNodes >= 1 << 24);
static_assert(limits::celOverhang >= 1 << 25 && limits::nesting >= 256 && limits::fileBytes >= 1 << 30);

static_assert(std::derived_from<Error, std::runtime_error> && std::derived_from<FileError, Error> &&
              std::derived_from<NotSupported, Error> && std::derived_from<DeviceLost, Error>);

/// Games keep these in vectors, and assign to them.
template <class... T>
constexpr bool allMove = ((std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T>) && ...);
static_assert(allMove<AnimatedPalette, AsciiPostProcessEffect, DepthRenderer, GifWriter, Map, PngWriter, Renderer,
                      RenderTarget2D, SettingsManager, SpriteBatch, Texture2D>);
template <class... T>
constexpr bool allCopy = (std::copyable<T> && ...);
static_assert(
    allCopy<ActionMap, Animation, Camera, CellGrid, DepthArt, DepthScene, DrawLayer, Effect, EngineConfig, FileSource,
            Font, FrameDrawState, HotReload, Image, Input, InputScript, MapData, Sprite, SpriteSheet, TimestepManager>);

CASE(defaultsOfFrames) {
    const Effect effect;
    CHECK(effect.kind == ScreenSpaceEffectKind::RowDisplacement && effect.axis == Axis::Horizontal);
    CHECK(effect.edge == Edge::Blank && effect.scope == EffectScope::Layer && effect.fill == black);
    CHECK(effect.stencil == StencilMode::TransparentInside && effect.fillIntensity == 1 && effect.width == 0.1F);
    CHECK(effect.saturation == 255 && effect.radius == 0 && effect.threshold == 0 && effect.intensity == 0);
    CHECK(effect.mosaicCell == PixelSize{1, 1} && effect.asciiCell == PixelSize{8, 8});
    CHECK(effect.asciiMode == AsciiQuantizeMode::Color);

    const TileContent tiles;
    const ImageContent image;
    const DrawLayer layer;
    CHECK(tiles.tileSize == PixelSize{8, 8} && tiles.wrap == Wrap::Repeat && !tiles.contentChanged);
    CHECK(image.wrapX == Wrap::Blank && image.wrapY == Wrap::Blank && !image.version);
    CHECK(layer.alpha == 1 && layer.tint == white && layer.transformEdge == Edge::Blank && !layer.teleported);
    CHECK(Sprite{}.alpha == 1 && Sprite{}.tint == white && Region{}.alpha == 1 && FrameDrawState{}.background == black);
    CHECK(!DisplayFilter{}.enabled() && DisplayFilter::crt().enabled());
    CHECK(DisplayFilter::crt() == DisplayFilter{0.6F, 0.3F, PhosphorMask::ApertureGrille, 0.25F, 0.25F});
    CHECK(ShaderVariants{}.gathers && ShaderParameter{}.words == 1 &&
          ShaderBytecode{}.entryPoint == std::string{"main"});
}

CASE(defaultsOfBatches) {
    const Presentation presentation;
    CHECK(presentation.size == PixelSize{640, 360} && presentation.mode == PresentationMode::Letterbox);
    CHECK(presentation.sampling == SamplingMode::Bilinear && BackendOptions{}.threads == 0);
    CHECK(TextureOptions{}.levels == 1 && RenderTargetOptions{}.usage == RenderTargetUsage::DiscardContents);

    const BatchOptions batch;
    CHECK(batch.sort == SpriteSortMode::Deferred && batch.blend == BlendState::AlphaBlend &&
          batch.blend == BlendState{});
    CHECK(batch.sampler.filter == TextureFilter::Linear && batch.sampler.addressU == TextureAddressMode::Clamp);
    CHECK(SpriteOptions{}.scale == Vec2{1, 1} && SpriteOptions{}.opacity == 1 && ShapeOptions{}.color == white);
    CHECK(FontOptions{} == FontOptions{16, true} && TextOptions{}.align == TextAlign::Left && TextOptions{}.scale == 1);

    const auto is = [](SamplerState sampler, TextureFilter filter, TextureAddressMode address) {
        return sampler.filter == filter && sampler.addressU == address && sampler.addressV == address;
    };
    CHECK(is(SamplerState::PointClamp, TextureFilter::Point, TextureAddressMode::Clamp));
    CHECK(is(SamplerState::PointWrap, TextureFilter::Point, TextureAddressMode::Wrap));
    CHECK(is(SamplerState::LinearClamp, TextureFilter::Linear, TextureAddressMode::Clamp));
    CHECK(is(SamplerState::LinearWrap, TextureFilter::Linear, TextureAddressMode::Wrap));
    CHECK(is(SamplerState::AnisotropicClamp, TextureFilter::Anisotropic, TextureAddressMode::Clamp));
    CHECK(is(SamplerState::AnisotropicWrap, TextureFilter::Anisotropic, TextureAddressMode::Wrap));

    using enum Blend;
    CHECK(BlendState::AlphaBlend == BlendState{{One, InverseSourceAlpha}, {One, InverseSourceAlpha}});
    CHECK(BlendState::NonPremultiplied == BlendState::of(SourceAlpha, InverseSourceAlpha));
    CHECK(BlendState::Opaque == BlendState::of(One, Zero));
    CHECK(BlendState::Additive == BlendState::of(SourceAlpha, One));
    CHECK(BlendState::DestinationOver == BlendState::of(InverseDestinationAlpha, One));
    CHECK(BlendState::SourceIn == BlendState::of(DestinationAlpha, Zero));
    CHECK(BlendState::DestinationIn == BlendState::of(Zero, SourceAlpha));
    CHECK(BlendState::SourceOut == BlendState::of(InverseDestinationAlpha, Zero));
    CHECK(BlendState::DestinationOut == BlendState::of(Zero, InverseSourceAlpha));
    CHECK(BlendState::SourceAtop == BlendState::of(DestinationAlpha, InverseSourceAlpha));
    CHECK(BlendState::DestinationAtop == BlendState::of(InverseDestinationAlpha, SourceAlpha));
    CHECK(BlendState::Xor == BlendState::of(InverseDestinationAlpha, InverseSourceAlpha));
    CHECK(BlendState::Plus == BlendState::of(One, One));
}

CASE(defaultsOfMapsAndSheets) {
    const MapLayer layer;
    CHECK(layer.parent == -1 && layer.image == -1 && layer.visible && layer.ownVisible && layer.sortsObjects);
    CHECK(layer.parallax == Vec2{1, 1} && layer.parallaxScale == 1 && layer.imageScale == Point{1, 1});
    CHECK(layer.grid.tileSize == PixelSize{16, 16} && layer.grid.orientation == MapOrientation::Orthogonal);
    CHECK(MapTileset{}.firstId == 1 && MapTileset{}.image == -1 && MapImageArea{}.image == -1);
    CHECK(MapObject{}.shape == MapShape::Rectangle && MapObject{}.visible && MapObject{}.opacity == 1);
    CHECK(MapDrawOptions{}.z == 0 && MapDrawOptions{}.parallax && MapDrawOptions{}.background);
    CHECK(CameraOptions{}.followRate == 1 && !CameraOptions{}.snapped && !CameraOptions{}.bounds);

    CHECK(SpriteSheetOptions{}.milliseconds == 100 && SheetFrame{}.milliseconds == 100 && !PlayOptions{}.restart);
    CHECK(PaletteCycle{}.ticksPerStep == 8 && AnimationTag{}.repeat == 0 && GifOptions{}.plays == 0);
    CHECK(AsepriteFile{}.colorMode == AsepriteColorMode::Rgba && AsepriteFile{}.pixelAspect == 1);
    CHECK(AsepriteFrame{}.milliseconds == 100 && AsepriteTileset{}.zeroIsEmpty && AsepriteLayer{}.tileset == -1);
}

// How far a scene looks for reflections and shadows, and how it shades them, is left free.
CASE(defaultsOfDepthScenes) {
    const DepthScene scene;
    CHECK(scene.projection.ratio == 2 && scene.show == DepthBuffer::Picture && !scene.painterVersion);
    CHECK(scene.lighting.enabled && scene.lighting.ambient == white && scene.lighting.wrap == 0.25F);
    CHECK(!scene.occlusion.enabled && scene.occlusion.radius == 6 && scene.occlusion.strength == 1);
    CHECK(scene.shadows.enabled && scene.reflections.enabled && scene.reflections.sky == rgb(0x8FB8DE));
    CHECK(DepthMaterial{}.thickness == 4 && DepthTiles{}.cellSize == PixelSize{16, 16} && DepthTiles{}.overhang >= 128);
    CHECK(DepthVolume{}.shape == VolumeShape::Ellipsoid && DepthVolume{}.density == 0.02F);
    CHECK(DirectionalLight{}.direction == Point3{-1, 1, 1} && DirectionalLight{}.castsShadows);
    CHECK(PointLight{}.radius == 64 && PointLight{}.intensity == 1 && PointLight{}.castsShadows);
    const WaterRipples ripples;
    CHECK(ripples.height == 0.05F && ripples.wavelength == 32 && ripples.speed == 0.4F);
    CHECK(ripples.crest == Rgba8{255, 255, 255, 72} && ripples.trough == Rgba8{0, 0, 32, 24});
    CHECK(DepthPickOptions{}.translucent && !DepthArtOptions{}.keepAlpha);
}

CASE(defaultsOfTheEngine) {
    const EngineConfig config;
    CHECK(config.title == "Weft" && config.viewport == ViewportResolution{160, 144} && config.tickRate == 60);
    CHECK(config.backend == BackendKind::Auto && config.display == DisplayKind::Auto && config.threads == 0);
    CHECK(config.interpolation && config.evaluationGrid == EvaluationGrid::Viewport && config.resizable);
    CHECK(config.layerCollisions == LayerKeyCollisionPolicy::Throw && config.fullscreenKeys && !config.debugKeys);
    const Enhancements look;
    CHECK(look.windowScale == 0 && !look.fullscreen && look.sampling == SamplingMode::Nearest);
    CHECK(look.fit == FitMode::Integer && look.pixelAspect == 1 && look.vsync);
    CHECK(ButtonEvent{}.value == 1 && ButtonEvent{}.player == 0 && GamepadEvent{}.connected);
}

}  // namespace released
