#include "hud.h"

#include "page.h"

namespace weft::demo {
namespace {

constexpr Rgba8 shade{16, 12, 36, 205};
constexpr Rgba8 keyLettering = rgb(0x1A1430);
constexpr Rgba8 gold = rgb(0xFFD078);
constexpr Rgba8 plain = rgb(0xF4ECF8);
constexpr Rgba8 quiet = rgb(0xB0A4D0);

/// In pixels of the font.
constexpr int lineHeight = 11;
constexpr int inset = 8;

}  // namespace

Hud::Hud(SpriteBatch& batch, IntRect picture)
    : batch_{batch}, picture_{picture}, unit_{std::max(1, picture.width / 480)} {}

IntPoint Hud::toWindow(Point at) const {
    return picture_.position() +
           IntPoint{at.x * picture_.width / viewport.width, at.y * picture_.height / viewport.height};
}

int Hud::widthOf(std::string_view text) { return static_cast<int>(batch_.font().measure(text).x) * unit_; }

void Hud::fill(IntRect area, Rgba8 color) {
    batch_.drawRectangle(Rect::of(area.size()).moved(area.position()), {.color = color});
}

int Hud::write(std::string_view text, IntPoint at, Rgba8 color) {
    batch_.drawText(text, {.position = at, .color = color, .scale = static_cast<float>(unit_)});
    return at.x + widthOf(text);
}

void Hud::label(std::string_view text, Point at, float alpha) {
    const IntPoint corner = toWindow(at) - IntPoint{widthOf(text) / 2, 0};
    const Rgba8 fade{255, 255, 255, static_cast<std::uint8_t>(255 * alpha)};
    fill(IntRect{corner.x, corner.y, widthOf(text), lineHeight * unit_}.grown(3 * unit_), modulate(shade, fade));
    write(text, corner, modulate(plain, fade));
}

void Hud::tag(std::string_view text, Point at) {
    const IntPoint corner = toWindow(at) - IntPoint{0, (lineHeight + 1) * unit_};
    fill({corner.x, corner.y, widthOf(text) + 6 * unit_, (lineHeight + 1) * unit_}, shade);
    write(text, corner + IntPoint{3, 1} * unit_, plain);
}

void Hud::bars(const Captions& captions) {
    // A terminal has too few pixels for lettering.
    if (picture_.width < 480) return;
    topBar(captions);
    bottomBar(captions);
}

void Hud::topBar(const Captions& captions) {
    fill({picture_.x, picture_.y, picture_.width, (2 * lineHeight + 6) * unit_}, shade);
    const IntPoint first = picture_.position() + IntPoint{inset, 3} * unit_;
    const int second = first.y + lineHeight * unit_;
    const int titleEnd = write(captions.title, first, gold);
    write(captions.variation, {titleEnd + inset * unit_, first.y}, plain);
    write(captions.summary, {first.x, second}, quiet);

    const int right = picture_.right() - inset * unit_;
    write(captions.status, {right - widthOf(captions.status), first.y}, plain);
    for (int page = 0; page < captions.pageCount; ++page) {
        const int left = right - (12 * (captions.pageCount - page) - 3) * unit_;
        fill({left, second + 4 * unit_, 9 * unit_, 3 * unit_}, page == captions.page ? gold : rgb(0x5C5084));
    }
}

void Hud::bottomBar(const Captions& captions) {
    const int height = (lineHeight + 8) * unit_;
    fill({picture_.x, picture_.bottom() - height, picture_.width, height}, shade);
    const std::pair<std::string_view, std::string_view> keys[]{
        {"← →", "Page"},         {"↑ ↓", "Vary"}, {"Space", captions.paused ? "Play" : "Pause"},
        {"B", captions.backend}, {"C", "CRT"},    {"H", "Hide"},
        {"Esc", "Quit"}};
    int used = 0;
    for (const auto& [key, job] : keys) used += widthOf(key) + widthOf(job) + 10 * unit_;
    const int gap = std::min(18 * unit_, (picture_.width - used) / static_cast<int>(std::size(keys) + 1));
    IntPoint at{picture_.x + (picture_.width - used - gap * (std::ssize(keys) - 1)) / 2,
                picture_.bottom() - height + 4 * unit_};
    for (const auto& [key, job] : keys) {
        const IntRect cap{at.x, at.y, widthOf(key) + 6 * unit_, lineHeight * unit_};
        fill(cap.moved({0, unit_}), rgb(0x6C6098));
        fill(cap, rgb(0xD8D0EC));
        write(key, {at.x + 3 * unit_, at.y}, keyLettering);
        at.x = write(job, {cap.right() + 4 * unit_, at.y}, plain) + gap;
    }
}

}  // namespace weft::demo
