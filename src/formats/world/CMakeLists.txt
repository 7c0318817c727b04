weft_sources(weft_formats map_world_data.cpp tiled_world.cpp APART name_pattern.cpp)
