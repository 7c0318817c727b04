weft_sources(weft_formats sound_reader.cpp)
