# In three units, so that a program links only what it calls: every game, one that reads bitmap fonts, and one that
# reads outline fonts.
weft_sources(weft_formats pixel_font.cpp bitmap_font.cpp characters.cpp line_breaks.cpp)
weft_sources(weft_formats readers.cpp bdf.cpp bmfont.cpp bmfont_index.cpp)
weft_sources(weft_formats truetype.cpp shaper.cpp)
target_include_directories(weft_formats SYSTEM PRIVATE ${WEFT_HARFBUZZ_INCLUDE_DIR})
target_link_libraries(weft_formats PRIVATE ${WEFT_HARFBUZZ_LIBRARIES} Freetype::Freetype)
