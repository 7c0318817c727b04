// The SpriteBatches of a device that are between `begin` and `end`.
#pragma once

#include <vector>

namespace weft::detail {

/// Draws that have been asked for and not yet sent.
class OpenBatch {
public:
    virtual void flush() = 0;

protected:
    ~OpenBatch() = default;
};

class OpenBatches {
public:
    void add(OpenBatch& batch) { batches_.push_back(&batch); }
    void remove(OpenBatch& batch) noexcept { std::erase(batches_, &batch); }
    bool empty() const { return batches_.empty(); }

    void flush() {
        // By index, since a device event's handler may open another meanwhile.
        for (std::size_t i = 0; i < batches_.size(); ++i) batches_[i]->flush();
    }

private:
    std::vector<OpenBatch*> batches_;
};

}  // namespace weft::detail
