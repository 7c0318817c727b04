weft_sources(weft_app
    actions.cpp assets.cpp buttons.cpp clock.cpp display.cpp engine_config.cpp frame_painter.cpp game_engine.cpp
    game_state.cpp input.cpp input_script.cpp recorder.cpp sdl_display.cpp sdl_input.cpp settings.cpp
    statistics_overlay.cpp timestep.cpp window.cpp)
weft_sources(weft_app terminal/cells.cpp terminal/key_decoder.cpp terminal/key_holds.cpp terminal/terminal_display.cpp)
if(NOT WIN32)
    target_sources(weft_app PRIVATE terminal/tty.cpp)
endif()
target_link_libraries(weft_app PRIVATE SDL3::SDL3 nlohmann_json::nlohmann_json)
