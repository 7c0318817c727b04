#include "app/web/page.h"

#include <emscripten.h>

// clang-format off
EM_JS_DEPS(weft_page, "$UTF8ToString,$stringToUTF8,$lengthBytesUTF8");

EM_JS(bool, weft_page_exists, (), { return Boolean(Module.page); });

// Gives the length of the result, which weft_page_result then copies.
EM_JS(std::size_t, weft_page_call, (const char* name, const char* argument), {
    const result = Module.page[UTF8ToString(name)](argument ? JSON.parse(UTF8ToString(argument)) : undefined);
    return lengthBytesUTF8(Module.pageResult = JSON.stringify(result) || "");
});

EM_JS(void, weft_page_result, (char* text, std::size_t room), { stringToUTF8(Module.pageResult, text, room); });

EM_JS(void, weft_page_pixels, (const char* name, const void* pixels, int width, int height, int stride), {
    const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, stride * height * 4);
    Module.page[UTF8ToString(name)](new ImageData(bytes, stride, height), width);
});

EM_JS(double, weft_page_now, (), { return Module.page ? Module.page.now() : performance.now(); });

// A page puts its own in place of this one: see cmake/web/stack.js. A negative time means the next frame.
EM_JS(void, weft_page_wait, (double milliseconds), {
    if (milliseconds > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
});
// clang-format on

namespace weft::detail::page {

bool exists() { return weft_page_exists(); }

Json call(const char* name, const Json& argument) {
    const std::string sent = argument.is_null() ? "" : argument.dump(-1, ' ', false, Json::error_handler_t::replace);
    std::string result(weft_page_call(name, sent.empty() ? nullptr : sent.c_str()), ' ');
    if (result.empty()) return {};
    weft_page_result(result.data(), result.size() + 1);
    return Json::parse(result);
}

void tell(const char* name) noexcept { weft_page_call(name, nullptr); }

void sendPixels(const char* name, ImageView pixels) {
    weft_page_pixels(name, pixels.pixels, pixels.width, pixels.height, static_cast<int>(pixels.stride));
}

double now() { return weft_page_now(); }
void sleep(double milliseconds) { weft_page_wait(milliseconds); }
void waitForFrame() { weft_page_wait(-1); }

}  // namespace weft::detail::page
