#include "batch/suite.h"

#include <random>

#ifdef _WIN32
#include <windows.h>
#elif defined(__APPLE__)
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace weft::test {

Image painted(PixelSize size, const std::function<Rgba8(int x, int y)>& color) {
    Image image{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.at(x, y) = color(x, y);
    }
    return image;
}

Image pattern(PixelSize size) {
    return painted(size, [](int x, int y) {
        return Rgba8{std::uint8_t(20 + x * 37), std::uint8_t(30 + y * 53), std::uint8_t(200 - x * 11 - y * 7)};
    });
}

Image noise(PixelSize size, unsigned seed) {
    std::mt19937 random{seed};
    return painted(size, [&](int, int) {
        Rgba8 color = rgb(random());
        color.a = static_cast<std::uint8_t>(std::clamp(static_cast<int>(random() % 320) - 32, 0, 255));
        return premultiplied(color);
    });
}

Image pasted(Image base, ImageView top, IntPoint at) {
    const IntRect area = IntRect::of(top.size()).moved(at).intersected(IntRect::of(base.size()));
    copyPixels(top.cropped(area.moved(-at)), base.span().cropped(area));
    return base;
}

IntRect inkBounds(ImageView image) {
    IntRect bounds;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y) != colors::transparent) bounds = bounds.united({x, y, 1, 1});
        }
    }
    return bounds;
}

std::int64_t bytesInUse() {
#ifdef _WIN32
    // Live blocks, as elsewhere. The working set moves with the machine's load, and under Wine holds Linux's drivers.
    std::array<HANDLE, 64> heaps{};
    const DWORD count = GetProcessHeaps(heaps.size(), heaps.data());
    std::int64_t bytes = 0;
    for (HANDLE heap : std::span{heaps}.first(count)) {
        HeapLock(heap);
        for (PROCESS_HEAP_ENTRY entry{}; HeapWalk(heap, &entry) != FALSE;) {
            if ((entry.wFlags & PROCESS_HEAP_ENTRY_BUSY) != 0) bytes += entry.cbData;
        }
        HeapUnlock(heap);
    }
    return bytes;
#elif defined(__APPLE__)
    return static_cast<std::int64_t>(mstats().bytes_used);
#elif defined(__EMSCRIPTEN__)
    return static_cast<std::int64_t>(mallinfo().uordblks);
#else
    const auto heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
#endif
}

BackendOptions Screen::options() {
    return backendOptions({.size = [this] { return size; },
                           .show = [this](ImageView image) { shown = Image{image}; },
                           .setPresentInterval = [this](int wanted) { return (interval = wanted) > 0; }});
}

Image BatchTest::render(const BatchOptions& options, const std::function<void()>& draws, ImageView background) {
    RenderTarget2D target{device, background.size(), {RenderTargetUsage::PreserveContents}};
    target.setData(background);
    device.setRenderTarget(&target);
    batch.begin(options);
    draws();
    batch.end();
    return target.getData();
}

Image BatchTest::render(const BatchOptions& options, const std::function<void()>& draws) {
    device.clear(colors::transparent);
    batch.begin(options);
    draws();
    batch.end();
    return device.getBackBufferData();
}

Image BatchTest::render(const BatchOptions& options, const Texture2D& texture, const SpriteOptions& sprite) {
    return render(options, [&] { batch.draw(texture, sprite); });
}

std::string BatchTest::refusalOf(const std::function<void()>& draws) {
    try {
        draws();
        return {};
    } catch (const NotSupported& refusal) {
        if (GetParam() != BackendKind::Direct2D) throw;
        return refusal.what();
    }
}

}  // namespace weft::test
