weft_sources(weft_world
    animated_palette.cpp animation.cpp camera.cpp camera_history.cpp cell_cache.cpp hot_reload.cpp layer_index.cpp
    loaded_map.cpp map.cpp map_art.cpp map_layer_builder.cpp map_outline.cpp map_placing.cpp map_reload.cpp map_sprite_builder.cpp
    screen_pane.cpp sheet_layout.cpp sprite_sheet.cpp steady_scroll.cpp tick_rate.cpp)
weft_sources(weft_world far_cells.cpp map_icons.cpp map_update.cpp packed_layout.cpp shelves.cpp)
# On its own, so that a game which draws no map text links no fonts.
weft_sources(weft_world map_fonts.cpp)
weft_repeatable_sources(weft_world map_lighting.cpp)
add_subdirectory(collision)
add_subdirectory(depth)
add_subdirectory(editing)
add_subdirectory(levels)
