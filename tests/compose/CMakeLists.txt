add_library(weft_test_frame_model OBJECT)
weft_sources(weft_test_frame_model frame_model.cpp random_frame.cpp)
weft_own_target(weft_test_frame_model)
target_link_libraries(weft_test_frame_model PRIVATE weft_test_support)

weft_test(compose drawing_test.cpp mistakes_test.cpp state_test.cpp storage_test.cpp)
target_link_libraries(test_compose PRIVATE weft_test_frame_model weft_test_heap hwy::hwy)
