#include "app/statistics_overlay.h"

#include <weft/sprite_batch.h>

#include <cstdio>

namespace weft::detail {

void StatisticsOverlay::addFrame(double seconds, const RenderStats::PhaseTimings& timings) {
    if (seconds > 0) samples_[added_++ % samples_.size()] = {seconds * 1000, timings};
}

void StatisticsOverlay::draw(SpriteBatch& batch, const GraphicsDevice& device, int scale) const {
    const std::size_t count = std::min(added_, samples_.size());
    const double share = count > 0 ? 1.0 / static_cast<double>(count) : 0;
    double mean = 0, worst = 0, compose = 0, present = 0, skipped = 0;
    for (const auto& [milliseconds, timings] : std::span{samples_}.first(count)) {
        mean += milliseconds * share;
        worst = std::max(worst, milliseconds);
        compose += (timings.interpMs + timings.composeMs) * share;
        present += timings.presentMs * share;
        skipped += timings.composeSkipped ? 100 * share : 0;
    }
    const std::string_view backend = backendName(device.backend());
    char lines[192];
    std::snprintf(
        lines, sizeof lines, "%.0f fps on the %.*s\nworst %.1f ms\ncompose %.2f ms\npresent %.2f ms\nunchanged %.0f%%",
        mean > 0 ? 1000 / mean : 0, static_cast<int>(backend.size()), backend.data(), worst, compose, present, skipped);

    constexpr int margin = 3, graphHeight = 16;
    const double unit = scale;
    const double floor = 2 * margin + batch.font().measure(lines).y + graphHeight;
    const double width = 2 * margin + static_cast<double>(samples_.size());
    batch.drawRectangle({0, 0, width * unit, (floor + margin) * unit}, {.color = {0, 0, 0, 190}});
    batch.drawText(lines, {.position = {margin * unit, margin * unit}, .scale = static_cast<float>(scale)});
    for (std::size_t i = 0; i < count; ++i) {
        const double ratio = samples_[(added_ - count + i) % samples_.size()].milliseconds / mean;
        const double height = std::ceil(std::min(ratio / 3, 1.0) * graphHeight);
        batch.drawRectangle({(margin + static_cast<double>(i)) * unit, (floor - height) * unit, unit, height * unit},
                            {.color = ratio > 1.5 ? Rgba8{255, 90, 70} : Rgba8{110, 210, 120}});
    }
}

}  // namespace weft::detail
