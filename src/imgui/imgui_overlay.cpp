#include <imgui.h>
#include <weft/game_engine.h>
#include <weft/imgui.h>

#include <stdexcept>

namespace weft {
namespace {

/// `count` buttons and keys that both enums list in the same order.
struct KeyRun {
    Button button;
    ImGuiKey key;
    int count = 1;
};

// clang-format off
constexpr KeyRun keyRuns[] = {
    {Button::A, ImGuiKey_A, 26}, {Button::Digit1, ImGuiKey_1, 9}, {Button::Digit0, ImGuiKey_0},
    {Button::F1, ImGuiKey_F1, 12}, {Button::Keypad1, ImGuiKey_Keypad1, 9}, {Button::Keypad0, ImGuiKey_Keypad0},
    {Button::LeftCtrl, ImGuiKey_LeftCtrl, 8}, {Button::Menu, ImGuiKey_Menu},
    {Button::Enter, ImGuiKey_Enter}, {Button::Escape, ImGuiKey_Escape}, {Button::Backspace, ImGuiKey_Backspace},
    {Button::Tab, ImGuiKey_Tab}, {Button::Space, ImGuiKey_Space}, {Button::Minus, ImGuiKey_Minus},
    {Button::Equals, ImGuiKey_Equal}, {Button::LeftBracket, ImGuiKey_LeftBracket},
    {Button::RightBracket, ImGuiKey_RightBracket}, {Button::Backslash, ImGuiKey_Backslash},
    {Button::IsoBackslash, ImGuiKey_Oem102}, {Button::Semicolon, ImGuiKey_Semicolon},
    {Button::Apostrophe, ImGuiKey_Apostrophe}, {Button::Grave, ImGuiKey_GraveAccent}, {Button::Comma, ImGuiKey_Comma},
    {Button::Period, ImGuiKey_Period}, {Button::Slash, ImGuiKey_Slash}, {Button::CapsLock, ImGuiKey_CapsLock},
    {Button::PrintScreen, ImGuiKey_PrintScreen}, {Button::ScrollLock, ImGuiKey_ScrollLock},
    {Button::Pause, ImGuiKey_Pause}, {Button::Insert, ImGuiKey_Insert}, {Button::Delete, ImGuiKey_Delete},
    {Button::Home, ImGuiKey_Home}, {Button::End, ImGuiKey_End}, {Button::PageUp, ImGuiKey_PageUp},
    {Button::PageDown, ImGuiKey_PageDown}, {Button::Left, ImGuiKey_LeftArrow}, {Button::Right, ImGuiKey_RightArrow},
    {Button::Up, ImGuiKey_UpArrow}, {Button::Down, ImGuiKey_DownArrow}, {Button::NumLock, ImGuiKey_NumLock},
    {Button::KeypadDivide, ImGuiKey_KeypadDivide}, {Button::KeypadMultiply, ImGuiKey_KeypadMultiply},
    {Button::KeypadMinus, ImGuiKey_KeypadSubtract}, {Button::KeypadPlus, ImGuiKey_KeypadAdd},
    {Button::KeypadEnter, ImGuiKey_KeypadEnter}, {Button::KeypadPeriod, ImGuiKey_KeypadDecimal},

    {Button::PadSouth, ImGuiKey_GamepadFaceDown}, {Button::PadEast, ImGuiKey_GamepadFaceRight},
    {Button::PadWest, ImGuiKey_GamepadFaceLeft}, {Button::PadNorth, ImGuiKey_GamepadFaceUp},
    {Button::PadBack, ImGuiKey_GamepadBack}, {Button::PadStart, ImGuiKey_GamepadStart},
    {Button::PadLeftStick, ImGuiKey_GamepadL3, 2}, {Button::PadLeftShoulder, ImGuiKey_GamepadL1, 2},
    {Button::PadLeftTrigger, ImGuiKey_GamepadL2, 2}, {Button::PadUp, ImGuiKey_GamepadDpadUp, 2},
    {Button::PadLeft, ImGuiKey_GamepadDpadLeft, 2}, {Button::PadLeftStickLeft, ImGuiKey_GamepadLStickLeft, 8},
};
// clang-format on

/// In the order of ImGui's numbers.
constexpr Button mouseButtons[] = {Button::MouseLeft, Button::MouseRight, Button::MouseMiddle, Button::MouseBack,
                                   Button::MouseForward};

// ImGui ignores an event that changes nothing, so each tick's state is sent whole. A press is sent as a release and a
// press, since the button may also have been down on the last tick.

void sendKeys(const Input& input, ImGuiIO& io) {
    const auto either = [&](Button left, Button right) { return input.held(left) || input.held(right); };
    io.AddKeyEvent(ImGuiMod_Ctrl, either(Button::LeftCtrl, Button::RightCtrl));
    io.AddKeyEvent(ImGuiMod_Shift, either(Button::LeftShift, Button::RightShift));
    io.AddKeyEvent(ImGuiMod_Alt, either(Button::LeftAlt, Button::RightAlt));
    io.AddKeyEvent(ImGuiMod_Super, either(Button::LeftSuper, Button::RightSuper));
    for (const KeyRun& run : keyRuns) {
        for (int i = 0; i < run.count; ++i) {
            const auto button = static_cast<Button>(static_cast<int>(run.button) + i);
            const auto key = static_cast<ImGuiKey>(run.key + i);
            const bool held = input.held(button);
            if (input.pressed(button)) io.AddKeyEvent(key, false);
            io.AddKeyAnalogEvent(key, held, isGamepadButton(button) ? input.value(button) : float(held));
        }
    }
    if (!input.text().empty()) io.AddInputCharactersUTF8(std::string{input.text()}.c_str());

    io.BackendFlags &= ~ImGuiBackendFlags_HasGamepad;
    for (int player = 0; player < maxPlayers; ++player) {
        if (input.gamepadConnected(player)) io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
    }
}

void sendMouse(const Input& input, double displayScale, ImGuiIO& io) {
    const Vec2 at{input.mouseInWindow() / displayScale};
    io.AddMouseSourceEvent(input.touches().empty() ? ImGuiMouseSource_Mouse : ImGuiMouseSource_TouchScreen);
    io.AddMousePosEvent(at.x, at.y);
    for (int number = 0; const Button button : mouseButtons) {
        if (input.pressed(button)) io.AddMouseButtonEvent(number, false);
        io.AddMouseButtonEvent(number++, input.held(button));
    }
    io.AddMouseWheelEvent(-input.wheel().x, input.wheel().y);
}

/// A new context, which is made current.
class OwnImGuiContext {
public:
    OwnImGuiContext() { ImGui::SetCurrentContext(context_); }
    ~OwnImGuiContext() { ImGui::DestroyContext(context_); }
    OwnImGuiContext(const OwnImGuiContext&) = delete;
    OwnImGuiContext& operator=(const OwnImGuiContext&) = delete;

    /// Makes it current.
    ImGuiIO& io() const {
        ImGui::SetCurrentContext(context_);
        return ImGui::GetIO();
    }

private:
    ImGuiContext* context_ = ImGui::CreateContext();
};

}  // namespace

struct ImGuiOverlay::State {
    explicit State(GameEngine& of) : engine{of} {}

    /// With no frames to take them, events would pile up and all arrive when the UI came back.
    bool asleep() const { return undrawnSeconds > 0.5; }

    void setTyping(bool wanted) {
        if (wanted != typing) engine.window().textInput(wanted);
        typing = wanted;
    }

    GameEngine& engine;
    OwnImGuiContext context;
    ImGuiRenderer renderer{engine.device()};
    double undrawnSeconds = 0;
    bool typing = false;
    bool inFrame = false;
};

ImGuiOverlay::ImGuiOverlay(GameEngine& engine) : state_{std::make_unique<State>(engine)} {}
ImGuiOverlay::~ImGuiOverlay() { state_->setTyping(false); }

bool ImGuiOverlay::wantsMouse() const { return state_->context.io().WantCaptureMouse && !state_->asleep(); }
bool ImGuiOverlay::wantsKeyboard() const { return state_->context.io().WantCaptureKeyboard && !state_->asleep(); }

void ImGuiOverlay::update(const Input& input) {
    State& state = *state_;
    ImGuiIO& io = state.context.io();
    state.undrawnSeconds += input.seconds();
    if (state.asleep()) {
        io.ClearEventsQueue();
        io.ClearInputKeys();
        io.ClearInputMouse();
        state.setTyping(false);
        return;
    }
    // Keys come first, so that a click sees the modifiers that came with it.
    sendKeys(input, io);
    sendMouse(input, state.engine.window().displayScale(), io);
}

void ImGuiOverlay::draw(const std::function<void()>& widgets) {
    State& state = *state_;
    if (state.inFrame) throw std::logic_error{"ImGuiOverlay::draw was called from its own widgets"};
    GraphicsDevice& device = state.engine.device();
    ImGuiIO& io = state.context.io();
    const PixelSize pixels = device.backBufferSize();
    const auto scale = static_cast<float>(state.engine.window().displayScale());
    io.DisplaySize = {static_cast<float>(pixels.width) / scale, static_cast<float>(pixels.height) / scale};
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime = std::max(static_cast<float>(state.engine.timestep().getFrameDeltaTime()), 1e-6F);
    state.undrawnSeconds = 0;

    ImGui::NewFrame();
    state.inFrame = true;
    try {
        if (widgets) widgets();
    } catch (...) {
        // ImGui closes whatever was left open, if it is told not to assert.
        state.inFrame = false;
        const bool asserts = state.context.io().ConfigErrorRecoveryEnableAssert;
        io.ConfigErrorRecoveryEnableAssert = false;
        ImGui::EndFrame();
        io.ConfigErrorRecoveryEnableAssert = asserts;
        throw;
    }
    state.inFrame = false;
    ImGui::Render();
    state.setTyping(io.WantTextInput);
    // This draws what is waiting in the UI pass's own batch, and drops any viewport and scissor.
    device.setRenderTarget(nullptr);
    state.renderer.draw(*ImGui::GetDrawData());
}

}  // namespace weft
