weft_sources(weft_formats jpeg.cpp)
target_link_libraries(weft_formats PRIVATE JPEG::JPEG)
