weft_sources(weft_formats ldtk.cpp)
