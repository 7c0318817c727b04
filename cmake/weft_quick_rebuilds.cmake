# What WEFT_QUICK_REBUILDS does to the targets that have shaders. docs/packaging.md lists it for users.
cmake_policy(VERSION 3.25)

option(WEFT_QUICK_REBUILDS "Build games for this machine only, so that an edit rebuilds quickly" OFF)

function(_weft_precompile target header)
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${header}>")
    # A compiler cache must miss after an edit, and would first read the whole precompiled header.
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
    # GCC would otherwise start by collecting garbage in that header.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=524288>)
endfunction()

# Compiles KERNELS into the target. They need a precompiled header of their own, and so a target of their own.
function(_weft_add_quick_kernels target name kernels options includes)
    set(library ${name}_kernels)
    add_library(${library} OBJECT ${kernels})
    add_dependencies(${library} ${name}_shaders)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${library}>)
    target_link_libraries(${library} PRIVATE weft::render weft::shader_support)
    target_include_directories(${library} PRIVATE ${includes})
    target_compile_options(${library} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_OPTIONS> "SHELL:$<JOIN:${options}, >")
    set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF CXX_CLANG_TIDY "")
    get_property(runtime TARGET ${target} PROPERTY MSVC_RUNTIME_LIBRARY)
    if(runtime)
        set_target_properties(${library} PROPERTIES MSVC_RUNTIME_LIBRARY "${runtime}")
    endif()

    # Highway can be precompiled for one instruction set only.
    if(MSVC OR CMAKE_CROSSCOMPILING OR CMAKE_OSX_ARCHITECTURES)
        return()
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
        target_compile_options(${library} PRIVATE -march=native)
    endif()
    target_compile_definitions(${library} PRIVATE HWY_COMPILE_ONLY_STATIC)
    _weft_precompile(${library} "<weft_kernels.h$<ANGLE-R>")
endfunction()

function(_weft_compile_quickly target header)
    get_target_property(runtime weft::shader_support WEFT_SHADER_RUNTIME)
    target_include_directories(${target} PRIVATE ${runtime})
    _weft_precompile(${target} ${header})
    if(MSVC)
        return()
    endif()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-Og> -pipe)

    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT CMAKE_LINKER_TYPE AND NOT CMAKE_EXE_LINKER_FLAGS MATCHES fuse-ld)
        include(CheckLinkerFlag)
        foreach(linker IN ITEMS mold lld gold)
            check_linker_flag(CXX -fuse-ld=${linker} WEFT_LINKS_WITH_${linker})
            if(WEFT_LINKS_WITH_${linker})
                target_link_options(${target} PRIVATE -fuse-ld=${linker})
                break()
            endif()
        endforeach()
    endif()
endfunction()
