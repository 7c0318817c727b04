target_sources(weft PRIVATE camera.cpp map.cpp map_art.cpp map_painter.cpp map_placing.cpp map_survey.cpp)
target_sources(weft PRIVATE animated_palette.cpp animation.cpp hot_reload.cpp hot_reload_map.cpp sheet_layout.cpp sprite_sheet.cpp)
