#pragma once

#include <weft/geometry.h>

#include <functional>
#include <vector>

namespace weft::detail {

/// Boxes in an order, to be searched by area. Those that follow one another mostly lie together, so a box round each
/// run of them culls well and keeps the order.
class BoxRuns {
public:
    struct Item {
        Rect box;
        int index;
    };

    void assign(std::vector<Item> items) {
        items_ = std::move(items);
        boxRuns(0, items_.size());
    }

    /// Adds or changes an item, in the order of `keyOf(index)`. One whose box is empty is left out.
    void set(const Item& item, const auto& keyOf) {
        const auto old = std::ranges::find(items_, item.index, &Item::index);
        const std::size_t from = old - items_.begin();
        if (item.box.empty()) {
            if (old != items_.end()) items_.erase(old);
            return boxRuns(from, items_.size());
        }
        (old != items_.end() ? *old : items_.emplace_back()) = item;
        std::size_t to = from;
        const auto swapIfOutOfOrder = [&](std::size_t first) {
            if (keyOf(items_[first].index) < keyOf(items_[first + 1].index)) return false;
            std::swap(items_[first], items_[first + 1]);
            return true;
        };
        while (to > 0 && swapIfOutOfOrder(to - 1)) --to;
        while (to + 1 < items_.size() && swapIfOutOfOrder(to)) ++to;
        boxRuns(std::min(from, to), std::max(from, to) + 1);
    }

    /// Also lowers each index above it.
    void remove(int index) {
        set({{}, index}, std::identity{});
        for (Item& item : items_) item.index -= item.index > index ? 1 : 0;
    }

    /// Calls `visit(index)` for each item that meets `area`, in order.
    void forEach(const Rect& area, auto&& visit) const {
        for (std::size_t run = 0; run < runs_.size(); ++run) {
            if (!runs_[run].overlaps(area)) continue;
            for (std::size_t i = run * runLength; i < endOf(run); ++i) {
                if (items_[i].box.overlaps(area)) visit(items_[i].index);
            }
        }
    }

private:
    static constexpr std::size_t runLength = 64;

    std::size_t endOf(std::size_t run) const { return std::min(items_.size(), (run + 1) * runLength); }
    /// Measures the runs that hold these items.
    void boxRuns(std::size_t first, std::size_t end) {
        runs_.resize((items_.size() + runLength - 1) / runLength);
        for (std::size_t run = first / runLength; run * runLength < end; ++run) {
            runs_[run] = {};
            for (std::size_t i = run * runLength; i < endOf(run); ++i) runs_[run] = runs_[run].united(items_[i].box);
        }
    }

    std::vector<Item> items_;
    std::vector<Rect> runs_;
};

}  // namespace weft::detail
