# Builds HLSL into a target, for every back end. Weft's own build and its installed package both include this file,
# and say where Weft's files are through the properties of the target weft::shader_support.
cmake_policy(VERSION 3.25)

option(WEFT_SHADERS_MSL "Build shaders for Metal too (needs spirv-cross)" ${APPLE})
option(WEFT_SHADERS_DXIL "Build shaders for Direct3D 12 too (needs dxc)" ${MSVC})
option(WEFT_SHADER_RELOAD "Have a running game follow its shaders' files; WEFT_QUICK_REBUILDS does so too" OFF)
set(WEFT_SHADERC weft::shaderc CACHE STRING "The shader compiler; when cross-compiling, one built for this machine")
include(${CMAKE_CURRENT_LIST_DIR}/weft_quick_rebuilds.cmake)

# Runs `weft-shaderc COMMAND` whenever a file that it read has changed. It leaves OUTPUTS alone unless they differ.
function(_weft_run_shaderc command stem)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ARGUMENTS;OUTPUTS;DEPENDS")
    get_target_property(fields weft::shader_support WEFT_EFFECT_FIELDS)
    cmake_path(GET stem PARENT_PATH folder)
    cmake_path(GET stem FILENAME name)
    add_custom_command(
        OUTPUT ${stem}.${command}
        BYPRODUCTS ${arg_OUTPUTS}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${WEFT_SHADERC} ${command} --out ${stem} --fields ${fields} ${arg_ARGUMENTS}
        COMMAND ${CMAKE_COMMAND} -E touch ${stem}.${command}
        DEPENDS ${WEFT_SHADERC} ${arg_DEPENDS}
        DEPFILE ${stem}.${command}.d
        COMMENT "Shaders: ${command} ${name}"
        VERBATIM)
endfunction()

function(_weft_compile_shaders target stem)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ARGUMENTS;DEPENDS")
    get_target_property(support weft::shader_support WEFT_SHADER_FOLDER)
    get_target_property(runtime weft::shader_support WEFT_SHADER_RUNTIME)
    if(DEFINED WEFT_WITH_CPU AND NOT WEFT_WITH_CPU)
        list(APPEND arg_ARGUMENTS --no-cpu)
    endif()
    if(WEFT_SHADERS_MSL)
        find_program(WEFT_SPIRV_CROSS spirv-cross REQUIRED)
        list(APPEND arg_ARGUMENTS --spirv-cross ${WEFT_SPIRV_CROSS})
    endif()
    if(WEFT_SHADERS_DXIL)
        find_program(WEFT_DXC dxc REQUIRED)
        list(APPEND arg_ARGUMENTS --dxc ${WEFT_DXC})
    endif()
    set(libraries weft::shader_support)
    if((WEFT_SHADER_RELOAD OR WEFT_QUICK_REBUILDS) AND TARGET weft::shader_reload AND NOT "--built-in" IN_LIST arg_ARGUMENTS)
        list(APPEND arg_ARGUMENTS --reloadable)
        list(APPEND libraries weft::shader_reload)
    endif()
    get_target_property(type ${target} TYPE)
    set(kernels ${stem}.cpp)
    # An object library cannot hold the objects of another.
    if(WEFT_QUICK_REBUILDS AND NOT "--built-in" IN_LIST arg_ARGUMENTS AND NOT type STREQUAL OBJECT_LIBRARY)
        set(quick ON)
        list(APPEND kernels ${stem}.1.cpp ${stem}.2.cpp ${stem}.3.cpp)
    else()
        set(quick OFF)
    endif()
    list(LENGTH kernels units)
    _weft_run_shaderc(compile ${stem}
        ARGUMENTS --support ${support} --units ${units} ${arg_ARGUMENTS}
        OUTPUTS ${kernels} ${stem}.fields.cpp DEPENDS ${arg_DEPENDS})

    # A custom target, so that the function can be called from any folder.
    cmake_path(GET stem PARENT_PATH folder)
    cmake_path(GET stem FILENAME name)
    add_custom_target(${name}_shaders DEPENDS ${stem}.compile)
    add_dependencies(${target} ${name}_shaders)
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${libraries})
    if(type MATCHES "STATIC_LIBRARY|OBJECT_LIBRARY")
        list(TRANSFORM libraries REPLACE ".+" "$<LINK_ONLY:\\0>")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
    endif()

    # Kernels are optimised in a debug build too, where they would otherwise be a hundred times slower.
    set(quiet $<IF:$<BOOL:${MSVC}>,/w,-w>)
    set(fast $<$<NOT:$<BOOL:${MSVC}>>:-O2$<SEMICOLON>-fno-fast-math$<SEMICOLON>-fno-math-errno$<SEMICOLON>-ffp-contract=off>)
    if(WEFT_SANITIZE MATCHES "address")
        # Checking each inlined vector temporary takes minutes to compile. Reads and writes of pixels are still checked.
        list(APPEND fast -g0 -fno-sanitize-address-use-after-scope
            -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
    endif()
    set(sources ${stem}.fields.cpp)
    if(quick)
        _weft_add_quick_kernels(${target} ${name} "${kernels}" "${quiet};${fast}" "${folder};${runtime}")
    else()
        list(APPEND sources ${kernels})
    endif()
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES
        COMPILE_OPTIONS "${quiet};${fast}"
        INCLUDE_DIRECTORIES "${folder};${runtime}"
        SKIP_LINTING ON
        SKIP_PRECOMPILE_HEADERS ON
        SKIP_UNITY_BUILD_INCLUSION ON)
    if("--built-in" IN_LIST arg_ARGUMENTS)
        # It only copies numbers, so Weft's precompiled header can do it no harm.
        set_source_files_properties(${stem}.fields.cpp TARGET_DIRECTORY ${target} PROPERTIES SKIP_PRECOMPILE_HEADERS OFF)
    endif()
endfunction()

# weft_add_shaders(TARGET GROUP FILES...) compiles the files as one unit, and defines a `const weft::ShaderVariants` for
# each in weft::shaders, named after its file: row_displacement.frag.hlsl gives rowDisplacement.
function(weft_add_shaders target group)
    _weft_add_shaders(${target} ${group} "" ${ARGN})
endfunction()

function(_weft_add_shaders target group flags)
    set(files "")
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file NORMALIZE)
        list(APPEND files ${file})
    endforeach()
    _weft_compile_shaders(${target} ${CMAKE_CURRENT_BINARY_DIR}/weft_shaders/${target}_${group}
        ARGUMENTS ${flags} ${files} DEPENDS ${files})
endfunction()

# weft_autocompile_shaders(TARGET) builds each shader whose path is a string literal in the target's sources, and gives
# the target's weft::ScreenSpaceEffect their parameters. The sources are read at build time, so CMake need not run again.
function(weft_autocompile_shaders target)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/weft_shaders/${target})
    get_target_property(home ${target} SOURCE_DIR)
    set(built "/weft_shaders/|/cmake_pch[.]|([.]o|[.]obj)$")
    set(sources "$<FILTER:$<TARGET_PROPERTY:${target},SOURCES>,EXCLUDE,${built}>")
    set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    file(GENERATE OUTPUT ${stem}.sources CONTENT "--root\n${home}\n--root\n${PROJECT_SOURCE_DIR}\n--root\n${CMAKE_SOURCE_DIR}
$<$<BOOL:${includes}>:--include\n$<JOIN:${includes},\n--include\n>>
$<JOIN:$<PATH:ABSOLUTE_PATH,${sources},${home}>,\n>\n" CONDITION $<COMPILE_LANGUAGE:CXX>)

    _weft_run_shaderc(scan ${stem}
        ARGUMENTS --target ${target} @${stem}.sources
        OUTPUTS ${stem}_shaders.h ${stem}_precompiled.h ${stem}.list DEPENDS ${stem}.sources)
    # With the scan as a target of its own, a Makefile sees the list that it wrote, and not the scan's own date.
    add_custom_target(${target}_shader_scan DEPENDS ${stem}.scan)
    _weft_compile_shaders(${target} ${stem} ARGUMENTS @${stem}.list DEPENDS ${stem}.list)
    add_dependencies(${target}_shaders ${target}_shader_scan)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/weft_shaders)
    target_compile_definitions(${target} PRIVATE "WEFT_TARGET_SHADERS=<${target}_shaders.h>")
    if(WEFT_QUICK_REBUILDS)
        _weft_compile_quickly(${target} ${stem}_precompiled.h)
    endif()
endfunction()
