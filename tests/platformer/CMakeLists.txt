weft_test(platformer platformer_test.cpp sounds_test.cpp)
target_link_libraries(test_platformer PRIVATE wick_game weft_test_heap weft_test_listening)

add_executable(wick_by_keys wick_by_keys.cpp)
weft_own_target(wick_by_keys)
target_link_libraries(wick_by_keys PRIVATE wick_game weft_real_keys)
target_compile_options(wick_by_keys PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
