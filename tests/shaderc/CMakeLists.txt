weft_test(shaders compiler_test.cpp expected.cpp pass_test.cpp)
file(GLOB cases CONFIGURE_DEPENDS cases/*.hlsl)
weft_add_shaders(test_shaders cases ${cases})
target_compile_definitions(test_shaders PRIVATE "WEFT_SHADERC=\"$<TARGET_FILE:weft::shaderc>\"")
