weft_sources(weft_formats file_source.cpp timeline.cpp APART inflate.cpp)
target_link_libraries(weft_formats PRIVATE ZLIB::ZLIB zstd::libzstd)
