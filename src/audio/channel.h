// One voice, where the game's thread and the audio thread meet. `phase` says whose it is:
//
//   Free     The game's, which fills in `start` and makes it Pending.
//   Pending  The audio thread makes it Playing, unless the game takes it back first.
//   Playing  The game only sets goals. The audio thread makes it Done when it has ended or been faded out.
//   Done     The game's again, which frees what it played. So the audio thread never owns anything.
#pragma once

#include "audio/kernels.h"
#include "audio/ramp.h"
#include "audio/stream.h"

namespace weft::detail {

enum class ChannelPhase : std::uint8_t { Free, Pending, Playing, Done };

/// What does not change while a voice plays.
struct ChannelStart {
    SoundTimeline timeline{};
    /// A sound has the first, and music the second.
    const Recording* sound = nullptr;
    MusicStream* stream = nullptr;
    std::int64_t index = 0;
    float volume = 1, pitch = 1;
    bool fadesIn = false;
};

/// What all channels use as they are mixed.
struct MixTools {
    static constexpr int gatherFrames = 16384;

    int sampleRate = 0;
    /// Streams have no thread to fill them.
    bool decodes = false;
    ResamplingFilters filters{};
    /// For input that does not lie together in memory.
    std::array<std::array<float, gatherFrames>, 2> gathered{};
};

class Channel {
public:
    std::atomic<ChannelPhase> phase{ChannelPhase::Free};
    ChannelStart start;
    SharedGoal volume, pitch, left, right;
    /// 1 to be heard; 0 to pause or, once `stopping` is set, to end.
    SharedGoal gate;
    std::atomic<bool> stopping{false};
    /// On the timeline, as of the last block.
    std::atomic<std::int64_t> reached{0};

    /// On the audio thread: adds the next `frames`, up to a block, to `bus`. Returns whether it was playing.
    bool mix(MixTools& tools, std::array<float*, 2> bus, int frames);

private:
    void begin(int shortest);
    void watchStream(const MixTools& tools);
    int framesInStretch(int frames, double framesPerPitch) const;
    void mixStretch(MixTools& tools, std::array<float*, 2> bus, int frames, double framesPerPitch);
    std::array<float, 2> gains() const;
    std::array<const float*, 2> input(MixTools& tools, std::int64_t first, std::int64_t count) const;
    SampleRun runAt(std::int64_t index) const;

    Ramp volume_, pitch_, left_, right_, gate_;
    /// Falls to 0 when a stream is about to run dry.
    Ramp supply_;
    std::int64_t index_ = 0;
    std::uint32_t fraction_ = 0;
    /// How far past the timeline's end the filter still rings.
    int ringing_ = 0;
};

}  // namespace weft::detail
