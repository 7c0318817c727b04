# Gives one of Weft's own targets its warnings, sanitizers and output folder. Nothing here reaches a consumer.
function(weft_own_target target)
    set_target_properties(${target} PROPERTIES
        CXX_STANDARD 20
        CXX_EXTENSIONS OFF
        UNITY_BUILD ${WEFT_UNITY_BUILD}
        UNITY_BUILD_MODE GROUP
        COMPILE_WARNING_AS_ERROR ${WEFT_WARNINGS_AS_ERRORS}
        RUNTIME_OUTPUT_DIRECTORY ${weft_BINARY_DIR}/bin)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive-)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wold-style-cast -Wnon-virtual-dtor
            -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2 -fno-math-errno $<$<CONFIG:Release>:-O2>
            # GCC takes a source that is compiled with others for a header.
            $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
    if(WEFT_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${WEFT_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
        # The checks mislead GCC's flow analysis, which then warns inside <regex>. Other builds keep the warning.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
        target_link_options(${target} PUBLIC -fsanitize=${WEFT_SANITIZE})
    endif()
endfunction()

# weft_sources(TARGET FILES... [APART FILES...])
#
# Most of a source's compile time goes in the headers that it shares with its neighbours, so FILES are compiled as one
# unit, and their private names must differ. A file stays APART if Highway includes it again for each instruction set,
# or if it needs a dependency that most programs can do without.
function(weft_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" APART)
    target_sources(${target} PRIVATE ${arg_UNPARSED_ARGUMENTS} ${arg_APART})
    list(LENGTH arg_UNPARSED_ARGUMENTS count)
    if(count LESS 2)
        return()
    endif()
    list(GET arg_UNPARSED_ARGUMENTS 0 first)
    cmake_path(GET first STEM first)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    set(group ${folder}_${first})
    set_source_files_properties(${arg_UNPARSED_ARGUMENTS} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
endfunction()

# weft_repeatable_sources(TARGET FILES...) adds sources whose arithmetic must give the same bits on every platform. Where
# a processor can, compilers otherwise fuse a product with a sum, which leaves out a rounding.
function(weft_repeatable_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    if(NOT MSVC)
        # After a precompiled header, GCC gives a function with a target of its own the options of that header.
        set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES
            COMPILE_OPTIONS -ffp-contract=off SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()
