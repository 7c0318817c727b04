# The 2D contract. It needs no SDL, Renderer or FreeType, so it runs on every back end, Direct2D included.
weft_test(batch suite.cpp ascii_test.cpp device_test.cpp sprite_test.cpp drawing_test.cpp)

if(WEFT_WITH_CPU)
    weft_test(batch_more suite.cpp truetype_test.cpp with_renderer_test.cpp)
    target_link_libraries(test_batch_more PRIVATE weft_test_heap)
endif()
