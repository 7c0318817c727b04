# The 2D contract. It needs no SDL, Renderer or FreeType, so it runs on every back end, Direct2D included.
weft_test(batch suite.cpp ascii_test.cpp device_test.cpp sprite_test.cpp drawing_test.cpp)
weft_test(batch_triangles suite.cpp polygon_test.cpp triangle_test.cpp)
target_link_libraries(test_batch_triangles PRIVATE weft_test_heap)

if(WEFT_WITH_CPU)
    weft_test(batch_more suite.cpp effects_test.cpp truetype_test.cpp with_renderer_test.cpp)
    target_link_libraries(test_batch_more PRIVATE weft_test_heap)
    weft_add_shaders(test_batch_more sprites slide_and_swap.frag.hlsl)
    if(UNIX AND WEFT_BUILD_COMMAND)
        target_sources(test_batch_more PRIVATE ascii_command_test.cpp)
        add_dependencies(test_batch_more weft_command)
    endif()
endif()

if(UNIX)
    add_test(NAME mutations_apply COMMAND ${PROJECT_SOURCE_DIR}/scripts/mutations.sh --check)
endif()
