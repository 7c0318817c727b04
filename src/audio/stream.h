// Music on its way from the decoder to the mixer: a ring with one writer, one reader and no lock.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "audio/assets.h"
#include "audio/timeline.h"

namespace weft::detail {

class MusicStream {
public:
    /// Decodes `timeline` from its index `first` on. Throws FileError.
    MusicStream(std::shared_ptr<const Recording> music, const SoundTimeline& timeline, std::int64_t first);

    // ---- For the writer

    /// Decodes up to the index `until`, as far as there is room. Returns whether it got any further. A fault in the
    /// file ends the stream there.
    bool fill(std::int64_t until);

    // ---- For any thread

    /// The index after the last frame that is ready.
    std::int64_t written() const { return written_.load(std::memory_order_acquire); }
    /// The timeline's end, or where a fault cut it short.
    std::int64_t end() const { return end_.load(std::memory_order_acquire); }
    /// Empty unless it was cut short.
    std::string_view fault() const { return end() != timeline_.end() ? fault_ : std::string_view{}; }

    // ---- For the reader

    /// What is not ready reads as silence.
    SampleRun runAt(std::int64_t index) const;
    /// Says that nothing before `index` will be read again.
    void release(std::int64_t index) { needed_.store(std::max(index, first_), std::memory_order_release); }

private:
    void decode(std::int64_t index, std::int64_t count);

    std::shared_ptr<const Recording> music_;
    SoundTimeline timeline_;
    SoundReader reader_;
    /// The recording's frame that `reader_` gives next.
    std::int64_t readerAt_ = 0;
    std::int64_t first_, capacity_;
    std::array<std::vector<float>, 2> ring_;
    std::atomic<std::int64_t> written_, needed_, end_;
    std::string fault_;
};

/// The thread that keeps streams full, whatever the game's thread is doing. It looks at them by the clock, so that the
/// audio thread has nobody to wake, and sleeps while there are none.
class StreamThread {
public:
    StreamThread() = default;
    ~StreamThread();
    StreamThread(const StreamThread&) = delete;
    StreamThread& operator=(const StreamThread&) = delete;

    /// It is the stream's writer from now until the stream goes.
    void add(const std::shared_ptr<MusicStream>& stream);

private:
    void run();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::vector<std::weak_ptr<MusicStream>> streams_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace weft::detail
