weft_test(engine engine_test.cpp input_test.cpp settings_test.cpp timestep_test.cpp)
target_link_libraries(test_engine PRIVATE SDL3::SDL3 weft_test_heap)

if(UNIX)
    add_executable(probe_game probe_game.cpp)
    weft_own_target(probe_game)
    target_link_libraries(probe_game PRIVATE weft)

    weft_test(displays terminal_test.cpp window_test.cpp)
    add_dependencies(test_displays probe_game wick)
    if(WEFT_BUILD_COMMAND)
        target_compile_definitions(test_displays PRIVATE WEFT_TEST_COMMAND)
        add_dependencies(test_displays weft_command)
    endif()

    weft_test(examples examples_test.cpp)
    add_dependencies(test_examples examples)
endif()
