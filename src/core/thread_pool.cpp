#include "core/thread_pool.h"

#include <algorithm>
#include <chrono>

namespace weft {
namespace {

/// Long enough to bridge the gap between two passes of a frame, and a small part of the gap between two frames.
constexpr std::chrono::microseconds spinTime{200};

}  // namespace

ThreadPool::ThreadPool(int threads)
    : threads_{threads > 0 ? threads : std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 16)} {}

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
    while (std::ssize(helpers_) < threads_ - 1) {
        helpers_.emplace_back([this, worker = static_cast<int>(helpers_.size()) + 1] { serve(worker); });
    }
    context_ = context;
    call_ = call;
    count_ = count;
    unfinished_ = count;
    untaken_ = count;
    ++job_;
    job_.notify_all();
    drain(0);
    while (unfinished_ > 0) std::this_thread::yield();
}

void ThreadPool::drain(int worker) {
    int left = untaken_;
    while (left > 0) {
        // Holding an item keeps the job alive, so its fields are read only after one is taken.
        if (!untaken_.compare_exchange_weak(left, left - 1)) continue;
        call_(context_, count_ - left, worker);
        --unfinished_;
        left = untaken_;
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

}  // namespace weft
