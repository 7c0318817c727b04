target_sources(weft PRIVATE ascii_grid.cpp font.cpp glyph_cache.cpp sampling.cpp shapes.cpp sprite_batch.cpp sprite_queue.cpp text_layout.cpp)
# Needs FreeType.
target_sources(weft PRIVATE font_file.cpp)
