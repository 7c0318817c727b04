weft_sources(weft_audio
    assets.cpp channel.cpp filters.cpp mixdown.cpp mixer.cpp stream.cpp voices.cpp
    APART kernels.cpp)
target_link_libraries(weft_audio PRIVATE hwy::hwy Threads::Threads)
