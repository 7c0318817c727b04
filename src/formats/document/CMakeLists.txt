weft_sources(weft_formats document.cpp json.cpp xml.cpp)
target_link_libraries(weft_formats PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json)
