target_sources(weft PRIVATE font.cpp glyph_cache.cpp sampling.cpp shapes.cpp sprite_batch.cpp sprite_queue.cpp text_layout.cpp)
target_sources(weft PRIVATE ascii_effect.cpp ascii_grid.cpp batch_effects.cpp)
# Needs FreeType.
target_sources(weft PRIVATE font_file.cpp)

# A build with only Direct2D runs no shaders, and needs no shader compiler.
set_property(SOURCE ascii_effect.cpp batch_effects.cpp TARGET_DIRECTORY weft PROPERTY COMPILE_DEFINITIONS
    WEFT_WITH_SHADERS=$<OR:$<BOOL:${WEFT_WITH_CPU}>,$<BOOL:${WEFT_WITH_GPU}>>)
if(WEFT_WITH_CPU OR WEFT_WITH_GPU)
    weft_add_shaders(weft ascii ../../shaders/ascii/ascii_cells.frag.hlsl ../../shaders/ascii/ascii_glyphs.frag.hlsl)
endif()
