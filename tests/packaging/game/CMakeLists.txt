# A game outside the checkout, which scripts/test_packaging.sh builds against an installed Weft.
cmake_minimum_required(VERSION 3.25)
project(outsider LANGUAGES CXX)

find_package(weft 0.1 REQUIRED)
add_executable(outsider main.cpp)
target_link_libraries(outsider PRIVATE weft::weft)
weft_autocompile_shaders(outsider)
