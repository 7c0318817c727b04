weft_sources(weft_formats cells.cpp library.cpp map.cpp project.cpp properties.cpp rounding.cpp shapes.cpp terrains.cpp)
