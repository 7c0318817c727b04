weft_sources(weft_formats vorbis.cpp)
target_include_directories(weft_formats SYSTEM PRIVATE ${WEFT_VORBIS_INCLUDE_DIR} ${WEFT_OGG_INCLUDE_DIR})
target_link_libraries(weft_formats PRIVATE weft_sound::vorbisfile weft_sound::vorbis weft_sound::ogg)
