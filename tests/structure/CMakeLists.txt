# A tool as a server would have it: maps and the CPU back end, with no SDL.
add_executable(map_to_png map_to_png.cpp)
weft_own_target(map_to_png)
target_link_libraries(map_to_png PRIVATE weft::world)
target_compile_options(map_to_png PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND WEFT_WITH_CPU)
    list(TRANSFORM WEFT_LIBRARIES REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
    add_test(NAME structure COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_structure.sh $<TARGET_FILE:map_to_png> ${files})
endif()
