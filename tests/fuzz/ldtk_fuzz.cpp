#include "map_fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    weft::fuzz::readAndQuery({data, size}, "world.ldtk");
    return 0;
}
