weft_sources(weft_formats file_source.cpp tag_names.cpp timeline.cpp APART inflate.cpp)
target_link_libraries(weft_formats PRIVATE ZLIB::ZLIB zstd::libzstd)
