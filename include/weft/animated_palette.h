// Palette cycling and fades, on simulation ticks. They change every pixel that uses the palette and touch no atlas.
// Library: weft::world
#pragma once

#include <weft/atlas.h>
#include <weft/color.h>
#include <weft/timeline.h>

#include <span>

namespace weft {

class Renderer;

/// A run of palette entries whose colours move along it and wrap round.
struct PaletteCycle {
    int first = 0;
    int count = 0;
    /// Ticks for a colour to move by one entry.
    int ticksPerStep = 8;
    /// Forward moves colours to higher entries. A ping-pong turns back after `count - 1` steps.
    PlayDirection direction = PlayDirection::Forward;
    /// Blend from step to step.
    bool smooth = false;
};

/// Owns an uploaded palette, and uploads it again only when a colour changes. Colours have straight alpha. The renderer
/// must not move or go while this is used. Each call throws std::invalid_argument for a wrong size or number. One
/// that was moved from throws std::logic_error, or where it cannot, is empty.
class AnimatedPalette {
public:
    AnimatedPalette(Renderer& renderer, std::span<const Rgba8> colors, std::vector<PaletteCycle> cycles = {});
    AnimatedPalette(AnimatedPalette&&) noexcept = default;
    AnimatedPalette& operator=(AnimatedPalette&&) noexcept = default;
    ~AnimatedPalette() = default;

    /// For a sprite's, a cell's or an image's `palette`.
    PaletteId id() const noexcept { return art_ ? id_ : PaletteId{}; }
    /// As they are on screen.
    std::span<const Rgba8> colors() const noexcept { return shown_; }
    bool fading() const noexcept { return art_ && fadeAge_ < fadeTicks_; }

    /// Moves cycles and fades on by one tick.
    void tick();
    /// Replaces the cycles, which start from their first step. Later ones work on the result of earlier ones.
    void setCycles(std::vector<PaletteCycle> cycles);
    /// Replaces the colours that it was made with, as after a reload, and ends any fade. Its size stays: colours past
    /// it are dropped, and entries past `colors` are left as they were made.
    void setColors(std::span<const Rgba8> colors);

    /// Fades from where it is to another palette of the same size, over `ticks`; 0 is at once. Cycles go on meanwhile.
    void fadeTo(std::span<const Rgba8> colors, int ticks);
    /// Fades every entry to one colour. Each keeps its own alpha, times that of `color`.
    void fadeTo(Rgba8 color, int ticks);
    /// Fades to the colours that it was made with.
    void fadeBack(int ticks);

private:
    void checkNotMovedFrom() const;
    void startFade(int ticks);
    void show();

    Renderer* renderer_;
    PaletteId id_;
    ArtOwner art_;
    std::vector<PaletteCycle> cycles_;
    std::vector<Rgba8> original_, from_, to_, next_, shown_;
    std::int64_t cycleAge_ = 0;
    int fadeAge_ = 0;
    int fadeTicks_ = 0;
};

}  // namespace weft
