weft_sources(weft_formats ldtk.cpp read_rules.cpp APART auto_tiling.cpp)
