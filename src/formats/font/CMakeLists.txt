weft_sources(weft_formats pixel_font.cpp APART truetype.cpp)
target_link_libraries(weft_formats PRIVATE Freetype::Freetype)
