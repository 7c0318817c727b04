# Precompiled headers for Weft's own targets. GCC needs their flags to match its user's, so there is one for each level of
# optimisation. Sources still include all that they use: ./run lint and the `debug` preset compile them without.

# Other compilers are stricter about flags, and position-independent code is another flag that must match.
set(WEFT_PRECOMPILES OFF)
if(WEFT_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_POSITION_INDEPENDENT_CODE)
    set(WEFT_PRECOMPILES ON)
endif()

function(_weft_precompiled_flags target)
    # The same flag for all, as it defines a macro that the C library's headers read.
    target_compile_options(${target} PRIVATE -pthread -Wno-error=invalid-pch)
    # GCC would otherwise start by collecting garbage in the precompiled header.
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=524288)
    target_compile_definitions(${target} PRIVATE WEFT_LEAN_CHRONO)
endfunction()

# weft_precompiled_header(NAME HEADERS... [OPTIONS flags...] [INCLUDES folders...] [LIBRARIES targets...])
#
# It is built once some target uses it.
function(weft_precompiled_header name)
    if(NOT WEFT_PRECOMPILES)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OPTIONS;INCLUDES;LIBRARIES")
    set(target weft_precompiled_${name})
    file(CONFIGURE OUTPUT ${target}.cc CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cc)
    weft_own_target(${target})
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    _weft_precompiled_flags(${target})
    target_compile_options(${target} PRIVATE ${arg_OPTIONS})
    target_include_directories(${target} PRIVATE ${arg_INCLUDES})
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
    target_precompile_headers(${target} PRIVATE ${arg_UNPARSED_ARGUMENTS})
endfunction()

function(weft_use_precompiled_header target name)
    if(WEFT_PRECOMPILES)
        _weft_precompiled_flags(${target})
        target_precompile_headers(${target} REUSE_FROM weft_precompiled_${name})
    endif()
endfunction()

# No header of Weft's is here, so that editing one recompiles only its users. Nor is <chrono>; see <weft/chrono.inc>.
set(WEFT_STANDARD_HEADERS
    <algorithm> <array> <atomic> <bit> <charconv> <cmath> <cstring> <filesystem> <functional> <list> <map> <memory> <mutex>
    <numeric> <optional> <ranges> <set> <span> <sstream> <string> <unordered_map> <variant> <vector>)
weft_precompiled_header(optimised ${WEFT_STANDARD_HEADERS})
weft_precompiled_header(unoptimised ${WEFT_STANDARD_HEADERS} OPTIONS -O0)
