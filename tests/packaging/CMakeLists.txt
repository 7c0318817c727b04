# Compiled here too, for the warnings and the linter.
add_library(weft_outside_game OBJECT game/main.cpp)
weft_own_target(weft_outside_game)
target_link_libraries(weft_outside_game PRIVATE weft)
weft_autocompile_shaders(weft_outside_game)

# The quick parts. With no parts named, the script also builds games from the archive and from git.
if(WEFT_INSTALL AND WEFT_BUILD_COMMAND AND UNIX)
    add_test(NAME packaging COMMAND ${PROJECT_SOURCE_DIR}/scripts/test_packaging.sh installed subdirectory new manual)
    set_tests_properties(packaging PROPERTIES ENVIRONMENT "WEFT_BUILD_DIR=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
endif()
