// What is particular to Windows: names outside the code page, icons, the instruction set and the console.
#include "core/simd.h"
// After the list of targets.
#include <hwy/targets.h>
#include <weft/weft.h>
#include <windows.h>

#include "app/engine_kit.h"
#include "core/files.h"
#include "support/pictures.h"
#include "support/places.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

/// No one code page has all of these, and the last takes two UTF-16 units.
const std::string letters = "é Ж 日本 🦊";

/// This program has no manifest, so its code page is not UTF-8.
class AnyLetters : public testing::Test {
protected:
    AnyLetters() { fs::create_directory(folder); }
    void SetUp() override { ASSERT_NE(GetACP(), UINT{CP_UTF8}); }

    ScratchDir scratch;
    const fs::path name = detail::pathFromUtf8(letters);
    const fs::path folder = scratch / name;
    const fs::path png = fs::path{name} += ".png";
    const Image picture{{3, 2}, rgb(0x123456)};
};

TEST_F(AnyLetters, AssetsAreFoundThroughAVariable) {
    savePng(folder / png, picture);
    const Variable assets{"WEFT_ASSETS", detail::pathText(folder)};
    EXPECT_EQ(loadPng(assetPath(png)).image, picture);
}

TEST_F(AnyLetters, AMapFindsItsPictures) {
    savePng(folder / png, picture);
    const std::string map = R"(<map orientation="orthogonal" width="1" height="1" tilewidth="3" tileheight="2">)"
                            R"(<imagelayer name="a"><image source=")" +
                            letters + R"(.png"/></imagelayer></map>)";
    detail::replaceFile(folder / "a.tmx", std::vector<std::uint8_t>{map.begin(), map.end()});
    GameEngine engine{headlessConfig({3, 2})};
    const Map loaded = loadMap(engine.renderer(), folder / "a.tmx");
    FrameDrawState frame;
    loaded.addLayers(frame, Camera{});
    EXPECT_EQ(engine.renderer().captureViewport(frame).front(), picture.at(0, 0));
}

TEST_F(AnyLetters, VariablesNameTheScreenshotAndTheRecording) {
    const Variable ticks{"WEFT_TICKS", "2"};
    const Variable screenshot{"WEFT_SCREENSHOT", detail::pathText(folder / png)};
    const Variable recording{"WEFT_RECORD", detail::pathText(folder / name)};
    GameEngine{headlessConfig({3, 2})}.run([](const Input&) {},
                                           [&](FrameDrawState& frame) { frame.background = picture.at(0, 0); });
    EXPECT_EQ(loadPng(folder / png).image, picture);
    EXPECT_GT(fs::file_size(folder / name), 0U);
}

TEST_F(AnyLetters, SettingsAreSavedOverTheLastOnes) {
    const fs::path file = SettingsManager::userFile(letters, letters);
    EXPECT_EQ(file.parent_path().filename(), name);
    for (const int volume : {3, 4}) {
        SettingsManager settings{file};
        settings.set("volume", volume);
        settings.save();
        EXPECT_EQ(SettingsManager{file}.get("volume", 0), volume);
    }
    fs::remove_all(file.parent_path().parent_path());
}

TEST_F(AnyLetters, AnErrorNamesTheFile) {
    try {
        loadPng(folder / png);
        FAIL() << "it loaded";
    } catch (const FileError& error) {
        EXPECT_NE(std::string_view{error.what()}.find(letters + ".png"), std::string_view::npos) << error.what();
    }
}

TEST(WindowsResources, APngBecomesTheProgramsIcon) {
    HICON icon = nullptr;
    ASSERT_EQ(ExtractIconExW((binaryDir() / "bin/weft.exe").c_str(), 0, &icon, nullptr, 1), 1U);
    ICONINFO parts{};
    ASSERT_TRUE(GetIconInfo(icon, &parts));
    Image shown{{GetSystemMetrics(SM_CXICON), GetSystemMetrics(SM_CYICON)}};
    GetBitmapBits(parts.hbmColor, static_cast<LONG>(shown.pixels().size_bytes()), shown.pixels().data());
    const Image drawn = loadPng(sourceDir() / "cmake/default_icon.png").image;
    const Rgba8 middle = drawn.at(drawn.width() / 2, drawn.height() / 2);
    EXPECT_EQ(shown.at(shown.width() / 2, shown.height() / 2), (Rgba8{middle.b, middle.g, middle.r}));
}

TEST(WindowsProcessor, TheWidestInstructionSetIsChosenAtRunTime) {
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    EXPECT_EQ(std::ranges::count(targets, HWY_AVX2), __builtin_cpu_supports("avx2") != 0 ? 1 : 0);
    EXPECT_EQ(targets.back(), HWY_SSE2);
}

/// Makes a new console this process's standard input and output while it lives.
class WindowsConsole : public testing::Test {
protected:
    WindowsConsole() {
        FreeConsole();
        AllocConsole();
        input = open(L"CONIN$", STD_INPUT_HANDLE);
        output = open(L"CONOUT$", STD_OUTPUT_HANDLE);
        config.display = DisplayKind::Terminal;
    }
    ~WindowsConsole() override {
        CloseHandle(input);
        CloseHandle(output);
        FreeConsole();
        SetStdHandle(STD_INPUT_HANDLE, oldInput_);
        SetStdHandle(STD_OUTPUT_HANDLE, oldOutput_);
    }

    void type(std::wstring_view text) const {
        for (const wchar_t letter : text) {
            INPUT_RECORD record{KEY_EVENT, {}};
            record.Event.KeyEvent = {TRUE, 1, 0, 0, {letter}, 0};
            DWORD written = 0;
            WriteConsoleInputW(input, &record, 1, &written);
        }
    }

    std::array<DWORD, 3> modes() const {
        std::array<DWORD, 3> now{GetConsoleOutputCP()};
        GetConsoleMode(input, &now[1]);
        GetConsoleMode(output, &now[2]);
        return now;
    }

    HANDLE input, output;
    EngineConfig config = headlessConfig({8, 4});

private:
    static HANDLE open(const wchar_t* device, DWORD stream) {
        HANDLE handle = CreateFileW(device, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                    OPEN_EXISTING, 0, nullptr);
        SetStdHandle(stream, handle);
        return handle;
    }

    HANDLE oldInput_ = GetStdHandle(STD_INPUT_HANDLE), oldOutput_ = GetStdHandle(STD_OUTPUT_HANDLE);
};

TEST_F(WindowsConsole, KeysAndTextArriveAndTheModesAreGivenBack) {
    const std::array<DWORD, 3> before = modes();
    {
        GameEngine engine{config};
        EXPECT_NE(modes(), before);
        type(L"\x1b[C");
        engine.runTicks(1);
        EXPECT_TRUE(engine.input().pressed(Button::Right));
        engine.window().textInput(true);
        type(L"Ж🦊");
        engine.runTicks(1);
        EXPECT_EQ(engine.input().text(), "Ж🦊");
    }
    EXPECT_EQ(modes(), before);
}

TEST_F(WindowsConsole, RedirectedOutputIsRefused) {
    SetStdHandle(STD_OUTPUT_HANDLE, nullptr);
    EXPECT_THROW(GameEngine{config}, Error);
}

}  // namespace
}  // namespace weft::test
