#include "core/thread_pool.h"

#include <algorithm>
#include <weft/chrono.inc>

namespace weft::detail {
namespace {

/// Long enough to bridge the gap between two passes of a frame, and a small part of the gap between two frames.
constexpr std::chrono::microseconds spinTime{300};

int threadsToUse([[maybe_unused]] int wanted) {
#ifdef __EMSCRIPTEN__
    // A page has threads only if its server sends special headers.
    return 1;
#else
    return wanted > 0 ? wanted : std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 16);
#endif
}

}  // namespace

ThreadPool::ThreadPool(int threads) : threads_{threadsToUse(threads)}, runs_(threads_) {}

ThreadPool::~ThreadPool() {
    stopping_ = true;
    ++job_;
    job_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(int count, const void* context, Call call) {
    if (threads_ == 1 || count <= 1) {
        for (int item = 0; item < count; ++item) call(context, item, 0);
        return;
    }
    context_ = context;
    call_ = call;
    unfinished_ = count;
    const auto startOf = [&](int worker) { return (std::uint64_t(count) * worker + threads_ - 1) / threads_; };
    for (int worker = 0; worker < threads_; ++worker) runs_[worker].items = startOf(worker + 1) << 32 | startOf(worker);
    wake();
    drain(0);
    while (unfinished_ > 0) std::this_thread::yield();
}

void ThreadPool::wake() {
    while (std::ssize(helpers_) < threads_ - 1) {
        helpers_.emplace_back([this, worker = static_cast<int>(helpers_.size()) + 1] { serve(worker); });
    }
    ++job_;
    job_.notify_all();
}

void ThreadPool::drain(int worker) {
    for (int offset = 0; offset < threads_; ++offset) {
        std::atomic<std::uint64_t>& items = runs_[(worker + offset) % threads_].items;
        for (std::uint64_t run = items; (run & UINT32_MAX) < run >> 32;) {
            // Holding an item keeps the job alive, so its fields are read only after one is taken.
            const std::uint64_t rest = offset == 0 ? run + 1 : run - (std::uint64_t{1} << 32);
            if (!items.compare_exchange_weak(run, rest)) continue;
            call_(context_, static_cast<int>(offset == 0 ? run & UINT32_MAX : rest >> 32), worker);
            --unfinished_;
            run = items;
        }
    }
}

void ThreadPool::serve(int worker) {
    while (true) {
        const std::uint32_t seen = job_;
        if (stopping_) return;
        drain(worker);
        const auto until = std::chrono::steady_clock::now() + spinTime;
        while (job_ == seen && std::chrono::steady_clock::now() < until) std::this_thread::yield();
        job_.wait(seen);
    }
}

}  // namespace weft::detail
