weft_sources(weft_world
    animated_palette.cpp animation.cpp camera.cpp hot_reload.cpp hot_reload_map.cpp map.cpp map_art.cpp
    map_painter.cpp map_placing.cpp map_survey.cpp sheet_layout.cpp sprite_sheet.cpp tick_rate.cpp)
