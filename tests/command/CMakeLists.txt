if(UNIX AND WEFT_BUILD_COMMAND)
    weft_test(command command_test.cpp)
    target_link_libraries(test_command PRIVATE GIF::GIF)
    add_dependencies(test_command weft_command)
    # The corpus starts the command once for each of its files, so it is a test of its own.
    weft_test(corpus corpus_test.cpp)
    add_dependencies(test_corpus weft_command)
endif()
