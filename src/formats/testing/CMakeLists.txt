weft_sources(weft_formats compare_pictures.cpp stored_pictures.cpp)
