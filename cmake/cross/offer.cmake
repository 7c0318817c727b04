# Lets games of this Weft build for other targets. Its build folder and its prefix both get share/weft/toolchains/NAME.cmake,
# which is the target's toolchain file with this Weft's shader compiler. The prefix also gets the source to build from.
file(GLOB environments ${CMAKE_CURRENT_LIST_DIR}/*.yml)
set(toolchain [[
get_filename_component(_weft_home "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(WEFT_SHADERC "${_weft_home}/@bin@/weft-shaderc" CACHE STRING "The shader compiler, built for this machine")
include("@source@/cmake/cross/@target@.cmake")
]])
foreach(environment IN LISTS environments)
    cmake_path(GET environment STEM target)
    set(bin bin)
    set(source ${PROJECT_SOURCE_DIR})
    file(CONFIGURE OUTPUT share/weft/toolchains/${target}.cmake CONTENT "${toolchain}" @ONLY)
    set(bin ${CMAKE_INSTALL_BINDIR})
    set(source [[${_weft_home}/share/weft/source]])
    file(CONFIGURE OUTPUT to_install/toolchains/${target}.cmake CONTENT "${toolchain}" @ONLY)
endforeach()

install(DIRECTORY ${PROJECT_BINARY_DIR}/to_install/toolchains DESTINATION share/weft)
install(DIRECTORY cmake include shaders src DESTINATION share/weft/source)
install(DIRECTORY tools/shaderc/runtime DESTINATION share/weft/source/tools/shaderc)
install(FILES CMakeLists.txt LICENSE DESTINATION share/weft/source)
install(FILES scripts/environment.sh DESTINATION share/weft/source/scripts)
