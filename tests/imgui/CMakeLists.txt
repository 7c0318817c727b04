if(TARGET weft_found_imgui AND WEFT_WITH_CPU)
    weft_test(imgui imgui_test.cpp)
    target_link_libraries(test_imgui PRIVATE weft::imgui weft_found_imgui)
endif()
