file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(weft_test_support STATIC ${sources})
weft_own_target(weft_test_support)
target_include_directories(weft_test_support PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(weft_test_support PUBLIC weft GTest::gtest)
set_source_files_properties(places.cpp PROPERTIES COMPILE_DEFINITIONS
    "WEFT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";WEFT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\";WEFT_CORPUS=\"${WEFT_CORPUS}\"")
