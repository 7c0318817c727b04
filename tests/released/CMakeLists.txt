# The programs here are projects of their own, built against this build folder as a game would be.
if(UNIX AND NOT CMAKE_CROSSCOMPILING AND WEFT_WITH_CPU AND WEFT_BUILD_COMMAND AND WEFT_INSTALL)
    add_test(NAME released
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/work)
    set_tests_properties(released PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()
