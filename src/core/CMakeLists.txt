weft_sources(weft_formats
    arena.cpp environment.cpp files.cpp geometry.cpp hash.cpp image.cpp log.cpp numbers.cpp stable_order.cpp
    text.cpp thread_pool.cpp transform.cpp utf8.cpp)
target_include_directories(weft_formats SYSTEM PRIVATE ${WEFT_XXHASH_INCLUDE_DIR} ${WEFT_FAST_FLOAT_INCLUDE_DIR})
weft_repeatable_sources(weft_formats easing.cpp repeatable_math.cpp)
target_link_libraries(weft_formats PRIVATE Threads::Threads)
if(WIN32)
    target_sources(weft_formats PRIVATE windows_paths.cpp)
endif()
