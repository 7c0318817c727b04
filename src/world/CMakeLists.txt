target_sources(weft PRIVATE camera.cpp)
target_sources(weft PRIVATE animated_palette.cpp animation.cpp hot_reload.cpp hot_reload_map.cpp sheet_layout.cpp sprite_sheet.cpp)
