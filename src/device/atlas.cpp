#include <weft/atlas.h>

#include <stdexcept>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

int slotsAlong(int length, int slot, const AtlasGrid& grid) {
    if (grid.slot.empty()) return 1;
    return std::max(0, (length - grid.margin + grid.spacing) / (slot + grid.spacing));
}

}  // namespace

int AtlasManifest::columns() const { return slotsAlong(size.width, grid.slot.width, grid); }
int AtlasManifest::rows() const { return slotsAlong(size.height, grid.slot.height, grid); }

IntRect AtlasManifest::slot(int index) const {
    const int across = columns();
    if (index < 0 || index >= across * rows()) {
        fail<std::invalid_argument>("there is no slot ", index, " in an atlas of ", slotCount());
    }
    if (grid.slot.empty()) return IntRect::of(size);
    return {grid.margin + index % across * (grid.slot.width + grid.spacing),
            grid.margin + index / across * (grid.slot.height + grid.spacing), grid.slot.width, grid.slot.height};
}

}  // namespace weft
