target_sources(weft PRIVATE inflate.cpp png_read.cpp png_write.cpp)
target_link_libraries(weft PRIVATE PNG::PNG ZLIB::ZLIB zstd::libzstd)
target_sources(weft PRIVATE
    document.cpp document_json.cpp document_xml.cpp file_source.cpp ldtk.cpp map_builder.cpp map_data.cpp map_grid.cpp
    properties.cpp tiled_cells.cpp tiled_library.cpp tiled_map.cpp tiled_properties.cpp)
target_link_libraries(weft PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json)
target_sources(weft PRIVATE aseprite_blend.cpp aseprite_flatten.cpp aseprite_read.cpp timeline.cpp)
target_sources(weft PRIVATE gif_write.cpp quantize.cpp)
target_link_libraries(weft PRIVATE GIF::GIF)
target_sources(weft PRIVATE pixel_font.cpp truetype.cpp)
target_link_libraries(weft PRIVATE Freetype::Freetype)
