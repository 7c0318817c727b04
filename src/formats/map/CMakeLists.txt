weft_sources(weft_formats map_builder.cpp map_data.cpp map_grid.cpp properties.cpp)
