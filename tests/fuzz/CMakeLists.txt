# On its own, as scripts/fuzz.sh uses it, this builds libFuzzer programs from core, formats and audio alone.
# Inside Weft's build it only keeps the targets compiling.
cmake_minimum_required(VERSION 3.25)
project(weft_fuzz LANGUAGES C CXX)

set(readers aseprite ldtk sound tiled)

if(NOT PROJECT_IS_TOP_LEVEL)
    list(TRANSFORM readers APPEND _fuzz.cpp)
    add_library(weft_fuzz_targets OBJECT ${readers})
    weft_own_target(weft_fuzz_targets)
    target_link_libraries(weft_fuzz_targets PRIVATE weft_audio)
    return()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_options(${sanitizers} -fsanitize=fuzzer-no-link -O1 -g1 -D_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers} -fsanitize=fuzzer)

include(../../cmake/dependencies.cmake)
include(../../cmake/own_target.cmake)
add_library(weft_formats STATIC)
set_target_properties(weft_formats PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(weft_formats PUBLIC ../../include PRIVATE ../../src)
add_subdirectory(../../src/core core)
add_subdirectory(../../src/formats formats)
add_library(weft_audio STATIC)
target_include_directories(weft_audio PRIVATE ../../src)
target_link_libraries(weft_audio PUBLIC weft_formats)
add_subdirectory(../../src/audio audio)

foreach(reader IN LISTS readers)
    add_executable(fuzz_${reader} ${reader}_fuzz.cpp)
    target_link_libraries(fuzz_${reader} PRIVATE weft_formats)
endforeach()
target_link_libraries(fuzz_sound PRIVATE weft_audio)
