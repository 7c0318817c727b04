# The functions that games call, set up for this source tree. weft-config.cmake.in does the same for a package.

# What generated shaders link. Its properties tell the functions where Weft's own files are.
add_library(weft_shader_support INTERFACE)
add_library(weft::shader_support ALIAS weft_shader_support)
target_link_libraries(weft_shader_support INTERFACE hwy::hwy)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "AMD64|x86_64")
    # On Windows GCC aligns the stack to 16 bytes, yet spills wider vectors to it with instructions that fault unless aligned.
    target_compile_options(weft_shader_support INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move>)
endif()
set_target_properties(weft_shader_support PROPERTIES
    EXPORT_NAME shader_support
    WEFT_EFFECT_FIELDS ${PROJECT_SOURCE_DIR}/include/weft/effect_fields.inc
    WEFT_SHADER_FOLDER ${PROJECT_SOURCE_DIR}/shaders
    WEFT_SHADER_RUNTIME ${PROJECT_SOURCE_DIR}/tools/shaderc/runtime
    WEFT_LICENSES ${PROJECT_BINARY_DIR}/licenses)

include(${CMAKE_CURRENT_LIST_DIR}/licenses.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/precompiled.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/weft_package_game.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/weft_shaders.cmake)
if(WEFT_SHADERC STREQUAL weft::shaderc)
    add_subdirectory(tools/shaderc)
endif()

# As weft_add_shaders, for Weft's own libraries: the shaders go in weft::detail::shaders.
function(weft_built_in_shaders target group)
    _weft_add_shaders(${target} ${group} --built-in ${ARGN})
endfunction()
