#include "device/slot_table.h"

#include <atomic>

namespace weft::detail {

std::uint32_t nextHandleGeneration() {
    static std::atomic<std::uint32_t> issued{0};
    return issued++ % 0xffff + 1;
}

}  // namespace weft::detail
