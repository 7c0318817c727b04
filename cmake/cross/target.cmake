# What every cross toolchain file starts with. docs/cross-builds.md describes the whole.
include_guard(GLOBAL)
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/cache.cmake)

# weft_cross_target(NAME ENVIRONMENT_FILE)
#
# Installs the environment's tools on first use, and has find_package build for this target what it is asked for. Sets
# WEFT_CROSS_TARGET to NAME, and WEFT_CROSS_TOOLS to the tools' prefix.
macro(weft_cross_target name environment)
    set(WEFT_CROSS_TARGET ${name})
    _weft_prepare_target(${environment} ${CMAKE_CURRENT_LIST_FILE})
    # Nothing that is installed for this machine is of use on the target.
    set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
    set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
    set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
    set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
    list(APPEND CMAKE_FIND_ROOT_PATH ${WEFT_CROSS_TOOLS}/no-libraries)
    list(APPEND CMAKE_PROGRAM_PATH ${WEFT_CROSS_TOOLS}/bin)
    list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES WEFT_CACHE)
endmacro()

function(_weft_prepare_target environment toolchain)
    if(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
        message(FATAL_ERROR "Weft builds for ${WEFT_CROSS_TARGET} only from Linux")
    endif()
    _weft_choose_cache()
    file(READ ${environment} packages)
    cmake_path(GET environment STEM name)
    _weft_short_hash(key "${packages}")
    set(tools ${WEFT_CACHE}/tools/${name}-${key})
    set(WEFT_CROSS_TOOLS ${tools} PARENT_SCOPE)
    get_property(trial GLOBAL PROPERTY IN_TRY_COMPILE)
    if(trial)
        return()
    endif()

    # CMake would go on with the compiler that it found first.
    if(DEFINED WEFT_CROSS_FIRST_TOOLS AND NOT WEFT_CROSS_FIRST_TOOLS STREQUAL tools)
        message(FATAL_ERROR "The tools for ${WEFT_CROSS_TARGET} have changed; delete ${CMAKE_BINARY_DIR} and start again")
    endif()
    set(WEFT_CROSS_FIRST_TOOLS ${tools} CACHE INTERNAL "")
    weft_make_once(${tools} _weft_install_tools ${environment})

    file(READ ${toolchain} settings)
    set(WEFT_CROSS_TOOLCHAIN ${toolchain} PARENT_SCOPE)
    set(WEFT_CROSS_FINGERPRINT "${packages}${settings}" PARENT_SCOPE)
    list(APPEND CMAKE_PROJECT_TOP_LEVEL_INCLUDES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/provider.cmake)
    list(REMOVE_DUPLICATES CMAKE_PROJECT_TOP_LEVEL_INCLUDES)
    set(CMAKE_PROJECT_TOP_LEVEL_INCLUDES ${CMAKE_PROJECT_TOP_LEVEL_INCLUDES} PARENT_SCOPE)
endfunction()

function(_weft_install_tools folder environment)
    message(STATUS "Weft: fetching the tools for ${WEFT_CROSS_TARGET}, once")
    execute_process(
        COMMAND bash -c [[set -e; root=$1; source "$2"; make_environment "$3" "$4"]]
            bash ${WEFT_CACHE} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../scripts/environment.sh ${environment} ${folder}
        COMMAND_ERROR_IS_FATAL ANY)
endfunction()
