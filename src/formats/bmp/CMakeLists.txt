weft_sources(weft_formats bmp.cpp)
