# What web.cmake adds to conda-forge's Emscripten on first use.
include_guard(GLOBAL)
cmake_policy(VERSION 3.25)

# Fills FOLDER with launchers that use the environment's own Python, and builds the C and C++ libraries for the flags.
function(_weft_prepare_emscripten folder compile_flags link_flags)
    file(GLOB home ${WEFT_CROSS_TOOLS}/lib/emscripten-*)
    foreach(tool IN ITEMS emcc em++ emar emranlib emnm em-config emscan-deps)
        file(WRITE ${folder}/${tool} "#!/bin/sh\nPYTHON='${WEFT_CROSS_TOOLS}/bin/python3' exec '${home}/${tool}' \"$@\"\n")
        file(CHMOD ${folder}/${tool} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE WORLD_READ WORLD_EXECUTE)
    endforeach()
    file(CREATE_LINK ${home}/cmake ${folder}/cmake SYMBOLIC)

    message(STATUS "Weft: building Emscripten's C and C++ libraries, once; this takes a minute or two")
    file(WRITE ${folder}/first.cpp "int main() {}\n")
    separate_arguments(flags UNIX_COMMAND "${compile_flags} ${link_flags}")
    execute_process(COMMAND ${folder}/em++ ${flags} -O1 first.cpp -o first.js
        WORKING_DIRECTORY ${folder} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Binaryen, from its makers' npm package: conda-forge's cannot apply Asyncify to a program that has exceptions.
function(_weft_fetch_binaryen folder)
    set(version 132.0.0)
    set(expected 6543555fb29bb92548f325c7dc18e9ab7dbb1215edda25993d1e3f71d85b8618)
    message(STATUS "Weft: fetching Binaryen ${version} with npm, once")
    execute_process(
        COMMAND ${CMAKE_COMMAND} -E env --modify PATH=path_list_prepend:${WEFT_CROSS_TOOLS}/bin
            npm pack --loglevel=error binaryen@${version}
        WORKING_DIRECTORY ${folder} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    set(archive ${folder}/binaryen-${version}.tgz)
    file(SHA256 ${archive} actual)
    if(NOT actual STREQUAL expected)
        message(FATAL_ERROR "${archive} is not the pinned one: its SHA-256 is ${actual}")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder} PATTERNS package/bin/wasm-opt package/bin/package.json)
    file(REMOVE ${archive})
endfunction()
