#include "audio/channel.h"

#include <cmath>
#include <numbers>

namespace weft::detail {

void Channel::begin(int shortest) {
    volume_ = Ramp{start.volume};
    pitch_ = Ramp{start.pitch};
    left_ = right_ = Ramp{};
    gate_ = Ramp{start.fadesIn ? 0.F : 1.F};
    supply_ = Ramp{1};
    index_ = start.index;
    fraction_ = 0;
    ringing_ = 0;
    volume_.followInSilence(volume.get(), shortest);
    left_.followInSilence(left.get(), shortest);
    right_.followInSilence(right.get(), shortest);
    if (const Goal goal = gate.get(); goal.value == 0) gate_.followInSilence(goal, shortest);
}

bool Channel::mix(MixTools& tools, std::array<float*, 2> bus, int frames) {
    ChannelPhase now = phase.load(std::memory_order_relaxed);
    if (now == ChannelPhase::Pending && phase.compare_exchange_strong(now, ChannelPhase::Playing)) {
        begin(shortestFade(tools.sampleRate));
    } else if (now != ChannelPhase::Playing) {
        return false;
    }
    const bool stops = stopping.load(std::memory_order_acquire);
    volume_.follow(volume.get());
    pitch_.follow(pitch.get());
    left_.follow(left.get());
    right_.follow(right.get());
    // A second fade to the same place may hurry the first, but not draw it out.
    if (const Goal goal = gate.get(); goal.value != gate_.target() || goal.frames < gate_.left()) gate_.follow(goal);
    if (start.stream != nullptr) watchStream(tools);

    const double framesPerPitch = static_cast<double>(start.timeline.layout.rate) / tools.sampleRate;
    const std::int64_t end = start.stream != nullptr ? start.stream->end() : start.timeline.end();
    int done = 0;
    while (done < frames && index_ < end + ringing_ && !gate_.restsAtZero() && !supply_.restsAtZero()) {
        const int count = framesInStretch(frames - done, framesPerPitch);
        mixStretch(tools, {bus[0] + done, bus[1] + done}, count, framesPerPitch);
        done += count;
    }
    for (Ramp* ramp : {&volume_, &pitch_, &left_, &right_, &gate_}) ramp->advance(frames - done);

    if (start.stream != nullptr) start.stream->release(index_ - ResamplingFilters::widestTaps / 2);
    reached.store(index_, std::memory_order_relaxed);
    if (index_ >= end + ringing_ || (stops && gate_.restsAtZero()))
        phase.store(ChannelPhase::Done, std::memory_order_release);
    return true;
}

/// Music whose decoder has fallen behind fades out while it still can, waits, and fades back in.
void Channel::watchStream(const MixTools& tools) {
    const int shortest = shortestFade(tools.sampleRate);
    const double step =
        std::max<double>(pitch_.value(), pitch_.target()) * start.timeline.layout.rate / tools.sampleRate;
    const std::int64_t wanted =
        index_ + ResamplingFilters::widestTaps + static_cast<std::int64_t>(step * (mixBlockFrames + shortest));
    if (tools.decodes) start.stream->fill(wanted);
    const bool enough = start.stream->written() >= std::min(wanted, start.stream->end());
    supply_.follow({enough ? 1.F : 0.F, shortest});
}

/// How many of `frames` can be mixed with one step, and with gains that change in a straight line.
int Channel::framesInStretch(int frames, double framesPerPitch) const {
    for (const Ramp* ramp : {&volume_, &pitch_, &left_, &right_, &gate_, &supply_}) {
        if (ramp->left() > 0) frames = std::min(frames, ramp->left());
    }
    constexpr int framesAlongCurve = 32;
    if (gate_.left() > 0 || pitch_.left() > 0) frames = std::min(frames, framesAlongCurve);
    const double step = std::max<double>(pitch_.value(), pitch_.target()) * framesPerPitch;
    const double room = (MixTools::gatherFrames - ResamplingFilters::widestTaps) / (step + 1);
    return std::min(frames, static_cast<int>(room) / mixGroupFrames * mixGroupFrames);
}

std::array<float, 2> Channel::gains() const {
    // A quarter sine keeps the power of a cross-fade steady.
    const double gate01 = gate_.value() == 1 ? 1 : std::sin(gate_.value() * std::numbers::pi / 2);
    const double both = volume_.value() * supply_.value() * gate01;
    return {static_cast<float>(both * left_.value()), static_cast<float>(both * right_.value())};
}

void Channel::mixStretch(MixTools& tools, std::array<float*, 2> bus, int frames, double framesPerPitch) {
    constexpr std::uint64_t oneFrame = std::uint64_t{1} << 32;
    MixJob job{.position = fraction_, .frames = frames, .gain = gains(), .bus = bus};
    const double pitchBefore = pitch_.value();
    for (Ramp* ramp : {&volume_, &pitch_, &left_, &right_, &gate_, &supply_}) ramp->advance(frames);
    const double step = (pitchBefore + pitch_.value()) / 2 * framesPerPitch;
    job.step = static_cast<std::uint64_t>(std::llround(step * oneFrame));
    if (job.step != oneFrame || fraction_ != 0) job.filter = &tools.filters.forStep(step);
    const int taps = job.filter != nullptr ? job.filter->taps : 1;
    ringing_ = taps / 2;

    const std::array<float, 2> after = gains();
    if (job.gain != std::array<float, 2>{} || after != job.gain) {
        for (int side = 0; side < 2; ++side)
            job.slope[side] = (after[side] - job.gain[side]) / static_cast<float>(frames);
        const int lastFrame = (frames - 1) | (mixGroupFrames - 1);
        const auto reach = static_cast<std::int64_t>((fraction_ + lastFrame * job.step) >> 32);
        job.input = input(tools, index_ - (taps - 1) / 2, reach + taps);
        if (start.timeline.layout.channels == 1) job.input[1] = nullptr;
        addToBus(job);
    }
    const std::uint64_t moved = fraction_ + frames * job.step;
    index_ += static_cast<std::int64_t>(moved >> 32);
    fraction_ = static_cast<std::uint32_t>(moved);
}

/// `count` frames of the timeline in a row. They are copied only at an end or a seam.
std::array<const float*, 2> Channel::input(MixTools& tools, std::int64_t first, std::int64_t count) const {
    for (std::int64_t done = 0; done < count;) {
        const SampleRun run = runAt(first + done);
        if (done == 0 && run.count >= count && run.planes[0] != nullptr) return run.planes;
        const std::int64_t taken = std::min(run.count, count - done);
        for (int c = 0; c < start.timeline.layout.channels; ++c) {
            float* to = tools.gathered[c].data() + done;
            if (run.planes[c] != nullptr) {
                std::copy_n(run.planes[c], taken, to);
            } else {
                std::fill_n(to, taken, 0.F);
            }
        }
        done += taken;
    }
    return {tools.gathered[0].data(), tools.gathered[1].data()};
}

SampleRun Channel::runAt(std::int64_t index) const {
    if (start.stream != nullptr) return start.stream->runAt(index);
    if (index < 0) return {.count = -index};
    const SoundTimeline& timeline = start.timeline;
    if (index >= timeline.end()) return {};
    const std::int64_t frame = timeline.frameAt(index);
    const auto& planes = start.sound->planes;
    return {{planes[0].data() + frame, planes[timeline.layout.channels - 1].data() + frame},
            timeline.framesFrom(frame)};
}

}  // namespace weft::detail
