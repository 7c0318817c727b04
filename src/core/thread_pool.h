// Frames are short, so waking a thread can cost more than the work. Helpers therefore spin briefly between jobs, and
// the caller never waits for one that has not yet taken an item. Each thread starts on a run of items of its own, so
// that it meets the same rows pass after pass, and then takes from the far ends of the others' runs.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

namespace weft::detail {

class ThreadPool {
public:
    /// `threads` counts the caller; 0 means one for each processor, up to 16. Helpers start on first use.
    explicit ThreadPool(int threads = 0);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    int threads() const { return threads_; }

    /// Calls `work(item, worker)` for each item in [0, count) and returns when all are done. `worker` is below
    /// `threads()`, and no two calls share one at a time. `work` must not throw. Allocates nothing once started.
    template <class Work>
    void forEach(int count, const Work& work) {
        run(count, &work,
            [](const void* context, int item, int worker) { (*static_cast<const Work*>(context))(item, worker); });
    }

    /// Says that a job is near, so that sleeping helpers are up by the time it comes.
    void wake();

private:
    struct alignas(64) Run {
        /// The first untaken item in the low half, and the end in the high half.
        std::atomic<std::uint64_t> items{0};
    };
    using Call = void (*)(const void* context, int item, int worker);

    void run(int count, const void* context, Call call);
    void drain(int worker);
    void serve(int worker);

    int threads_;
    std::vector<std::thread> helpers_;
    const void* context_ = nullptr;
    Call call_ = nullptr;
    std::vector<Run> runs_;
    alignas(64) std::atomic<int> unfinished_{0};
    alignas(64) std::atomic<std::uint32_t> job_{0};
    std::atomic<bool> stopping_{false};
};

}  // namespace weft::detail
