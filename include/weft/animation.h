// Plays a sheet's frames on simulation ticks, so that the same input always gives the same frames.
// Library: weft::world
#pragma once

#include <weft/renderer.h>
#include <weft/sprite_sheet.h>

namespace weft {

struct PlayOptions {
    /// Left out, the tag's own.
    std::optional<PlayDirection> direction{};
    /// As `AnimationTag::repeat`: 0 is for ever. Left out, the tag's own.
    std::optional<int> repeat{};
    /// Start again even if this tag is the one playing.
    bool restart = false;
};

struct AnimationEvent {
    enum class Kind : std::uint8_t {
        /// A frame began.
        Frame,
        /// That frame has this `note`.
        Note,
        /// The order of frames started again.
        Looped,
        /// The last frame's time is up. It stays on show.
        Finished,
    };

    Kind kind = Kind::Frame;
    /// In the sheet, from 0.
    int frame = 0;
    /// Lasts as long as the sheet.
    std::string_view note{};
};

/// It keeps its sheet, and follows it through reloads. Each call throws std::invalid_argument for a wrong name or
/// number. One that was moved from throws std::logic_error, or where it cannot, is empty.
class Animation {
public:
    /// Starts playing `tag`, at the tick rate of the renderer that loaded the sheet.
    explicit Animation(SpriteSheet sheet, std::string_view tag = {});
    /// The same at `ticksPerSecond`, which is at least 1.
    explicit Animation(SpriteSheet sheet, std::string_view tag, double ticksPerSecond);

    /// Starts a tag, or with no name all the frames. Does nothing if that is the tag it has, so call it on every tick.
    void play(std::string_view tag, const PlayOptions& options = {});
    /// Moves on by one tick, and returns what happened in order, frames that were too short to show included. The first
    /// tick after `play` also reports the first frame. The result lasts until the next tick.
    std::span<const AnimationEvent> tick();
    /// Whether a frame with this note began on the last tick.
    bool reached(std::string_view note) const noexcept;

    /// Sets the art of `sprite` to the current frame and leaves the rest of it.
    void apply(Sprite& sprite) const;
    /// Where a slice of the current frame lies in the layer of `sprite`, after its flips, turn and origin but not its
    /// transform. Nothing if the sheet has no such slice on this frame.
    std::optional<Rect> slice(std::string_view name, const Sprite& sprite) const;

    /// In the sheet, from 0.
    int frame() const noexcept;
    const std::string& tag() const noexcept { return tag_.name; }
    bool finished() const noexcept { return finished_ && sheet_.state_; }
    const SpriteSheet& sheet() const noexcept { return sheet_; }
    /// From 0, which pauses it, to 1000.
    double speed() const noexcept { return sheet_.state_ ? speed_ : 0; }
    void speed(double multiple);

private:
    SpriteSheet::State& sheetState() const;
    void adopt(const AnimationTag& tag);
    void followReload();
    void announceFrame();

    SpriteSheet sheet_;
    double ticksPerSecond_;
    double speed_ = 1;
    PlayOptions options_;
    AnimationTag tag_;
    int sheetVersion_ = 0;
    std::int64_t step_ = 0;
    /// Time on this step, in thousandths of a tick: whole rates then add up with no rounding.
    double elapsed_ = 0;
    bool announced_ = false;
    bool finished_ = false;
    std::vector<AnimationEvent> events_;
};

}  // namespace weft
