# The rest of the windows-cross preset: the Direct2D tests, and the back ends that can only be compiled here.
file(GLOB unlinked CONFIGURE_DEPENDS src/backends/cpu/*.cpp src/backends/gpu/*.cpp)
add_library(weft_unlinked OBJECT ${unlinked})
weft_own_target(weft_unlinked)
target_include_directories(weft_unlinked PRIVATE include src)

# A C++ library must be built by the compiler that uses it.
set(googletest $ENV{WEFT_GOOGLETEST_SOURCE}/googletest CACHE PATH "GoogleTest's source")
add_library(gtest STATIC ${googletest}/src/gtest-all.cc)
add_library(gtest_main STATIC ${googletest}/src/gtest_main.cc)
target_compile_features(gtest PUBLIC cxx_std_20)
target_include_directories(gtest SYSTEM PUBLIC ${googletest}/include PRIVATE ${googletest})
target_link_libraries(gtest_main PUBLIC gtest)
add_library(GTest::gtest ALIAS gtest)
add_library(GTest::gtest_main ALIAS gtest_main)
add_subdirectory(tests EXCLUDE_FROM_ALL)
set_target_properties(test_batch test_direct2d PROPERTIES EXCLUDE_FROM_ALL OFF)

# With no optimiser, most of the time would go in reading the same standard headers.
target_precompile_headers(weft_unlinked PRIVATE
    <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string> <unordered_map>
    <variant> <vector>)
target_precompile_headers(weft_test_support PRIVATE <gtest/gtest.h> <cmath> <filesystem> <random> <span>)
target_precompile_headers(test_batch REUSE_FROM weft_test_support)
target_precompile_headers(test_direct2d REUSE_FROM weft_test_support)
