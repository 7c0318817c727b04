target_sources(weft PRIVATE
    buffer_store.cpp coverage.cpp device.cpp draw_list.cpp gpu_backend.cpp heap.cpp occlusion.cpp pipelines.cpp
    texture_store.cpp tile_sheets.cpp tile_sources.cpp transfers.cpp translator.cpp)
target_link_libraries(weft PRIVATE SDL3::SDL3 ${CMAKE_DL_LIBS})

weft_add_shaders(weft gpu
    shaders/place_quads.vert.hlsl shaders/place_rects.vert.hlsl shaders/place_warps.vert.hlsl shaders/present.frag.hlsl
    shaders/shade_cut_outs.frag.hlsl shaders/shade_plain_tiles.frag.hlsl shaders/shade_quads.frag.hlsl
    shaders/shade_sheet_tiles.frag.hlsl shaders/shade_tiles.frag.hlsl shaders/shade_warps.frag.hlsl)
