weft_sources(weft_formats blend.cpp flatten.cpp read.cpp)
