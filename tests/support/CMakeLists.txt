file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# These two have settings of their own.
list(FILTER sources EXCLUDE REGEX "(backends|places).cpp")
add_library(weft_test_support STATIC)
weft_sources(weft_test_support ${sources} APART backends.cpp places.cpp)
weft_own_target(weft_test_support)
weft_use_precompiled_header(weft_test_support optimised)
target_include_directories(weft_test_support PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(weft_test_support PUBLIC weft GTest::gtest ZLIB::ZLIB)
if(WEFT_CROSS_TARGET)
    find_package(zstd_compressor REQUIRED)
    target_link_libraries(weft_test_support PUBLIC zstd::compressor)
endif()
set_source_files_properties(places.cpp PROPERTIES COMPILE_DEFINITIONS
    "WEFT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";WEFT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\";WEFT_CORPUS=\"${WEFT_CORPUS}\"")
set_source_files_properties(backends.cpp PROPERTIES COMPILE_DEFINITIONS
    "WEFT_TEST_CPU=$<BOOL:${WEFT_WITH_CPU}>;WEFT_TEST_GPU=$<BOOL:${WEFT_WITH_GPU}>;WEFT_TEST_DIRECT2D=$<BOOL:${WEFT_WITH_DIRECT2D}>")

add_library(weft_test_heap OBJECT EXCLUDE_FROM_ALL heap/heap.cpp)
weft_own_target(weft_test_heap)
target_include_directories(weft_test_heap PRIVATE ..)
if(WEFT_SANITIZE)
    # So that a sanitizer can say who called it.
    target_compile_options(weft_test_heap PRIVATE -fno-omit-frame-pointer)
endif()

# With no GoogleTest, so that it builds wherever a game does.
add_library(weft_real_keys STATIC real_keys/real_keys.cpp)
weft_own_target(weft_real_keys)
target_include_directories(weft_real_keys PUBLIC real_keys)
target_link_libraries(weft_real_keys PUBLIC weft PRIVATE $<TARGET_NAME_IF_EXISTS:SDL3::SDL3>)
