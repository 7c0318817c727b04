if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME cross_sources COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/sources_test.sh ${CMAKE_COMMAND})
endif()
