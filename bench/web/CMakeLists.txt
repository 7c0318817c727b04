# Weft's half of the page that the web workloads open.
add_executable(weft_bench_page EXCLUDE_FROM_ALL)
weft_sources(weft_bench_page module.cpp ../scenes.cpp ../stage.cpp)
weft_own_target(weft_bench_page)
target_include_directories(weft_bench_page PRIVATE .. ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(weft_bench_page PRIVATE weft::render)
target_link_options(weft_bench_page PRIVATE
    --profiling-funcs --no-entry -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6
    -sEXPORTED_FUNCTIONS=_malloc -sEXPORTED_RUNTIME_METHODS=HEAP32,stringToNewUTF8)
set_target_properties(weft_bench_page PROPERTIES OUTPUT_NAME module RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
configure_file(page.js page.js COPYONLY)
file(CONFIGURE OUTPUT index.html CONTENT [[<!doctype html><link rel="icon" href="data:,">]])
