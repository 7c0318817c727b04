weft_test(seam random_drawing_test.cpp seam_test.cpp)
target_link_libraries(test_seam PRIVATE hwy::hwy)

if(WEFT_WITH_GPU)
    weft_test(gpu gpu_test.cpp)
    target_link_libraries(test_gpu PRIVATE SDL3::SDL3)
    weft_add_shaders(test_gpu tests shaders/record_color.frag.hlsl)
endif()
