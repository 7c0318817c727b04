target_sources(weft PRIVATE arena.cpp compare_pictures.cpp files.cpp geometry.cpp hash.cpp image.cpp log.cpp stable_order.cpp text.cpp thread_pool.cpp transform.cpp)
target_include_directories(weft SYSTEM PRIVATE ${WEFT_XXHASH_INCLUDE_DIR})
target_link_libraries(weft PRIVATE Threads::Threads hwy::hwy)
