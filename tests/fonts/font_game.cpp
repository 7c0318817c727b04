// Linked but never run: check_linking.cmake looks at what each way of getting a font brings with it.
#include <weft/font.h>
#include <weft/game_engine.h>
#include <weft/hot_reload.h>
#include <weft/sprite_batch.h>
#include <weft/styled_text.h>

int main() {
    weft::GameEngine engine{{.title = "Text"}};
#if defined(WEFT_FONT_any)
    const weft::Font own{engine.device(), "face"};
#elif defined(WEFT_FONT_bitmap)
    const weft::Font own = weft::Font::bitmap(engine.device(), "face");
#else
    const weft::Font own{engine.device()};
#endif
    const weft::Font font = own.withFallback(weft::Font{engine.device()});
    const weft::Watch watch = engine.hotReload().watch(font);
    const weft::StyledText speech{font, "Styled"};
    engine.onDraw([&](weft::SpriteBatch& batch) {
        batch.drawText(font, "Plain", {.wrapWidth = 20});
        speech.draw(batch);
    });
    return engine.run();
}
