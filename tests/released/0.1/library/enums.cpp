// Every enumerator keeps its number, since games save them. An enum may grow at its end; a variant may not grow.
#include "../check.h"

namespace released {

template <class Enum>
constexpr bool countsFromZero(std::initializer_list<Enum> values) {
    int next = 0;
    for (const Enum value : values) {
        if (static_cast<int>(value) != next++) return false;
    }
    return true;
}

#define CHECK_ENUM(Enum, ...)                 \
    static_assert([] {                        \
        using enum Enum;                      \
        return countsFromZero({__VA_ARGS__}); \
    }())

CHECK_ENUM(AnimationEvent::Kind, Frame, Note, Looped, Finished);
CHECK_ENUM(AsepriteBlendMode, Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
           SoftLight, Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition, Subtract, Divide);
CHECK_ENUM(AsepriteLayerKind, Image, Group, Tilemap);
CHECK_ENUM(AtlasKind, Single, Grid);
CHECK_ENUM(QuarterTurn, None, Right, Half, Left);
CHECK_ENUM(BackendKind, Auto, Cpu, Gpu, Direct2D);
CHECK_ENUM(TextureFilter, Linear, Point, Anisotropic, LinearMipPoint, PointMipLinear, MinLinearMagPointMipLinear,
           MinLinearMagPointMipPoint, MinPointMagLinearMipLinear, MinPointMagLinearMipPoint);
CHECK_ENUM(TextureAddressMode, Clamp, Wrap, Mirror);
CHECK_ENUM(Blend, One, Zero, SourceColor, InverseSourceColor, SourceAlpha, InverseSourceAlpha, DestinationColor,
           InverseDestinationColor, DestinationAlpha, InverseDestinationAlpha, SourceAlphaSaturation);
CHECK_ENUM(BlendFunction, Add, Subtract, ReverseSubtract, Min, Max);
CHECK_ENUM(BlendMode, Normal, Add, Subtract, Multiply, Screen, Half, HalfSubtract);
CHECK_ENUM(VolumeShape, Ellipsoid, Box, Art);
CHECK_ENUM(DepthBuffer, Picture, Depth, Normals, Occlusion);
CHECK_ENUM(DepthHit::Kind, Tile, Sprite);
CHECK_ENUM(PhosphorMask, ApertureGrille, Slot);
CHECK_ENUM(ScreenSpaceEffectKind, RowDisplacement, Ripple, Swirl, ColorFill, Transparency, Gleam, ColorSaturation,
           Bloom, Glow, Custom, Mosaic, Outline, PaletteQuantize, Ascii);
CHECK_ENUM(Axis, Horizontal, Vertical);
CHECK_ENUM(Edge, Blank, Stretch);
CHECK_ENUM(EffectScope, Layer, Below);
CHECK_ENUM(StencilMode, TransparentInside, TransparentOutside);
CHECK_ENUM(AsciiQuantizeMode, BlackWhite, Color);
CHECK_ENUM(DisplayKind, Auto, Window, Terminal, TerminalAscii, Headless);
CHECK_ENUM(TextAlign, Left, Center, Right);
CHECK_ENUM(Wrap, Repeat, Clamp, Blank);
CHECK_ENUM(PresentationMode, Letterbox, Overscan, Stretch, NativeBackBuffer, FixedHeightDynamicWidth);
CHECK_ENUM(GraphicsCapability, ThreeD, DepthStencilBuffer, MultiSampleAntiAliasing, MultipleRenderTargets,
           AnisotropicFiltering, WireFrame, OcclusionQuery, CustomEffects, Texture3D, MultiStreamVertexInput,
           Instancing, StencilBuffer, AdditiveBlending);
CHECK_ENUM(DeviceEvent, Lost, Resetting, Reset);
CHECK_ENUM(LayerKeyCollisionPolicy, Throw, WarnAndResolve);
CHECK_ENUM(MapFormat, Tiled, Ldtk);
CHECK_ENUM(MapShape, Rectangle, Ellipse, Capsule, Marker, Polygon, Polyline, Tile, Text);
CHECK_ENUM(MapLayerKind, Tiles, Objects, Image, Group);
CHECK_ENUM(MapOrientation, Orthogonal, Isometric, Staggered, Hexagonal, Oblique);
CHECK_ENUM(ShaderParameter::Type, Float, Int, Uint, Bool);
CHECK_ENUM(SpriteSortMode, Deferred, Immediate, Texture, BackToFront, FrontToBack);
CHECK_ENUM(SpriteEffects, None, FlipHorizontally, FlipVertically, FlipBoth);
CHECK_ENUM(RenderTargetUsage, DiscardContents, PreserveContents, PlatformContents);
CHECK_ENUM(PlayDirection, Forward, Reverse, PingPong, PingPongReverse);
CHECK_ENUM(SamplingMode, Nearest, Bilinear);
CHECK_ENUM(FitMode, Integer, Sharp);
CHECK_ENUM(EvaluationGrid, Viewport, Output);

static_assert(static_cast<int>(AsepriteColorMode::Indexed) == 1 &&
              static_cast<int>(AsepriteColorMode::Grayscale) == 2 && static_cast<int>(AsepriteColorMode::Rgba) == 4);

// clang-format off
#define RELEASED_BUTTONS \
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit1, Digit2, Digit3, Digit4, \
    Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Enter, Escape, Backspace, Tab, Space, Minus, Equals, \
    LeftBracket, RightBracket, Backslash, IsoHash, Semicolon, Apostrophe, Grave, Comma, Period, Slash, CapsLock, F1, \
    F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete, \
    End, PageDown, Right, Left, Down, Up, NumLock, KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, \
    KeypadEnter, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9, Keypad0, \
    KeypadPeriod, IsoBackslash, Menu, LeftCtrl, LeftShift, LeftAlt, LeftSuper, RightCtrl, RightShift, RightAlt, \
    RightSuper, MouseLeft, MouseMiddle, MouseRight, MouseBack, MouseForward, PadSouth, PadEast, PadWest, PadNorth, \
    PadBack, PadGuide, PadStart, PadLeftStick, PadRightStick, PadLeftShoulder, PadRightShoulder, PadUp, PadDown, \
    PadLeft, PadRight, PadLeftStickLeft, PadLeftStickRight, PadLeftStickUp, PadLeftStickDown, PadRightStickLeft, \
    PadRightStickRight, PadRightStickUp, PadRightStickDown, PadLeftTrigger, PadRightTrigger
// clang-format on
#define QUOTED(...) #__VA_ARGS__
#define SPELLING(...) QUOTED(__VA_ARGS__)

CHECK_ENUM(Button, RELEASED_BUTTONS);
static_assert(buttonCount >= 136 && isGamepadButton(Button::PadSouth) && isGamepadButton(Button::PadRightTrigger) &&
              !isGamepadButton(Button::MouseForward));

CASE(buttonsKeepTheirNames) {
    std::string names;
    for (int number = 0; number <= static_cast<int>(Button::PadRightTrigger); ++number) {
        const auto button = static_cast<Button>(number);
        names.append(number > 0 ? ", " : "").append(buttonName(button));
        CHECK(parseButton(buttonName(button)) == button);
    }
    CHECK(names == SPELLING(RELEASED_BUTTONS));
    CHECK(parseButton("padsouth") == Button::PadSouth && !parseButton("no such button"));
}

/// Takes exactly a `T`, so that no new alternative can reach it by a conversion.
template <class T, std::size_t Index>
struct Only {
    std::size_t operator()(const std::same_as<T> auto&) const { return Index; }
};

template <class Variant, class... Alternatives>
static void visitEach() {
    []<std::size_t... Index>(std::index_sequence<Index...>) {
        struct Visitor : Only<Alternatives, Index>... {
            using Only<Alternatives, Index>::operator()...;
        };
        for (const Variant& value : {Variant{Alternatives{}}...}) CHECK(std::visit(Visitor{}, value) == value.index());
    }(std::index_sequence_for<Alternatives...>{});
}

CASE(variantsAreVisitedWithNoCatchAll) {
    visitEach<LayerContent, std::monostate, TileContent, SpriteContent, ImageContent, DepthContent>();
    visitEach<InputEvent, ButtonEvent, MouseEvent, MouseLeftWindowEvent, WheelEvent, TextEvent, GamepadEvent,
              FocusLostEvent>();
    visitEach<Property::Value, std::monostate, bool, std::int64_t, double, std::string, Rgba8, IntPoint, Properties>();
}

}  // namespace released
