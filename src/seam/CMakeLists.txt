target_sources(weft PRIVATE select_shader.cpp tile_math.cpp warp.cpp)
