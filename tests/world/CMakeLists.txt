weft_test(maps camera_test.cpp ldtk_test.cpp many_cameras_test.cpp map_test.cpp motion_test.cpp tiled_test.cpp)
target_link_libraries(test_maps PRIVATE weft_test_heap zstd::libzstd)
weft_test(animation animation_test.cpp hot_reload_test.cpp art_edits_test.cpp map_edits_test.cpp lifetime_test.cpp
    tiled_project_test.cpp)
weft_sources(test_maps map_text_test.cpp sheet_files_test.cpp)
weft_test(map_changes auto_layer_test.cpp object_changes_test.cpp terrain_test.cpp)
weft_test(collision collider_test.cpp collider_properties_test.cpp)
target_link_libraries(test_collision PRIVATE weft_test_heap)
