// What an artist marks on the frames of a sprite: tags and slices.
// Library: weft::formats
#pragma once

#include <weft/geometry.h>

#include <optional>
#include <string>
#include <vector>

namespace weft {

/// The order in which a run of frames plays. Ping-pong does not show its end frames twice.
enum class PlayDirection : std::uint8_t { Forward, Reverse, PingPong, PingPongReverse };

/// A named run of frames. A step is the showing of one frame.
struct AnimationTag {
    std::string name{};
    /// Frames count from 0, and both ends are included.
    int first = 0;
    int last = 0;
    PlayDirection direction = PlayDirection::Forward;
    /// How many times it plays; 0 is for ever. Each way of a ping-pong counts as one.
    int repeat = 0;
    /// The text of its user data.
    std::string note{};
    /// If not empty, it plays these frames in place of the run. They lie from `first` to `last`.
    std::vector<int> order{};

    /// Steps before the order of frames starts again.
    int cycleSteps() const;
    /// Steps in all its repeats; 0 if it plays for ever.
    std::int64_t totalSteps() const;
    /// The frame shown at `step`, from 0, were it to play for ever.
    int frameAt(std::int64_t step) const;
};

/// A slice as it is from one frame on.
struct SliceKey {
    int frame = 0;
    /// In pixels from the frame's top left. Empty where the slice is hidden.
    IntRect bounds{};
    /// The middle of a nine-patch, from the top left of `bounds`.
    std::optional<IntRect> center{};
    /// From the top left of `bounds`.
    std::optional<IntPoint> pivot{};
};

/// A named rectangle that can change from frame to frame, such as a hit box.
struct Slice {
    std::string name{};
    /// In order of frame.
    std::vector<SliceKey> keys{};
    /// The text of its user data.
    std::string note{};

    /// The slice on `frame`; nothing before its first key or where it is hidden.
    std::optional<SliceKey> at(int frame) const;
};

}  // namespace weft
