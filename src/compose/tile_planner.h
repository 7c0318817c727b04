#pragma once

#include <weft/render_stats.h>

#include "compose/cell_packer.h"
#include "compose/keyed_memory.h"
#include "compose/layer_view.h"
#include "device/pass_list.h"

namespace weft::detail {

class TilePlanner {
public:
    TilePlanner(PassList& passes, RenderStats& stats) : passes_{passes}, stats_{stats} {}

    void nextFrame() { layers_.nextFrame(); }
    void plan(const TileContent& content, const LayerView& view, const Stage& stage);

private:
    std::span<const std::int32_t> lineScroll(const Items<float>& offsets, int lines, int scale);

    PassList& passes_;
    RenderStats& stats_;
    KeyedMemory<CellPacker> layers_;
};

}  // namespace weft::detail
