if(WEFT_WITH_CPU)
    weft_test(dialogue ../batch/suite.cpp markup_test.cpp styled_text_test.cpp)
    target_link_libraries(test_dialogue PRIVATE weft_test_heap)
endif()
