weft_sources(weft_formats adpcm.cpp wav.cpp)
