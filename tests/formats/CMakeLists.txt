weft_test(images aseprite_test.cpp gif_test.cpp png_test.cpp raster_test.cpp)
target_link_libraries(test_images PRIVATE GIF::GIF zstd::libzstd)
