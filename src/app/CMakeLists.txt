weft_sources(weft_app
    actions.cpp active_config.cpp assets.cpp buttons.cpp clock.cpp display.cpp engine_capture.cpp
    engine_loop.cpp frame_painter.cpp game_engine.cpp game_state.cpp input.cpp input_script.cpp input_touches.cpp
    recorder.cpp sdl_display.cpp sdl_events.cpp sdl_input.cpp statistics_overlay.cpp timestep.cpp window.cpp
    APART settings.cpp ui_fonts.cpp)
# Apart, so that a silent game links neither.
weft_sources(weft_app APART sdl_sound.cpp sound_output.cpp)
weft_sources(weft_app transitions/covers.cpp transitions/transitions.cpp)
weft_sources(weft_app touch/art.cpp touch/layout.cpp touch/touch_controls.cpp)
weft_sources(weft_app
    terminal/cells.cpp terminal/key_decoder.cpp terminal/key_holds.cpp terminal/terminal_display.cpp terminal/tty_common.cpp)
if(WIN32)
    weft_sources(weft_app terminal/windows_console.cpp)
else()
    weft_sources(weft_app terminal/tty.cpp terminal/tty_input.cpp)
    target_link_libraries(weft_app PRIVATE Threads::Threads)
endif()
target_link_libraries(weft_app PRIVATE SDL3::SDL3 nlohmann_json::nlohmann_json)
