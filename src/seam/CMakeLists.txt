target_sources(weft PRIVATE warp.cpp)
