#include <imgui.h>
#include <weft/game_engine.h>
#include <weft/imgui.h>

#include <map>

#include "support/backends.h"
#include "support/pictures.h"
#include "support/recording_backend.h"
#include "support/reference_backend.h"

namespace weft::test {
namespace {

constexpr Rgba8 backdrop{40, 70, 60};

/// A context and a renderer with no engine.
class Bare {
public:
    explicit Bare(GraphicsDevice& device, float scale = 1) : device_{device}, renderer_{device} {
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {float(device.backBufferSize().width) / scale, float(device.backBufferSize().height) / scale};
        io.DisplayFramebufferScale = {scale, scale};
    }

    Image frame(const std::function<void()>& widgets) {
        ImGui::NewFrame();
        widgets();
        ImGui::Render();
        device_.clear(backdrop);
        renderer_.draw(*ImGui::GetDrawData());
        return device_.getBackBufferData();
    }

private:
    std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context_{ImGui::CreateContext(),
                                                                             ImGui::DestroyContext};
    GraphicsDevice& device_;
    ImGuiRenderer renderer_;
};

/// ImGui's last frame by its own conventions, in double precision: straight colours, and a bilinear texture.
Image modelOfFrame(PixelSize size) {
    const ImDrawData& data = *ImGui::GetDrawData();
    // Its atlas is white, so only the alpha matters.
    const auto alphaAt = [](ImTextureData& texture, Point uv) {
        const Point at{uv.x * texture.Width - 0.5, uv.y * texture.Height - 0.5};
        double sum = 0;
        for (const IntPoint step : {IntPoint{0, 0}, IntPoint{1, 0}, IntPoint{0, 1}, IntPoint{1, 1}}) {
            const IntPoint texel = IntPoint{std::floor(at.x), std::floor(at.y)} + step;
            const auto* bytes = static_cast<const std::uint8_t*>(texture.GetPixelsAt(
                std::clamp(texel.x, 0, texture.Width - 1), std::clamp(texel.y, 0, texture.Height - 1)));
            sum += bytes[3] / 255.0 * (1 - std::abs(at.x - texel.x)) * (1 - std::abs(at.y - texel.y));
        }
        return sum;
    };
    Image picture{size, backdrop};
    const double scale = data.FramebufferScale.x;
    const auto triangle = [&](const std::array<ImDrawVert, 3>& corners, const ImDrawCmd& command) {
        Rect box;
        for (const ImDrawVert& corner : corners) box = box.united({corner.pos.x * scale, corner.pos.y * scale, 1, 1});
        const ImVec4 clip = command.ClipRect;
        box = box.intersected(Rect::fromEdges(clip.x * scale, clip.y * scale, clip.z * scale, clip.w * scale))
                  .intersected(Rect::of(size));
        for (int y = int(box.y); y < int(box.bottom()); ++y) {
            for (int x = int(box.x); x < int(box.right()); ++x) {
                const Point centre = Point{x + 0.5 + 1e-6, y + 0.5 + 1e-9} / scale;
                std::array<double, 3> weights{};
                for (int i = 0; i < 3; ++i) {
                    const ImVec2 a = corners[(i + 1) % 3].pos, b = corners[(i + 2) % 3].pos;
                    weights[i] = (a.x - centre.x) * (b.y - centre.y) - (a.y - centre.y) * (b.x - centre.x);
                }
                const double whole = weights[0] + weights[1] + weights[2];
                if (!(weights[0] / whole >= 0 && weights[1] / whole >= 0 && weights[2] / whole >= 0)) continue;
                std::array<double, 4> color{};
                Point uv;
                for (int i = 0; i < 3; ++i) {
                    uv += Point{corners[i].uv.x, corners[i].uv.y} * (weights[i] / whole);
                    for (int c = 0; c < 4; ++c) color[c] += (corners[i].col >> 8 * c & 255) * weights[i] / whole;
                }
                const double alpha = color[3] / 255 * alphaAt(*command.TexRef._TexData, uv);
                Rgba8& pixel = picture.at(x, y);
                const auto over = [&](double s, int d) { return std::uint8_t(std::lround(d + (s - d) * alpha)); };
                pixel = {over(color[0], pixel.r), over(color[1], pixel.g), over(color[2], pixel.b)};
            }
        }
    };
    for (const ImDrawList* list : data.CmdLists) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const auto corner = [&](unsigned i) {
                return list->VtxBuffer.Data[command.VtxOffset + list->IdxBuffer.Data[command.IdxOffset + i]];
            };
            for (unsigned i = 0; i < command.ElemCount; i += 3)
                triangle({corner(i), corner(i + 1), corner(i + 2)}, command);
        }
    }
    return picture;
}

void demoWindows() {
    static std::array<float, 4> color{0.9F, 0.5F, 0.2F, 0.6F};
    ImGui::ShowDemoWindow();
    ImGui::SetWindowPos("Dear ImGui Demo", {10, 10});
    ImGui::SetWindowSize("Dear ImGui Demo", {300, 250});
    ImGui::SetNextWindowPos({220, 60});
    ImGui::Begin("Picker", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::SetNextItemWidth(140);
    ImGui::ColorPicker4("##", color.data(), ImGuiColorEditFlags_PickerHueWheel | ImGuiColorEditFlags_NoSidePreview);
    ImGui::End();
}

class ImGuiDrawing : public BackendTest {
protected:
    GraphicsDevice device{GetParam(), {backendOptions(), {.size = {400, 300}}}};
};
WEFT_ON_EACH_BACKEND(ImGuiDrawing);

TEST_P(ImGuiDrawing, TheDemoWindowMatchesTheReferenceAndImGuisOwnFormulas) {
    for (const float scale : {1.0F, 1.5F}) {
        const auto settled = [&](Bare& gui) {
            for (int frame = 0; frame < 3; ++frame) gui.frame(demoWindows);
            return gui.frame(demoWindows);
        };
        Image expected;
        std::vector<int> counts;
        {
            ReferenceBackend* backend = nullptr;
            const auto core = std::make_shared<DeviceCore>([&] {
                auto made = std::make_unique<ReferenceBackend>();
                backend = made.get();
                return made;
            });
            GraphicsDevice reference{core, device.presentation()};
            Bare gui{reference, scale};
            expected = settled(gui);
            counts = backend->blendCounts(core->drawState().backBuffer);
        }
        Bare gui{device, scale};
        const Image drawn = settled(gui);
        EXPECT_GT(ImGui::GetDrawData()->TotalIdxCount, 2000);
        EXPECT_TRUE(samePicture(drawn, expected, blends(counts)));
        // The model rounds once for each blend, where Weft also rounds the tint and its product with the texel.
        EXPECT_TRUE(samePicture(drawn, modelOfFrame(drawn.size()), Tolerance{3}.resampled()));
    }
}

TEST_P(ImGuiDrawing, GlyphsArriveAsTheyAreNeededAndOutlastALostDevice) {
    Bare gui{device};
    const auto text = [](float size) {
        return [size] {
            ImGui::GetForegroundDrawList()->AddText(nullptr, size, {4, 4}, IM_COL32_WHITE, "Weft 0123456789");
        };
    };
    const Image first = gui.frame(text(13));
    const int firstAtlas = ImGui::GetIO().Fonts->TexData->UniqueID;
    for (const float size : {20.0F, 90.0F, 200.0F, 260.0F}) {
        const Image drawn = gui.frame(text(size));
        EXPECT_FALSE(drawn == Image(drawn.size(), backdrop));
        EXPECT_TRUE(samePicture(drawn, modelOfFrame(drawn.size()), Tolerance{3})) << size;
    }
    EXPECT_NE(ImGui::GetIO().Fonts->TexData->UniqueID, firstAtlas);
    device.simulateDeviceLoss();
    EXPECT_TRUE(samePicture(gui.frame(text(13)), first));
}

TEST_P(ImGuiDrawing, AGamesTextureAndCallbackFollowTheClipAndTheViewport) {
    const Image art{{2, 1}, {{255, 0, 0}, {0, 0, 255}}};
    const Texture2D texture{device, art};
    Bare gui{device};
    device.setViewport({100, 50, 200, 200});
    device.setScissor(IntRect{0, 0, 400, 56});
    static std::optional<IntRect> callbackScissor;
    static GraphicsDevice* callbackDevice;
    callbackDevice = &device;
    const Image drawn = gui.frame([&] {
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        list.PushClipRect({2, 0}, {14, 100});
        list.AddCallback([](const ImDrawList*, const ImDrawCmd*) { callbackScissor = callbackDevice->scissor(); },
                         nullptr);
#if IMGUI_VERSION_NUM >= 19280
        list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest, nullptr);
#endif
        list.AddImage(imGuiTextureId(texture), {0, 0}, {16, 8});
        list.AddTriangleFilled({0, 0}, {NAN, 4}, {9, 9}, IM_COL32_WHITE);
        list.AddImage(imGuiTextureId(texture), {0, 0}, {16, 8}, {0, 0}, {1e7F, 1});
        list.PopClipRect();
    });
    Image expected{drawn.size(), backdrop};
    copyPixels(enlarged(art, 8).view().cropped({2, 0, 12, 6}), expected.span().cropped({102, 50, 12, 6}));
    EXPECT_TRUE(samePicture(drawn, expected));
    EXPECT_EQ(callbackScissor, (IntRect{102, 50, 12, 6}));
    EXPECT_EQ(device.scissor(), (IntRect{0, 0, 400, 56}));
}

TEST_P(ImGuiDrawing, AListMayPassSixteenBitIndices) {
    Bare gui{device};
    const Image drawn = gui.frame([] {
        for (int i = 0; i < 20'000; ++i) {
            const ImVec2 at{float(i % 400), std::floor(float(i) / 400)};
            ImGui::GetForegroundDrawList()->AddRectFilled(at, {at.x + 1, at.y + 1}, IM_COL32_WHITE);
        }
    });
    EXPECT_TRUE(samePicture(drawn.view().cropped({0, 0, 400, 50}), Image{{400, 50}, colors::white}));
}

TEST(ImGuiRendering, FreesTheAtlasesThatImGuiGivesUpAndSaysWhatItLacks) {
    Recording recording;
    GraphicsDevice device = recordingDevice(recording);
    EXPECT_THROW(ImGuiRenderer{device}, std::logic_error);
    device.clear();
    const std::size_t before = recording.textures.size();
    {
        Bare gui{device};
        EXPECT_THROW(ImGuiRenderer{device}, std::logic_error);
        for (const float size : {13.0F, 200.0F, 300.0F, 13.0F, 13.0F, 13.0F})
            gui.frame([&] { ImGui::GetForegroundDrawList()->AddText(nullptr, size, {}, IM_COL32_WHITE, "WMBQ"); });
        EXPECT_EQ(recording.textures.size(), before + 1);
    }
    EXPECT_EQ(recording.textures.size(), before);

    Recording flat;
    flat.capabilities.triangles = false;
    GraphicsDevice without = recordingDevice(flat);
    EXPECT_THROW(Bare{without}, NotSupported);
}

class ImGuiInEngine : public testing::Test {
protected:
    void SetUp() override {
        ImGui::GetIO().IniFilename = nullptr;
        engine.onUpdate([this](const Input& input) { gui.update(input); });
        engine.onDrawUi([this](SpriteBatch& batch) {
            batch.drawRectangle({0, 0, 1000, 1000}, {backdrop});
            if (shown) gui.draw([this] { panel(); });
        });
        engine.runTicks(3);
    }

    void panel() {
        ImGui::SetNextWindowPos({10, 10});
        ImGui::SetNextWindowSize({150, 100});
        ImGui::Begin("Panel");
        if (std::exchange(throws, false)) throw std::runtime_error{"from a widget"};
        const auto middle = [this] {
            const IntRect picture = engine.window().pictureArea();
            const ImVec2 corner = ImGui::GetItemRectMin();
            return (Point{corner.x + 8, corner.y + 8} - picture.position()) * 320 / picture.width;
        };
        clicks += ImGui::Button("Click") ? 1 : 0;
        button = middle();
        ImGui::InputText("Name", name.data(), name.size());
        field = middle();
        ImGui::End();
        wheel += Vec2{ImGui::GetIO().MouseWheelH, ImGui::GetIO().MouseWheel};
    }

    void play(InputScript script) {
        const std::uint64_t ticks = script.length() + 6;
        engine.play(std::move(script));
        engine.runTicks(ticks);
    }

    GameEngine engine{
        {.viewport = {320, 180}, .backend = BackendKind::Cpu, .display = DisplayKind::Headless, .threads = 1}};
    ImGuiOverlay gui{engine};
    bool shown = true, throws = false;
    Point button, field;
    int clicks = 0;
    Vec2 wheel;
    std::array<char, 32> name{};
};

TEST_F(ImGuiInEngine, DrawsOverTheUiSoFar) {
    const Image window = engine.window().capture();
    EXPECT_NE(window.at(100, 100), backdrop);
    EXPECT_EQ(window.at(170, 100), backdrop);
}

TEST_F(ImGuiInEngine, TakesEveryClickAndTheWheel) {
    using enum Button;
    play(InputScript{}.moveMouse({300, 170}));
    EXPECT_FALSE(gui.wantsMouse());
    play(InputScript{}.moveMouse(button).wait(2).tap(MouseLeft));
    EXPECT_TRUE(gui.wantsMouse());
    EXPECT_EQ(clicks, 1);
    // Each of these is over within a tick.
    play(InputScript{}.hold(MouseLeft, 0).wait(1).hold(MouseLeft, 0).send(WheelEvent{{1, -2}}));
    EXPECT_EQ(clicks, 3);
    EXPECT_EQ(wheel, (Vec2{-1, -2}));
}

TEST_F(ImGuiInEngine, EditsText) {
    using enum Button;
    play(InputScript{}.moveMouse(field).wait(2).tap(MouseLeft).wait(3).type("Zoë!").wait(1).tap(Backspace));
    EXPECT_STREQ(name.data(), "Zoë");
    EXPECT_TRUE(gui.wantsKeyboard());
    ImGui::GetIO().ConfigMacOSXBehaviors = false;
    play(InputScript{}.press(LeftCtrl).tap(A).release(LeftCtrl).wait(2).type("Al").wait(1).tap(Enter));
    EXPECT_STREQ(name.data(), "Al");
    EXPECT_FALSE(gui.wantsKeyboard());
}

TEST_F(ImGuiInEngine, KeysKeepTheirNames) {
    const std::map<Button, ImGuiKey> runEnds{{Button::Z, ImGuiKey_Z},
                                             {Button::Digit9, ImGuiKey_9},
                                             {Button::F12, ImGuiKey_F12},
                                             {Button::Keypad9, ImGuiKey_Keypad9},
                                             {Button::RightShift, ImGuiKey_RightShift},
                                             {Button::RightAlt, ImGuiKey_RightAlt},
                                             {Button::PadRightStick, ImGuiKey_GamepadR3},
                                             {Button::PadRightShoulder, ImGuiKey_GamepadR1},
                                             {Button::PadRightTrigger, ImGuiKey_GamepadR2},
                                             {Button::PadDown, ImGuiKey_GamepadDpadDown},
                                             {Button::PadRight, ImGuiKey_GamepadDpadRight},
                                             {Button::PadLeftStickUp, ImGuiKey_GamepadLStickUp},
                                             {Button::PadRightStickDown, ImGuiKey_GamepadRStickDown}};
    play(InputScript{}.send(GamepadEvent{}));
    for (const auto& [pressed, key] : runEnds) {
        play(InputScript{}.press(pressed));
        EXPECT_TRUE(ImGui::IsKeyDown(key)) << buttonName(pressed);
        play(InputScript{}.release(pressed));
        EXPECT_FALSE(ImGui::IsKeyDown(key)) << buttonName(pressed);
    }
}

TEST_F(ImGuiInEngine, InputDoesNotPileUpWhileItIsHidden) {
    play(InputScript{}.moveMouse(button));
    shown = false;
    play(InputScript{}.tap(Button::MouseLeft).wait(40).tap(Button::MouseLeft));
    EXPECT_FALSE(gui.wantsMouse());
    shown = true;
    engine.runTicks(10);
    EXPECT_EQ(clicks, 0);
    EXPECT_TRUE(gui.wantsMouse());
}

TEST_F(ImGuiInEngine, GoesOnAfterAWidgetThrows) {
    throws = true;
    EXPECT_THROW(engine.runTicks(1), std::runtime_error);
    play(InputScript{}.moveMouse(button).wait(2).tap(Button::MouseLeft));
    EXPECT_EQ(clicks, 1);
}

}  // namespace
}  // namespace weft::test
