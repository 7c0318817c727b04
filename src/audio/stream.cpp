#include "audio/stream.h"

#include <algorithm>
#include <bit>

namespace weft::detail {

MusicStream::MusicStream(std::shared_ptr<const Recording> music, const SoundTimeline& timeline, std::int64_t first)
    : music_{std::move(music)},
      timeline_{timeline},
      reader_{music_->file, music_->name},
      first_{first},
      // At least two seconds.
      capacity_{std::bit_ceil(2U * timeline.layout.rate)},
      written_{first},
      needed_{first},
      end_{timeline.end()} {
    for (int c = 0; c < timeline.layout.channels; ++c) ring_[c].resize(static_cast<std::size_t>(capacity_));
}

bool MusicStream::fill(std::int64_t until) {
    const std::int64_t from = written();
    until = std::min({until, end(), needed_.load(std::memory_order_acquire) + capacity_});
    try {
        for (std::int64_t index = from; index < until;) {
            const std::int64_t count = std::min(
                {until - index, capacity_ - index % capacity_, timeline_.framesFrom(timeline_.frameAt(index))});
            decode(index, count);
            written_.store(index += count, std::memory_order_release);
        }
    } catch (const std::exception& error) {
        fault_ = error.what();
        end_.store(written(), std::memory_order_release);
    }
    return written() > from;
}

void MusicStream::decode(std::int64_t index, std::int64_t count) {
    const SoundLayout& layout = timeline_.layout;
    const std::int64_t lap = layout.loopEnd - layout.loopStart;
    // A short loop's last lap is still in the ring, and copying it is far cheaper than seeking for each one.
    if (timeline_.loops && 2 * lap <= capacity_ && index - lap >= std::max(first_, layout.loopStart)) {
        for (int c = 0; c < layout.channels; ++c) {
            float* ring = ring_[c].data();
            for (std::int64_t i = index; i < index + count; ++i) ring[i % capacity_] = ring[(i - lap) % capacity_];
        }
        return;
    }
    const std::int64_t frame = timeline_.frameAt(index), offset = index % capacity_;
    if (frame != readerAt_) reader_.seek(frame);
    reader_.read({ring_[0].data() + offset, ring_[layout.channels - 1].data() + offset}, count);
    readerAt_ = frame + count;
}

SampleRun MusicStream::runAt(std::int64_t index) const {
    if (index < first_) return {.count = first_ - index};
    const std::int64_t ready = written() - index, offset = index % capacity_;
    if (ready <= 0) return {};
    return {{ring_[0].data() + offset, ring_[timeline_.layout.channels - 1].data() + offset},
            std::min(ready, capacity_ - offset)};
}

StreamThread::~StreamThread() {
    if (!thread_.joinable()) return;
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void StreamThread::add(const std::shared_ptr<MusicStream>& stream) {
    const std::lock_guard lock{mutex_};
    if (!thread_.joinable()) thread_ = std::thread{&StreamThread::run, this};
    streams_.push_back(stream);
    wake_.notify_one();
}

void StreamThread::run() {
    // Streams take turns, so that a new one does not wait for another to fill.
    constexpr std::int64_t framesInTurn = 8192;
    std::unique_lock lock{mutex_};
    while (!stopping_) {
        std::erase_if(streams_, [](const auto& stream) { return stream.expired(); });
        bool busy = false;
        // By index, since `add` may grow the list while it is unlocked.
        for (std::size_t i = 0; i < streams_.size(); ++i) {
            const std::shared_ptr<MusicStream> stream = streams_[i].lock();
            lock.unlock();
            busy |= stream && stream->fill(stream->written() + framesInTurn);
            lock.lock();
        }
        if (stopping_ || busy) continue;
        if (streams_.empty()) {
            wake_.wait(lock);
        } else {
            wake_.wait_for(lock, std::chrono::milliseconds{20});
        }
    }
}

}  // namespace weft::detail
