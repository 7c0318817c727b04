// Every field of every plain struct, by name and by position. A struct may grow only at its end.
#include "../check.h"

namespace released {

/// True for a type that cannot be compared: a field put in before one of those does not compile.
template <class T>
static bool holdsTheSame(const T& a, const T& b) {
    if constexpr (std::is_same_v<T, std::string> || (!std::ranges::range<T> && requires {
                      requires std::is_trivially_copyable_v<T>;
                      a == b;
                  })) {
        return a == b;
    } else {
        return true;
    }
}

// FOR_EACH(F, (a, b), (c, d)) is F(a, b) F(c, d), for up to 40 lists.
#define PARENTHESES ()
#define RESCAN(...) RESCAN_9(RESCAN_9(RESCAN_9(__VA_ARGS__)))
#define RESCAN_9(...) RESCAN_3(RESCAN_3(RESCAN_3(__VA_ARGS__)))
#define RESCAN_3(...) RESCAN_1(RESCAN_1(RESCAN_1(__VA_ARGS__)))
#define RESCAN_1(...) __VA_ARGS__
#define FOR_EACH(F, ...) RESCAN(FOR_FIRST(F, __VA_ARGS__))
#define FOR_FIRST(F, first, ...) F first __VA_OPT__(FOR_REST PARENTHESES(F, __VA_ARGS__))
#define FOR_REST() FOR_FIRST

#define BY_NAME(field, ...) .field = __VA_ARGS__,
#define BY_POSITION(field, ...) __VA_ARGS__,
#define COMPARE(field, ...) CHECK(holdsTheSame(named.field, placed.field));

/// CHECK_FIELDS(T, (a, 1), (b, 2)) makes T{.a = 1, .b = 2} and T{1, 2}, and checks that they agree.
#define CHECK_FIELDS(Type, ...)                                \
    {                                                          \
        const Type named{FOR_EACH(BY_NAME, __VA_ARGS__)};      \
        const Type placed{FOR_EACH(BY_POSITION, __VA_ARGS__)}; \
        FOR_EACH(COMPARE, __VA_ARGS__)                         \
    }

CASE(fieldsOfValues) {
    Rgba8 pixel;
    CHECK_FIELDS(Rgba8, (r, 1), (g, 2), (b, 3), (a, 4));
    CHECK_FIELDS(Rgba16, (r, 1), (g, 2), (b, 3), (a, 4));
    CHECK_FIELDS(Vec3, (x, 1), (y, 2), (z, 3));
    CHECK_FIELDS(Vec4, (x, 1), (y, 2), (z, 3), (w, 4));
    CHECK_FIELDS(PixelSize, (width, 1), (height, 2));
    CHECK_FIELDS(Rect, (x, 0.1), (y, 2), (width, 3), (height, 4));
    CHECK_FIELDS(IntRect, (x, 1), (y, 2), (width, 3), (height, 4));
    CHECK_FIELDS(Transform, (m, {1, 2, 3, 4, 5, 6, 7, 8, 9}));
    CHECK_FIELDS(ViewportResolution, (width, 1), (height, 2));
    CHECK_FIELDS(AtlasId, (value, 1));
    CHECK_FIELDS(ImageSpan, (pixels, &pixel), (width, 1), (height, 2), (stride, 3));
    CHECK_FIELDS(LoadedImage, (image, Image{{1, 1}, red}), (indices, {0}), (palette, {red}));
    CHECK_FIELDS(GifOptions, (plays, 1));
    CHECK_FIELDS(PictureTolerance, (levels, 1), (strays, 0.5));
    CHECK_FIELDS(PictureComparison, (matches, true), (differing, 2), (message, "a"), (difference, Image{}));
    CHECK_FIELDS(AsciiCell, (color, red), (glyph, 2));
    CHECK_FIELDS(AsciiGrid, (columns, 1), (rows, 2), (cells, {{red, 1}, {blue, 2}}));
}

CASE(fieldsOfFrames) {
    const Texture2D texture;
    const DepthScene scene;
    const Image image{{1, 1}};
    const AtlasId atlas{1};
    const PaletteId palette{2};
    const Transform moved = Transform::translation(1, 2);
    const Effect swirl{.kind = ScreenSpaceEffectKind::Swirl};
    const Region sun{.key = "sun"};
    CHECK_FIELDS(AtlasGrid, (slot, {1, 2}), (margin, 3), (spacing, 4));
    CHECK_FIELDS(AtlasManifest, (atlasId, atlas), (size, {1, 2}), (grid, {{1, 1}}), (palette, palette));
    CHECK_FIELDS(TileCell, (atlas, atlas), (tile, 3), (palette, palette), (flipX, true), (flipY, true),
                 (turn, QuarterTurn::Half), (tag, 4));
    CHECK_FIELDS(TileSubstitution, (atlas, atlas), (tile, 2), (shownTile, 3), (shownAtlas, AtlasId{4}));
    CHECK_FIELDS(TileContent, (cells, {{atlas, 1}, {atlas, 2}}), (columns, 2), (tileSize, {3, 4}), (wrap, Wrap::Clamp),
                 (contentChanged, true), (rowScroll, {1.F, 2.F}), (columnScroll, {3.F}),
                 (substitutions, {{atlas, 1, 2}}));
    CHECK_FIELDS(SpriteContent, (sprites, {Sprite{}, Sprite{}}));
    CHECK_FIELDS(ImageContent, (atlas, atlas), (palette, palette), (texture, &texture), (pixels, image), (version, 3),
                 (wrapX, Wrap::Repeat), (wrapY, Wrap::Clamp));
    CHECK_FIELDS(DepthContent, (scene, &scene));
    CHECK_FIELDS(Sprite, (key, "hero"), (position, {1, 2}), (z, 3), (atlas, atlas), (source, {1, 2, 3, 4}),
                 (palette, palette), (tint, red), (alpha, 0.5F), (blend, BlendMode::Add), (flipX, true), (flipY, true),
                 (turn, QuarterTurn::Left), (origin, {5, 6}), (pivot, {7, 8}), (teleported, true), (transform, moved),
                 (effects, {swirl}), (regions, {sun}));
    CHECK_FIELDS(DrawLayer, (key, "ground"), (z, 1), (size, {2, 3}), (scroll, {4, 5}), (alpha, 0.5F),
                 (blend, BlendMode::Add), (content, TileContent{}), (effects, {swirl}), (regions, {sun}),
                 (transform, moved), (transformEdge, Edge::Stretch), (tint, red), (teleported, true));
    CHECK_FIELDS(FrameDrawState, (layers, {{.key = "ground"}}), (postEffects, {swirl}), (regions, {sun}),
                 (blend, BlendMode::Add), (background, red));
    CHECK_FIELDS(FrameOverlays, (viewport, [](int) {}), (window, [] {}));
    CHECK_FIELDS(Curve, (points, {{1, 2}}), (closed, true));
    CHECK_FIELDS(ShapePoints, (points, {{1, 2}}), (radius, 3), (strokeWidth, 4), (invert, true), (transform, moved),
                 (curve, Curve::line({0, 0}, {1, 1})), (curveMask, CurveMaskId{5}));
    CHECK_FIELDS(Region, (key, "sun"), (shape, ShapePoints::circle({1, 2}, 3)), (effects, {swirl}), (alpha, 0.5F),
                 (blend, BlendMode::Add));
    CHECK_FIELDS(DisplayFilter, (scanlines, 0.1F), (maskStrength, 0.2F), (mask, PhosphorMask::Slot), (curvature, 0.3F),
                 (vignette, 0.4F));
    CHECK_FIELDS(RenderStats::PhaseTimings, (acquireMs, 1), (interpMs, 2), (composeMs, 3), (presentMs, 4),
                 (presented, true), (composeSkipped, true));
    CHECK_FIELDS(RenderStats, (tilemapUploads, 1), (tilemapSkips, 2), (spriteUploads, 3), (spriteSkips, 4),
                 (composePasses, 5), (composeSkips, 6), (presentPasses, 7), (presentSkips, 8), (effectPasses, 9),
                 (effectPixels, 10), (lastFrame, {.acquireMs = 1}));
}

CASE(fieldsOfEffectsAndShaders) {
    CHECK_FIELDS(Effect, (kind, ScreenSpaceEffectKind::Custom), (customShader, PostProcessStageId{1}), (amplitude, 2),
                 (frequency, 3), (phase, 4), (axis, Axis::Vertical), (edge, Edge::Stretch), (scope, EffectScope::Below),
                 (center, {5, 6}), (decay, 7), (stencil, StencilMode::TransparentOutside), (feather, 8), (fill, red),
                 (fillIntensity, 9), (sweep, 10), (width, 11), (gain, 12), (slant, 13), (saturation, 14), (radius, 15),
                 (threshold, 16), (intensity, 17), (paramTable, {{1, 2, 3, 4}}), (mosaicCell, {18, 19}),
                 (quantizePalette, {red, blue}), (quantizeLevels, 20), (quantizeDither, 21), (asciiCell, {22, 23}),
                 (asciiMode, AsciiQuantizeMode::BlackWhite), (arguments, ShaderArguments{}));
    const char* const name = "tint";
    const std::array<std::uint8_t, 4> code{};
    const std::array<ShaderParameter, 1> parameters{};
    const ShaderVariants other;
    void (*const read)(const Effect&, double*) = [](const Effect&, double*) {};
    const CpuShader shade = [](const CpuShaderJob&) {};
    CHECK_FIELDS(ShaderArguments::Entry, (key, 1), (value, 0.1));
    CHECK_FIELDS(ShaderBytecode, (code, code), (entryPoint, name));
    CHECK_FIELDS(ShaderParameter, (name, name), (type, ShaderParameter::Type::Int), (words, 2), (readField, read),
                 (key, 3));
    CHECK_FIELDS(ShaderVariants, (name, name), (spirv, {code}), (dxil, {code}), (msl, {code}), (cpu, shade),
                 (parameters, parameters), (parameterWords, 1), (readsEmission, true), (gathers, false),
                 (emission, &other), (additive, &other));
}

CASE(fieldsOfDevicesAndBatches) {
    int window = 0;
    const IntRect area{1, 2, 3, 4};
    CHECK_FIELDS(PixelScreen, (size, [] { return PixelSize{}; }), (show, [](ImageView) {}),
                 (setPresentInterval, [](int) { return true; }));
    CHECK_FIELDS(BackendOptions, (threads, 1), (screen, PixelScreen{}), (window, static_cast<SDL_Window*>(nullptr)),
                 (gpuDevice, static_cast<SDL_GPUDevice*>(nullptr)), (nativeWindow, &window), (debug, true));
    CHECK_FIELDS(Presentation, (size, {1, 2}), (mode, PresentationMode::Stretch), (sampling, SamplingMode::Nearest),
                 (multiSampleCount, 1));
    CHECK_FIELDS(DeviceOptions, (backend, {.threads = 1}), (presentation, {.size = {1, 2}}));
    CHECK_FIELDS(TextureOptions, (levels, 2));
    CHECK_FIELDS(ByteLayout, (area, area), (level, 1), (pitch, 16));
    CHECK_FIELDS(RenderTargetOptions, (usage, RenderTargetUsage::PreserveContents), (mipMap, true),
                 (multiSampleCount, 1));
    CHECK_FIELDS(BlendEquation, (source, Blend::Zero), (destination, Blend::One), (function, BlendFunction::Max));
    CHECK_FIELDS(BlendState, (color, {Blend::Zero, Blend::One}), (alpha, {Blend::One, Blend::Zero}),
                 (colorWriteChannels, 1), (multiSampleMask, 2), (blendFactor, red));
    CHECK_FIELDS(SamplerState, (filter, TextureFilter::Point), (addressU, TextureAddressMode::Wrap),
                 (addressV, TextureAddressMode::Mirror));
    CHECK_FIELDS(BatchOptions, (sort, SpriteSortMode::Texture), (blend, BlendState::Opaque),
                 (sampler, SamplerState::PointWrap), (transform, Transform::scale(2)), (effects, {{.radius = 1}}));
    CHECK_FIELDS(SpriteOptions, (position, {1, 2}), (source, area), (size, Vec2{3, 4}), (tint, red), (opacity, 0.5F),
                 (rotation, 5), (origin, {6, 7}), (scale, {8, 9}), (flip, SpriteEffects::FlipBoth), (depth, 10));
    CHECK_FIELDS(Insets, (left, 1), (top, 2), (right, 3), (bottom, 4));
    CHECK_FIELDS(NineSliceOptions, (area, {1, 2, 3, 4}), (source, area), (border, {1, 2, 3, 4}), (tile, true),
                 (tint, red), (depth, 5));
    CHECK_FIELDS(ShapeOptions, (color, red), (strokeWidth, 1), (depth, 2));
    CHECK_FIELDS(FontOptions, (size, 8), (antialias, false));
    CHECK_FIELDS(TextOptions, (position, {1, 2}), (color, red), (align, TextAlign::Right), (wrapWidth, 3),
                 (lineSpacing, 4), (scale, 5), (rotation, 6), (origin, {7, 8}), (shadow, blue), (depth, 9),
                 (key, "score"));
}

CASE(fieldsOfSheets) {
    const IntRect area{1, 2, 3, 4};
    CHECK_FIELDS(AnimationTag, (name, "a"), (first, 1), (last, 2), (direction, PlayDirection::Reverse), (repeat, 3),
                 (note, "b"));
    CHECK_FIELDS(SliceKey, (frame, 1), (bounds, {5, 6, 7, 8}), (center, area), (pivot, IntPoint{1, 2}));
    CHECK_FIELDS(Slice, (name, "a"), (keys, {{1, area}}), (note, "b"));
    CHECK_FIELDS(SpriteSheetOptions, (grid, {{1, 2}}), (milliseconds, 3), (tags, {{"spin", 0, 5}}), (layers, {"body"}),
                 (transparent, {0, 1}), (files, FileSource{}));
    CHECK_FIELDS(SheetFrame, (source, area), (milliseconds, 1), (palette, PaletteId{2}), (notes, {"a"}));
    CHECK_FIELDS(PlayOptions, (direction, PlayDirection::Reverse), (repeat, 1), (restart, true));
    CHECK_FIELDS(AnimationEvent, (kind, AnimationEvent::Kind::Note), (frame, 1), (note, "a"));
    CHECK_FIELDS(PaletteCycle, (first, 1), (count, 2), (ticksPerStep, 3), (direction, PlayDirection::Reverse),
                 (smooth, true));
    CHECK_FIELDS(AsepriteLayer, (name, "a"), (kind, AsepriteLayerKind::Group), (parent, 1), (visible, false),
                 (background, true), (reference, true), (blend, AsepriteBlendMode::Screen), (opacity, 2), (tileset, 3),
                 (note, "b"));
    CHECK_FIELDS(AsepriteTile, (index, 1), (flipX, true), (flipY, true), (flipDiagonal, true));
    CHECK_FIELDS(AsepriteImage, (size, {1, 2}), (pixels, {1, 2}), (tiles, {{1, true}}));
    CHECK_FIELDS(AsepriteTileset, (name, "a"), (tileSize, {1, 2}), (tileCount, 3), (zeroIsEmpty, false),
                 (pixels, {1, 2}));
    CHECK_FIELDS(AsepriteCel, (layer, 1), (image, 2), (position, {3, 4}), (opacity, 5), (zIndex, 6), (note, "a"));
    CHECK_FIELDS(AsepriteFrame, (milliseconds, 1), (palette, 2), (cels, {{1, 2}}));
    CHECK_FIELDS(AsepriteFile, (size, {1, 2}), (colorMode, AsepriteColorMode::Indexed), (transparentIndex, 3),
                 (composeGroups, true), (pixelAspect, 0.1), (grid, area), (layers, {AsepriteLayer{}}),
                 (frames, {AsepriteFrame{}}), (images, {AsepriteImage{}}), (tilesets, {AsepriteTileset{}}),
                 (palettes, {{red, blue}}), (tags, {AnimationTag{}}), (slices, {Slice{}}));
}

CASE(fieldsOfMaps) {
    const Properties lives{{{"lives", "int", std::int64_t{3}}}};
    const std::array<Sprite, 1> sprites{};
    const Rect box{1, 2, 3, 4};
    const MapImageArea picture{1, {2, 3, 4, 5}};
    CHECK_FIELDS(CameraOptions, (viewport, {1, 2}), (deadZone, {3, 4}), (followRate, 0.1), (bounds, box),
                 (snapped, true));
    CHECK_FIELDS(Property, (name, "a"), (type, "b"), (value, 0.5));
    CHECK_FIELDS(Properties, (items, lives.items));
    CHECK_FIELDS(MapCell, (bits, 1));
    CHECK_FIELDS(MapGrid, (orientation, MapOrientation::Hexagonal), (size, {1, 2}), (tileSize, {3, 4}),
                 (drawsLeftward, true), (drawsUpward, true), (staggersColumns, true), (staggersEven, true),
                 (hexSide, 5), (skew, {6, 7}));
    CHECK_FIELDS(MapImage, (path, "a.png"), (embedded, {1, 2}), (pixels, Image{}), (colorKey, red));
    CHECK_FIELDS(MapImageArea, (image, 1), (area, {2, 3, 4, 5}));
    CHECK_FIELDS(MapObject, (id, 1), (iid, "a"), (name, "b"), (type, "c"), (shape, MapShape::Tile), (position, {2, 3}),
                 (size, {4, 5}), (anchor, {6, 7}), (rotation, 0.1), (opacity, 0.5F), (visible, false),
                 (points, {{1, 2}}), (text, "d"), (tile, MapCell{8}), (icon, picture), (tags, {"e"}),
                 (properties, lives));
    CHECK_FIELDS(MapTileFrame, (tile, 1), (milliseconds, 2));
    CHECK_FIELDS(MapTile, (id, 1), (type, "a"), (picture, picture), (animation, {{1, 2}}), (collision, {MapObject{}}),
                 (tags, {"b"}), (properties, lives));
    CHECK_FIELDS(MapTileset, (name, "a"), (type, "b"), (firstId, 2), (image, 3), (tileSize, {4, 5}), (margin, 6),
                 (spacing, 7), (columns, 8), (offset, {9, 10}), (fitsGrid, true), (keepsAspect, true),
                 (objectAnchor, Point{1, 1}), (tiles, {MapTile{}}), (properties, lives));
    CHECK_FIELDS(LooseTile, (cell, MapCell{1}), (position, {2, 3}), (opacity, 0.5F));
    CHECK_FIELDS(IntGridValue, (value, 1), (name, "a"), (color, red));
    CHECK_FIELDS(MapLayer, (name, "a"), (type, "b"), (kind, MapLayerKind::Image), (parent, 1), (visible, false),
                 (ownVisible, false), (opacity, 0.5F), (tint, red), (blend, BlendMode::Add), (offset, {2, 3}),
                 (parallax, {4, 5}), (parallaxScale, 0.1), (properties, lives), (grid, MapGrid{}), (cells, CellGrid{}),
                 (looseTiles, {LooseTile{}}), (values, {1, 2}), (valueKinds, {IntGridValue{}}),
                 (objects, {MapObject{}}), (sortsObjects, false), (image, 6), (imageScale, {7, 8}), (repeatX, true),
                 (repeatY, true), (clip, box));
    CHECK_FIELDS(MapLevel, (name, "a"), (iid, "b"), (world, "c"), (area, {1, 2, 3, 4}), (depth, 5),
                 (neighbours, {"d"}));
    CHECK_FIELDS(MapData, (format, MapFormat::Ldtk), (type, "a"), (grid, MapGrid{}), (infinite, true),
                 (bounds, {1, 2, 3, 4}), (background, red), (parallaxOrigin, {5, 6}), (layers, {MapLayer{}}),
                 (tilesets, {MapTileset{}}), (images, {MapImage{}}), (properties, lives), (levels, {MapLevel{}}),
                 (level, 7), (files, {"b.tmx"}));
    CHECK_FIELDS(MapOptions, (level, "Cave"), (files, FileSource{}));
    CHECK_FIELDS(MapDrawOptions, (z, 1), (tick, 2), (ticksPerSecond, 0.1), (parallax, false), (background, false),
                 (sprites, sprites), (among, "Trees"));
    CHECK_FIELDS(PlacedCell, (at, {1, 2}), (cell, MapCell{3}), (box, box));
}

CASE(fieldsOfDepthScenes) {
    const DepthArt art;
    const DepthPainter painter;
    const DepthMaterial glass{.alpha = 0.5F};
    CHECK_FIELDS(DepthProjection, (ratio, 1.1));
    CHECK_FIELDS(DepthMaterial, (tint, red), (alpha, 0.1F), (additive, true), (emissive, 0.2F), (reflectivity, 0.3F),
                 (thickness, 5));
    CHECK_FIELDS(DepthSprite, (art, &art), (frame, 1), (position, {2, 3, 4}), (bias, 5), (flipX, true),
                 (material, glass));
    CHECK_FIELDS(DepthTile, (art, &art), (frame, 1), (elevation, 2), (bias, 3), (flipX, true), (material, glass));
    CHECK_FIELDS(DepthTiles, (cells, {{&art}, {&art}}), (columns, 2), (cellSize, {3, 4}), (position, {5, 6}),
                 (staggered, true), (overhang, 7));
    CHECK_FIELDS(DepthVolume, (shape, VolumeShape::Art), (position, {1, 2, 3}), (size, {4, 5, 6}), (front, &art),
                 (back, &art), (frame, 7), (color, red), (density, 0.1F), (emissive, 0.2F));
    CHECK_FIELDS(DirectionalLight, (direction, {1, 2, 3}), (color, red), (intensity, 4), (castsShadows, false));
    CHECK_FIELDS(PointLight, (position, {1, 2, 3}), (radius, 4), (color, red), (intensity, 5), (castsShadows, false));
    CHECK_FIELDS(DepthLighting, (enabled, false), (ambient, red), (directional, {DirectionalLight{}}),
                 (points, {PointLight{}}), (wrap, 0.1F), (bands, 2), (dither, 0.3F));
    CHECK_FIELDS(DepthOcclusion, (enabled, true), (radius, 2), (strength, 0.3F));
    CHECK_FIELDS(DepthShadows, (enabled, false), (reach, 2));
    CHECK_FIELDS(DepthReflections, (enabled, false), (reach, 2), (sky, red));
    CHECK_FIELDS(DepthScene, (projection, {1.5}), (tiles, {DepthTiles{}}), (sprites, {DepthSprite{}}),
                 (volumes, {DepthVolume{}}), (lighting, {.bands = 1}), (occlusion, {.radius = 2}),
                 (shadows, {.reach = 3}), (reflections, {.sky = red}), (margin, 4), (time, 0.1), (painterVersion, 5),
                 (show, DepthBuffer::Normals));
    CHECK_FIELDS(DepthHit, (kind, DepthHit::Kind::Tile), (index, 1), (cell, {2, 3}), (position, {4, 5, 6}));
    CHECK_FIELDS(DepthPickOptions, (scroll, {1, 2}), (translucent, false));
    CHECK_FIELDS(DepthCanvas, (pixels, BasicImageView<DepthPixel>{}), (relief, BasicImageView<float>{}),
                 (offset, {1, 2}), (corner, {3, 4}), (frame, 5), (time, 0.1));
    CHECK_FIELDS(DepthArtOptions, (frameSize, {1, 2}), (origin, IntPoint{3, 4}), (keepAlpha, true));
    CHECK_FIELDS(WaterRipples, (height, 1), (wavelength, 2), (speed, 3), (crest, red), (trough, blue));
    CHECK_FIELDS(DepthSheet, (pixels, BasicImageView<const DepthPixel>{}),
                 (opacity, BasicImageView<const std::uint8_t>{}), (frameSize, {1, 2}), (origin, {3, 4}),
                 (frameCount, 5), (ground, 6), (scale, 7), (painter, &painter));
}

CASE(fieldsOfTheEngine) {
    ManualClock clock;
    CHECK_FIELDS(Enhancements, (windowScale, 2), (fullscreen, true), (sampling, SamplingMode::Bilinear),
                 (fit, FitMode::Sharp), (pixelAspect, 8.0 / 7), (vsync, false));
    CHECK_FIELDS(EngineConfig, (title, "a"), (viewport, {1, 2}), (tickRate, 59.9), (backend, BackendKind::Cpu),
                 (display, DisplayKind::Headless), (enhancements, {.windowScale = 2}), (interpolation, false),
                 (evaluationGrid, EvaluationGrid::Output), (layerCollisions, LayerKeyCollisionPolicy::WarnAndResolve),
                 (resizable, false), (organization, "b"), (application, "c"), (settingsFile, "d.json"),
                 (fullscreenKeys, false), (debugKeys, true), (threads, 3), (debugDevice, true), (clock, &clock));
    CHECK_FIELDS(ButtonEvent, (button, Button::PadEast), (value, 0.5F), (player, 1));
    CHECK_FIELDS(MouseEvent, (position, {1, 2}), (inWindowPixels, true));
    CHECK_FIELDS(WheelEvent, (notches, {1, 2}));
    CHECK_FIELDS(TextEvent, (character, U'a'));
    CHECK_FIELDS(GamepadEvent, (player, 1), (connected, false));
    CHECK_FIELDS(InputScript::Step, (tick, 1), (event, FocusLostEvent{}));
}

}  // namespace released
