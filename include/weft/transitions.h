// Transitions: the window is covered, the game changes behind the cover, and the cover lifts.
// Library: weft::app
#pragma once

#include <weft/easing.h>
#include <weft/effect.h>

#include <functional>
#include <optional>

namespace weft {

class GameEngine;

enum class TransitionCover : std::uint8_t {
    /// The colour comes up evenly.
    Fade,
    /// A straight edge crosses the window to cover it, and a second follows to uncover it.
    Wipe,
    /// A circle closes on a point, and opens from it.
    Iris,
    /// There is only the `effect`.
    Custom,
};

struct TransitionOptions {
    TransitionCover cover = TransitionCover::Fade;
    /// Straight alpha.
    Rgba8 color = colors::black;
    /// With 0 it starts covered, as to fade a game in.
    double closeSeconds = 0.3;
    /// How long it stays covered after the change.
    double holdSeconds = 0;
    double openSeconds = 0.3;
    /// From time to the amount covered. Opening runs it backwards.
    EasingCurve easing = EasingCurve::InOutSine;
    /// Wipe: the way that its edges move.
    Vec2 direction{1, 0};
    /// Iris: in viewport pixels. Left out, the middle.
    std::optional<Point> center{};
    /// Makes an effect, a game's shader or a built-in one, from the amount covered, 0 to 1. It works on the sprites and
    /// the UI too, under any other cover. It is still called after the change, so it must not use a state that has
    /// left.
    std::function<Effect(float covered)> effect{};
    /// The top state gets no update until the cover starts to lift. The update callback always does.
    bool pausesState = true;
};

/// Starts covering the window on the next tick, and calls `change`, as part of a tick, once it is all covered. While an
/// earlier transition has yet to make its change, returns false and does nothing. After that, it takes over from the
/// amount that is still covered. Throws std::invalid_argument for a wrong option.
bool playTransition(GameEngine& engine, const TransitionOptions& options, std::function<void()> change);
/// The same with nothing to change.
inline bool playTransition(GameEngine& engine, const TransitionOptions& options) {
    return playTransition(engine, options, {});
}

/// From `playTransition` until its cover has lifted.
bool transitionPlaying(const GameEngine& engine);

}  // namespace weft
