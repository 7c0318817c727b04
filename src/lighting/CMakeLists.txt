set(sources
    art_pixels.cpp edge_set.cpp edge_union.cpp light_bins.cpp light_grid.cpp light_planner.cpp lit_layer.cpp
    occluder_field.cpp outliner.cpp surface_art.cpp surface_planner.cpp)
if(WEFT_UNITY_BUILD)
    # CMake leaves a source that has options of its own out of its units, so this one is made here.
    list(JOIN sources "\"\n#include \"lighting/" names)
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/lighting_unit.cpp)
    file(CONFIGURE OUTPUT ${sources} CONTENT "#include \"lighting/${names}\"\n")
endif()
weft_repeatable_sources(weft_render ${sources} light_kernels.cpp)

set(shaders ${PROJECT_SOURCE_DIR}/shaders/lighting)
weft_built_in_shaders(weft_render lighting ${shaders}/light_grid.frag.hlsl ${shaders}/relight.frag.hlsl)
