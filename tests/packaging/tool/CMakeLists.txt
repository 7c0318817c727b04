# A tool outside the checkout that needs no SDL. scripts/test_packaging.sh gives it tests/structure/map_to_png.cpp.
cmake_minimum_required(VERSION 3.25)
project(tool LANGUAGES CXX)

find_package(weft 0.1 REQUIRED)
add_executable(map_to_png map_to_png.cpp)
target_link_libraries(map_to_png PRIVATE weft::world)

add_executable(sound_lengths sound_lengths.cpp)
target_link_libraries(sound_lengths PRIVATE weft::audio)
