weft_sources(weft_formats APART pixels.cpp raster.cpp)
