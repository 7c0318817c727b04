# The quick parts. With no parts named, the script also builds games from the archive and from git.
if(WEFT_INSTALL AND WEFT_BUILD_COMMAND AND UNIX)
    add_test(NAME packaging COMMAND ${PROJECT_SOURCE_DIR}/scripts/test_packaging.sh installed subdirectory new manual)
    set_tests_properties(packaging PROPERTIES ENVIRONMENT "WEFT_BUILD_DIR=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
endif()
