weft_sources(weft_formats read.cpp write.cpp)
target_link_libraries(weft_formats PRIVATE PNG::PNG)
