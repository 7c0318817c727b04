weft_sources(weft_world map_edits.cpp terrain_painter.cpp terrain_tiles.cpp)
