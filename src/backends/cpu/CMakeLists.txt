target_sources(weft PRIVATE texture.cpp)
