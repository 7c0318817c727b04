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
    /// Lasts until the sheet is reloaded.
    std::string_view note{};
};

/// It keeps its sheet, and follows it through reloads. Each call throws std::invalid_argument for a wrong name or
/// number.
class Animation {
public:
    /// Starts playing `tag`. `ticksPerSecond` is at least 1.
    explicit Animation(SpriteSheet sheet, std::string_view tag = {}, double ticksPerSecond = Renderer::defaultTickRate);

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
    bool finished() const noexcept { return finished_; }
    const SpriteSheet& sheet() const noexcept { return sheet_; }
    /// From 0, which pauses it, to 1000.
    double speed() const noexcept { return speed_; }
    void speed(double multiple);

private:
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
