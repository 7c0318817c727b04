weft_sources(weft_formats atlas.cpp json.cpp packed_sheet.cpp)
