weft_test(engine dead_locals_test.cpp engine_test.cpp settings_test.cpp timestep_test.cpp)
target_link_libraries(test_engine PRIVATE weft_test_heap)
if(EMSCRIPTEN)
    # The rest need SDL, threads or processes. tests/web has a browser's input and display.
    return()
endif()

weft_sources(test_engine full_disk_test.cpp input_test.cpp several_engines_test.cpp touch_test.cpp)
target_link_libraries(test_engine PRIVATE SDL3::SDL3)
if(WEFT_WITH_GPU)
    target_sources(test_engine PRIVATE gpu_start_test.cpp)
endif()

weft_test(debug_game debug_game_test.cpp)
target_compile_options(test_debug_game PRIVATE -UNDEBUG)
set_target_properties(test_debug_game PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(test_debug_game PRIVATE SDL3::SDL3)

if(UNIX)
    add_executable(probe_game probe_game.cpp)
    weft_own_target(probe_game)
    target_link_libraries(probe_game PRIVATE weft)

    weft_test(displays several_windows_test.cpp terminal_test.cpp window_test.cpp)
    target_link_libraries(test_displays PRIVATE SDL3::SDL3)
    add_dependencies(test_displays probe_game wick)
    if(WEFT_BUILD_COMMAND)
        target_compile_definitions(test_displays PRIVATE WEFT_TEST_COMMAND)
        add_dependencies(test_displays weft_command)
    endif()

    weft_test(examples examples_test.cpp)
    add_dependencies(test_examples examples)
endif()
