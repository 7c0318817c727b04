target_sources(weft PRIVATE
    actions.cpp
    assets.cpp
    buttons.cpp
    clock.cpp
    display.cpp
    engine_config.cpp
    frame_painter.cpp
    game_engine.cpp
    game_state.cpp
    input.cpp
    input_script.cpp
    recorder.cpp
    sdl_display.cpp
    sdl_input.cpp
    settings.cpp
    statistics_overlay.cpp
    stored_pictures.cpp
    terminal/cells.cpp
    terminal/key_decoder.cpp
    terminal/key_holds.cpp
    terminal/terminal_display.cpp
    timestep.cpp
    window.cpp)
if(NOT WIN32)
    target_sources(weft PRIVATE terminal/tty.cpp)
endif()
target_link_libraries(weft PRIVATE SDL3::SDL3 nlohmann_json::nlohmann_json)
