# What WEFT_TOUR_ONLY does: it gets a fresh checkout to its first picture in under half the time. The result is a `weft`
# command that has only `demo` and runs only on this processor.
#
# What draws a frame keeps the release build's flags. So the tour runs at full speed, and a compiler cache hands those
# objects on to that build.

# Takes the sources that match any of the patterns out of TARGET, and lists them in `taken`.
function(_weft_take_sources target)
    list(JOIN ARGN "|" pattern)
    get_target_property(sources ${target} SOURCES)
    set(kept "")
    set(taken "")
    foreach(source IN LISTS sources)
        # The checkout's own path may look like anything.
        string(REPLACE ${weft_SOURCE_DIR} "" name ${source})
        if(name MATCHES "(^|/)(${pattern})(/|[.]cpp$)")
            list(APPEND taken ${source})
        else()
            list(APPEND kept ${source})
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES SOURCES "${kept}")
    return(PROPAGATE taken)
endfunction()

# What the tour does not link.
_weft_take_sources(weft_formats mp3 sound testing vorbis wav world auto_tiling "font/(bdf|bmfont.*|readers|shaper|truetype)")
_weft_take_sources(weft_render dialogue retained load_texture "batch/(.*font_file|polygons|scan_converter|triangles)")
_weft_take_sources(weft_world collision depth editing levels particles map_fonts map_lighting)
_weft_take_sources(weft_app touch transitions "sound_.*" sdl_sound ui_fonts)
set_target_properties(weft_app PROPERTIES LINK_LIBRARIES "weft_world;SDL3::SDL3;nlohmann_json::nlohmann_json"
    INTERFACE_LINK_LIBRARIES "weft_world;SDL3::SDL3")
set_target_properties(weft PROPERTIES INTERFACE_LINK_LIBRARIES "$<TARGET_NAME_IF_EXISTS:weft_gpu>;weft_app")
target_compile_definitions(weft_command PRIVATE WEFT_TOUR_ONLY)

# What runs at loading, or a few times in a frame.
weft_precompiled_header(light ${WEFT_STANDARD_HEADERS} OPTIONS -Og)
foreach(target IN ITEMS weft_formats weft_world weft_app weft_demo)
    target_compile_options(${target} PRIVATE -Og)
    if(WEFT_PRECOMPILES)
        set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM weft_precompiled_light)
    endif()
endforeach()

# What runs once. GCC is told to collect its own garbage less often.
target_compile_options(weft-shaderc PRIVATE -Og --param=ggc-min-heapsize=524288)
target_compile_options(weft_command PRIVATE --param=ggc-min-heapsize=524288)

# The kernels, for one instruction set in place of three or four. Only then can Highway be precompiled.
_weft_take_sources(weft_render kernels painting screen_scaler tuned "weft_shaders/[a-z_]+")
set(kernels ${taken})
_weft_take_sources(weft_formats core/hash)
list(APPEND kernels ${taken})
_weft_take_sources(weft_demo weft_shaders/weft_demo)
list(APPEND kernels ${taken})
add_library(weft_tour_kernels OBJECT ${kernels})
weft_own_target(weft_tour_kernels)
set_source_files_properties(${kernels} PROPERTIES UNITY_GROUP "" COMPILE_OPTIONS "" SKIP_PRECOMPILE_HEADERS OFF)
target_compile_options(weft_tour_kernels PRIVATE -march=native -ffp-contract=off -w --param=ggc-min-heapsize=524288)
target_compile_definitions(weft_tour_kernels PRIVATE HWY_COMPILE_ONLY_STATIC WEFT_BUILDING_LIBRARY WEFT_LEAN_CHRONO)
target_include_directories(weft_tour_kernels PRIVATE include src tools/shaderc/runtime)
target_link_libraries(weft_tour_kernels PRIVATE weft::shader_support)
target_precompile_headers(weft_tour_kernels PRIVATE <weft_kernels.h>)
get_target_property(shaders weft_render MANUALLY_ADDED_DEPENDENCIES)
add_dependencies(weft_tour_kernels ${shaders} weft_demo_shaders)
target_link_libraries(weft_command PRIVATE weft_tour_kernels)
