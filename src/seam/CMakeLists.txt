weft_sources(weft_render select_shader.cpp tile_math.cpp warp.cpp)
