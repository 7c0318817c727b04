if(TARGET weft_found_imgui)
    weft_example(example_imgui imgui.cpp)
    target_link_libraries(example_imgui PRIVATE weft::imgui weft_found_imgui)
    add_dependencies(examples example_imgui)

    weft_example(imgui_picture picture.cpp)
    target_link_libraries(imgui_picture PRIVATE weft::imgui weft_found_imgui)
endif()
