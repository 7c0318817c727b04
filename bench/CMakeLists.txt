find_package(PkgConfig REQUIRED)
pkg_check_modules(pixman REQUIRED IMPORTED_TARGET pixman-1)
find_package(SDL3 REQUIRED CONFIG)
find_package(hwy REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(weft_bench)
weft_sources(weft_bench ${sources})
weft_own_target(weft_bench)
weft_use_precompiled_header(weft_bench optimised)
target_link_libraries(weft_bench PRIVATE weft SDL3::SDL3 PkgConfig::pixman hwy::hwy)
# The scalar references, and the depth workload's scene, are the tests' own.
target_link_libraries(weft_bench PRIVATE weft_test_support weft_test_effect_model)
target_compile_definitions(weft_bench PRIVATE "WEFT_BENCH_DRIVER=\"${CMAKE_CURRENT_SOURCE_DIR}/web/driver.mjs\"")
