weft_sources(weft_formats quantize.cpp write.cpp APART read.cpp)
target_link_libraries(weft_formats PRIVATE GIF::GIF)
