#include "backends/gpu/heap.h"

#include <algorithm>

namespace weft::detail::gpu {

std::span<std::uint32_t> MirroredBuffer::edit(std::size_t first, std::size_t count) {
    const std::size_t end = first + count;
    if (buffer_.reserve(end * sizeof(std::uint32_t))) changed_.assign(1, {0, words_.size()});
    if (end > words_.size()) words_.resize(end);
    changed_.push_back({first, end});
    return std::span{words_}.subspan(first, count);
}

void MirroredBuffer::upload(Uploads& uploads) {
    // Sending a short unchanged stretch costs less than starting another copy.
    constexpr std::size_t bridge = 256;
    std::ranges::sort(changed_, {}, &Range::begin);
    for (auto next = changed_.begin(); next != changed_.end();) {
        Range run = *next;
        for (; next != changed_.end() && next->begin <= run.end + bridge; ++next)
            run.end = std::max(run.end, next->end);
        uploads.write(buffer_, run.begin * sizeof(std::uint32_t),
                      std::as_bytes(std::span{words_}.subspan(run.begin, run.end - run.begin)));
    }
    changed_.clear();
}

std::size_t Heap::allocate(std::size_t count) {
    const auto gap = std::ranges::find_if(gaps_, [&](const Gap& one) { return one.count >= count; });
    const std::size_t first = gap->first;
    std::ranges::fill(edit(first, count), 0);
    *gap = {first + count, gap->count - count};
    if (gap->count == 0) gaps_.erase(gap);
    return first;
}

void Heap::release(std::size_t first, std::size_t count) {
    auto gap = gaps_.insert(std::ranges::lower_bound(gaps_, first, {}, &Gap::first), {first, count});
    const auto joinNext = [&](auto earlier) {
        if (earlier->first + earlier->count != earlier[1].first) return;
        earlier->count += earlier[1].count;
        gaps_.erase(earlier + 1);
    };
    joinNext(gap);
    if (gap != gaps_.begin()) joinNext(gap - 1);
}

}  // namespace weft::detail::gpu
