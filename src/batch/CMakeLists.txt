weft_sources(weft_render
    ascii_effect.cpp ascii_grid.cpp batch_effects.cpp face_stack.cpp font.cpp glyph_cache.cpp glyph_painters.cpp
    sampling.cpp shapes.cpp sprite_batch.cpp sprite_queue.cpp text_layout.cpp
    APART bitmap_font_file.cpp font_file.cpp)
weft_sources(weft_render polygons.cpp scan_converter.cpp triangles.cpp APART box_scanner.cpp unit_pen.cpp)

# A build with only Direct2D runs no shaders, and needs no shader compiler.
target_compile_definitions(weft_render PRIVATE WEFT_WITH_SHADERS=$<OR:$<BOOL:${WEFT_WITH_CPU}>,$<BOOL:${WEFT_WITH_GPU}>>)
if(WEFT_WITH_CPU OR WEFT_WITH_GPU)
    weft_built_in_shaders(weft_render ascii
        ../../shaders/ascii/ascii_cells.frag.hlsl ../../shaders/ascii/ascii_glyphs.frag.hlsl)
endif()
