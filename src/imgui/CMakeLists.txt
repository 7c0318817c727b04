# The layout of ImGui's types depends on its version and on a game's imconfig.h, so these sources are compiled in the
# game that links weft::imgui, and use only Weft's public headers. Weft itself needs no ImGui.
include(GNUInstallDirs)
add_library(weft_imgui INTERFACE)
add_library(weft::imgui ALIAS weft_imgui)
set_target_properties(weft_imgui PROPERTIES EXPORT_NAME imgui)
target_link_libraries(weft_imgui INTERFACE weft_app)
foreach(source IN ITEMS imgui_overlay.cpp imgui_renderer.cpp)
    target_sources(weft_imgui INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${source}>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/weft/imgui/${source}>)
endforeach()

# For the test and the example. ImGui has no package of its own, and those of others also link SDL 2 and OpenGL.
if(WEFT_BUILD_TESTS AND NOT CMAKE_CROSSCOMPILING)
    find_path(WEFT_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
    find_library(WEFT_IMGUI_LIBRARY imgui)
    if(WEFT_IMGUI_INCLUDE_DIR AND WEFT_IMGUI_LIBRARY)
        file(STRINGS ${WEFT_IMGUI_INCLUDE_DIR}/imgui.h new_enough REGEX "^#define IMGUI_HAS_TEXTURES")
    endif()
    if(new_enough)
        add_library(weft_found_imgui UNKNOWN IMPORTED GLOBAL)
        set_target_properties(weft_found_imgui PROPERTIES
            IMPORTED_LOCATION ${WEFT_IMGUI_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${WEFT_IMGUI_INCLUDE_DIR})
    elseif(DEFINED ENV{WEFT_REQUIRE_TOOLS})
        message(FATAL_ERROR "Dear ImGui 1.92 was not found, and WEFT_REQUIRE_TOOLS is set")
    else()
        message(STATUS "Dear ImGui 1.92 was not found, so its test and example are left out")
    endif()
endif()
