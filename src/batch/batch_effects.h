// Effects over a batch's sprites. The art is processed in a scratch atlas, and the sprites are drawn from there.
// Results are kept, so while the art and the effects stay the same a flush is one plain pass.
#pragma once

#include "batch/sprite_queue.h"

namespace weft::detail {

class BatchEffects {
public:
    /// Throws NotSupported if the back end has no shaders.
    static std::shared_ptr<BatchEffects> make(DeviceCore& core);
    virtual ~BatchEffects() = default;

    /// Throws std::invalid_argument, and keeps the old ones, if any is wrong.
    virtual void use(std::span<const Effect> effects) = 0;
    /// Queues the patch as the effects will leave it.
    virtual void add(SpriteQueue& queue, PlacedPatch placed, QuadStyle style) = 0;
    /// Plans the effects of all that was added.
    virtual void plan() = 0;
    /// After `plan`: where the result for a nonzero `QuadStyle::piece` lies.
    virtual seam::Patch result(std::uint32_t piece) const = 0;
    /// Runs the plan and then `pass`, in one go, so that a lost device repeats both.
    virtual void execute(const seam::DrawPass& pass) = 0;
    /// Forgets all that was added.
    virtual void reset() noexcept = 0;
};

}  // namespace weft::detail
