weft_sources(weft_formats cells.cpp library.cpp map.cpp properties.cpp terrains.cpp)
