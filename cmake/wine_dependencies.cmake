# The dependencies of the windows-cross preset. It has Windows builds of only some of them. For the others this machine's
# headers stand in, so the whole library compiles, and a program links as long as it calls none of them.
find_package(Threads REQUIRED)
# Searched last, so that the cross compiler's own headers win.
add_compile_options("SHELL:-idirafter ${WEFT_HOST_PREFIX}/include")
add_compile_definitions(HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY)
set(WEFT_XXHASH_INCLUDE_DIR ${PROJECT_BINARY_DIR})
foreach(headersOnly hwy::hwy SDL3::SDL3 pugixml::pugixml nlohmann_json::nlohmann_json GIF::GIF CLI11::CLI11)
    add_library(${headersOnly} INTERFACE IMPORTED)
endforeach()

function(weft_windows_library target dll)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${WEFT_WINDOWS_PREFIX}/include ${ARGN})
    # The linker reads a DLL's exports itself. These are C libraries, so it does not matter which compiler built them.
    target_link_libraries(${target} INTERFACE -Wl,${WEFT_WINDOWS_PREFIX}/bin/${dll})
endfunction()
weft_windows_library(PNG::PNG libpng16.dll)
weft_windows_library(ZLIB::ZLIB zlib.dll)
weft_windows_library(zstd::libzstd zstd.dll)
weft_windows_library(Freetype::Freetype freetype.dll ${WEFT_HOST_PREFIX}/include/freetype2)
