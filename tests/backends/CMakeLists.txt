weft_test(seam random_drawing_test.cpp seam_test.cpp)
target_link_libraries(test_seam PRIVATE hwy::hwy)

if(WEFT_WITH_GPU)
    weft_test(gpu gpu_test.cpp)
    target_link_libraries(test_gpu PRIVATE SDL3::SDL3)
    set_tests_properties(gpu PROPERTIES RESOURCE_LOCK desktop)
    weft_add_shaders(test_gpu tests shaders/record_color.frag.hlsl)
endif()

if(WEFT_WITH_DIRECT2D)
    weft_test(direct2d direct2d_test.cpp ../batch/suite.cpp)
    target_link_libraries(test_direct2d PRIVATE gdi32 SDL3::SDL3)
    set_tests_properties(direct2d PROPERTIES RESOURCE_LOCK desktop)
endif()
if(UNIX)
    add_test(NAME direct2d_log COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/direct2d_log_test.sh)
    add_test(NAME direct2d_needs_windows
        COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${CMAKE_CURRENT_BINARY_DIR}/refused -G ${CMAKE_GENERATOR}
            -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DWEFT_WITH_DIRECT2D=ON)
    set_tests_properties(direct2d_needs_windows PROPERTIES PASS_REGULAR_EXPRESSION "needs a Windows target")
endif()
