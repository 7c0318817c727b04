weft_test(maps camera_test.cpp ldtk_test.cpp many_cameras_test.cpp map_test.cpp tiled_test.cpp)
target_link_libraries(test_maps PRIVATE weft_test_heap zstd::libzstd)
weft_test(animation animation_test.cpp hot_reload_test.cpp art_edits_test.cpp map_edits_test.cpp lifetime_test.cpp)
