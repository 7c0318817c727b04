find_package(GTest REQUIRED CONFIG)

set(WEFT_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH "Real files and their own tools' pictures")

if(EMSCRIPTEN)
    # Under Node, the tests see this machine's files. They can start no process, which is what they ask UNIX for.
    set(UNIX OFF)
endif()

add_subdirectory(support)

weft_precompiled_header(tests ${WEFT_STANDARD_HEADERS} <fstream> <random> <gtest/gtest.h> OPTIONS -O0 LIBRARIES GTest::gtest)

# weft_test(NAME SOURCES...) makes the program test_NAME and runs it as the test NAME.
function(weft_test name)
    add_executable(test_${name})
    weft_sources(test_${name} ${ARGN})
    weft_own_target(test_${name})
    target_link_libraries(test_${name} PRIVATE weft_test_support GTest::gtest_main)
    # Assertions are slow to optimise and gain nothing; pixel loops belong in the support library.
    target_compile_options(test_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
    weft_use_precompiled_header(test_${name} tests)
    if(EMSCRIPTEN)
        target_link_options(test_${name} PRIVATE -sNODERAWFS -sEXIT_RUNTIME --pre-js ${PROJECT_SOURCE_DIR}/tests/web/node_environment.js)
    endif()
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
endfunction()

file(GLOB rooms CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM rooms REPLACE "/CMakeLists.txt" "")
list(REMOVE_ITEM rooms support)
foreach(room IN LISTS rooms)
    add_subdirectory(${room})
endforeach()
