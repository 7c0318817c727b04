target_sources(weft PRIVATE inflate.cpp png_read.cpp png_write.cpp)
target_link_libraries(weft PRIVATE PNG::PNG ZLIB::ZLIB zstd::libzstd)
target_sources(weft PRIVATE file_source.cpp)
