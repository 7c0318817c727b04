weft_test(animation animation_test.cpp)
