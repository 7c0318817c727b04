target_sources(weft PRIVATE select_shader.cpp warp.cpp)
