weft_sources(weft_render markup.cpp passage.cpp styled_text.cpp)
