weft_test(core core_test.cpp easing_test.cpp)
