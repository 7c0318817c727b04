weft_test(seam random_drawing_test.cpp seam_test.cpp)
target_link_libraries(test_seam PRIVATE hwy::hwy)
