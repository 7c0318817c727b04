add_library(weft_test_listening OBJECT listening.cpp)
weft_own_target(weft_test_listening)
target_link_libraries(weft_test_listening PRIVATE weft_test_support)

weft_test(audio engine_test.cpp files_test.cpp mixing_test.cpp threads_test.cpp voices_test.cpp)
target_link_libraries(test_audio PRIVATE weft_test_listening weft_test_heap hwy::hwy SDL3::SDL3)
